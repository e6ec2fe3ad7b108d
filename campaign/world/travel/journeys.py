"""One leg of a journey, in one Change: from setting out until the party arrives, or something halts it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import floor

import msgspec

from campaign.characters.models import Character
from campaign.characters.queries import party
from campaign.characters.rolls import resolver_for
from campaign.downtime import advancing
from campaign.downtime.models import Advance
from campaign.downtime.world import World
from campaign.encounters.bestiary.recurring import convalescing
from campaign.encounters.queries import require_clock
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, changing
from campaign.groups.models import Campaign
from campaign.maps.loading import occupied
from campaign.world.models.pages import Page
from campaign.world.models.travel import DIE, Whereabouts
from campaign.world.queries import tables
from campaign.world.rolling import Outcome, roll_in
from campaign.world.travel import operations, queries
from campaign.world.travel.atlas import Atlas
from campaign.world.travel.operations import naming
from campaign.world.travel.working import as_line
from rules.asking import Resolver
from rules.clock import DAY, span
from rules.dice import Dice
from rules.downtime.people import Interlude, Person
from rules.events import EVERYONE, Event, Line, counted, shown, terms
from rules.maps.contents import Contents, Token
from rules.refusal import Refused
from rules.travel import NIGHT, Itinerary

MOST_DAYS = 100
ON_THE_ROAD = Interlude(resting=False, title="On the road")

Runner = Callable[[Draft, Callable[[Resolver], None], Iterable[Character]], None]
"""Runs an action and tells its events, as ``Continuation.run`` does."""


@dataclass(frozen=True)
class Journey:
    """``start`` is the last place that the party reached, and ``distance`` is in tenths."""

    start: str
    end: str
    distance: int
    ground: str
    pace: str
    encounters: str = ""


@dataclass(frozen=True)
class Travelled:
    has_arrived: bool
    events: list[Event]
    advance: Advance | None


def rest_of(campaign: Campaign, halt: Whereabouts) -> Journey:
    part = campaign.rules.travel
    start, end = (page.key if page else "" for page in (halt.place, halt.heading))
    return Journey(start, end, halt.ahead, part.known_ground(halt.ground), part.known_pace(halt.pace), halt.encounters)


def itinerary_of(campaign: Campaign, journey: Journey, now: Whereabouts | None) -> Itinerary:
    part = campaign.rules.travel
    operations.require_way(campaign, journey.distance, journey.ground)
    if journey.pace not in part.paces:
        raise Refused("These rules have no such way of travelling.", code="no_such_pace")
    has_marched = now is not None and now.is_on_road and campaign.clock - now.since < NIGHT
    daily, march = part.daily(journey.ground, journey.pace), part.time_a_day(journey.pace)
    itinerary = Itinerary(journey.distance, daily, march, camps_first=has_marched)
    if itinerary.days > MOST_DAYS:
        raise Refused(
            f"That would take {itinerary.days:,} days, and a journey is at most {MOST_DAYS}. Go by a place on the way.",
            code="journey_too_long",
        )
    return itinerary


def walkers(world: World) -> list[Person]:
    """The helpless are carried. So are the badly hurt, if anyone is fit to do it: otherwise they must limp home."""
    present = (each for each in world.party.values() if each.plan.presence == "here")
    standing = [each for each in present if not (each.body.dead or each.body.helpless)]
    return [each for each in standing if not each.body.laid_up] or standing


def travel(gm: Viewer, journey: Journey, run: Runner | None = None, *, clock: int | None = None) -> Travelled:
    """``clock`` is the time that the GM believes it to be. Without ``run`` the server rolls every die."""
    campaign = gm.campaign
    with changing(gm, secret=False) as change:
        gm.require_gm()
        require_clock(campaign)
        now = queries.party_place(campaign)
        if clock not in (None, campaign.clock) or (now and now.place and now.place.key != journey.start):
            raise Refused("Time has passed or the party has moved since this was opened.", code="party_moved")
        leg = _Leg(gm, change, journey, now)
        (run or partial(_by_the_server, gm))(change, leg.play, leg.world.sheets.characters)
        advance = leg.save()
    return Travelled(not leg.halt, change.events, advance)


def _by_the_server(gm: Viewer, change: Draft, action: Callable[[Resolver], None], among: Iterable[Character]) -> None:
    resolver = resolver_for(gm)
    action(resolver)
    change.tell(resolver.events, resolver.answers)


class _Leg:
    def __init__(self, gm: Viewer, change: Draft, journey: Journey, now: Whereabouts | None) -> None:
        self.gm, self.campaign, self.change, self.journey = gm, gm.campaign, change, journey
        self.part = self.campaign.rules.travel
        self.halted = now if now and now.is_on_road else None
        self.start: Page | None = now.place if now else queries.place_named(self.campaign, journey.start)
        self.end = queries.place_named(self.campaign, journey.end)
        if self.start == self.end and not self.halted:
            raise Refused(f"The party is at {self.end} already.", code="same_place")
        self.itinerary = itinerary_of(self.campaign, journey, now)
        self.table = journey.encounters if journey.encounters in tables(self.campaign) else ""
        self.chance = Atlas(gm).chance(journey.start, journey.end, self.table)
        self.world = World(self.campaign)
        advancing.require_safety(self.world)
        if journey.distance and not walkers(self.world):
            raise Refused("Nobody in the party is here and able to walk.", code="nobody_to_travel")
        self.downtime = self.world.in_earnest()
        self.days_marched, self.seconds, self.halt = 0, 0, ""
        self.events_dated = 0
        self.marchers: list[str] = []  # of the latest day
        self.working: list[Line] = []  # of the entry that ends the leg

    def play(self, resolver: Resolver) -> None:
        self._set_out(resolver)
        self._date(resolver, 0)
        for day, distance in enumerate(self.itinerary.marches, 1):
            if day > 1 or self.itinerary.camps_first:
                self.downtime.live(interlude=ON_THE_ROAD)
                self.seconds += DAY
                resolver.when = self.world.calendar.date(self.downtime.day).brief
            if dangers := self.world.dangers:
                self.halt = f"{', '.join(dangers)}."
                break
            self.days_marched, self.marchers = day, [person.key for person in walkers(self.world)]
            met = self._encounter(resolver)
            if met and met.foes:
                self.halt = "There are foes on the way."
            if self.halt or day == self.itinerary.days:
                # Before the march's rolls, or whoever drops at its end would count its hours as rest.
                self._spend_last_hours(resolver)
            self._march(resolver, distance)
            if met:
                resolver.events.append(met.event)
            self._date(resolver, self.itinerary.seconds_until(day))
            if self.halt:
                break
        self._come_to_rest(resolver)
        self._date(resolver, self.seconds)

    def _date(self, resolver: Resolver, seconds: int) -> None:
        """What has been told since the last call happened so long after setting out."""
        fresh = resolver.events[self.events_dated :]
        resolver.events[self.events_dated :] = [msgspec.structs.replace(event, later=seconds) for event in fresh]
        self.events_dated = len(resolver.events)

    def _spend_last_hours(self, resolver: Resolver) -> None:
        if hours := self.itinerary.seconds_until(self.days_marched) - self.seconds:
            self.downtime.linger(resolver, hours, ON_THE_ROAD)
            self.seconds += hours

    def _set_out(self, resolver: Resolver) -> None:
        journey, itinerary = self.journey, self.itinerary
        if not journey.distance:
            return
        stretch, pace = self.part.stretch(journey.distance, journey.ground), self.part.paces[journey.pace]
        working = f"{stretch}, at {self.part.show(itinerary.daily)} a day {pace}"
        resolver.line("Journey", self.part.rule, f"{counted(itinerary.days, 'day')} of marching", working, EVERYONE)
        opening = "The party goes on" if self.halted else ["The party sets out", naming(" from ", self.start)]
        resolver.tell([opening, naming(" for ", self.end), f", {pace}."], EVERYONE)

    def _march(self, resolver: Resolver, distance: Fraction) -> None:
        journey, seconds = self.journey, self.itinerary.length_of(distance)
        figures = [self.world.sheets.figures[key] for key in self.marchers]

        def march(figure: object) -> None:
            told = len(resolver.events)
            self.part.march(resolver, figure, distance, journey.ground, journey.pace, seconds)
            if events := resolver.events[told:]:
                self.working.append(as_line(resolver.when, self.part.rule, events))
                del resolver.events[told:]

        resolver.together(partial(march, figure) for figure in figures)

    def _encounter(self, resolver: Resolver) -> Outcome | None:
        """Its event is left for the caller to tell, when the march is over."""
        if not self.table:
            return None
        if self.chance < DIE:
            die = Dice((DIE,))
            roll = resolver.roll("", "encounter", die, "Encounter")
            is_met = roll.total <= self.chance
            working = terms([f"{self.chance} in {DIE} each day: ", shown(die, roll)])
            result = "Yes" if is_met else "None"
            self.working.append(Line(f"Encounter, {resolver.when}", "travel.encounters", (result,), working))
            if not is_met:
                return None
        met = roll_in(self.gm, self.change, self.table, lead=f"On {resolver.when}, ", resolver=resolver)
        self.change.events.remove(met.event)
        return met

    @property
    def ahead(self) -> int:
        return floor(self.journey.distance - sum(self.itinerary.marches[: self.days_marched]))

    def _come_to_rest(self, resolver: Resolver) -> None:
        clock, calendar = self.campaign.clock + self.seconds, self.world.calendar
        resolver.when = calendar.date(clock // DAY).brief
        after = f" after {span(self.seconds)}" if self.seconds else ""
        moment = f" It is {calendar.moment(clock, short=True)}."
        for line in self.working:
            resolver.line(line.title, line.rule, line.result, line.working, line.seen_by)
        for key in self.marchers:
            self.part.tell_weariness(resolver, self.world.sheets.figures[key])
        if not self.halt:
            operations.offer_to_reveal(resolver, self.end)
            resolver.tell(["The party arrives", naming(" at ", self.end), after, ".", moment], EVERYONE)
            return
        resolver.tell(["The party halts on the road", after, ".", moment], EVERYONE)
        resolver.offer("Go on…", "journey", Whereabouts.KEY)
        left = f"{self.part.show(self.ahead)} to go" if self.ahead else "nearly there"
        resolver.tell([f"{self.halt} The party is on its way", naming(" to ", self.end), f": {left}."])

    def save(self) -> Advance | None:
        change, campaign, journey = self.change, self.campaign, self.journey
        change.label = f"A journey to {self.end}" if self.end.is_for_all else "A journey"
        if self.halt:
            change.label += ", halted on the road"
        marched_until = campaign.clock + self.itinerary.seconds_until(self.days_marched)
        _leave_maps(change, campaign, but=queries.geography_of(campaign, self.end.key).maps)
        advance = None
        if self.downtime.day > self.downtime.first:
            advance = advancing.save_days(change, self.world, self.downtime, self.seconds)
        else:
            with convalescing(change, campaign):
                self.world.sheets.save_after(change, self.seconds)
        if self.start and not self.halted:
            operations.keep_way(change, campaign, self.start, self.end, journey.distance, journey.ground)
        operations.move_party(change, campaign, ground=journey.ground, pace=journey.pace, encounters=self.table)
        if not self.halt:
            operations.arrive(change, campaign, self.end)
            return advance
        gone, behind = journey.distance - self.ahead, self.halted.behind if self.halted else 0
        behind = max(0, behind - gone) if self.end == self.start else behind + gone
        values = {"place": self.start, "heading": self.end, "behind": behind, "ahead": self.ahead}
        operations.move_party(change, campaign, since=marched_until, **values)
        return advance


def _leave_maps(change: Draft, campaign: Campaign, but: list[str]) -> None:
    """The GM may have stood the party on a map of its goal already."""
    members = list(party(campaign).values_list("key", flat=True))
    for row in occupied(campaign).exclude(key__in=but):
        change.update(row, contents=msgspec.convert(row.contents, Contents).without(Token, *members))
        for showing in row.showings.all():
            change.update(showing, map=None)
