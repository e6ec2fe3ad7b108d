"""What a roll leaves for the GM to take up: foes to bring, treasure to open, a condition to put on.

A roll writes no row, since a player's walk may set it off. So each offer's contents are a line of its event.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import msgspec
from django.db import transaction
from django.http import Http404
from django.utils.text import Truncator

from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, lock
from campaign.groups.models import Change, new_key
from campaign.groups.queries import newest_first
from campaign.world.meaning import treasure_lines
from campaign.world.models import TakenOffer
from rules.events import Event, Line, Offer, plain
from rules.refusal import Refused
from rules.roll_tables.parts import Part

RULE = "tables.offers"
LONGEST_QUOTED = 40
LONGEST_KEY = 20
MOST_OFFERS = 12


@dataclass(frozen=True)
class Offered:
    key: str
    text: str
    """An order for the bestiary, a condition's name, or a hoard's lines."""
    why_closed: str = ""


def for_parts(parts: Sequence[Part], *, has_reactions: bool = False) -> tuple[tuple[Line, ...], tuple[Offer, ...]]:
    """All the treasure is one hoard."""
    found: list[tuple[str, str, str]] = []
    if hoard := [line for part in parts if part.kind == "treasure" for line in treasure_lines(part.text)]:
        found.append(("treasure", "Open this treasure…", "; ".join(hoard)))
    for part in parts:
        quoted = Truncator(part.text).chars(LONGEST_QUOTED)
        if part.kind == "foes":
            found.append(("foes", f"Bring {quoted}", part.text))
        elif part.kind == "condition":
            found.append(("condition", f"Put {quoted} on…", part.text))
    found = found[:MOST_OFFERS]
    lines = tuple(Line(kind.capitalize(), RULE, (text,)) for kind, _, text in found)
    buttons = [Offer(words, f"rolled-{kind}", new_key()) for kind, words, _ in found]
    if has_reactions and any(part.kind == "foes" for part in parts):
        buttons.append(Offer("Roll their reaction…", "reaction", "party"))
    return lines, tuple(buttons)


def offered(gm: Viewer, kind: str, key: str) -> Offered:
    gm.require_gm()
    told = Change.objects.filter(events__contains=[{"offers": [{"kind": f"rolled-{kind}", "key": key}]}])
    change = newest_first(told.only("events", "undone"), gm.campaign).first()
    for event in msgspec.convert(change.events, list[Event]) if change else ():
        lines = [line for line in event.lines if line.rule == RULE]
        for offer, line in zip(event.offers, lines, strict=False):
            if change and offer.key == key:
                return Offered(key, plain(line.result), _why_closed(gm, change, key))
    raise Http404


def _why_closed(gm: Viewer, change: Change, key: str) -> str:
    if change.undone:
        return "That roll has been undone."
    if TakenOffer.objects.filter(campaign=gm.campaign, key=key, archived=False).exists():
        return "That has been taken already. Undo it to have it back, or roll again."
    return ""


def taken_keys(viewer: Viewer) -> frozenset[str]:
    """Only a GM is offered anything by a roll."""
    taken = TakenOffer.objects.filter(campaign=viewer.campaign, archived=False)
    return frozenset(taken.values_list("key", flat=True) if viewer.is_gm else ())


@contextmanager
def still_open(gm: Viewer, kind: str, key: str) -> Iterator[Offered]:
    """Holds the lock while an offer is taken. The Change that is made inside calls ``mark_taken``."""
    with transaction.atomic():
        lock(gm)
        offer = offered(gm, kind, key)
        if offer.why_closed:
            raise Refused(offer.why_closed, code="offer_closed")
        yield offer


def mark_taken(gm: Viewer, change: Draft, key: str) -> None:
    if len(key) > LONGEST_KEY:
        raise Http404
    if row := TakenOffer.objects.filter(campaign=gm.campaign, key=key).first():
        change.update(row, archived=False)
    else:
        change.create(TakenOffer(campaign=gm.campaign, key=key))
