"""Bringing fighters into a fight."""

from typing import Any

from django import forms

from campaign.characters.models import Character
from campaign.encounters.forms import picker
from rules.sides import SIDES


class ArrivalForm(forms.Form):
    side = forms.ChoiceField(choices=list(SIDES.items()), initial="foes")
    metres = forms.IntegerField(label="Metres from the middle", min_value=0, max_value=500, initial=5)


class AddCharactersForm(ArrivalForm):
    def __init__(self, *args: Any, absent: list[Character], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["side"] = "party"
        self.fields = {"keys": picker(absent, required=True), **self.fields}
