"""The one log: the events of Changes and the messages between them, as one reader has them."""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.text import capfirst
from msgspec import structs

from campaign.characters.queries import eyes_of
from campaign.contacts.queries import veil_for
from campaign.encounters.models import Fight
from campaign.encounters.queries import FIRST_ROUND, fights
from campaign.groups.access import Viewer
from campaign.groups.models import Campaign, Change, Membership
from campaign.groups.queries import newest_first, seats_at
from campaign.groups.veil import Veil
from campaign.live import log
from campaign.live.log import Entry, Told
from campaign.table.handouts.queries import visible_to
from campaign.table.models import Message
from campaign.table.talk.queries import messages_for
from campaign.world.offers import taken_keys
from campaign.world.pages.offers import with_pages
from campaign.world.travel.offers import OpenOffers
from campaign.writing.events import linked
from rules.calendar import Calendar
from rules.clock import DAY, time_of_day
from rules.events import Event, Eyes, Name, listed

Item = Told | Message


def place_of(item: Item) -> tuple[int, int]:
    """The later, the greater."""
    return (item.id, 0) if isinstance(item, Told) else (item.after_id or 0, item.pk)


def seat_names(seats: Sequence[Membership]) -> dict[int, tuple[str, str]]:
    """The key and the name of every seat, by id. If there is one GM, he is called that."""
    gms = [seat for seat in seats if seat.role == Membership.Role.GM and not seat.archived]
    return {seat.pk: (seat.key, "the GM" if gms == [seat] else seat.name) for seat in seats}


@dataclass(frozen=True)
class Reader:
    """All that the look of an entry rests on. ``fight`` is the key of the one whose steps are dated by its rounds."""

    campaign_key: str
    seat_id: int
    eyes: Eyes
    veil: Veil
    seats: Mapping[int, tuple[str, str]]
    calendar: Calendar
    today: int
    viewer: Viewer = field(compare=False)
    fight: str = ""
    handouts: frozenset[str] = frozenset()
    """The keys of those that he may open."""
    taken: frozenset[str] = frozenset()
    """The last part of the key of each offer that has been taken, which gets no button."""
    travel: OpenOffers = field(default_factory=OpenOffers)

    @classmethod
    def of(cls, viewer: Viewer, fight: str = "", seats: Sequence[Membership] = ()) -> "Reader":
        """``seats`` are the campaign's, if they are at hand."""
        campaign, seat_id = viewer.campaign, viewer.membership.pk
        eyes, veil, names = eyes_of(viewer), veil_for(viewer), seat_names(seats or list(seats_at(campaign)))
        handouts = frozenset(visible_to(viewer).values_list("key", flat=True))
        calendar, today, taken = campaign.calendar, campaign.today, taken_keys(viewer)
        travel = OpenOffers.of(viewer)
        return cls(campaign.key, seat_id, eyes, veil, names, calendar, today, viewer, fight, handouts, taken, travel)

    def entries(self, items: Iterable[Item]) -> Iterator[Entry]:
        for item in items:
            if isinstance(item, Message):
                yield self._dated(self._said(item), item.game_time)
            elif item.topic and item.topic == self.fight:
                yield from log.entries_of(item, self.eyes)
            else:
                yield from (self._dated(entry, item.game_time) for entry in log.entries_of(item, self.eyes))

    def _dated(self, entry: Entry, began: int) -> Entry:
        game_time = began + entry.event.later
        day = "" if game_time // DAY == self.today else self.calendar.date(game_time // DAY).brief
        event = log.with_handouts(self.veil.event(linked(self.viewer, entry.event)), self.handouts)
        event = with_pages(self.viewer, event)
        untaken = (offer for offer in event.offers if offer.key.rpartition("/")[2] not in self.taken)
        offers = tuple(offer for offer in untaken if not self.travel.is_spent(offer, game_time))
        event = structs.replace(event, when=time_of_day(game_time), offers=offers)
        return replace(entry, event=event, day=day)

    def _said(self, message: Message) -> Entry:
        _, sender = self.seats[message.by_id]
        names = {key: "you" if id == self.seat_id else name for id, (key, name) in self.seats.items()}
        hearers = sorted((names.get(key, "someone") for key in message.to), key=lambda name: name != "you")
        to = f" to {listed(hearers)}" if hearers else ""
        words = f"{to}: {message.text}" if message.text else f"{to}: (taken back)"
        is_his = self.eyes is None or message.by_id == self.seat_id
        url = reverse("talk-take-back", args=[self.campaign_key, message.key]) if message.text and is_his else ""
        event = Event((Name(capfirst(sender) if sender == "the GM" else sender), words))
        return Entry(f"log-said-{message.key}", event, False, is_private=bool(hearers), take_back_url=url)


@dataclass(frozen=True)
class Stretch:
    """A part of the log: the Changes of the table and those of ``steps``, from the id ``first`` to ``last``."""

    steps: Q
    first: int = 0
    last: int | None = None

    @classmethod
    def of_everything(cls, campaign: Campaign) -> "Stretch":
        """Until a fight has started, it is the GM's secret."""
        return cls(Q(topic__in=fights(campaign).filter(state__round__gt=0).values("key")))

    @classmethod
    def of_fight(cls, fight: Fight) -> "Stretch":
        """Its steps, and whatever else happened from its first round to its end."""
        steps = Change.objects.filter(campaign=fight.campaign_id, topic=fight.key).order_by("-id")
        ids = steps.values_list("id", flat=True)
        newest = ids.first() or 0
        began = ids.filter(undone=False, undoes=None, touched__contains=FIRST_ROUND).first()
        return cls(Q(topic=fight.key), began or newest, None if fight.is_running else newest)

    def changes(self, campaign: Campaign) -> QuerySet[Change]:
        """Newest first."""
        changes = Change.objects.filter(self.steps | Q(topic="", id__gte=self.first)).exclude(events=[])
        return newest_first(changes if self.last is None else changes.filter(id__lte=self.last), campaign)

    def messages(self, seat: Membership) -> QuerySet[Message]:
        """Newest first."""
        bounds: dict[str, Any] = {}
        if self.first:
            bounds["after__gte"] = self.first
        if self.last is not None:
            bounds["after__lt"] = self.last
        return messages_for(seat).filter(**bounds)


def newest(changes: QuerySet[Change], messages: QuerySet[Message], wanted: int) -> Iterator[Item]:
    """Both in one, newest first, and enough of them for this many entries."""
    items: list[Iterable[Item]] = [log.read(changes, wanted), messages[:wanted]]
    return heapq.merge(*items, key=place_of, reverse=True)


def page_of(
    viewer: Viewer, stretch: Stretch, *, skip: int, most: int, fight: str = "", back_from: Message | None = None
) -> list[Entry]:
    """Newest first. Such a page is not live, so it has no buttons to take messages back."""
    changes, messages = stretch.changes(viewer.campaign), stretch.messages(viewer.membership)
    if back_from:
        changes, messages = changes.filter(id__lte=back_from.after_id or 0), messages.filter(id__lte=back_from.pk)
    entries = Reader.of(viewer, fight).entries(newest(changes, messages, skip + most))
    return [replace(entry, take_back_url="") for entry in islice(entries, skip, skip + most)]
