from typing import Any, get_args

from django import forms

from campaign.groups.models import Campaign
from campaign.lib.fields import DiceField, capitalised, offer
from campaign.maps.building.forms import InUnits, LengthField, SettingsForm
from campaign.table.danger.traps import Mark
from campaign.world import queries as world
from rules.clock import MINUTE, span
from rules.maps.traps import ALWAYS, DEEPEST, FARTHEST_REACH, LEAST_REACH, LONGEST_WORDS, MOST_POTENT, Trap
from rules.maps.wandering import LARGEST_DIE, Wandering
from rules.refusal import Refused

INTERVALS = (10, 20, 30, 60, 120, 240, 360, 720)


def _number(label: str, least: int, most: int, **options: Any) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric"})
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False, widget=widget, **options)


class TrapForm(InUnits):
    name = forms.CharField(max_length=LONGEST_WORDS, help_text="Players see it once the trap is found or sprung.")
    reach = LengthField("Reach", LEAST_REACH, FARTHEST_REACH)
    springs = forms.TypedChoiceField(
        coerce=int,
        choices=[(ALWAYS, "Always"), (1, "On 1 of a d6"), *((face, f"On 1–{face} of a d6") for face in range(2, 6))],
    )
    roll = forms.CharField(label="Roll to escape it", max_length=LONGEST_WORDS, required=False)
    harm = forms.ChoiceField(required=False)
    dice = DiceField("Damage", required=False, max_length=LONGEST_WORDS)
    depth = _number("Fall", 0, DEEPEST)
    potency = _number("Potency", 0, MOST_POTENT)
    condition = forms.ChoiceField(label="And a condition", required=False)
    repeats = forms.BooleanField(label="It works every time, not just once", required=False)

    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, campaign=campaign, **kwargs)
        self.campaign, rules = campaign, campaign.rules
        offer(self, "harm", [("", "None"), *((key, kind.name) for key, kind in rules.traps.harms.items())])
        offer(self, "condition", [("", "None"), *rules.conditions.choices(campaign)])
        self.fields["roll"].help_text = f"Such as {rules.checks.examples}." if rules.checks.examples else ""
        self.fields["depth"].label = f"Fall, in {rules.fights.units}"
        if not rules.traps.has_potency:
            del self.fields["potency"]

    def clean_roll(self) -> str:
        words: str = self.cleaned_data["roll"]
        try:
            if words:
                self.campaign.rules.checks.read(self.campaign, words)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return words

    def clean(self) -> None:
        if self.errors:
            return
        values, rules = self.cleaned_data, self.campaign.rules
        given = {need for need in ("dice", "depth") if values[need]}
        fitting = [key for key, kind in rules.traps.harms.items() if kind.needs in given]
        if not values["harm"] and len(fitting) == 1:
            values["harm"] = fitting[0]
        kind = rules.traps.harms.get(values["harm"])
        if kind is None and (values["dice"] or values["depth"]):
            self.add_error("harm", "Choose the kind of harm, or empty the damage and the fall.")
        elif kind and kind.needs == "dice" and not values["dice"]:
            self.add_error("dice", "Give its dice, such as 2d6.")
        elif kind and kind.needs == "depth" and (values["depth"] or 0) < rules.traps.least_depth:
            self.add_error("depth", f"A fall hurts from {rules.traps.least_depth} {rules.fights.units}.")

    @property
    def trap(self) -> Trap:
        values = self.cleaned_data
        potency = values.get("potency") if values["harm"] == "poison" else 0
        return Trap(**values | {"depth": values["depth"] or 0, "potency": potency or 0})


class MarkForm(forms.Form):
    do = forms.ChoiceField(choices=capitalised([*get_args(Mark), "remove"]))


class RulingForm(forms.Form):
    do = forms.ChoiceField(choices=capitalised(["roll", "ask", "spring", "harm-all", "wave-off"]))


class MapSettingsForm(SettingsForm):
    """With the map's wanderers, whose tables the maps' own app does not know of."""

    table = forms.ChoiceField(label="Wanderers", required=False, help_text="One of the campaign’s roll tables.")
    chance = _number("Their chance", 1, LARGEST_DIE, initial=1)
    die = _number("In", 1, LARGEST_DIE, initial=6)
    minutes = forms.TypedChoiceField(
        label="Each", coerce=int, choices=[(each, span(each * MINUTE)) for each in INTERVALS], required=False
    )

    def __init__(self, *args: Any, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(*args, campaign=campaign, **kwargs)
        tables = world.tables_giving(campaign, "foes")
        offer(self, "table", [("", "None"), *((key, table.name) for key, table in tables.items())])

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data
        given = {name: value for name in Wandering.__struct_fields__ if (value := values.pop(name))}
        wanderers = values["wanderers"] = Wandering(**given) if "table" in given else None
        if wanderers and wanderers.chance > wanderers.die:
            self.add_error("chance", f"A chance in {wanderers.die} is at most {wanderers.die}.")
