"""A campaign's own calendar, and the notes that are pinned to its days."""

from collections.abc import Collection, Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, changing, row_name
from campaign.groups.models import Campaign, DatedNote
from rules.calendar import Calendar
from rules.refusal import Refused

MOST_NOTES = 5000
NOT_YOURS = "Only its writer and the game master can change a note."


def notes_for(viewer: Viewer) -> QuerySet[DatedNote]:
    """The one gate to dated notes."""
    notes = DatedNote.objects.filter(campaign=viewer.campaign, archived=False).select_related("campaign", "by")
    return (notes if viewer.is_gm else notes.filter(is_secret=False)).order_by("day", "id")


def notes_within(viewer: Viewer, days: range) -> list[tuple[int, DatedNote]]:
    """Each note that falls on one of these days, with that day, in order. A yearly note comes round again."""
    return _within(notes_for(viewer), viewer.campaign.calendar, days)


def _within(notes: QuerySet[DatedNote], calendar: Calendar, days: range) -> list[tuple[int, DatedNote]]:
    def falling() -> Iterator[tuple[int, DatedNote]]:
        for note in notes.filter(Q(day__gte=days.start) | Q(yearly=True), day__lt=days.stop):
            since = range(max(days.start, note.day), days.stop)
            for day in calendar.yearly(calendar.date(note.day).day_of_year, since) if note.yearly else [note.day]:
                yield day, note

    return sorted(falling(), key=lambda found: found[0])


def next_note(viewer: Viewer, within: int) -> tuple[int, DatedNote] | None:
    """The first note after today, if one falls within so many days."""
    today, notes = viewer.campaign.today, notes_for(viewer).select_related(None).only("day", "yearly", "title")
    return next(iter(_within(notes, viewer.campaign.calendar, range(today + 1, today + within + 1))), None)


def may_edit(viewer: Viewer, note: DatedNote) -> bool:
    return note.may_write(viewer)


def add_note(viewer: Viewer, **values: Any) -> DatedNote:
    note = DatedNote(campaign=viewer.campaign, by=viewer.membership, **values)
    with changing(viewer, f"Added the note “{note}”", secret=note.is_secret) as change:
        if notes_for(viewer).filter(is_secret=note.is_secret).count() >= MOST_NOTES:
            raise Refused(f"A chronicle holds at most {MOST_NOTES:,} notes. Remove one first.", code="too_many_notes")
        return change.create(note)


def edit_note(viewer: Viewer, note: DatedNote, **values: Any) -> None:
    with changing(viewer) as change:
        note.refresh_from_db()
        if not may_edit(viewer, note):
            raise PermissionDenied(NOT_YOURS)
        was_secret = note.is_secret
        change.update(note, **values)
        change.label = f"{'Removed' if note.archived else 'Changed'} the note “{note}”"
        change.secret = was_secret or note.is_secret


def keep_dates(change: Draft, campaign: Campaign, before: Calendar, but: Collection[str] = ()) -> None:
    """Move each note that was given a date in the calendar ``before`` to the day that has that date now.

    ``but`` are the rows that an undo has put back already. A note of a day in play stays with what happened on it.
    """
    calendar, today = campaign.calendar, campaign.today
    if calendar == before:
        return
    notes = DatedNote.objects.filter(Q(yearly=True) | ~Q(day__range=(0, today)), campaign=campaign)
    for note in notes.only("key", "day"):
        if row_name(note) not in but and (day := calendar.same_date(note.day, before, today)) != note.day:
            change.update(note, day=day)
