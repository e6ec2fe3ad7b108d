"""All that a member may search. Each source reads through its own gate, so nothing is taken out afterwards."""

from collections.abc import Iterator

from campaign.characters import queries as characters
from campaign.contacts import queries as contacts
from campaign.contacts.society import Society
from campaign.encounters import queries as encounters
from campaign.groups import dates
from campaign.groups.access import Viewer
from campaign.pages.search.belongings import BY_RULE_SET
from campaign.pages.search.thing import Thing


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
    yield from BY_RULE_SET[viewer.campaign.rule_set](viewer)
