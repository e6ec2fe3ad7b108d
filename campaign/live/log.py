"""The events of a campaign's changes, as one reader may see them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import msgspec
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaign.groups.models import Campaign, Change
from campaign.groups.veil import NO_VEIL, Veil
from campaign.live.offers import Button, buttons
from campaign.live.panels import Feed, Panel
from campaign.live.pieces import rendered
from rules.events import EVERYONE, Event, Eyes

LATEST = 40
MOST_READ = 250  # changes, in one query
TAKEN_BACK = "(taken back)"


@dataclass(frozen=True)
class Entry:
    id: str
    event: Event
    undone: bool
    campaign_key: str = ""
    is_private: bool = False
    day: str = ""  # above the time, if it is not today
    take_back_url: str = ""

    @property
    def buttons(self) -> list[Button]:
        return [] if self.undone else buttons(self.campaign_key, self.event.offers)


class Told(NamedTuple):
    """What the log needs of a Change. ``events`` is JSON text."""

    id: int
    campaign_key: str
    key: str
    topic: str
    game_time: int
    undone: bool
    events: str

    @classmethod
    def of(cls, change: Change) -> "Told":
        events = msgspec.json.encode(change.events).decode()
        return cls(change.pk, change.campaign.key, change.key, change.topic, change.game_time, change.undone, events)


def told(campaign: Campaign, topic: str = "") -> QuerySet[Change]:
    """The changes of a topic that have something to tell, newest first. No topic is the table's own log."""
    return campaign.changes.filter(topic=topic).exclude(events=[]).order_by("-id")


def batch(changes: QuerySet[Change], size: int = MOST_READ) -> list[Told]:
    columns = ("id", "campaign__key", "key", "topic", "game_time", "undone", Cast("events", TextField()))
    return [Told(*row) for row in changes.values_list(*columns)[:size]]


def read(changes: QuerySet[Change], wanted: int = LATEST) -> Iterator[Told]:
    """All of these, which are newest first, a batch at a time."""
    size = min(wanted + 10, MOST_READ)
    rows = batch(changes, size)
    yield from rows
    while len(rows) >= size:
        rows, size = batch(changes.filter(id__lt=rows[-1].id)), MOST_READ
        yield from rows


def entries(changes: QuerySet[Change], eyes: Eyes, wanted: int = LATEST) -> Iterator[Entry]:
    """Newest first. Pages count entries, not changes, so that what a reader cannot see leaves no gap."""
    for change in read(changes, wanted):
        yield from _kept_entries_of(change, eyes)


def entries_of(change: Told, eyes: Eyes) -> list[Entry]:
    """Newest first."""
    seen: list[Entry] = []
    for whole in _events(change.events):
        if event := whole.seen_with(eyes):
            if change.undone and whole.reveals and eyes is not None:
                event = Event((TAKEN_BACK,), when=event.when, later=event.later)
            is_private = whole.seen_by != EVERYONE
            seen.append(Entry(f"log-{change.key}-{len(seen)}", event, change.undone, change.campaign_key, is_private))
    return seen[::-1]


# A push to a ``feed`` goes over the latest changes again. The table's log reads each only once.
_kept_entries_of = lru_cache(maxsize=512)(entries_of)


@lru_cache(maxsize=64)
def _events(text: str) -> list[Event]:
    """Read once for all their readers, whose entries then share the words."""
    return msgspec.json.decode(text, type=list[Event])


def feed(
    id: str, changes: QuerySet[Change], eyes: Eyes, veil: Veil = NO_VEIL, *, skip: int = 0, most: int = LATEST
) -> Feed:
    """It cannot tell which handouts have been taken back, so it names none."""
    shown = islice(entries(changes, eyes, skip + most), skip, skip + most)
    return Feed(id, [drawn(replace(entry, event=with_handouts(veil.event(entry.event), ()))) for entry in shown])


def with_handouts(event: Event, keys: Collection[str]) -> Event:
    """Only these. One that was taken back leaves neither its title nor a button that leads nowhere."""
    offers = tuple(offer for offer in event.offers if offer.kind != "handout" or offer.key in keys)
    return msgspec.structs.replace(event, offers=offers)


@lru_cache(maxsize=512)
def drawn(entry: Entry) -> Panel:
    # The entry is already settled for its reader, so two audiences never share its markup.
    return Panel(entry.id, rendered("groups/log_entry.html", {"entry": entry}))
