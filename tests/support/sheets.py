"""A character's sheet and its editors, used as a browser would."""

from html.parser import HTMLParser

from django.http import QueryDict
from django.test import RequestFactory
from django.urls import reverse

from campaign.characters.catalogue_kinds import entries_of
from campaign.characters.continuation import Continuation
from campaign.characters.panels import roll_log
from campaign.groups.access import Viewer
from campaign.groups.models import Campaign, Membership
from campaign.live.panels import Shared
from campaign.rulesets.brandonquest.parts.catalogue import KINDS
from campaign.writing.fields import written_by
from tests.support.characters import text


class Tab(HTMLParser):
    """An editor as a browser holds it: the values that it would send, until ``save`` sends them."""

    def __init__(self, person, character, part, thing=None):
        super().__init__()
        self.person = person
        self.url = url_of("sheet-edit", character, part, *filter(None, [thing]))
        self._read(person.get(self.url))

    def _read(self, response):
        self.response, self.values, self._open = response, {}, None
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("select", "textarea"):
            self._open = (tag, attrs["name"]) if "name" in attrs else None
        elif tag == "option" and self._open and ("selected" in attrs or self._open[1] not in self.values):
            self.values[self._open[1]] = attrs["value"]
        elif tag == "input" and attrs.get("type") == "checkbox":
            self.values[attrs["name"]] = "checked" in attrs
        elif tag == "input":
            self.values[attrs["name"]] = attrs.get("value", "")

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.values[self._open[1]] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag != "option":
            self._open = None

    def save(self, typed=(), **more):
        """Returns the errors by field, or by None for the form's own."""
        values = self.values | dict(typed, **more)
        assert values.keys() == self.values.keys(), "The form has no such field."
        response = self.person.post(
            self.url, {n: "on" if v is True else v for n, v in values.items() if v is not False}
        )
        if response.status_code == 204:
            return {}
        assert response.status_code == 422, response.text
        self._read(response)
        return {
            None if name == "__all__" else name: errors[0] for name, errors in response.context["form"].errors.items()
        }


def url_of(route, character, *more):
    return reverse(route, args=[character.campaign.key, character.key, *more])


def edit(person, character, part, thing=None, /, **typed):
    assert Tab(person, character, part, thing).save(typed) == {}


def last_change(character):
    return character.campaign.changes.latest("id")


def page(person, character):
    return text(person.get(url_of("sheet", character)))


def log_of(person):
    return [text(entry.html) for entry in roll_log(person.viewer, Shared()).entries]


def continuation_of(person):
    """For calling an operation without its view."""
    request = RequestFactory().post("/")
    request.session = {}
    return Continuation(request, person.viewer)


FORMS = {kind.name: kind.form for kind in KINDS}


def entry_form(data, catalogue, kind, key):
    """A GM's. It needs no database unless its text has links."""
    gm = Viewer(Membership(campaign=Campaign(), role=Membership.Role.GM))
    return written_by(gm, FORMS[kind](data, catalogue, key, entries_of(catalogue, kind)[key]))


def as_drawn(catalogue, kind, key):
    return left_as_it_is(entry_form(None, catalogue, kind, key))


def left_as_it_is(form):
    """What a browser would send from an entry's form."""
    data = QueryDict(mutable=True)
    for field in (field for part in (form, *getattr(form, "uses", ())) for field in part):
        value = field.value()
        if value is not None and value is not False:
            data.setlist(
                field.html_name, [str(each) for each in value] if isinstance(value, list | tuple) else [str(value)]
            )
    return data
