from typing import Any

from django import forms
from django.http import QueryDict

from campaign.characters.queries import characters, rules_of
from campaign.contacts.models import LONGEST_PLACE, Contact
from campaign.contacts.queries import acquaintances
from campaign.contacts.relations import Relations
from campaign.economics.fields import count
from campaign.encounters.bestiary import queries as bestiary
from campaign.encounters.bestiary.operations import Band
from campaign.encounters.models import RecurringFoe
from campaign.groups.access import Viewer
from campaign.treasure.lines import MOST_CHARACTERS
from campaign.world.people import wares
from campaign.world.people.homes import Homes
from campaign.writing.fields import WritingField
from rules.bestiary.draws import GRADES
from rules.items import MOST_COUNT
from rules.refusal import Refused

FOES_OFFERED = 60
KINDS = [(Contact.Kind.PERSON, "A person"), (Contact.Kind.ORGANISATION, "A group")]


class ContactForm(forms.Form):
    name = forms.CharField(max_length=60, error_messages={"required": "Give the contact a name."})
    kind = forms.ChoiceField(choices=KINDS)
    description = forms.CharField(label="Who or what", required=False, max_length=120)
    place = forms.CharField(
        required=False,
        max_length=300,
        help_text="Pick a place of the world, or say it in words.",
        widget=forms.TextInput({"list": "places", "autocomplete": "off"}),
    )

    def __init__(self, data: QueryDict | None, viewer: Viewer, relations: Relations, contact: Contact) -> None:
        super().__init__(data)
        self.contact, self.homes = contact, Homes(viewer)
        self.fields["notes"] = WritingField(viewer, label="Notes", help_text="For everyone who can see the contact.")
        if viewer.is_gm:
            self.fields["gm_notes"] = WritingField(
                viewer, rows=3, secrets=False, label="GM’s notes", help_text="Never shown to players."
            )
            self.fields["is_secret"] = forms.BooleanField(label="For the GM alone", required=False)
        self.initial = {name: getattr(contact, name) for name in self.fields}
        self.initial["place"] = self.homes.in_words(contact)
        others = [(key, each.name) for key, each in relations.contacts.items() if key != contact.key]
        if viewer.is_gm and others:
            widget = forms.CheckboxSelectMultiple({"class": "ticks"})
            self.fields["knows"] = forms.MultipleChoiceField(choices=others, required=False, widget=widget)
            self.initial["knows"] = [each.key for each in acquaintances(relations, contact)]

    def clean_place(self) -> str:
        typed: str = self.cleaned_data["place"]
        if len(typed) > LONGEST_PLACE and not self.homes.named(typed):
            raise forms.ValidationError(f"No place has that name. In words, use at most {LONGEST_PLACE} characters.")
        return typed

    def values(self) -> dict[str, Any]:
        """A picked place is kept only as a key, since it may be hidden, now or later."""
        values = dict(self.cleaned_data)
        typed = values.pop("place")
        if typed == self.initial["place"]:
            return values
        if self.homes.is_hidden(self.contact):
            # A player must not undo what he cannot see.
            return values | {"place": typed[:LONGEST_PLACE]}
        if place := self.homes.named(typed):
            return values | {"home": place.key, "place": ""}
        return values | {"home": "", "place": typed}


class WaresForm(forms.Form):
    wares = forms.CharField(label="A line for each thing", required=False, max_length=2 * MOST_CHARACTERS)

    def __init__(self, data: QueryDict | None, contact: Contact) -> None:
        super().__init__(data, initial={"wares": wares.as_typed(contact.campaign, contact)})
        self.contact = contact
        show, field = contact.campaign.rules.money.currency.show, self.fields["wares"]
        field.widget = forms.Textarea({"rows": 8, "placeholder": f"Dagger ({show(3)})\n2 smoked eels ({show(1)})"})
        field.help_text = (
            "A price in brackets is for one, and takes the place of the price list’s. "
            "A number is how many there are. Without one, they never run out."
        )

    def clean_wares(self) -> list[Any]:
        try:
            return wares.read(self.contact.campaign, self.contact, self.cleaned_data["wares"])
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class BuyForm(forms.Form):
    buyer = forms.SlugField(max_length=100)
    count = count("How many", MOST_COUNT)


class StatBlockForm(forms.Form):
    source = forms.ChoiceField(label="Make it from", required=False)
    grade = forms.ChoiceField(
        choices=[(grade, grade.capitalize()) for grade in GRADES], initial="regular", help_text="For a template."
    )
    pasted = forms.CharField(
        label="Or type or paste a stat block", required=False, max_length=20_000, widget=forms.Textarea({"rows": 5})
    )

    def __init__(self, data: QueryDict | None, contact: Contact) -> None:
        super().__init__(data)
        campaign = contact.campaign
        self.entries = bestiary.entries(campaign, rules_of(campaign))
        templates = sorted(self.entries.values(), key=lambda entry: entry.template.name.casefold())
        kept = bestiary.recurring(campaign)
        taken = kept.filter(contact__archived=False).values("key")
        free = (
            characters(campaign).filter(is_foe=True).exclude(key__in=taken).order_by("-id").values_list("key", "name")
        )
        foes = dict(free.filter(key__in=kept.values("key"))) | dict(free[:FOES_OFFERED])
        if contact.pk and (met := RecurringFoe.objects.filter(contact=contact, archived=True).values("key")):
            # He was kept from a fight, as a contact alone.
            for key, name in free.filter(key__in=met)[:1]:
                foes[key], self.initial["source"] = name, f"foe:{key}"
        choices: list[Any] = [("", "Choose…")]
        choices.append(("A template", [(f"template:{entry.key}", entry.template.name) for entry in templates]))
        if foes:
            choices.append(("A foe, wounds and all", [(f"foe:{key}", name) for key, name in foes.items()]))
        self.fields["source"] = forms.ChoiceField(label="Make it from", choices=choices, required=False)

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["source"] or self.cleaned_data["pasted"]):
            self.add_error("source", "Choose a template or a foe, or paste a stat block.")

    def chosen(self) -> Band | str:
        kind, _, key = self.cleaned_data["source"].partition(":")
        return Band(self.entries[key].template, grade=self.cleaned_data["grade"]) if kind == "template" else str(key)
