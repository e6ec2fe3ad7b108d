"""The party's days to come, as the planner shows them. It is the same for everyone who looks."""

from functools import cached_property

from campaign.downtime.world import World
from campaign.groups.access import Viewer
from campaign.groups.dates import next_note
from rules.downtime.days import Downtime
from rules.downtime.people import week_end
from rules.downtime.plans import MOST_DAYS

FURTHEST = 900
"""How many days ahead the planner can be turned."""

BEYOND = 300
"""How many days past the season on show a finishing date is looked for."""


def _lived(world: World, end: int) -> Downtime:
    ahead = world.twin().forecast()
    ahead.live(end - ahead.day)
    while ahead.day < end + BEYOND and _has_work_left(ahead):
        ahead.live()
    return ahead


def _has_work_left(ahead: Downtime) -> bool:
    present = (each for each in ahead.party.values() if each.plan.presence == "here" and not each.body.dead)
    return any(task.agreed for person in present for task in person.plan.tasks)


class Outlook:
    """``world`` stays as things are today. ``ahead`` has lived to the season's end and on, while there are tasks."""

    def __init__(self, world: World, day: int | None = None) -> None:
        self.world, self.today, self.calendar = world, world.campaign.today, world.calendar
        self.date = self.calendar.date(self.today if day is None else max(0, min(day, self.today + FURTHEST)))
        self.season = self.date.season_days

    @cached_property
    def ahead(self) -> Downtime:
        return _lived(self.world, max(self.today, self.season.stop))

    @property
    def coming(self) -> range:
        """The days of the season that are still to be lived."""
        return range(max(self.today, self.season.start), self.season.stop)

    def when(self, day: int) -> str:
        date = self.calendar.date(day)
        return f"day {date.day_of_season}" if day in self.season else date.short

    def stops(self, gm: Viewer, *, only: str | None = None) -> dict[str, tuple[str, int]]:
        """Where the GM may want to move the calendar to, with the days until each.

        Given the ``only`` one that is wanted, it leaves out any other that takes a forecast or a query.
        """
        last = self.date if self.coming else self.calendar.date(self.today)
        stops = {"season": (f"The end of {last.season.name}", last.season_days.stop - self.today)}
        diaries = self.ahead.diaries if only in (None, "finish") else {}
        if finishes := [day for diary in diaries.values() for day in diary.finished.values()]:
            stops["finish"] = ("The first finishing date", min(finishes) + 1 - self.today)
        if only in (None, "note") and (due := next_note(gm, MOST_DAYS)):
            stops["note"] = (f"“{due[1].title}”", due[0] - self.today)
        last_weekday = week_end(self.calendar, self.today, len(self.calendar.weekdays))
        stops["week"] = ("The end of this week", last_weekday + 1 - self.today)
        stops["day"] = ("Tomorrow", 1)
        return {key: stop for key, stop in stops.items() if stop[1] <= MOST_DAYS}
