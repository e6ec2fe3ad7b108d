"""The live parts of the contacts pages."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from campaign.characters.models import Character
from campaign.characters.queries import plays
from campaign.contacts import graph, queries
from campaign.contacts.relations import Relations
from campaign.groups.access import Viewer
from campaign.live.panels import Panel, Shared
from campaign.live.pieces import joined, piece
from campaign.world.people.homes import Homes
from rules.contacts import Level


class Named(NamedTuple):
    key: str
    name: str
    url: str
    kind: str
    is_secret: bool


class Tied(NamedTuple):
    character: str
    level: Level


def relations_for(viewer: Viewer, shared: Shared) -> Relations:
    """Read once for a page's panels and its sidebar, so none of them may alter it."""
    return shared.once(("relations", viewer.is_gm), lambda: Relations.seen_by(viewer))


def everyone(viewer: Viewer, shared: Shared) -> Iterator[Panel]:
    relations = relations_for(viewer, shared)
    knows, lessons = queries.who_knows_whom(relations), queries.taught_by(viewer.campaign, relations.contacts.values())
    homes = Homes(viewer)
    ties, drawing = defaultdict[str, list[Tied]](list), graph.lay_out(relations)
    for each in sorted(relations.relations(), key=lambda each: -each.level):
        if each.is_known:
            ties[each.contact.key].append(Tied(each.character.name, each.level))
    named = {
        key: Named(key, contact.name, contact.get_absolute_url(), contact.kind, contact.is_secret)
        for key, contact in relations.contacts.items()
    }
    rows = [
        piece(
            "contacts/contacts.html#row",
            contact=named[key],
            description=contact.description or contact.get_kind_display(),
            place=homes.in_words(contact),
            relations=tuple(ties[key]),
            knows=tuple(other.name for other in knows[key]),
            lessons=tuple(lessons[key]),
        )
        for key, contact in relations.contacts.items()
    ]
    context = {
        "viewer": viewer,
        "campaign": viewer.campaign.key,
        "rows": rows,
        "graph": drawing,
        "nodes": joined(
            piece("contacts/contacts.html#node", contact=named[key], y=y) for key, y in drawing.contacts.items()
        ),
        "proposed": [each for each in relations.relations() if each.proposal and plays(viewer, each.character)],
        "unstarted": [each for each in relations.characters.values() if _may_start(viewer, relations, each)],
        "archived": [each for each in queries.archived(viewer) if each.key not in relations.contacts],
    }
    for name in ("waiting", "contact-list", "contact-graph"):
        yield Panel.draw(name, f"contacts/contacts.html#{name}", context)


def for_sheet(viewer: Viewer, character: Character) -> dict[str, Any]:
    """The context of ``contacts/sheet_panel.html``."""
    if character.is_foe:
        return {}
    relations = Relations.of_one(viewer, character)
    return {"relations": relations.relations_of(character.key), "may_start": _may_start(viewer, relations, character)}


def _may_start(viewer: Viewer, relations: Relations, character: Character) -> bool:
    return plays(viewer, character) and not relations.has_started(character.key)
