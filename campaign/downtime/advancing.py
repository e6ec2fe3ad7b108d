"""Moving the calendar, in one Change."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from campaign.characters.rolls import resolver_for
from campaign.downtime import queries
from campaign.downtime.models import Advance
from campaign.downtime.reports import reports, reports_of
from campaign.downtime.world import World
from campaign.economics.ledger import Move, post
from campaign.economics.models import PARTY, WORLD, Kind
from campaign.encounters.bestiary.recurring import convalescing
from campaign.encounters.queries import require_clock
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, as_json, changing
from campaign.groups.dates import next_note
from campaign.groups.undo import reverse
from rules.clock import DAY, span
from rules.downtime.days import Downtime
from rules.downtime.diary import Heading, Payment
from rules.downtime.people import Interlude, week_end
from rules.events import EVERYONE, counted
from rules.refusal import Refused

KINDS: dict[Heading, Kind] = {
    "wages": Kind.WAGES,
    "upkeep": Kind.UPKEEP,
    "training": Kind.TRAINING,
    "magic": Kind.MAGIC,
    "tithe": Kind.TITHE,
    "hirelings": Kind.HIRELING,
}


@dataclass(frozen=True)
class Order:
    """``seconds`` are the part of a day that an ``interlude`` lasts beyond its whole days."""

    days: int
    stops_at_note: bool = False
    stops_at_empty_purse: bool = False
    interlude: Interlude | None = None
    seconds: int = 0


def require_safety(world: World) -> None:
    if dangers := world.dangers:
        raise Refused(f"{', '.join(dangers)}. See to that from the Party page before days pass.", code="in_danger")


def carry_out(viewer: Viewer, world: World, downtime: Downtime, order: Order) -> str:
    """Live the days. Returns why they stopped short, if they did, in words for the GM alone."""
    end, reason = downtime.first + order.days, ""
    if order.stops_at_note and (due := next_note(viewer, order.days - 1)):
        end, reason = due[0], f"the note “{due[1].title}”"
    solvent = {f"{each.name}’s": downtime.diaries[key] for key, each in world.party.items() if not each.plan.arrears}
    watched = solvent | {"the party’s": downtime.common} if order.stops_at_empty_purse else {}
    was_empty = order.stops_at_empty_purse and _party_was_short(viewer)
    while downtime.day < end:
        downtime.live(interlude=order.interlude)
        if was_empty and downtime.common.short_on == downtime.first:
            watched.pop("the party’s", None)  # or every advance would stop after a day
        if dangers := world.dangers:
            return f"danger: {', '.join(dangers)}"
        if empty := [whose for whose, diary in watched.items() if diary.short_on is not None]:
            return f"{' and '.join(empty)} empty purse"
    return reason


def _party_was_short(viewer: Viewer) -> bool:
    """Whether the last report told of hirelings that the party's purse left unpaid."""
    last = queries.advances(viewer.campaign).defer("stretches").first()
    return last is not None and any(report.key == PARTY and report.warnings for report in reports_of(last))


def advance(viewer: Viewer, order: Order, first: int | None = None) -> tuple[Advance, str]:
    """``first`` is the day on which the GM believes the calendar to stand. Returns also why it stopped short."""
    campaign = viewer.campaign
    with changing(viewer, secret=False) as change:
        viewer.require_gm()
        if first not in (None, campaign.today):
            raise Refused(
                f"The calendar has moved since this preview. It is now {campaign.calendar.date(campaign.today)}.",
                code="calendar_moved",
            )
        require_clock(campaign)
        world = World(campaign)
        require_safety(world)
        downtime, resolver = world.in_earnest(), resolver_for(viewer)
        reason = carry_out(viewer, world, downtime, order)
        seconds = (downtime.day - downtime.first) * DAY
        if order.interlude and order.seconds and not reason:
            downtime.linger(resolver, order.seconds, order.interlude)
            seconds += order.seconds
        record = save_days(change, world, downtime, seconds)
        days, date = counted(record.days, "day"), world.calendar.date(campaign.today)
        if order.interlude:
            change.label = f"Time passes: {span(seconds)}"
            if order.interlude.resting:
                change.label += ", at rest"
            resolver.tell(f"{change.label}, until {world.calendar.moment(campaign.clock)}.", EVERYONE)
        else:
            change.label = f"Advanced {days}, to {date.short}"
            resolver.tell(f"{days} {'passes' if record.days == 1 else 'pass'}. It is {date}.", EVERYONE)
        change.tell(resolver.events)
    return record, reason


def save_days(change: Draft, world: World, downtime: Downtime, seconds: int) -> Advance:
    """Write the days that have been lived, and move the clock on by ``seconds``."""
    campaign = world.campaign
    world.save(change)
    post(change, campaign, _moves(downtime))
    stretches = as_json({key: diary.stretches for key, diary in downtime.diaries.items()})
    record = Advance(campaign=campaign, first=downtime.first, until=downtime.day, stretches=stretches)
    record.reports = as_json(reports(downtime))
    change.create(record)
    with convalescing(change, campaign):
        change.update(campaign, clock=campaign.clock + seconds)
    return record


def undo(viewer: Viewer, record: Advance) -> None:
    with changing(viewer) as change:
        viewer.require_gm()
        require_clock(viewer.campaign)
        reverse(viewer, change, queries.change_of(record))


def _moves(downtime: Downtime) -> Iterator[Move]:
    """An entry a week for each thing. They are dated at its end, income first, so that no purse seems overdrawn."""
    weeks: dict[tuple[int, str, Heading, str, str], list[Payment]] = defaultdict(list)
    for account, diary in (downtime.diaries | {PARTY: downtime.common}).items():
        for paid in diary.payments:
            # A teacher's fee is entered from his pupil's side.
            if paid.heading != "teaching":
                last = min(week_end(downtime.calendar, paid.day), downtime.day - 1)
                weeks[last, account, paid.heading, paid.memo, paid.other].append(paid)
    for entry in sorted(weeks, key=lambda entry: (entry[0], entry[2] != "wages", entry[4] not in downtime.party)):
        day, account, heading, memo, other = entry
        amount, days = sum((paid.amount for paid in weeks[entry]), Decimal(0)), len({p.day for p in weeks[entry]})
        partner, contact = (other, "") if other in downtime.party else (WORLD, other)
        source, target = (partner, account) if amount > 0 else (account, partner)
        memo = memo if days == 1 else f"{memo}, {days} days"
        yield Move(source, target, abs(amount), KINDS[heading], memo, day, contact)
