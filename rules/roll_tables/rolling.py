"""Rolling on a table, and on the dice and the tables that its row names."""

import re
from dataclasses import dataclass, field

from rules.asking import Resolver
from rules.dice import D100, Roll, parse
from rules.events import EVERYONE, GM_ALONE, Audience, Die, Line, Words, minus, percentile, shown, signed, terms
from rules.refusal import Refused
from rules.roll_tables.parts import DICE, Part, more_rolls, parts_of
from rules.roll_tables.table import D66, D66_TOTALS, LINK, Row, Table, Tables, target, thrown

RULE = "tables.rolling"
DEEPEST = 8
MOST_ROLLS = 50
"""Of tables, in all that one roll leads to."""
MOST_DICE_ROLLS = 200

_TIMES_LINK = re.compile(rf"(?:(?P<count>[0-9]*d[0-9]+(?:[+-][0-9]+)?|[0-9]+) ?[×x*] ?)?{LINK.pattern}", re.I)


def throw(resolver: Resolver, who: str, name: str, table: Table, prompt: str, modifier: int = 0) -> tuple[Row, Words]:
    """The row that the table's dice pick, and the dice as the log shows them."""
    dice = thrown(table.dice)
    if table.dice == D66:
        tens = resolver.roll(who, name, parse("d6"), f"{prompt} (tens)").total
        total = 10 * tens + resolver.roll(who, f"{name}-units", parse("d6"), f"{prompt} (units)").total
        fell: Words = Die(str(total))
        # A modifier counts along the results, since there is no 17.
        total = D66_TOTALS[min(max(D66_TOTALS.index(total) + modifier, 0), len(D66_TOTALS) - 1)]
    else:
        roll = resolver.roll(who, name, dice, prompt)
        fell, total = shown(dice, roll), roll.total + modifier
    if modifier:
        fell = [fell, f" {signed(modifier)[0]} {abs(modifier)}"]
    if modifier or (table.dice != D66 and (len(dice.sides) > 1 or dice.flat)):
        fell = [fell, f" = {percentile(total) if dice == D100 and 0 < total < 100 else minus(total)}"]
    return table.row_at(total), fell


def typed_dice(table: Table, typed: str) -> dict[str, Roll]:
    """Real dice as answers to ``throw``, by what follows its ``name``."""
    if not typed.strip():
        return {}
    if table.dice != D66:
        return {"": thrown(table.dice).read(typed)}
    if (faces := re.fullmatch(r"([1-6])[\s,+]*([1-6])", typed.strip())) is None:
        raise Refused("For d66, type the two dice, tens first, such as 35.", code="roll_out_of_range")
    return {"": parse("d6").read(faces[1]), "-units": parse("d6").read(faces[2])}


@dataclass
class Rolling:
    """One roll, with all that it leads to. It keeps its lines of working for the caller to tell.

    ``seen_by`` may read the working of open tables. That of the others is the GM's alone.
    """

    resolver: Resolver
    tables: Tables
    who: str = ""
    name: str = "table"  # of the dice that it asks for
    seen_by: Audience = EVERYONE
    lines: list[Line] = field(default_factory=list)
    was_cut_short: bool = False
    _rolls: int = 0
    _dice_rolls: int = 0

    def roll(self, table: Table, modifier: int = 0, depth: int = 0) -> list[Part]:
        """What a table gives, with no dice or names of tables left in it."""
        if depth > DEEPEST or self._rolls >= MOST_ROLLS:
            self._cut_short(table)
            return []
        self._rolls += 1
        row, fell = throw(self.resolver, self.who, self.name, table, table.name, modifier)
        is_foregone = len(table.rows) == 1 and not thrown(table.dice).sides
        working: Words = "its only row" if is_foregone else [f"{table.dice} ", fell]
        self._line(table, table.name, f"{table.span(row)}: {row.text}", working)
        parts, again = self.read(table, row, depth)
        for _ in range(again):
            parts += self.roll(table, depth=depth + 1)
        return parts

    def read(self, table: Table, row: Row, depth: int = 0) -> tuple[list[Part], int]:
        """What one row gives, and how many more rolls on its own table it asks for."""
        parts, again = [], 0
        for written in parts_of(row.text):
            times, part = more_rolls(written)
            again += times
            parts += self._filled(table, part, depth)
        return [part for part in parts if part.text], again

    def _filled(self, table: Table, part: Part, depth: int) -> list[Part]:
        """Another table's words take the place of its name. Its foes, treasure and the like are added."""
        text, added, start = "", [], 0
        for link in _TIMES_LINK.finditer(part.text):
            text += self._with_dice_rolled(table, part, part.text[start : link.start()])
            start = link.end()
            given = self._follow(table, link["count"] or "1", link[2].strip(), depth)
            if part.kind == "text" and link[0] == part.text.rstrip("."):
                return given
            text += ", ".join(each.text for each in given if each.kind == "text")
            added += [each for each in given if each.kind != "text"]
        text += self._with_dice_rolled(table, part, part.text[start:])
        return [Part(part.kind, re.sub(r"(?:, *)+,", ",", text).strip(", ")), *added]

    def _follow(self, table: Table, count: str, name: str, depth: int) -> list[Part]:
        try:
            times = self._total(table, count)
        except Refused:
            times = 1
        if (key := target(table, name, self.tables)) is None:
            if (line := Line(name, RULE, ("No table has this name, so it stands as words",))) not in self.lines:
                self.lines.append(line)
            return [Part("text", name if times == 1 else f"{times} × {name}")]
        given = []
        for _ in range(min(times, MOST_ROLLS + 1)):
            given += self.roll(self.tables[key], depth=depth + 1)
        return given

    def _with_dice_rolled(self, table: Table, part: Part, text: str) -> str:
        def rolled(found: re.Match[str]) -> str:
            if found["dice"] is None:
                return found["kept"]
            try:
                total = self._total(table, found["dice"], int((found["times"] or "1").replace(",", "")))
            except Refused:
                return found[0]  # It only looks like dice, as "D1" on a map does.
            gap = " " if text[found.end() : found.end() + 1].isalpha() else ""
            return f"{max(total, 1 if part.kind == 'foes' else 0)}{gap}"

        return DICE.sub(rolled, text)

    def _total(self, table: Table, written: str, times: int = 1) -> int:
        if written.isdecimal():
            return int(written)
        dice = parse(written)
        self._dice_rolls += 1
        if self._dice_rolls > MOST_DICE_ROLLS:
            self._cut_short(table)
            return dice.lowest * times
        roll = self.resolver.roll(self.who, f"{self.name}-dice", dice, f"{table.name}: {dice}")
        multiplied = f" × {times:,}" if times != 1 else ""
        self._line(table, f"{dice}{multiplied}", minus(roll.total * times), [shown(dice, roll), multiplied])
        return roll.total * times

    def _line(self, table: Table, title: str, result: Words, working: Words) -> None:
        self.lines.append(Line(title, RULE, terms(result), terms(working), self.seen_by if table.is_open else GM_ALONE))

    def _cut_short(self, table: Table) -> None:
        if not self.was_cut_short:
            limits = f"One roll goes {DEEPEST} tables deep, with {MOST_ROLLS} tables and {MOST_DICE_ROLLS} dice in all"
            self.lines.append(Line(table.name, RULE, ("Not rolled any further",), (limits,)))
        self.was_cut_short = True
