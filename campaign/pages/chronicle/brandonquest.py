"""The parts of the chronicle that only BrandonQuest has."""

from collections.abc import Iterator

import msgspec

from campaign.characters.queries import eyes_of
from campaign.groups.access import Viewer
from campaign.pages.chronicle.entries import Entry
from rules.brandonquest import experience
from rules.clock import DAY
from rules.events import Event, plain


def holy_days(viewer: Viewer, days: range) -> Iterator[Entry]:
    yield from ()


def gains(viewer: Viewer) -> Iterator[Entry]:
    """What experience rolls have brought, read from the log with the viewer's eyes."""
    rolled = viewer.campaign.changes.filter(undone=False, events__contains=[{"lines": [{"rule": experience.RULE}]}])
    eyes = eyes_of(viewer)
    for when, events in rolled.order_by("id").values_list("game_time", "events"):
        for event in filter(None, (each.seen_with(eyes) for each in msgspec.convert(events, list[Event]))):
            results = [(line.title, plain(line.result)) for line in event.lines if line.rule == experience.RULE]
            if risen := [f"{skill} {result}" for skill, result in results if "→" in result]:
                yield Entry(when // DAY, "gain", f"{plain(event.sentence[0])}: {', '.join(risen)}", "By experience")
