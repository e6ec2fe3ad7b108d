"""The days of a journey as the working of one entry, since an entry each would flood the log."""

from collections.abc import Sequence

from rules.events import EVERYONE, Cited, Event, Line, Words, joined, secret, terms


def as_line(title: str, rule: str, events: Sequence[Event]) -> Line:
    """Their sentences are its result, and their lines its working. Nobody reads more of them than he could before."""
    is_open = any(event.seen_by == EVERYONE for event in events)
    seen_by = EVERYONE if is_open else tuple(dict.fromkeys(key for event in events for key in event.seen_by))
    sentences = joined((secret(event.sentence, event.seen_by) for event in events), " ")
    steps = joined((secret(_step(line), event.seen_by) for event in events for line in event.lines), " ")
    return Line(title, rule, terms(sentences), terms(steps), seen_by)


def _step(line: Line) -> Words:
    working: Words = [" (", line.working, ")"] if line.working else ""
    return secret([Cited(line.title, line.rule), ": ", line.result, working, "."], line.seen_by)
