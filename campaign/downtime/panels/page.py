"""The planner's live panels."""

from collections.abc import Iterator
from typing import Any

from django.utils.safestring import SafeString

from campaign.characters.queries import eyes_of
from campaign.contacts.queries import veil_for
from campaign.downtime import queries
from campaign.downtime.forms.orders import AdvanceForm
from campaign.downtime.outlook import FURTHEST, Outlook
from campaign.downtime.panels import forecast, grid, queues
from campaign.downtime.panels.chart import chart
from campaign.downtime.world import World
from campaign.encounters.queries import fight_is_on
from campaign.groups.access import Viewer
from campaign.live.panels import Panel, Shared
from campaign.live.pieces import Plain, joined, piece
from campaign.world.people.homes import Homes
from rules.downtime.people import Person
from rules.events import Eyes, sees

LATEST_ADVANCES = 6
LONG_SEASON = 70


def draw(day: int | None, viewer: Viewer, shared: Shared) -> Iterator[Panel]:
    outlook = shared.once(("outlook", day), lambda: Outlook(World(viewer.campaign, all_contacts=False), day))
    eyes = eyes_of(viewer, outlook.world.characters.values())
    yield from shared.once(("planner", day), lambda: list(_for_all(outlook)))
    yield from shared.once(("planner", day, eyes), lambda: list(_for_some(outlook, viewer, eyes)))


def _panel(outlook: Outlook, name: str, **context: Any) -> Panel:
    common = {"campaign": outlook.world.campaign.key, "outlook": outlook, "currency": outlook.world.currency}
    return Panel.draw(f"planner-{name}", f"downtime/panels/{name}.html", common | context)


def _for_all(outlook: Outlook) -> Iterator[Panel]:
    calendar, season = outlook.calendar, outlook.season
    starts = [calendar.day(outlook.date.year, number) for number in range(len(calendar.seasons))]
    last = outlook.today + FURTHEST
    seasons = [
        calendar.date(max(0, start)) for start in starts if start <= last and calendar.date(start).season_days.stop > 0
    ]
    year = range(starts[0], starts[0] + calendar.year_length)
    yield _panel(
        outlook,
        "head",
        today=calendar.date(outlook.today),
        seasons=[(date, date.day in season) for date in seasons],
        earlier=year.start - 1 if year.start > 0 else None,
        later=year.stop if year.stop <= last else None,
    )
    budgets = forecast.budgets(outlook)
    days = max(0, season.stop - outlook.today)
    yield _panel(outlook, "money", budgets=budgets, total=forecast.together(budgets), days=days)
    yield _panel(outlook, "finishing", finishes=forecast.finishes(outlook))


def _for_some(outlook: Outlook, viewer: Viewer, eyes: Eyes) -> Iterator[Panel]:
    world, is_gm = outlook.world, eyes is None
    mine = [key for key in world.party if sees(eyes, (key,))]
    weeks = list(outlook.calendar.weeks(outlook.season.start))
    part = world.campaign.rules.downtime
    veil, elsewhere = veil_for(viewer), Homes(viewer).absences(world.contacts.values())
    advances = list(queries.advances(world.campaign).defer("stretches", "reports")[:LATEST_ADVANCES])

    def row(template: str, person: Person, **values: Plain) -> SafeString:
        """A change to one plan leaves the rows of the others as they were."""
        whose = {"campaign": world.campaign.key, "who": person.key}
        return piece(f"downtime/panels/{template}", is_mine=person.key in mine, **whose, **values)

    def cell(person: Person, block: grid.Block) -> SafeString:
        veiled = {"title": veil.text(block.title), "said": veil.text(block.said)}
        return row("plans.html#cell", person, is_brief=block.is_brief, **vars(block) | veiled)

    def queue_of(person: Person) -> SafeString:
        queue, plan = queues.queue(outlook, person, veil, elsewhere), person.plan
        items = enumerate(queue.items)
        last = advances[0] if advances and person.key in mine and not is_gm else None
        return row(
            "queues.html#queue",
            person,
            name=person.name,
            is_gm=is_gm,
            is_dead=person.body.dead,
            presence=plan.presence,
            weekly_day=plan.weekly_day,
            default=queue.default,
            warnings=queue.warnings,
            requests=queue.requests,
            tasks=joined(row("queues.html#task", person, is_first=not place, **vars(item)) for place, item in items),
            last_report=last.get_absolute_url() if last else "",
            last_days=last.days if last else 0,
            buttons=part.queue_buttons,
        )

    grid_rows = [(person, joined(cell(person, block) for block in blocks)) for person, blocks in grid.rows(outlook)]
    yield _panel(
        outlook,
        "plans",
        mine=mine,
        weeks=weeks,
        days=tuple((day, day - outlook.season.start + 1, day == each.start) for _, each in weeks for day in each),
        is_long=len(outlook.season) > LONG_SEASON,
        rows=grid_rows,
        chart=chart(outlook),
        trains=part.trains,
    )
    people = sorted(world.party.values(), key=lambda person: person.key not in mine)
    yield _panel(outlook, "queues", queues=joined(map(queue_of, people)))
    yield _panel(
        outlook,
        "advance",
        form=AdvanceForm(None, outlook.stops(viewer)) if is_gm else None,
        shortfalls=list(forecast.shortfalls(outlook)),
        absences=list(forecast.absences(outlook, elsewhere)),
        dangers=world.dangers,
        fighting=is_gm and fight_is_on(world.campaign),
        advances=[(each, outlook.calendar.date(each.until)) for each in advances],
    )
