"""How each of a character's skills came to stand where it does, read from the Changes and advances that stand."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from msgspec import UNSET

from campaign.characters.editing import Subject
from campaign.characters.queries import eyes_of
from campaign.downtime import queries
from campaign.downtime.models import Advance
from campaign.downtime.reports import reports_of
from campaign.groups.changes import Touch, row_name
from campaign.groups.models import Change
from rules.brandonquest import experience, training
from rules.brandonquest.sheet import CHARACTERISTICS
from rules.clock import DAY
from rules.events import EVERYONE, Event, Eyes, Line


@dataclass(frozen=True)
class Step:
    day: int
    gain: int
    event: Event


@dataclass(frozen=True)
class History:
    name: str
    level: str
    steps: list[Step]

    @property
    def gain(self) -> int:
        return sum(step.gain for step in self.steps)


def histories(subject: Subject) -> list[History]:
    """By name, each with its newest step first."""
    figure, eyes = subject.figure, eyes_of(subject.viewer)
    steps: dict[str, list[Step]] = defaultdict(list)
    for key, step in _steps(subject, eyes):
        steps[key].append(step)
    found = []
    for key, each in steps.items():
        name, unit = (key, "") if key in CHARACTERISTICS else (figure.rules.catalogue.skill_name(key), "%")
        found.append(History(name, f"{training.level(figure, key)}{unit}", each[::-1]))
    return sorted(found, key=lambda history: history.name.casefold())


def _steps(subject: Subject, eyes: Eyes) -> Iterator[tuple[str, Step]]:
    """Oldest first."""
    campaign, sheet = subject.viewer.campaign, row_name(subject.character.brandonquest)
    advances = {row_name(advance): advance for advance in queries.advances(campaign).defer("stretches")}
    changes = campaign.changes.filter(topic="", undone=False, undoes=None, rows__overlap=[sheet, *advances])
    for change in (changes if eyes is None else changes.filter(secret=False)).select_related("by").order_by("id"):
        if advance := next((advances[row] for row in change.rows if row in advances), None):
            yield from _trained(advance, subject.character.key, eyes)
        else:
            yield from _changed(subject, change, sheet, eyes)


def _trained(advance: Advance, character: str, eyes: Eyes) -> Iterator[tuple[str, Step]]:
    for report in reports_of(advance):
        for outcome in report.outcomes if report.key == character else ():
            if event := outcome.event.seen_with(eyes):
                yield outcome.subject, Step(outcome.day, outcome.gain, event)


def _changed(subject: Subject, change: Change, sheet: str, eyes: Eyes) -> Iterator[tuple[str, Step]]:
    """Rolls for experience, with or without a gain, and edits."""
    events = (event.seen_with(eyes) for event in msgspec.convert(change.events, list[Event]))
    rolls = [line for event in events if event for line in event.lines if line.rule == experience.RULE]
    gains: dict[str, int] = {}
    for touch in msgspec.convert(change.touched, list[Touch]):
        for edit in touch.edits if touch.row == sheet else ():
            if len(edit.path) == 3 and edit.path[1] == "checks":
                gains.setdefault(edit.path[2], 0)
            elif len(edit.path) == 3 and edit.path[1] == "skills":
                key = edit.path[2]
                gains[key] = _total(subject, key, edit.after) - _total(subject, key, edit.before)
    for key, gain in gains.items():
        name = subject.figure.rules.catalogue.skill_name(key)
        lines: tuple[Line, ...] = tuple(line for line in rolls if line.title == name)
        if lines or gain:
            words = "Rolled for experience." if lines else f"Changed on the sheet by {change.by}."
            yield key, Step(change.game_time // DAY, gain, Event((words,), lines, EVERYONE))


def _total(subject: Subject, key: str, gains: object) -> int:
    """From the gains that a sheet stores. A skill with no base stands at 0 until it is learned."""
    if gains is UNSET and not subject.figure.rules.catalogue.skill(key).base:
        return 0
    return subject.figure.untrained(key) + (gains if isinstance(gains, int) else 0)
