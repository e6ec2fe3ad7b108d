"""All that a member may search. Each source reads through its own gate, so nothing is taken out afterwards."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse

from campaign.characters import queries as characters
from campaign.contacts import queries as contacts
from campaign.contacts.society import Society
from campaign.encounters import queries as encounters
from campaign.groups import dates
from campaign.groups.access import Viewer
from rules.brandonquest.catalogue import Catalogue

GROUPS = ("Characters", "Contacts", "Notes", "Fights", "Items", "Spells")


@dataclass(frozen=True)
class Thing:
    group: str
    name: str
    about: str
    url: str
    text: str = ""
    is_secret: bool = False


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def things(viewer: Viewer) -> Iterator[Thing]:
    catalogue = contacts.catalogue_of(viewer.campaign)
    for each in characters.visible_to(viewer):
        text = _joined(each.description, each.notes, each.gm_notes if viewer.is_gm else "")
        yield Thing("Characters", each.name, each.description, each.get_absolute_url(), text, each.is_foe)
    for contact in Society.seen_by(viewer).contacts.values():
        about = _joined(contact.description, contact.place)
        lessons = ", ".join(contacts.lessons(contact, catalogue))
        text = _joined(about, lessons and f"Teaches {lessons}", contact.notes, contact.gm_notes if viewer.is_gm else "")
        yield Thing("Contacts", contact.name, about, contact.get_absolute_url(), text, contact.is_secret)
    calendar = viewer.campaign.calendar
    for note in dates.notes_for(viewer):
        when = calendar.date(note.day).short
        yield Thing("Notes", note.title, when, note.get_absolute_url(), note.text, note.is_secret)
    for fight in encounters.visible_to(viewer):
        yield Thing("Fights", fight.name, "", fight.get_absolute_url(), is_secret=not fight.started)
    if catalogue:
        yield from _on_sheets(viewer)
        yield from _in_the_catalogue(viewer, catalogue)


def _on_sheets(viewer: Viewer) -> Iterator[Thing]:
    rules = characters.house_rules(viewer.campaign)
    for character in characters.visible_to(viewer):
        figure, url = characters.figure_of(character, rules, viewer.campaign.clock), character.get_absolute_url()
        for name in dict.fromkeys(figure.item_name(item) for item in figure.sheet.items):
            yield Thing("Items", name, f"{character} has it", f"{url}#gear", is_secret=character.is_foe)
        for key in dict.fromkeys(figure.sheet.armour.values()):
            name = rules.catalogue.armour[key].name
            yield Thing("Items", name, f"{character} wears it", f"{url}#armour", is_secret=character.is_foe)


def _in_the_catalogue(viewer: Viewer, catalogue: Catalogue) -> Iterator[Thing]:
    """The campaign's catalogue is its GM's page. Players find the shipped lists among the rules."""
    if viewer.is_gm:
        for kind in ("weapons", "armour"):
            for key, entry in getattr(catalogue, kind).items():
                url = reverse("catalogue-entry", args=[viewer.campaign.key, kind, key])
                yield Thing("Items", entry.name, "In the catalogue", url)
