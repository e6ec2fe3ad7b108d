"""The GM's forms on the party page: passing time, and things that befall several at once."""

from typing import ClassVar

from django import forms
from django.http import QueryDict

from campaign.characters.continuation import Continuation
from campaign.characters.forms.hardships import HardshipForm, TimeForm
from campaign.characters.party import AnyParty
from campaign.lib.fields import by_name, offer
from campaign.rulesets.perrin.catalogue.forms import Points
from campaign.rulesets.perrin.hardships import beaten, operations
from campaign.rulesets.perrin.sheet.forms import whom
from rules.asking import Resolver
from rules.downtime.people import Interlude
from rules.events import counted
from rules.perrin import time, worth
from rules.perrin.advancement import MOST_EXPERIENCE
from rules.perrin.classes import SAVES
from rules.perrin.figure import Figure
from rules.perrin.house_rules import HouseRules
from rules.perrin.spell import Spell


class PassTimeForm(TimeForm[HouseRules, Figure]):
    resting = forms.BooleanField(
        label="The party rests",
        required=False,
        help_text="Eight hours bring back spell points. Whole days of rest heal, and any whole day costs upkeep.",
    )

    def __init__(self, data: QueryDict | None, party: AnyParty[HouseRules, Figure]) -> None:
        super().__init__(data, party)
        self.initial["amount"] = 8

    def manner(self) -> str:
        return "at rest" if self.cleaned_data["resting"] else ""

    def live_through(self, resolver: Resolver, figures: list[Figure]) -> None:
        time.pass_time(resolver, figures, self.seconds, resting=self.cleaned_data["resting"])

    def interlude(self) -> Interlude:
        return Interlude(resting=self.cleaned_data["resting"])


class ApplyForm(HardshipForm[HouseRules, Figure]):
    to_all: ClassVar[bool] = False  # whether it starts with everyone chosen

    def prepare(self) -> None:
        self.nothing = "" if self.living else "There is nobody alive to apply it to."
        usual = [figure.key for figure in self.living] if self.to_all else []
        self.fields["who"] = whom("To whom", self.living, initial=self.chosen or usual)
        self.order_fields(["who"])

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(self.cleaned_data["who"]))


class DamageForm(ApplyForm):
    title, rule = "Damage", "dnd.damage"

    damage = Points("Damage", initial="d6", help_text="Dice or a number, the same for all.")
    cause = forms.CharField(max_length=40, required=False, help_text="Such as “A pit”.")
    save = forms.TypedChoiceField(
        label="Saving throw", choices=[("", "None"), *SAVES.items()], required=False, empty_value=None
    )
    save_halves = forms.BooleanField(label="A save leaves half", required=False, initial=True)

    def apply(self, continuation: Continuation) -> None:
        values = self.cleaned_data
        harm = {name: values[name] for name in ("damage", "save", "save_halves")}
        operations.strike(continuation, self.title, self.keys, Spell(values["cause"] or self.title, **harm))


class HealingForm(ApplyForm):
    title, rule = "Healing", "dnd.rest"

    healing = Points("Hit points", initial="d6+1", help_text="Dice or a number, the same for all.")

    def apply(self, continuation: Continuation) -> None:
        operations.strike(continuation, self.title, self.keys, Spell(self.title, healing=self.cleaned_data["healing"]))


class SpellForm(ApplyForm):
    title, rule = "A spell or power", "dnd.spells"

    spell = forms.ChoiceField(help_text="From a scroll, a wand, a trap or a stranger. Nobody pays for it.")

    def prepare(self) -> None:
        super().prepare()
        self._spells = {key: spell for key, spell in self.party.rules.catalogue.spells.items() if not spell.retired}
        offer(self, "spell", by_name(self._spells))

    def apply(self, continuation: Continuation) -> None:
        operations.strike(continuation, self.title, self.keys, self._spells[self.cleaned_data["spell"]])


class ExperienceForm(ApplyForm):
    title, rule, to_all = "Experience", "dnd.advancement", True

    points = forms.IntegerField(
        min_value=1, max_value=MOST_EXPERIENCE, widget=forms.NumberInput({"inputmode": "numeric"})
    )
    divided = forms.BooleanField(label="Divide it among them", required=False, initial=True)

    def prepare(self) -> None:
        super().prepare()
        points = self.fields["points"]
        points.help_text = "Gold brings its own as it is taken."
        if foes := beaten.since_the_last_award(self.viewer):
            points.initial = min(sum(map(worth.experience_for, foes)), MOST_EXPERIENCE)
            points.help_text = (
                f"{points.initial:,} for {counted(len(foes), 'foe')} beaten since you last gave any. {points.help_text}"
            )

    def apply(self, continuation: Continuation) -> None:
        values = self.cleaned_data
        operations.share_experience(continuation, self.title, self.keys, values["points"], divided=values["divided"])


KINDS: dict[str, type[ApplyForm]] = {
    "damage": DamageForm,
    "healing": HealingForm,
    "spell": SpellForm,
    "experience": ExperienceForm,
}
