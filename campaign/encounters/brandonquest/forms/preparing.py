"""Bringing fighters into a fight."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.characters.models import Character
from campaign.encounters.forms import MOST_FOES_AT_ONCE, picker
from rules.brandonquest.catalogue import Armour, Catalogue, Species, Weapon
from rules.brandonquest.foes import Kit
from rules.brandonquest.spellbook import MOST_POINTS
from rules.sides import SIDES


def _offered(entries: Mapping[str, Weapon | Armour | Species]) -> list[tuple[str, str]]:
    return sorted(((key, entry.name) for key, entry in entries.items() if not entry.retired), key=lambda pair: pair[1])


class ArrivalForm(forms.Form):
    side = forms.ChoiceField(choices=list(SIDES.items()), initial="foes")
    metres = forms.IntegerField(label="Metres from the middle", min_value=0, max_value=500, initial=5)


class AddCharactersForm(ArrivalForm):
    def __init__(self, *args: Any, absent: list[Character], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["side"] = "party"
        self.fields = {"keys": picker(absent, required=True), **self.fields}


class AddFoesForm(ArrivalForm):
    name = forms.CharField(max_length=40, required=False, help_text="Left empty, it is the species.")
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_FOES_AT_ONCE, initial=1)
    species = forms.ChoiceField(initial="human")
    skill = forms.IntegerField(label="Weapon skill", min_value=1, max_value=300, initial=45)
    weapon = forms.ChoiceField(required=False, initial="spear", help_text="Beasts use their own.")
    second = forms.ChoiceField(label="Shield or second weapon", required=False, initial="small-shield")
    armour = forms.ChoiceField(required=False)
    spells = forms.CharField(max_length=200, required=False, help_text="Such as: Bladesharp 2, Demoralize")
    hidden = forms.BooleanField(label="Hidden from players until they act", required=False)

    field_order = [
        "name",
        "count",
        "species",
        "skill",
        "weapon",
        "second",
        "armour",
        "spells",
        "side",
        "metres",
        "hidden",
    ]

    def __init__(self, *args: Any, catalogue: Catalogue, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.catalogue = catalogue
        weapons = _offered({key: w for key, w in catalogue.weapons.items() if w.uses and not w.natural})
        for name, choices in {
            "species": _offered(catalogue.species),
            "weapon": [("", "None"), *weapons],
            "second": [("", "None"), *weapons],
            "armour": [("", "None"), *_offered(catalogue.armour)],
        }.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices

    def clean_spells(self) -> tuple[tuple[str, int], ...]:
        keys = {spell.name.casefold(): key for key, spell in self.catalogue.spells.items() if not spell.retired}
        spells = {}
        for written in filter(None, map(str.strip, self.cleaned_data["spells"].split(","))):
            name = written.rstrip("0123456789")
            points = int(written.removeprefix(name) or 1)
            if name.strip().casefold() not in keys:
                raise forms.ValidationError(f"There is no spell called “{name.strip()}”.")
            if not 1 <= points <= MOST_POINTS:
                raise forms.ValidationError(f"A spell has 1 to {MOST_POINTS} points.")
            spells[keys[name.strip().casefold()]] = points
        return tuple(spells.items())

    @property
    def foe_name(self) -> str:
        return str(self.cleaned_data["name"] or self.catalogue.species[self.cleaned_data["species"]].name[:40])

    @property
    def kit(self) -> Kit:
        sent = self.cleaned_data
        weapons = tuple(dict.fromkeys(filter(None, (sent["weapon"], sent["second"]))))
        return Kit(sent["species"], sent["skill"], weapons, sent["armour"], sent["spells"])
