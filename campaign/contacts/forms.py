from typing import Any

from django import forms
from django.http import QueryDict
from msgspec import structs

from campaign.contacts.models import Contact
from campaign.contacts.operations import Package
from campaign.contacts.relations import Relation
from campaign.lib.date_fields import DayField, DayWidget
from rules.contacts import PACKAGES, Level, Settings


class TeachingForm(forms.Form):
    """What a contact teaches, in words. A rule set that has training adds fields, named as the contact's are."""

    lore = forms.CharField(label="What it can teach", required=False, max_length=200)

    def __init__(self, data: QueryDict | None, contact: Contact) -> None:
        super().__init__(data, initial={"lore": contact.lore})


class RelationForm(forms.Form):
    def __init__(self, data: QueryDict | None, relation: Relation, *, is_gm: bool) -> None:
        super().__init__(data, initial=structs.asdict(relation.bond) | {"level": int(relation.level)})
        character, contact = relation.character, relation.contact
        self.today = character.campaign.today
        if is_gm:
            levels = [(int(level), level.word.capitalize()) for level in Level if level or not relation.standing]
            self.fields["level"] = forms.TypedChoiceField(choices=levels, coerce=lambda text: Level(int(text)))
            self.fields["helped"] = forms.IntegerField(
                label="Help given, in days",
                help_text="It counts toward the next level as that many days of socialising.",
                required=False,
                min_value=0,
                max_value=999,
            )
            self.fields["abuse"] = forms.CharField(
                help_text="What was done. Recording it proposes a drop.", required=False, max_length=120
            )
        for name, label in (("owed", f"Favours that {contact} owes"), ("owes", f"Favours that {character} owes")):
            self.fields[name] = forms.IntegerField(label=label, min_value=0, max_value=99)
        calendar = character.campaign.calendar
        self.fields["last_seen"] = DayField(calendar, required=False, help_text="Leave the day blank for never.")
        if relation.bond.last_seen is None:
            season, _, year = DayWidget(calendar).decompress(self.today)
            self.initial["last_seen"] = [season, None, year]

    def clean_last_seen(self) -> int | None:
        day: int | None = self.cleaned_data["last_seen"]
        if day is not None and day > self.today:
            raise forms.ValidationError("That day has not come yet.")
        return day

    def values(self) -> dict[str, Any]:
        values = dict(self.cleaned_data)
        if abuse := values.pop("abuse", ""):
            values["grievance"] = f"Abuse: {abuse}"
        return values | {"helped": values.get("helped") or 0}


class SettingsForm(forms.Form):
    price_break = forms.IntegerField(label="Discount, %", min_value=0, max_value=100)
    associate_days = forms.IntegerField(label="Days to make an associate", min_value=1, max_value=9999)
    friend_days = forms.IntegerField(label="Days more to make a friend", min_value=1, max_value=9999)
    ally_days = forms.IntegerField(label="Days more to make an ally", min_value=1, max_value=9999)
    neglect_weeks = forms.IntegerField(label="Weeks of neglect before a drop", min_value=1, max_value=999)

    def __init__(self, data: QueryDict | None, settings: Settings) -> None:
        super().__init__(data, initial=structs.asdict(settings))
        for name, usual in structs.asdict(Settings()).items():
            self.fields[name].help_text = f"Usually {usual}."


def _slots(levels: tuple[Level, ...]) -> dict[str, Level]:
    return {f"{level.word}-{levels[: place + 1].count(level)}": level for place, level in enumerate(levels)}


SLOTS = {str(number): _slots(levels) for number, levels in enumerate(PACKAGES.values(), 1)}
"""For each package, the fields that name its contacts."""
NAMES = list(dict.fromkeys(name for slots in reversed(SLOTS.values()) for name in slots))
NO_PACKAGE = dict.fromkeys(("package", *NAMES), "")


class PackageForm(forms.Form):
    """Starting contacts. Creation mixes this into its first step, where they may be left for later."""

    package = forms.ChoiceField(
        label="Starting contacts",
        choices=[("", "Choose later"), *zip(SLOTS, PACKAGES, strict=True)],
        required=False,
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name in NAMES:
            label = name.replace("-", " ").capitalize().replace("Ally 1", "Ally")
            self.fields[name] = forms.CharField(label=label, required=False, max_length=60)

    def slots(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Each name's field, and the packages that have it."""
        return [(self[name], [package for package, slots in SLOTS.items() if name in slots]) for name in NAMES]

    def clean(self) -> None:
        seen = set()
        for slot, level in SLOTS.get(self.cleaned_data.get("package", ""), {}).items():
            name = self.cleaned_data.get(slot)
            if name == "":
                self.add_error(slot, f"Name the {level.word}, or choose another package.")
            elif name and name.casefold() in seen:
                self.add_error(slot, "That contact is named above.")
            seen.add((name or "").casefold())

    def chosen(self) -> Package:
        self.is_valid()
        return [(self.cleaned_data[slot], level) for slot, level in SLOTS.get(self.cleaned_data["package"], {}).items()]
