"""Weapons, gear and armour."""

from django import forms
from msgspec import UNSET

from campaign.characters.editing import Revision
from campaign.characters.forms.editor import Editor, choice, flag, number, text
from campaign.characters.items.forms import description
from campaign.encounters.queries import is_in_started_fight
from campaign.groups.models import new_key
from campaign.lib.fields import by_name
from campaign.rulesets.perrin.sheet.editors.person import signed_number
from rules.perrin import allowed, gear, items, lighting
from rules.perrin.catalogue import ARMOUR, Weapon
from rules.perrin.creation import USUAL_SHOTS
from rules.perrin.figure import Figure
from rules.perrin.sheet import Item, Place
from rules.perrin.soundness import MOST_ITEMS
from rules.refusal import Refused

MOST_COUNT = 99_999
MOST_WEIGHT = 99_999
PLACES: dict[Place, str] = {
    "main": "In hand",
    "second": "Second weapon",
    "worn": "Worn",
    "carried": "Carried",
    "stored": "Left behind",
}


def plus_field(label: str, initial: int) -> forms.Field:
    return signed_number(label, initial, -items.MOST_PLUS, items.MOST_PLUS)


def _named(figure: Figure, item: Item) -> str:
    return f"{figure.item_name(item)}{f' × {item.count}' if item.count != 1 else ''}"


def _fits(weapon: Weapon | None, place: Place) -> bool:
    """Only a weapon is held, and only a one-handed melee weapon as the second."""
    if place == "second":
        return weapon is not None and weapon.hands <= 1 and not weapon.missile
    return place != ("worn" if weapon else "main")


def _must_prepare(revision: Revision[Figure]) -> bool:
    """In a fight, only the GM can spare someone the preparation that a dissimilar weapon takes."""
    campaign = revision.viewer.campaign
    return not revision.viewer.is_gm and is_in_started_fight(campaign, revision.figure.key)


class NewItem(Editor[Figure]):
    button = "Add"

    def check(self) -> None:
        if len(self.figure.sheet.items) >= MOST_ITEMS:
            self.add_error(None, f"A sheet holds at most {MOST_ITEMS} things. Remove one first.")

    def add(self, revision: Revision[Figure], item: Item) -> None:
        self.figure.sheet.add_item(item)
        revision.say(f"{_named(self.figure, item)} added")


class NewWeapon(NewItem):
    title = "Add a weapon"

    def build(self) -> dict[str, forms.Field]:
        offered = {key: weapon for key, weapon in self.figure.rules.catalogue.weapons.items() if not weapon.retired}
        melee = {key: weapon for key, weapon in offered.items() if not weapon.missile}
        missiles = {key: weapon for key, weapon in offered.items() if weapon.missile}
        groups = [("", "Choose"), ("Melee", by_name(melee)), ("Missiles and wands", by_name(missiles))]
        fields = {"weapon": choice("Weapon", None, groups)}
        return fields | {"plus": plus_field("Magic plus", 0)} if self.subject.viewer.is_gm else fields

    def save(self, revision: Revision[Figure]) -> None:
        key = self.cleaned_data["weapon"]
        shots = USUAL_SHOTS if self.figure.rules.catalogue.weapons[key].missile not in (None, "wand") else None
        item = Item(new_key(), key, plus=self.cleaned_data.get("plus", 0), shots=shots)
        self.add(revision, item)
        is_barred = allowed.against_weapon(self.figure, item)
        if self.figure.main.item is None and not (self.figure.monster or is_barred or _must_prepare(revision)):
            gear.put(self.figure, item, "main")


class NewGear(NewItem):
    title = "Add gear"

    def build(self) -> dict[str, forms.Field]:
        return {
            "name": text("Name", None, 60, required=True),
            "count": number("How many", 1, 1, MOST_COUNT),
            "weight": number("Weight of one", 0, 0, MOST_WEIGHT, help_text="In coins."),
        }

    def save(self, revision: Revision[Figure]) -> None:
        self.add(revision, Item(new_key(), **self.cleaned_data))


class OneItem(Editor[Figure]):
    title = "Item"

    def build(self) -> dict[str, forms.Field]:
        if (item := self.figure.item(self.thing)) is None:
            raise Refused("That is no longer on the sheet.", code="not_on_sheet")
        catalogue = self.figure.rules.catalogue
        self.item, weapon = item, catalogue.weapons.get(item.weapon)
        places = ((key, name) for key, name in PLACES.items() if key == item.place or _fits(weapon, key))
        usual = f"Empty for the usual {weapon.weight}." if weapon else "In coins."
        fields = {
            "place": choice("Where", item.place, places),
            "name": text("Name", item.name or (weapon.name if weapon else ""), 60, required=weapon is None),
            "count": number("How many", item.count, 0, MOST_COUNT),
            "weight": number("Weight of one", item.weight, 0, MOST_WEIGHT, required=False, help_text=usual),
        }
        if weapon and weapon.missile not in (None, "wand"):
            fields["shots"] = number("Shots", item.shots, 0, 999, required=False, help_text="Empty not to count.")
        return fields | {"text": description(initial=item.text or ""), "remove": flag("Remove it")}

    def check(self) -> None:
        is_the_gms = self.item.nature or self.item.plus or self.item.spell or self.item.price
        if is_the_gms and self.cleaned_data["count"] > self.item.count and not self.subject.viewer.is_gm:
            self.add_error("count", "Only the GM can add more of these.")
        fault = allowed.against_weapon(self.figure, self.item)
        if fault and self.changes.get("place") in ("main", "second") and not self.subject.viewer.is_gm:
            self.add_error("place", fault)

    def save(self, revision: Revision[Figure]) -> None:
        held = self.figure.main
        if self.changes.get("place") == "worn" and self.item.nature and _must_prepare(revision):
            raise Refused("That is a preparation. Declare it in the fight, or ask the GM.", code="must_be_planned")
        self._write(revision)
        if bool(held.missile) != bool(self.figure.main.missile) and _must_prepare(revision):
            change = f"Changing from {held.name.lower()} to {self.figure.main.name.lower()}"
            raise Refused(f"{change} is a preparation. Declare it in the fight, or ask the GM.", code="must_be_planned")

    def _write(self, revision: Revision[Figure]) -> None:
        figure, item, what = self.figure, self.item, self.figure.item_name(self.item)
        if "remove" in self.changes:
            figure.sheet.remove_item(item)
            revision.say(f"{_named(figure, item)} removed")
            return
        for name, value in self.changes.items():
            if name == "text":
                item = figure.sheet.update_item(item, text=value or UNSET)
                revision.say(f"{what} described")
                continue
            revision.say(
                self.told(name, what if name == "place" else f"{what}: {str(self.fields[name].label).lower()}")
            )
            if name == "place":
                gear.put(figure, item, value)
            else:
                item = figure.sheet.update_item(item, **{name: value})


class Lamp(Editor[Figure]):
    title = "Torch or lantern"

    def build(self) -> dict[str, forms.Field]:
        flame = self.figure.flame
        choices = {flame.name.lower(): flame.name} if flame else lighting.lightable(self.figure)
        lit = flame.name.lower() if flame else ""
        about = "Add torches, or a lantern and oil, as gear."
        return {"alight": choice("Alight", lit, [("", "Nothing"), *choices.items()], required=False, help_text=about)}

    def save(self, revision: Revision[Figure]) -> None:
        if (key := self.changes.get("alight")) is None:
            return
        if _must_prepare(revision):
            raise Refused("That is a preparation. Declare it in the fight, or ask the GM.", code="must_be_planned")
        if key:
            lighting.kindle(self.figure, key)
        else:
            lighting.put_out(self.figure)
        revision.say(f"{key} lit" if key else f"{self.current['alight']} put out")


class Armour(Editor[Figure]):
    title = "Armour"

    def build(self) -> dict[str, forms.Field]:
        if self.figure.monster:
            raise Refused(
                "A monster has the armour class of its kind, unless you give it one of its own.", code="is_a_monster"
            )
        sheet = self.figure.sheet
        fields = {
            "armour": choice("Armour", sheet.armour, ((k, f"{a.name} ({a.armour_class})") for k, a in ARMOUR.items())),
            "armour_plus": plus_field("Armour’s plus", sheet.armour_plus),
            "shield": flag("A shield", initial=sheet.shield),
            "shield_plus": plus_field("Shield’s plus", sheet.shield_plus),
        }
        if not self.subject.viewer.is_gm:
            del fields["armour_plus"], fields["shield_plus"]
        if self.subject.viewer.is_gm and self.figure.rules.switches.armour_dex == "on":
            about = "How much of the armour’s DEX penalty experience makes up for."
            fields["armour_offset"] = number("Used to it", sheet.armour_offset, 0, 2, help_text=about)
        return fields

    def check(self) -> None:
        entry, changes = self.figure.character_class, self.changes
        if self.subject.viewer.is_gm:
            return
        if not entry.allows_armour(changes.get("armour", "none")):
            self.add_error("armour", allowed.only_by_leave(entry, ARMOUR[changes["armour"]].name))
        if changes.get("shield") and not entry.shield:
            self.add_error("shield", allowed.only_by_leave(entry, "A shield"))

    def save(self, revision: Revision[Figure]) -> None:
        for name, value in self.changes.items():
            revision.say(self.told(name, name.replace("_", " ")))
            setattr(self.figure.sheet, name, value)
