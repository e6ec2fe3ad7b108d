"""The sheet's form for rolling. Those that edit it in place build on ``editor``."""

from dataclasses import dataclass
from typing import Any, Generic

from django import forms
from django.http import QueryDict

from campaign.characters.editing import F, Subject
from campaign.characters.forms.rolls import RollingForm
from rules.dice import Dice
from rules.events import Event

MOST_MODIFIER = 500


class Modifier(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        return super().to_python(value and value.replace("−", "-").replace(" ", "").removesuffix("%"))


@dataclass(frozen=True)
class PendingRoll:
    """What the roller shows while it asks for a modifier or for real dice. ``aim`` says what they must show."""

    what: str
    title: str
    dice: Dice
    aim: str


class RollForm(RollingForm, Generic[F]):
    """``what`` is the button that was pressed on the sheet, and ``pending`` the roll that the form is open for."""

    what = forms.CharField(max_length=200, required=False)
    pending = forms.CharField(max_length=200, required=False)
    ask = forms.BooleanField(required=False)
    modifier = Modifier(
        required=False,
        min_value=-MOST_MODIFIER,
        max_value=MOST_MODIFIER,
        error_messages=dict.fromkeys(
            ("invalid", "min_value", "max_value"), f"A modifier is a whole number such as -20, up to ±{MOST_MODIFIER}."
        ),
    )

    def __init__(self, subject: Subject[F], data: QueryDict | None = None) -> None:
        super().__init__(subject.viewer, data)
        self.subject = subject

    def dice(self) -> Dice:
        """What is rolled for the button that was pressed. Some need no dice."""
        raise NotImplementedError

    def pending_roll(self) -> PendingRoll:
        raise NotImplementedError

    def roll(self) -> list[Event]:
        raise NotImplementedError

    @property
    def pressed(self) -> str:
        return str(self.cleaned_data.get("what") or self.cleaned_data.get("pending", ""))

    @property
    def typed_modifier(self) -> int:
        return self.cleaned_data.get("modifier") or 0

    @property
    def opens(self) -> bool:
        """Whether a first press should ask for more before anything is rolled."""
        wants_more = self.data.get("ask") or (self.own_dice and not self.data.get("typed"))
        return bool(self.data.get("what") and wants_more and self.dice().sides)

    def clean(self) -> None:
        if not self.opens and self.dice().sides:
            self.check_typed(self.dice())
