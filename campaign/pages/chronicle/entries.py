"""What the chronicle joins. Each source reads through its own gate, so nothing is taken out afterwards."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from django.utils.safestring import SafeString

from campaign.characters.notes import as_html
from campaign.encounters import queries as encounters
from campaign.groups import dates
from campaign.groups.access import Viewer
from campaign.groups.models import DatedNote
from rules.clock import DAY
from rules.events import counted

Kind = Literal["holy", "note", "fight", "gain"]

FIRST_ROUND = [{"edits": [{"path": ["state", "round"], "before": 0}]}]


@dataclass(frozen=True)
class Entry:
    day: int
    kind: Kind
    title: str
    about: str = ""
    url: str = ""
    text: SafeString | None = None
    note: DatedNote | None = None
    may_edit: bool = False


def notes(viewer: Viewer, days: range | None) -> Iterator[Entry]:
    """Without ``days``, every note, each on its first day only."""
    found = [(note.day, note) for note in dates.notes_for(viewer)] if days is None else dates.notes_within(viewer, days)
    for day, note in found:
        about = f"By {note.by}" + ", every year" * note.yearly
        yield Entry(day, "note", note.title, about, "", as_html(note.text), note, dates.may_edit(viewer, note))


def fights(viewer: Viewer) -> Iterator[Entry]:
    """Each on the day of its first round."""
    seen = {fight.key: fight for fight in encounters.visible_to(viewer) if fight.started}
    starts = viewer.campaign.changes.filter(topic__in=seen, undone=False, undoes=None, touched__contains=FIRST_ROUND)
    for key, began in dict(starts.order_by("id").values_list("topic", "game_time")).items():
        fight = seen[key]
        about = "Going on now" if fight.is_running else counted(fight.state["round"], "round")
        yield Entry(began // DAY, "fight", fight.name, about, fight.get_absolute_url())
