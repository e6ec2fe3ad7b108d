"""From the facts of one block to a creature, with a question wherever they can be taken two ways."""

from collections.abc import Callable, Sequence
from itertools import groupby

from msgspec import structs

from campaign.transfer.importing.blocks import titles
from campaign.transfer.importing.blocks.entries import Entry
from campaign.transfer.importing.blocks.names import Index, Match, grip, words_of
from campaign.transfer.importing.blocks.reading import (
    Asker,
    Creature,
    Points,
    Printed,
    Score,
    SkillRead,
    SpellRead,
    Unread,
    WeaponRead,
)
from campaign.transfer.importing.blocks.stream import Fact, Stream
from campaign.transfer.importing.blocks.tokens import Token, tidy
from rules.brandonquest.bodies import BODIES
from rules.brandonquest.sheet import CHARACTERISTICS
from rules.dice import parse
from rules.refusal import Refused

HIGHEST_SCORE = 999
SENSES = ("listen", "scan", "search")
LEAVE = {"leave": "Leave it out"}


def average(dice: str) -> int:
    """Of 10½, the higher."""
    parsed = parse(dice)
    return (parsed.lowest + parsed.highest + 1) // 2


class Builder:
    def __init__(self, s: Stream, entry: Entry, ask: Asker) -> None:
        self.s, self.entry, self.asker, self.names = s, entry, ask, s.names
        self.creature = Creature()
        self.left: list[tuple[int, int, str]] = []  # unread stretches of tokens, with the reason
        self.unread: list[Unread] = []
        self.places: list[Fact] = []
        self.senses: list[Fact] = []
        self.averaged: set[str] = set()

    def build(self) -> tuple[Creature | None, list[Unread]]:
        facts, creature, title = self.entry.facts, self.creature, self.entry.title
        if not any(not f.weak and (f.key in (*CHARACTERISTICS, "Hit points") or (f.match and (f.values or f.parts))) for f in facts):
            self.left = [(fact.start, fact.stop, "") for fact in facts]
            return None, self._unread()
        readers: dict[str, Callable[[Fact], None]] = {
            "figure": self._figure,
            "category": self._category,
            "armour": self._armour,
            "location": self.places.append,
            "weapon": self._weapon,
            "skill": self._skill,
            "spell": self._spell,
            "note": self._note,
            "name": self._name,
            "species": self._species,
            "heading": lambda fact: None,
            "loose": lambda fact: self.leave(fact, "No spell of ours has this name." if fact.key else ""),
        }
        for fact in facts:
            if title and not title.labelled and title.start <= fact.start < title.stop:
                continue
            readers[fact.kind](fact)
            if any(token.says_something for token in fact.spare):
                self.unread.append(Unread(fact.spare[0].line, " ".join(t.text for t in fact.spare), f"It follows {fact.name}."))
        if title and not title.labelled:
            titles.read_title(self.s, title, creature)
        lines = [self.s[fact.stop - 1].line for fact in facts if not (title and fact.stop <= title.start)]
        creature.line, creature.last_line = min(lines), max(lines)
        self._settle()
        return creature, self._unread()

    def ask(self, fact: Fact, about: str, text: str, choices: dict[str, str]) -> str:
        last = self.s[fact.stop - 1]
        return self.asker(f"{about}-{last.start}", last.line, text, choices)

    def leave(self, fact: Fact, why: str = "") -> None:
        self.left.append((fact.start, fact.stop, why))

    def line(self, fact: Fact) -> int:
        return (fact.values[0] if fact.values else self.s[fact.start]).line

    def _unread(self) -> list[Unread]:
        """Stretches that follow each other on a line are listed as one."""
        s, joined = self.s, list[tuple[int, int, str]]()
        for start, stop, why in sorted(self.left):
            if joined and joined[-1][2] == why and not any(t.says_something or t.kind == "end" for t in s.tokens[joined[-1][1] : start]):
                joined[-1] = (joined[-1][0], max(stop, joined[-1][1]), why)
            else:
                joined.append((start, stop, why))
        for start, stop, why in joined:
            for _, on_a_line in groupby(range(start, stop), s.rows.__getitem__):
                if said := [token for at in on_a_line if (token := s[at]).kind != "end"]:
                    self.unread.append(Unread(said[-1].line, tidy(said) or said[0].text, why))
        return self.unread

    def _choose(self, fact: Fact, match: Match, index: Index, more: dict[str, str]) -> str:
        if match.sure:
            return match.key
        choices = {key: index.names[key] for key in (match.key, *match.others)} | more | LEAVE
        return self.ask(fact, f"{fact.kind}-{match.key}", f"Which {fact.kind} is “{fact.name}”?", choices)

    def _second(self, fact: Fact, what: str, old: object, new: object) -> bool:
        """Whether a figure that is printed twice is to be the later one."""
        if old == new:
            return False
        choices = {"first": str(old), "second": str(new)}
        return self.ask(fact, f"twice-{what}", f"{what} is given as {old} and as {new}. Which is it?", choices) == "second"

    # Figures

    def _figure(self, fact: Fact) -> None:
        text = fact.name or "/".join(token.text for token in fact.values)
        if fact.key == "other":
            self.leave(fact, "BrandonQuest has no such figure.")
        elif fact.key in CHARACTERISTICS:
            self._score(fact)
        elif fact.key in ("Armour", "Hide") and len(fact.values) == 1 and fact.values[0].kind == "number":
            fact.key = "hide" if fact.key == "Hide" else ""
            self._armour(fact)
        elif fact.key in ("Armour", "Hide"):
            self.leave(fact, "Armour here is one number of points.")
        else:
            self._print(fact, fact.key, text)

    def _print(self, fact: Fact, label: str, text: str) -> None:
        old = self.creature.printed.get(label)
        if not old or self._second(fact, label, old.text, text):
            self.creature.printed[label] = Printed(self.line(fact), text)

    def _category(self, fact: Fact) -> None:
        self._print(fact, f"{fact.key.title()} modifier", f"{int(fact.values[0].sign + str(fact.values[0].value)):+}")

    def _score(self, fact: Fact) -> None:
        key, scores = fact.key, self.creature.characteristics
        numbers = [token.total for token in fact.values if token.kind == "number"]
        dice = next((token.low.lstrip("+- ") for token in fact.values if token.kind == "dice"), "")
        try:
            dice = dice and str(parse(dice))
        except Refused as refusal:
            return self.leave(fact, str(refusal))
        value = numbers[0] if numbers else average(dice)
        if not 0 <= min([value, *numbers]) <= max([value, *numbers]) <= HIGHEST_SCORE:
            return self.leave(fact, f"A characteristic is 0 to {HIGHEST_SCORE}.")
        score = Score(self.line(fact), value, dice, tuple(numbers) if len(set(numbers)) > 1 else ())
        old = scores.get(key)
        if old and key in self.averaged and numbers and not dice:
            score = structs.replace(score, dice=old.dice)
        elif old and not old.dice and not numbers:
            score = structs.replace(old, dice=dice)
        elif old and not self._second(fact, key, *(f"{s.value} ({s.dice})" if s.dice else s.value for s in (old, score))):
            return None
        self.averaged = self.averaged - {key} if numbers or old else self.averaged | {key}
        if score.each:
            choices = {"each": f"{len(numbers)} of them, one figure each"} | {str(n): f"One, with {key} {n}" for n in numbers}
            chosen = self.ask(fact, f"each-{key}", f"{key} is given as {'/'.join(map(str, numbers))}. How many is this?", choices)
            if chosen == "each":
                self.creature.count = max(self.creature.count, len(numbers))
            else:
                score = structs.replace(score, value=int(chosen), each=())
        scores[key] = score
        return None

    def _armour(self, fact: Fact) -> None:
        creature = self.creature
        if fact.values:
            points = fact.values[0].total
        else:
            worn = self.names.catalogue.armour
            points = worn[self._choose(fact, structs.replace(fact.match, sure=True), self.names.armour, {})].ap  # type: ignore[type-var]
        if sum(token.kind == "word" for token in self.s.tokens[fact.start : fact.stop]) > 3 or fact.match:
            self._note(fact)
        if fact.key not in ("", "hide"):
            fact.parts = {"ap": Token("number", str(points), self.line(fact), value=points)}
            self.places.append(fact)
        elif (old := creature.hide if fact.key else creature.armour) is None or self._second(fact, "Armour", old.value, points):
            setattr(creature, fact.key or "armour", Points(self.line(fact), points))

    # Skills, weapons and spells

    def _skill(self, fact: Fact) -> None:
        if fact.key == "perception":
            return self.senses.append(fact)
        new = {"new": f"A new skill, {fact.name}"}
        if fact.match:
            key = self._choose(fact, fact.match, self.names.skills, new)
        else:
            key = self.ask(fact, "skill", f"“{fact.name}” is not one of our skills. Add it?", new | LEAVE)
        if key == "leave":
            return self.leave(fact, "Left out.")
        if key == "new":
            name = fact.name.title() if fact.name.isupper() or fact.name.islower() else fact.name
            return self._learn(fact, "-".join(words_of(name)), fact.values[0], name)
        return self._learn(fact, key, fact.values[0])

    def _learn(self, fact: Fact, key: str, figure: Token, new: str = "") -> None:
        catalogue = self.names.catalogue
        if new and key in catalogue.skills:
            key += "-other"
        name = new or catalogue.skill_name(key)
        old = self.creature.skills.get(key)
        if not old or self._second(fact, name, old.figure, figure.total):
            self.creature.skills[key] = SkillRead(figure.line, key, name, max(0, figure.total), fact.name, bool(new))

    def _weapon(self, fact: Fact) -> None:
        weapons, parts = self.names.catalogue.weapons, fact.parts
        if fact.match:
            key = self._choose(fact, fact.match, self.names.weapons, {})
        else:
            choices = {"note": "None: keep it as a note"} | {key: w.name for key, w in weapons.items() if w.uses and not w.retired}
            key = self.ask(fact, f"weapon-{fact.name}", f"“{fact.name}” is not one of our weapons. Which is it most like?", choices)
        if key == "leave":
            return self.leave(fact, "Left out.")
        numbers = {part: token.total for part, token in parts.items() if part != "damage"}
        damage = parts["damage"].low.replace(" ", "") if "damage" in parts else ""
        use = grip(weapons[key], fact.name) if key != "note" else None
        if key == "note":
            self._note(fact)
        elif use:
            if "attack" in parts and use.skill:
                self._learn(fact, use.skill, parts["attack"])
            if "parry" in parts and use.parry_skill and (use.parry_skill != use.skill or "attack" not in parts):
                self._learn(fact, use.parry_skill, parts["parry"])
        key, name = ("", fact.name) if key == "note" else (key, weapons[key].name)
        read = WeaponRead(self.line(fact), key, name, fact.name, use.key if use else "", damage=damage, **numbers)
        known = self.creature.weapons
        for n, old in enumerate(known[:100]):
            # A style or a list of skills gives its chance, and a table further down its damage.
            news = {part: value for part in ("attack", "parry", "damage", "strike_rank", "points") if (value := getattr(read, part)) not in (None, "")}
            if (old.name, old.use) == (read.name, read.use) and all(getattr(old, part) in (None, "", value) for part, value in news.items()):
                known[n] = structs.replace(old, **news)
                return None
        return known.append(read)

    def _spell(self, fact: Fact) -> None:
        assert fact.match
        if (key := self._choose(fact, fact.match, self.names.spells, {})) == "leave":
            return self.leave(fact, "Left out.")
        spell = self.names.catalogue.spells[key]
        if fact.values:
            points = max(1, fact.values[0].total)
        elif not (points := spell.points):
            points = int(self.ask(fact, "points", f"How many points of {spell.name}?", {str(n): str(n) for n in range(1, 7)}))
        return self.creature.spells.append(SpellRead(self.line(fact), key, spell.name, points, fact.name))

    def _note(self, fact: Fact) -> None:
        self.creature.notes.append(Printed(self.s[fact.start].line, self.s.text(fact.start, fact.stop)))

    def _name(self, fact: Fact) -> None:
        title = self.entry.title
        if self.creature.name or (title and title.start != fact.start):
            self.leave(fact, "The block has another name.")
        else:
            self.creature.name = fact.name

    def _species(self, fact: Fact) -> None:
        found = self.names.species.exact(fact.name)
        if found and not self.creature.species:
            self.creature.species = found.key
        else:
            self._note(fact)

    # What can be settled only when all is read

    def _settle(self) -> None:
        creature = self.creature
        titles.settle_species(creature, self.names, self.asker)
        self._body()
        for fact in self.senses:
            choices = {"all": "Listen, Scan and Search", "scan": "Scan alone"} | LEAVE
            chosen = self.ask(fact, "senses", f"Which skills does “{fact.name}” stand for?", choices)
            if chosen == "leave":
                self.leave(fact, "Left out.")
            for key in {"all": SENSES, "scan": ("scan",), "leave": ()}[chosen]:
                if key not in creature.skills or creature.skills[key].printed == fact.name:
                    self._learn(fact, key, fact.values[0])
        scores = creature.characteristics
        values = [score.value for score in scores.values()]
        if len(values) > 3 and all(value % 5 == 0 for value in values) and sum(values) >= 35 * len(values):
            first = next(iter(scores.values()))
            choices = {"fifth": "Yes: divide them by 5", "whole": "No: take them as printed"}
            if self.asker("percentile", first.line, "Are these characteristics percentages?", choices) == "fifth":
                creature.characteristics = {k: structs.replace(s, value=s.value // 5, each=tuple(n // 5 for n in s.each)) for k, s in scores.items()}
        creature.characteristics = {key: creature.characteristics[key] for key in CHARACTERISTICS if key in scores}
        creature.missing = [key for key in CHARACTERISTICS if key not in scores]

    def _body(self) -> None:
        creature = self.creature
        named = {key for fact in self.places for key in fact.key.split()}
        own = self.names.catalogue.species[creature.species].body if creature.species else "humanoid"
        if any(fact.kind == "location" for fact in self.places):
            own = max([own, *BODIES], key=lambda body: _fit(named, [place.key for place in BODIES[body].locations]))
        creature.body = own
        body = BODIES[own]
        single = next((fact for fact in self.places if "either" in fact.parts), None)
        choices = {"hp": "Hit points", "ap": "Armour"}
        either = single and self.ask(single, "either", "What is the one figure beside each hit location?", choices)
        for fact in self.places:
            keys = ["abdomen", "chest"] if fact.key == "body" and not body.find("body") else fact.key.split()
            if not all(body.find(key) for key in keys):
                self.leave(fact, f"A {body.name.lower()} body has no such location.")
                continue
            for part, token in fact.parts.items():
                armour = (either if part == "either" else part) == "ap"
                points = creature.armour_at if armour else creature.hit_points_at
                for key in keys if token.is_value or armour else ():
                    what = f"{'Armour' if armour else 'Hit points'} ({key.replace('-', ' ')})"
                    if key not in points or self._second(fact, what, points[key].value, token.total):
                        points[key] = Points(token.line, max(0, token.total))


def _fit(named: set[str], keys: Sequence[str]) -> tuple[int, int]:
    """How many of the named locations a body has and, once several are named, how few others."""
    shared = len(named & set(keys))
    return shared, shared - len(keys) if shared > 2 or named == {"body"} else 0
