"""Those who live through downtime. What differs between rule sets is behind ``Body``."""

from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Protocol

from rules.asking import Resolver
from rules.calendar import Calendar
from rules.clock import DAY, WEEK
from rules.downtime.dice import Wish
from rules.downtime.plans import Plan, Task
from rules.events import Event
from rules.money import ZERO, Livelihood
from rules.refusal import Refused


def week_end(calendar: Calendar, day: int, length: int = WEEK // DAY) -> int:
    """The last day of this day's week. To the rules a week is seven days, however many weekdays the calendar has."""
    return day + -(day + calendar.first_day + calendar.first_weekday + 1) % length


@dataclass(frozen=True)
class Interlude:
    """The GM has the whole party rest or be active, whatever they have planned."""

    resting: bool
    fed: bool = True
    title: str = "Adventuring"  # for an active day, in the planner


@dataclass(frozen=True)
class Today:
    day: int
    calendar: Calendar
    ends_week: bool
    ends_season: bool
    day_of_year: int
    interlude: Interlude | None = None

    @classmethod
    def of(cls, calendar: Calendar, day: int, interlude: Interlude | None = None) -> "Today":
        date, longest = calendar.date(day), max(season.days for season in calendar.seasons)
        # A short festival such as Sacred Time is no season.
        ends_season = date.day_of_season == date.season.days and 2 * date.season.days >= longest
        return cls(day, calendar, week_end(calendar, day) == day, ends_season, date.day_of_year, interlude)

    @property
    def fed(self) -> bool:
        return self.interlude is None or self.interlude.fed


@dataclass(frozen=True)
class Mentor:
    """A contact or a member of the party, as one pupil finds him. ``price_break`` is in percent."""

    key: str
    name: str
    level: Callable[[str], int]
    in_party: bool = False
    price_break: int = 0
    coaches: Collection[str] = ()  # characteristics that he can train, whatever the pupil's score
    spells: Collection[str] = ()
    is_his_cult: bool = False


@dataclass(frozen=True)
class Course:
    """The study that leads to one roll."""

    name: str
    level: int
    unit: str
    gain: str
    halves: int
    daily: Decimal
    chance: int
    half_price: bool = False


@dataclass(frozen=True)
class Lesson:
    """A spell to be learned."""

    name: str
    days: int
    price: Decimal


class Resolvers(Protocol):
    def __call__(self, purpose: str, wish: Wish = "middling") -> Resolver:
        """A resolver with today's dice for this purpose. What it is told goes into his report."""


class Body:
    """A character under his rule set. As it stands, he is never hurt and has neither training nor cult.

    A method that changes him must first ask for a resolver.
    """

    ordained = False  # whether he owes a cult nine days in ten, and tithes
    cult = ""  # its name
    healing = ""  # his rate, in a few words

    @property
    def dead(self) -> bool:
        return False

    @property
    def hit_points(self) -> int:
        return 0

    @property
    def max_hit_points(self) -> int:
        return 0

    @property
    def helpless(self) -> bool:
        return False

    @property
    def laid_up(self) -> bool:
        """Whether he is too badly hurt to do anything but rest."""
        return self.mends(nursed=True) and 2 * self.hit_points <= self.max_hit_points

    @property
    def disability(self) -> str:
        """Why he cannot work, though he may study and travel, to follow his name."""
        return ""

    @property
    def danger(self) -> str:
        """Why days cannot safely pass for him, to follow his name."""
        return ""

    @property
    def needs_care(self) -> bool:
        """Whether he has a wound that heals only if he is nursed."""
        return False

    def level(self, subject: str) -> int:
        return 0

    def name_of(self, task: Task) -> str:
        return task.subject

    def course(self, plan: Plan, task: Task, mentor: Mentor | None) -> Course:
        """The next course of a task, or a refusal with the reason."""
        raise Refused("These rules have no training.", code="no_training")

    def examine(self, resolvers: Resolvers, plan: Plan, task: Task, mentor: Mentor | None) -> Event:
        """Make the roll that ends a course, and tell it."""
        raise NotImplementedError

    def lesson(self, task: Task, mentor: Mentor | None) -> Lesson:
        raise Refused("These rules have no spells to study.", code="no_spell_study")

    def unlearnable(self, tasks: Iterable[Task]) -> dict[str, str]:
        """The spells that he could not learn, taking these tasks in order: the reason, by the task's key."""
        return {}

    def learn(self, resolver: Resolver, task: Task, mentor: Mentor | None) -> None:
        """Take a spell that has been studied and paid for."""

    def stipend(self, wage: Decimal) -> Decimal:
        """What his cult pays for a day's service."""
        return ZERO

    def mends(self, *, nursed: bool) -> bool:
        """Whether rest has anything left to heal."""
        return False

    def rest(self, resolvers: Resolvers, plan: Plan, *, nursed: bool) -> None:
        """Count a day of rest, and heal if it is time."""

    def is_uneventful(self, today: Today) -> bool:
        """Whether he is unhurt, and a busy day would do no more to him than ``stand_still`` does."""
        return False

    def live(self, resolvers: Resolvers, today: Today, *, resting: bool) -> None:
        """Let a day and a night pass."""

    def linger(self, resolver: Resolver, seconds: int, interlude: Interlude) -> None:
        """Let less than a day pass."""

    def stand_still(self) -> None:
        """Let the clock move on a day without him."""


@dataclass(eq=False)
class Person:
    key: str
    name: str
    plan: Plan
    body: Body
    purse: Decimal = ZERO
    livelihood: Livelihood = field(default_factory=Livelihood)
    contacts: dict[str, Mentor] = field(default_factory=dict)
    _courses: dict[Hashable, Course] = field(default_factory=dict, init=False, repr=False)

    def course(self, task: Task, mentor: Mentor | None) -> Course:
        """As his body has it. It is worked out once for as long as he stays as he is, unless a companion teaches."""
        if mentor and mentor.in_party:
            return self.body.course(self.plan, task, mentor)
        terms = (task.subject, task.method, task.mentor, task.price)
        if terms not in self._courses:
            self._courses[terms] = self.body.course(self.plan, task, mentor)
        return self._courses[terms]

    def may_change(self) -> None:
        """``Day.resolver`` calls this, since whatever changes a body takes a resolver."""
        self._courses.clear()

    @property
    def upkeep(self) -> Decimal:
        """For one day, as he is placed now."""
        if self.plan.presence == "frozen" or self.body.dead:
            return ZERO
        return self.livelihood.food if self.plan.presence == "away" else self.livelihood.upkeep

    @property
    def worth(self) -> Decimal:
        return self.purse - self.plan.arrears

    @property
    def as_mentor(self) -> Mentor:
        return Mentor(self.key, self.name, self.body.level, in_party=True)
