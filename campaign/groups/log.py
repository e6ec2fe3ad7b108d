"""The events of a campaign's changes, as one reader may see them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import msgspec
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.template.loader import render_to_string

from campaign.groups.live.panels import Feed, Panel
from campaign.groups.models import Campaign, Change
from rules.events import Event, Eyes

LATEST = 40


@dataclass(frozen=True)
class Entry:
    id: str
    event: Event
    undone: bool


def told(campaign: Campaign, topic: str = "") -> QuerySet[Change]:
    """The changes of a topic that have something to tell, newest first. No topic is the table's own log."""
    return campaign.changes.filter(topic=topic).exclude(events=[]).order_by("-id")


def entries(changes: QuerySet[Change], eyes: Eyes) -> Iterator[Entry]:
    """Newest first. Pages count entries, not changes, so that what a reader cannot see leaves no gap."""
    rows = changes.values_list("id", "key", Cast("events", TextField()), "undone")
    batch = list(rows[: LATEST + 10])
    while batch:
        for _, key, events, undone in batch:
            yield from _entries_of(key, events, undone, eyes)
        batch = list(rows.filter(id__lt=batch[-1][0])[:200]) if len(batch) >= LATEST + 10 else []


@lru_cache(maxsize=2048)
def _entries_of(key: str, events: str, undone: bool, eyes: Eyes) -> list[Entry]:
    """Every push goes over the latest changes again, so each is settled once for each reader."""
    seen = [event for whole in msgspec.json.decode(events, type=list[Event]) if (event := whole.seen_with(eyes))]
    return [Entry(f"log-{key}-{number}", event, undone) for number, event in reversed(list(enumerate(seen)))]


def feed(id: str, changes: QuerySet[Change], eyes: Eyes, *, skip: int = 0, most: int = LATEST) -> Feed:
    return Feed(id, [_drawn(entry) for entry in islice(entries(changes, eyes), skip, skip + most)])


@lru_cache(maxsize=4096)
def _drawn(entry: Entry) -> Panel:
    # The entry is already settled for its reader, so two audiences never share a drawing.
    return Panel(entry.id, render_to_string("groups/log_entry.html", {"entry": entry}))
