"""Reading a roster: a row for each character."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from django.utils.text import slugify

from campaign.transfer.importing.blocks.names import Index, Match
from campaign.transfer.importing.blocks.reading import (
    Creature,
    Points,
    Printed,
    Score,
    SkillRead,
    SpellRead,
    WeaponRead,
)
from campaign.transfer.importing.inquiry import Inquiry, Where, quoted
from campaign.transfer.importing.setting import Setting
from campaign.transfer.importing.tables import numbers
from campaign.transfer.importing.tables.columns import UNUSED, Column
from campaign.transfer.importing.tables.finding import Table
from campaign.transfer.importing.tables.grids import Row
from campaign.transfer.importing.tables.headings import SCORES, skill_in, squashed, weapon_in
from rules.brandonquest.sheet import CHARACTERISTICS
from rules.dice import parse
from rules.money import WAGES
from rules.perrin.catalogue import ARMOUR
from rules.perrin.classes import CLASSES
from rules.perrin.sheet import ABILITIES
from rules.refusal import Refused

MOST_FIGURE = 999
_SUMS = {"total", "totals", "sum", "average", "averages", "avg", "mean", "grandtotal"}
_LISTED = re.compile(r"(.*?)[ :]*\(?(\d{1,3})? ?%?\)?")
_OCCUPATIONS = Index({name: name for name in WAGES}, {})
_CLASSES = Index(
    {key: each.name for key, each in CLASSES.items()},
    {"fighter": ["fighting man", "warrior", "F", "ftr"], "magic-user": ["MU", "mage", "wizard"], "cleric": ["C"]},
)
_ARMOUR = Index(
    {key: each.name for key, each in ARMOUR.items()},
    {"none": ["none"], "mail": ["chain", "chain mail"], "plate": ["plate mail"]},
)
_DERIVED = Index(
    {label: label for label in ("Hit points", "Magic points", "Fatigue points", "Damage bonus", "Strike rank", "Move")},
    {"Magic points": ["MP"], "Fatigue points": ["FP", "fatigue"], "Damage bonus": ["DB"], "Strike rank": ["SR"]},
)


@dataclass
class Member:
    """``creature`` holds what a stat block would, so that both become a sheet in one way."""

    key: str
    where: Where
    creature: Creature
    cells: list[tuple[str, str]] = field(default_factory=list)
    words: dict[str, str] = field(default_factory=dict)  # occupation, player, description, class, armour
    figures: dict[str, int] = field(default_factory=dict)  # level, experience, hit_points, armour_class
    purse: Decimal | None = None
    shield: bool = False


def read_roster(table: Table, earlier: list[Member], setting: Setting, inquiry: Inquiry) -> Iterator[Member]:
    """A table without characteristics, such as a sheet of skills, adds to the ``earlier`` members of the same names."""
    known = {} if table.having(*SCORES) else {squashed(each.creature.name): each for each in earlier}
    wanted = ABILITIES if setting.is_perrin else CHARACTERISTICS
    reader = _Reader(table, setting, inquiry)
    for row in table.rows:
        name, where = f"{table.cell(row, 'name')} {table.cell(row, 'surname')}".strip(), table.where(row)
        if why := table.misfit(row) or _why_nobody(row, name):
            inquiry.leave(where, row.text, why)
            continue
        member = known.get(squashed(name)) or Member(table.key_of(row), where, Creature(name, where.line, where.line))
        for column in table.columns:
            if text := row[column.at]:
                member.cells.append((column.name, text))
            if text not in numbers.BLANKS and column.role not in ("name", "surname", UNUSED):
                try:
                    reader.take(member, column, text, where)
                except Refused as reason:
                    inquiry.leave(where, f"{name}: {column.name} {text}", str(reason))
        member.creature.missing = [each for each in wanted if each not in member.creature.characteristics]
        if squashed(name) not in known:
            yield member


def _why_nobody(row: Row, name: str) -> str:
    if any(squashed(cell) in _SUMS for cell in (name, next(filter(None, row.cells), ""))):
        return "A total, and not a character."
    if not name:
        return "It has no name."
    return "It has nothing but a name, like a title." if row.filled == 1 else ""


def _figure(text: str, least: int = 0, most: int = MOST_FIGURE) -> int:
    if not least <= (figure := numbers.whole(text)) <= most:
        raise Refused(f"{quoted(text)} is not from {least} to {most:,}.")
    return figure


@dataclass
class _Reader:
    table: Table
    setting: Setting
    inquiry: Inquiry

    def take(self, member: Member, column: Column, text: str, where: Where) -> None:
        role, creature = column.role, member.creature
        if role in SCORES:
            self._score(creature, role, text, where)
        elif role in ("player", "description"):
            member.words[role] = text
        elif role == "occupation":
            member.words[role] = self._match(_OCCUPATIONS.find, text, where, _OCCUPATIONS.names, "Skilled mercenary")
            if squashed(member.words[role]) != squashed(text):
                creature.notes.append(Printed(where.line, f"{column.name}: {text}"))
        elif role == "money":
            member.purse = self._purse(column, text, where)
        elif role in ("skills", "weapons", "spells"):
            for part in filter(None, map(str.strip, re.split(r"[,;&](?![^()]*\))| and ", text[:2000]))):
                try:
                    self._listed(member, role, part, where)
                except Refused as reason:
                    self.inquiry.leave(where, f"{creature.name}: {part}", f"{reason} It is kept in the notes.")
                    creature.notes.append(Printed(where.line, f"{column.name}: {part}"))
        elif not (self._perrin if self.setting.is_perrin else self._brandonquest)(member, column, text, where):
            creature.notes.append(Printed(where.line, f"{column.name}: {text}"))

    def _score(self, creature: Creature, name: str, text: str, where: Where) -> None:
        ours = {"APP": "CHA"} if self.setting.is_perrin else {"CHA": "APP"}
        if name in ours and not self.table.having(ours[name]):
            name = ours[name]
        if name not in (ABILITIES if self.setting.is_perrin else CHARACTERISTICS):
            raise Refused(f"This campaign’s rules have no {name}.")
        if re.match(r"\d*[dD]\d", text):
            dice = parse(text)
            creature.characteristics[name] = Score(where.line, (dice.lowest + dice.highest + 1) // 2, str(dice))
        else:
            creature.characteristics[name] = Score(where.line, _figure(text, 1))

    def _purse(self, column: Column, text: str, where: Where) -> Decimal:
        proved, doubtful = numbers.points_shown(row[column.at] for row in self.table.rows)
        point = proved.pop() if len(proved) == 1 else "."
        if doubtful is not None and numbers.points_shown([text])[1] is not None:
            point = "." if "," in text else ","
            asks = f"Does {quoted(text)} have thousands or decimals?"
            choices = {point: "Thousands", ".,".replace(point, ""): "Decimals"}
            point = self.inquiry.ask(f"{column.key}-point{point == '.'}", where, text, asks, choices) or point
        if (purse := numbers.amount(text, point, lambda word: numbers.worth(word, self.setting.currency))) < 0:
            raise Refused("A purse cannot hold less than nothing.")
        return purse

    def _match(
        self, find: Callable[[str], Match | None], text: str, where: Where, ours: Mapping[str, str], usual: str
    ) -> str:
        match = find(text[:60])
        if match and match.sure:
            return match.key
        key, asks = f"is-{squashed(text)[:40]}-{slugify(usual)}", f"Which of ours is {quoted(text)}?"
        return self.inquiry.ask(key, where, text, asks, dict(ours), match.key if match else usual)

    def _sure(self, match: Match | None, name: str, where: Where) -> Match | None:
        if match is None or match.sure:
            return match
        asks, choices = f"Is {quoted(name)} our {match.name}?", {"yes": f"Yes, {match.name}", "no": "No"}
        return (
            match if self.inquiry.ask(f"is-{squashed(name)[:40]}", where, name, asks, choices, "yes") == "yes" else None
        )

    def _listed(self, member: Member, role: str, part: str, where: Where) -> None:
        found, creature, names = _LISTED.fullmatch(part[:80]), member.creature, self.setting.names
        name, figure = (found[1], int(found[2])) if found and found[2] else (part[:80], None)
        if self.setting.is_perrin:
            if squashed(name) == "shield":
                member.shield = True
                return
            entries = self.setting.perrin.weapons if role == "weapons" else self.setting.perrin.spells
            index = Index({key: each.name for key, each in entries.items() if role != "skills"}, {})
        elif role == "skills":
            if figure is None:
                raise Refused("It has no figure.")
            self._skill(creature, name, figure, where)
            return
        else:
            index = names.weapons if role == "weapons" else names.spells
        if (match := self._sure(index.find(name), name, where)) is None:
            raise Refused(f"It is none of our {role}.")
        if role == "spells":
            creature.spells.append(SpellRead(where.line, match.key, match.name, figure or 1, name))
        elif self.setting.is_perrin:
            creature.weapons.append(WeaponRead(where.line, match.key, match.name, name))
        else:
            self._weapon(creature, match, name, figure, where)

    def _weapon(self, creature: Creature, match: Match, printed: str, figure: int | None, where: Where) -> None:
        catalogue = self.setting.catalogue
        use = next(iter(catalogue.weapons[match.key].uses), None)
        if all(each.key != match.key for each in creature.weapons):
            creature.weapons.append(WeaponRead(where.line, match.key, match.name, printed, use.key if use else ""))
        if use and figure is not None:
            key = use.parry_skill if use.kind == "shield" or "parry" in printed.lower() else use.skill
            if key := key or use.skill or use.parry_skill:
                creature.skills[key] = SkillRead(where.line, key, catalogue.skill_name(key), figure, printed)

    def _skill(self, creature: Creature, printed: str, figure: int, where: Where) -> None:
        name, names = printed[:60].replace("(%)", "").strip(" %"), self.setting.names
        weapon = names.weapons.exact(weapon_in(name))
        match = names.skill(name, near=False)
        if weapon and (match is None or self.setting.catalogue.skill(match.key).weapon):
            self._weapon(creature, weapon, name, figure, where)
        elif match := self._sure(match or names.skill(name), name, where):
            creature.skills[match.key] = SkillRead(where.line, match.key, match.name, figure, name)
        elif key := slugify(name)[:40]:
            creature.skills[key] = SkillRead(where.line, key, name[:40], figure, name, new=True)
        else:
            raise Refused(f"{quoted(printed)} cannot name a new skill. Add it to the catalogue first.")

    def _brandonquest(self, member: Member, column: Column, text: str, where: Where) -> bool:
        creature, names, catalogue = member.creature, self.setting.names, self.setting.catalogue
        if column.role == "skill":
            self._skill(creature, skill_in(column.name), _figure(text), where)
        elif column.role == "species":
            creature.species = self._match(names.species.find, text, where, names.species.names, "human")
            creature.body = catalogue.species[creature.species].body
        elif column.role == "armour":
            suits = Index({key: each.name for key, each in catalogue.armour.items()}, {})
            suit = self._sure(suits.find(text[:60]), text, where)
            if suit:
                member.words["armour"] = suit.key
            creature.armour = Points(where.line, catalogue.armour[suit.key].ap if suit else _figure(text, 0, 99))
        elif column.role == "hit_points":
            creature.printed["Hit points"] = Printed(where.line, text)
        elif column.role == "printed" and (label := _DERIVED.exact(column.name)):
            creature.printed[label.key] = Printed(where.line, text)
        else:
            return False
        return True

    def _perrin(self, member: Member, column: Column, text: str, where: Where) -> bool:
        role = column.role
        if role == "class":
            member.words[role] = self._match(_CLASSES.find, text, where, _CLASSES.names, "fighter")
        elif role == "armour":
            worn = re.sub(r"(?i)(?:[,&+]|and|with)? ?shield", "", text).strip() or "none"
            member.shield |= "shield" in text.lower()
            member.words[role] = self._match(_ARMOUR.find, worn, where, _ARMOUR.names, "none")
        elif role == "experience":
            member.figures[role] = _figure(re.sub(r"[., ](?=\d{3}(?!\d))", "", text), 0, 99_999_999)
        elif role in ("level", "hit_points", "armour_class"):
            member.figures[role] = _figure(text, -20 if role == "armour_class" else 1)
        else:
            return False
        return True
