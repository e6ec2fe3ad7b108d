"""The log of an open page, which reads on from where it left off. So a push costs no more as the log grows."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice

from django.db.models import Q
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from campaign.groups.access import Viewer
from campaign.groups.models import Change
from campaign.groups.notices import Area
from campaign.groups.queries import newest_first
from campaign.groups.versions import Version
from campaign.live import log
from campaign.live.log import LATEST, MOST_READ, Told
from campaign.live.panels import Notes, Panel, Shared, Swap
from campaign.live.pieces import joined
from campaign.table.models import Message
from campaign.table.talk.queries import seats_in
from campaign.table.talk.reading import Item, Reader, Stretch, newest, place_of
from rules.events import Eyes

READER_READS = Area.CONTACTS | Area.CHARACTERS | Area.HANDOUTS | Area.WORLD
READS = Area.STEPS | Area.ROLLS | Area.TALK | READER_READS
ALTERS_THE_READER = Area.CAMPAIGN | READER_READS


@dataclass
class Place:
    """How far a page has read, by the ids of Changes and of messages, and a hash of each entry that it holds."""

    reader: Reader
    version: Version | None
    closing: tuple[int, ...]
    newest_change: int
    newest_message: int = 0
    oldest_change: int = 0
    oldest_message: int = 0
    shown: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class LiveLog:
    """All that happens at the table, with the steps of one ``fight``, or else the ``closing`` steps of the latest.

    ``eyes`` are the viewer's among the fighters, who need not be of the party.
    """

    id: str
    viewer: Viewer
    shared: Shared
    eyes: Eyes
    fight: str = ""
    closing: tuple[int, ...] = ()

    @property
    def html(self) -> SafeString:
        return joined(entry.html for entry in self._latest[1])

    def swaps(self, before: Notes, after: Notes) -> list[Swap]:
        place = before.get(self.id)
        if isinstance(place, Place) and (swaps := self._read_on(place)) is not None:
            after[self.id] = place
            return swaps
        after[self.id] = self._start()
        return [(self.id, "innerMorph", self.html)]

    @cached_property
    def _stretch(self) -> Stretch:
        return Stretch(Q(topic=self.fight) if self.fight else Q(pk__in=self.closing))

    @cached_property
    def _reader(self) -> Reader:
        viewer = self.viewer

        def load() -> Reader:
            return Reader.of(viewer, seats=seats_in(viewer.campaign, self.shared))

        return self._now(self.shared.kept.steadily(("reader", viewer.membership.pk), load))

    def _now(self, reader: Reader) -> Reader:
        """With what a step can alter."""
        eyes = None if reader.eyes is None or self.eyes is None else reader.eyes | self.eyes
        return replace(reader, eyes=eyes, today=self.viewer.campaign.today, fight=self.fight)

    @cached_property
    def _latest(self) -> tuple[list[Item], list[Panel]]:
        viewer, items, entries = self.viewer, list[Item](), list[Panel]()
        for item in newest(self._stretch.changes(viewer.campaign), self._stretch.messages(viewer.membership), LATEST):
            items.append(item)
            entries += islice(_drawn(self._reader, [item]), LATEST - len(entries))
            if len(entries) == LATEST:
                break
        return items, entries

    def _start(self) -> Place:
        items, entries = self._latest
        changes = newest_first(Change.objects.all(), self.viewer.campaign).values_list("id", flat=True)
        newest_change = self.shared.once("newest change", changes.first) or 0
        newest_message = self._stretch.messages(self.viewer.membership).values_list("id", flat=True).first() or 0
        return Place(
            self._reader,
            self.shared.kept.version,
            self.closing,
            newest_change,
            newest_message,
            oldest_change=min((item.id for item in items if isinstance(item, Told)), default=newest_change),
            oldest_message=min((item.pk for item in items if isinstance(item, Message)), default=newest_message),
            shown={entry.id: hash(entry.html) for entry in entries},
        )

    def _read_on(self, place: Place) -> list[Swap] | None:
        """None if the page must start afresh."""
        touched, changes = self.shared.touched, self._changes_since(place)
        messages = self._messages_since(place) if Area.TALK in touched else []
        # The push of a fight's step asks nothing of the database.
        is_only_steps = not (messages or touched & ALTERS_THE_READER or any(not each.topic for each in changes))
        reader = self._now(place.reader) if is_only_steps else self._reader
        if (reader, self.closing) != (place.reader, place.closing) or MOST_READ in (len(changes), len(messages)):
            return None
        new: list[Item] = [*changes, *(each for each in messages if each.pk > place.newest_message)]
        old: list[Item] = [each for each in messages if each.pk <= place.newest_message]
        if Area.CAMPAIGN in touched:  # as it is by every undo
            old += [each for each in self._open_to_undo() if place.oldest_change <= each.id <= place.newest_change]
        fresh = _drawn(reader, sorted(new, key=place_of, reverse=True))
        mended = [each for each in _drawn(reader, old) if place.shown.get(each.id) not in (None, hash(each.html))]

        place.version = self.shared.kept.version
        place.newest_change = max([place.newest_change, *(each.id for each in changes)])
        place.newest_message = max([place.newest_message, *(each.pk for each in messages)])
        place.shown |= {entry.id: hash(entry.html) for entry in (*fresh, *mended)}
        added = [(self.id, "afterbegin", joined(entry.html for entry in fresh))] if fresh else []
        return [*added, *((entry.id, "outerMorph", entry.html) for entry in mended)]

    def _changes_since(self, place: Place) -> list[Told]:
        kept = self.shared.kept
        if kept.version and kept.version == place.version:
            return []
        if (step := kept.step) and kept.before_step == place.version and step.topic == self.fight:
            return [self.shared.once("newest step", lambda: Told.of(step))]

        def load() -> list[Told]:
            return log.batch(self._stretch.changes(self.viewer.campaign).filter(id__gt=place.newest_change))

        return self.shared.once(("told since", self.fight, self.closing, place.newest_change), load)

    def _messages_since(self, place: Place) -> list[Message]:
        """With those on the page that have been taken back."""
        wanted = Q(id__gt=place.newest_message) | Q(id__gte=place.oldest_message, text="")
        return list(self._stretch.messages(self.viewer.membership).filter(wanted)[:MOST_READ])

    def _open_to_undo(self) -> list[Told]:
        """The latest that an undo may have struck out, brought back or dated afresh. A step never comes back."""

        def load() -> list[Told]:
            return log.batch(self._stretch.changes(self.viewer.campaign).filter(Q(topic="") | Q(undone=True)))

        return self.shared.once(("open to undo", self.fight, self.closing), load)


def _drawn(reader: Reader, items: Iterable[Item]) -> list[Panel]:
    return [log.drawn(entry) for entry in reader.entries(items)]
