"""The campaign's switches, as a form that is drawn from what each one says of itself."""

from collections.abc import Iterator
from typing import Any, get_args, get_type_hints

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from msgspec import Meta, structs

from campaign.characters.catalogue import set_switches
from campaign.characters.queries import house_rules as rules_of
from campaign.groups.access import gm_of
from campaign.groups.responses import done, form_page, posted
from rules.brandonquest.creation import why_unbuyable
from rules.brandonquest.house_rules import Switches

METAS: dict[str, Meta] = {
    name: get_args(hint)[1] for name, hint in get_type_hints(Switches, include_extras=True).items()
}
USUAL = structs.asdict(Switches())


def _extra(name: str) -> dict[str, Any]:
    return METAS[name].extra or {}


def _in_words(name: str, value: object) -> str:
    return str(_extra(name).get("labels", {}).get(value, value))


class SwitchesForm(forms.Form):
    def __init__(self, data: QueryDict | None, switches: Switches) -> None:
        super().__init__(data, initial=structs.asdict(switches))
        for name, meta in METAS.items():
            words: dict[str, Any] = {"label": meta.title, "help_text": meta.description}
            if labels := _extra(name).get("labels"):
                self.fields[name] = forms.ChoiceField(choices=labels.items(), widget=forms.RadioSelect, **words)
            else:
                limits: dict[str, Any] = {"min_value": meta.ge, "max_value": meta.le}
                self.fields[name] = forms.IntegerField(**limits, **words)

    def clean(self) -> None:
        if not self.errors and (why := why_unbuyable(Switches(**self.cleaned_data))):
            self.add_error("characteristic_points", why)

    def groups(self) -> Iterator[tuple[str, list[tuple[forms.BoundField, str, str]]]]:
        """Each field with its rule and its usual setting."""
        rows = [(self[name], _extra(name)["rule"], _in_words(name, USUAL[name])) for name in METAS]
        yield "In play", [row for row in rows if row[1] != "rq.creation"]
        yield "New characters", [row for row in rows if row[1] == "rq.creation"]

    def label(self) -> str:
        changed = (f"{METAS[name].title}: {_in_words(name, self.cleaned_data[name])}" for name in self.changed_data)
        return f"House rules · {'; '.join(changed)}"


def house_rules(request: HttpRequest, campaign: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    form = SwitchesForm(posted(request), rules_of(viewer.campaign).switches)
    if form.is_valid():
        set_switches(viewer, Switches(**form.cleaned_data), form.label())
        messages.success(request, "The house rules are saved.")
        return done(request, request.path)
    return form_page(request, "pages/house_rules.html" + "#form" * form.is_bound, form, section="campaign")
