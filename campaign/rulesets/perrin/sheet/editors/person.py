"""Who he is and how he fares: class, abilities, level, hit points and spells."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms

from campaign.characters import rolls
from campaign.characters.editing import Revision
from campaign.characters.forms.editor import Editor, choice, flag, number, text
from campaign.characters.forms.identity import Who
from campaign.groups.models import new_key
from campaign.lib.fields import by_name
from rules.asking import Resolver
from rules.clock import ROUND
from rules.perrin import advancement, allowed, facts, health
from rules.perrin.bestiary.limits import FARTHEST_SIGHT
from rules.perrin.bestiary.template import SIZES
from rules.perrin.classes import HIGHEST_LEVEL, HitDice, at_level
from rules.perrin.figure import Figure
from rules.perrin.sheet import ABILITIES, Effect
from rules.refusal import Refused

MOST_SCORE = 30
MOST_POINTS = 999
MOST_EFFECTS = 20


def signed_number(label: str, initial: int | None, least: int, most: int, **options: object) -> forms.Field:
    field = number(label, initial, least, most, **options)
    # A phone's number pad has no minus sign.
    del field.widget.attrs["inputmode"]
    return field


@contextmanager
def same_health(figure: Figure) -> Iterator[None]:
    """A change to his total neither kills him nor raises him from the dead."""
    was_dead = figure.dead
    yield
    most = figure.max_hit_points
    figure.condition.damage = most if was_dead else min(figure.condition.damage, most - 1)


@contextmanager
def new_dice(revision: Revision[Figure]) -> Iterator[Resolver]:
    """Rolls, in the log, any hit dice that he turns out to have gained."""
    figure, resolver = revision.figure, rolls.resolver_for(revision.viewer)
    had = list(figure.sheet.hit_rolls)
    with same_health(figure):
        yield resolver
        if figure.sheet.hit_points is None:
            advancement.roll_hit_dice(resolver, figure)
    if figure.sheet.hit_rolls != had and resolver.answers:
        resolver.tell([figure.named, f" now has {figure.max_hit_points} hit points."], figure.numbers)
        revision.change.tell(resolver.events, resolver.answers)


def _offered(entries: Mapping[str, Any], own: str) -> list[tuple[str, str]]:
    return by_name({key: entry for key, entry in entries.items() if key == own or not entry.retired})


class Details(Who[Figure]):
    def kind_fields(self) -> dict[str, forms.Field]:
        sheet, catalogue = self.figure.sheet, self.figure.rules.catalogue
        if sheet.own_monster:
            return {}
        if not sheet.monster:
            return {
                "character_class": choice(
                    "Class", sheet.character_class, _offered(catalogue.classes, sheet.character_class)
                ),
                "kindred": choice("Kindred", sheet.kindred, _offered(catalogue.kindreds, sheet.kindred)),
            }
        monsters = catalogue.monsters
        fields = {"monster": choice("Monster", sheet.monster, _offered(monsters, sheet.monster))}
        listed = HitDice.read(monsters[sheet.monster].hit_dice)
        if listed != self.figure.hit_dice:
            fields["new_hit_dice"] = flag(f"Take the catalogue’s hit dice, {listed}, for {self.figure.hit_dice}")
        return fields

    def check(self) -> None:
        if self.subject.viewer.is_gm or not self.changes.keys() & {"kindred", "character_class"}:
            return
        catalogue, values = self.figure.rules.catalogue, self.cleaned_data
        kindred, key = catalogue.kindreds[values["kindred"]], values["character_class"]
        if key not in allowed.classes_for(catalogue, kindred):
            pair = f"{kindred.name} {catalogue.classes[key].plural.lower()}"
            self.add_error("character_class", f"{pair} are for the GM to allow.")
        elif fault := allowed.past_the_limit(catalogue, values["kindred"], key, self.figure.level):
            self.add_error("kindred", fault)

    def save(self, revision: Revision[Figure]) -> None:
        super().save(revision)
        sheet, changes = self.figure.sheet, self.changes
        if "kindred" in changes:
            if sheet.size == self.figure.kindred.size:
                sheet.size = None
            sheet.kindred = changes["kindred"]
        if "character_class" in changes:
            if sheet.spell_points == self.figure.character_class.points(sheet.level):
                sheet.spell_points = None
            with new_dice(revision):
                sheet.character_class = changes["character_class"]
            sheet.condition.spent = min(sheet.condition.spent, self.figure.max_spell_points)
        if "monster" in changes or changes.get("new_hit_dice"):
            with new_dice(revision):
                advancement.set_monster(self.figure, changes.get("monster", sheet.monster))


class Abilities(Editor[Figure]):
    title = "Abilities"
    layout = "characteristics"

    def build(self) -> dict[str, forms.Field]:
        scores = self.figure.sheet.abilities
        needed = ("DEX",) if self.figure.monster else ABILITIES
        return {name: number(name, scores.get(name), 1, MOST_SCORE, required=name in needed) for name in ABILITIES}

    def save(self, revision: Revision[Figure]) -> None:
        with same_health(self.figure):
            for name in self.changes:
                revision.say(self.told(name))
            scores = {**self.figure.sheet.abilities, **self.changes}
            self.figure.sheet.abilities = {name: score for name, score in scores.items() if score is not None}


class Level(Editor[Figure]):
    title = "Level and experience"

    def build(self) -> dict[str, forms.Field]:
        if self.figure.monster:
            raise Refused("A monster goes by its hit dice, which are in the catalogue.", code="is_a_monster")
        sheet, most = self.figure.sheet, advancement.MOST_EXPERIENCE
        return {
            "gain": number("Add experience", None, 1, most, required=False),
            "experience": number("Experience", sheet.experience, 0, most),
            "level": number("Level", sheet.level, 1, HIGHEST_LEVEL, help_text="Any new hit dice are rolled."),
        }

    def check(self) -> None:
        sheet, level = self.figure.sheet, self.cleaned_data["level"]
        fault = allowed.past_the_limit(self.figure.rules.catalogue, sheet.kindred, sheet.character_class, level)
        if fault and level > sheet.level and not self.subject.viewer.is_gm:
            self.add_error("level", fault)

    def save(self, revision: Revision[Figure]) -> None:
        sheet, changes = self.figure.sheet, self.changes
        before, total = sheet.experience, changes.get("experience", sheet.experience) + changes.get("gain", 0)
        sheet.experience = min(total, advancement.MOST_EXPERIENCE)
        if sheet.experience != before:
            revision.say(f"experience {before:,} → {sheet.experience:,}")
        if "level" in changes:
            revision.say(self.told("level", "level"))
            with new_dice(revision) as resolver:
                advancement.set_level(resolver, self.figure, changes["level"])


class WoundOrHeal(Editor[Figure]):
    title = "Wound or heal"
    layout = "sections"

    def build(self) -> dict[str, forms.Field]:
        figure = self.figure
        return {
            "hp_lose": number("Lose", None, 1, MOST_POINTS, required=False),
            "hp_regain": number("Regain", None, 1, MOST_POINTS, required=False),
            "hp_left": number("Now", figure.hit_points, 0, figure.max_hit_points),
            "state_name": text("Add a state", None, 30),
            "state_rounds": number("For rounds", None, 1, 99_999, required=False, help_text="Empty for no end."),
            "state_helpless": flag("Leaves him helpless"),
            "state_haste": flag("Hastes him"),
            **{f"state_end_{effect.key}": flag(f"End: {effect.name}") for effect in figure.effects},
        }

    @property
    def sections(self) -> list[tuple[str, str, list[forms.BoundField]]]:
        return [
            ("Hit points", f"of {self.figure.max_hit_points}", self.group("hp_")),
            ("States", "", self.group("state_")),
        ]

    def check(self) -> None:
        values = self.cleaned_data
        if values["hp_regain"] and values["hp_left"] == 0:
            self.add_error("hp_regain", "The dead do not heal. To raise them, type their hit points under “Now”.")
        if self._new_state and len(self.figure.effects) >= MOST_EFFECTS:
            self.add_error("state_name", f"A sheet holds at most {MOST_EFFECTS} states. End one first.")
        if not self._new_state and (values["state_helpless"] or values["state_rounds"]):
            self.add_error("state_name", "Name the state, such as Asleep.")

    @property
    def _new_state(self) -> str:
        usual = "Hasted" if self.cleaned_data["state_haste"] else ""
        return str(self.cleaned_data["state_name"] or usual)

    def save(self, revision: Revision[Figure]) -> None:
        figure, changes, values = self.figure, self.changes, self.cleaned_data
        before = figure.hit_points
        if "hp_left" in changes:
            figure.condition.damage = figure.max_hit_points - changes["hp_left"]
        health.heal(figure, changes.get("hp_regain", 0))
        health.hurt(figure, changes.get("hp_lose", 0))
        if figure.hit_points != before:
            revision.say(f"hit points {before} → {figure.hit_points}")
        for effect in figure.effects:
            if f"state_end_{effect.key}" in changes:
                figure.condition.effects.remove(effect)
                revision.say(f"no longer {effect.name.lower()}")
        if name := self._new_state:
            ends = figure.now + values["state_rounds"] * ROUND if values["state_rounds"] else None
            figure.condition.effects.append(
                Effect(new_key(), name, ends, values["state_haste"], values["state_helpless"])
            )
            revision.say(name.lower())


class Overrides(Editor[Figure]):
    title = "Own figures"

    def build(self) -> dict[str, forms.Field]:
        sheet, usual = self.figure.sheet, {"required": False, "help_text": "Empty to go by the rules."}
        return {
            "hit_points": number("Full hit points", sheet.hit_points, 1, MOST_POINTS, **usual),
            "armour_class": signed_number("Armour class", sheet.armour_class, -10, 9, **usual),
            "move": number("Move in feet", sheet.move, 0, 1000, **usual),
            "dark_sight": number("Sight in the dark, in feet", sheet.dark_sight, 0, FARTHEST_SIGHT, **usual),
            "size": choice("Size", self.figure.size, SIZES.items()),
        }

    def save(self, revision: Revision[Figure]) -> None:
        with new_dice(revision):
            for name, value in self.changes.items():
                revision.say(self.told(name, f"own {name.replace('_', ' ')}"))
                setattr(self.figure.sheet, name, value)


class Spells(Editor[Figure]):
    title = "Spells"
    layout = "sections"

    def build(self) -> dict[str, forms.Field]:
        figure, catalogue = self.figure, self.figure.rules.catalogue
        # A player is offered his own class's. The rest are the GM's to hand out.
        own = allowed.spells_for(catalogue, figure.character_class, figure.level)
        usual = f"Empty for the usual {figure.character_class.points(figure.level)}."
        offered = {
            key: spell
            for key, spell in catalogue.spells.items()
            if key in figure.sheet.spells or key in own or (self.subject.viewer.is_gm and not spell.retired)
        }
        known = {key: flag(name, initial=key in figure.sheet.spells) for key, name in by_name(offered)}
        if allowed.spells_to_choose(figure):
            for key in (known.keys() & own.keys()) - set(figure.sheet.spells):
                known[key].help_text = own[key].text or facts.as_cast_by(own[key], figure.level)
        return {
            "points_left": number("Left", figure.spell_points, 0, MOST_POINTS),
            "points_full": number(
                "When rested", figure.sheet.spell_points, 0, MOST_POINTS, required=False, help_text=usual
            ),
            **{f"knows_{key}": field for key, field in known.items()},
        }

    @property
    def sections(self) -> list[tuple[str, str, list[forms.BoundField]]]:
        figure, more = self.figure, allowed.spells_to_choose(self.figure)
        by_level: dict[int, list[forms.BoundField]] = {}
        for field in self.group("knows_"):
            spell = figure.rules.catalogue.spells[field.name.removeprefix("knows_")]
            by_level.setdefault(spell.level_for(figure.character_class.spell_list), []).append(field)
        others = by_level.pop(0, [])
        note = f"{more} more to choose in all" if more else ""
        sections = [("Spell points", "", self.group("points_"))]
        sections += [(f"Spells of level {level}", note, by_level[level]) for level in sorted(by_level)]
        return [*sections, ("Other spells", "", others)] if others else sections

    def check(self) -> None:
        figure, typed = self.figure, self.cleaned_data["points_full"]
        full = figure.character_class.points(figure.level) if typed is None else typed
        if self.changes.get("points_left", 0) > full:
            self.add_error("points_left", f"At most the {full} that there are when rested.")
        most = at_level(figure.character_class.spells_known, figure.level)
        ticked = sum(self.cleaned_data[field.name] for field in self.group("knows_"))
        if ticked > max(most, len(figure.sheet.spells)) and not self.subject.viewer.is_gm:
            self.add_error(None, f"At level {figure.level} you choose up to {most}. The GM can give you others.")

    def save(self, revision: Revision[Figure]) -> None:
        sheet, changes = self.figure.sheet, self.changes
        if "points_full" in changes:
            sheet.spell_points = changes["points_full"]
            sheet.condition.spent = min(sheet.condition.spent, self.figure.max_spell_points)
            revision.say(self.told("points_full", "full spell points"))
        if "points_left" in changes:
            sheet.condition.spent = self.figure.max_spell_points - changes["points_left"]
            revision.say(self.told("points_left", "spell points"))
        for name, knows in changes.items():
            if (key := name.removeprefix("knows_")) != name:
                others = [other for other in sheet.spells if other != key]
                sheet.spells = [*others, key] if knows else others
                revision.say(f"{self.fields[name].label} {'learned' if knows else 'forgotten'}")
