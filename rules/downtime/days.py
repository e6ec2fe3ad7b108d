"""Living through downtime. Nothing is carried from one day to the next but what is stored, so days add up exactly."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Protocol

from rules.asking import Resolver
from rules.calendar import Calendar
from rules.downtime.choosing import Choice, choose
from rules.downtime.day import Day
from rules.downtime.diary import Diary, Payment
from rules.downtime.dice import RollerSource
from rules.downtime.people import Interlude, Person, Today
from rules.downtime.routine import Routine
from rules.money import ZERO, Currency


class KeepingUp(Protocol):
    def __call__(self, who: str, day: int, *, weekly: bool, visiting: str, duty: bool) -> Iterable[str]:
        """Count a day toward his contacts. Returns any news of them."""


@dataclass(frozen=True)
class Retainer:
    """``payer`` is a character's key. Any other means the party's purse."""

    name: str
    payer: str
    wage: Decimal


class Downtime:
    """The party from the morning of ``first``. The people in it are changed as the days pass."""

    def __init__(
        self,
        people: Iterable[Person],
        calendar: Calendar,
        first: int,
        roller_for: RollerSource,
        currency: Currency,
        *,
        retainers: Sequence[Retainer] = (),
        common_purse: Decimal = ZERO,
        keeping_up: KeepingUp | None = None,
    ) -> None:
        self.party = {person.key: person for person in people}
        self.calendar, self.roller_for, self.currency = calendar, roller_for, currency
        self.first = self.day = first
        self.retainers, self.keeping_up = retainers, keeping_up
        self.diaries = {key: Diary(worth=[person.worth]) for key, person in self.party.items()}
        self.common = Diary(worth=[common_purse])
        self.unpaid: Counter[Retainer] = Counter()  # days
        self._routines: dict[str, Routine] = {}

    def live(self, days: int = 1, interlude: Interlude | None = None) -> None:
        for _ in range(days):
            self._one_day(Today.of(self.calendar, self.day, interlude))
            self.day += 1

    def linger(self, resolver: Resolver, seconds: int, interlude: Interlude) -> None:
        """The hours of an interlude that are left over from its whole days. They cost nothing."""
        for person in self.party.values():
            if person.plan.presence != "frozen":
                person.body.linger(resolver, seconds, interlude)

    def _one_day(self, today: Today) -> None:
        days = {
            key: Day(self.party, person, self.diaries[key], today, self.roller_for, self.currency)
            for key, person in self.party.items()
        }
        if today.day == self.first:
            # On later mornings, the night before has done it.
            for day in days.values():
                day.tidy()
        usual = {key: routine.choice for key, routine in self._routines.items() if routine.holds(today)}
        choices = choose(self.party, today, usual)
        played = []
        for key, choice in choices.items():
            if choice is usual.get(key):
                self._routines[key].repeat(self.diaries[key], today.day)
            else:
                played.append(key)
        # Pupils go first, so that a teacher knows what his day has earned.
        for key in sorted(played, key=lambda key: choices[key].doing == "teach"):
            days[key].spend(choices[key], days)
        for key in played:
            days[key].settle(choices[key])
            if routine := days[key].as_routine(choices[key]):
                self._routines[key] = routine
        if self.keeping_up:
            for key, day in days.items():
                _keep_up(self.keeping_up, day, choices[key])
        self._pay_retainers(days)
        for key in played:
            days[key].tidy()
        for key, day in days.items():
            day.close()
            if day.is_eventful:
                self._routines.pop(key, None)

    def _pay_retainers(self, days: dict[str, Day]) -> None:
        common = self.common.worth[-1]
        for retainer in self.retainers:
            day = days.get(retainer.payer)
            if day and (day.person.plan.presence == "frozen" or day.person.body.dead):
                continue
            if retainer.wage > (day.person.purse if day else common):
                self.unpaid[retainer] += 1
                (day.diary if day else self.common).fall_short(self.day)
            elif day:
                day.pay("hirelings", retainer.name, -retainer.wage)
            else:
                common -= retainer.wage
                self.common.payments.append(Payment(self.day, "hirelings", retainer.name, -retainer.wage))
        self.common.worth.append(common)


def _keep_up(keeping_up: KeepingUp, day: Day, choice: Choice) -> None:
    if choice.doing in ("away", "frozen", "dead"):
        return
    visiting = choice.task.subject if choice.task and choice.doing == "social" else ""
    duty = choice.doing == "cult"
    for news in keeping_up(day.person.key, day.today.day, weekly=choice.weekly, visiting=visiting, duty=duty):
        day.tell(news)
