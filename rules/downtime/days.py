"""Living through downtime. Nothing is carried from one day to the next but what is stored, so days add up exactly."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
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
        days: dict[str, Day] = {}

        def day_of(key: str) -> Day:
            """One who keeps to his routine needs none, unless he has news or a retainer."""
            if key not in days:
                days[key] = Day(self.party, self.party[key], self.diaries[key], today, self.roller_for, self.currency)
            return days[key]

        choices = self._spend(today, day_of)
        if self.keeping_up:
            for key, choice in choices.items():
                for news in _keep_up(self.keeping_up, key, today, choice):
                    day_of(key).tell(news)
        self._pay_retainers(day_of)
        for key, day in days.items():
            day.close()
            if day.is_eventful:
                self._routines.pop(key, None)
        for key, person in self.party.items():
            self.diaries[key].worth.append(person.worth)

    def _spend(self, today: Today, day_of: Callable[[str], Day]) -> dict[str, Choice]:
        """Everyone's activity, upkeep and night. Returns what each did."""
        usual = {key: routine.choice for key, routine in self._routines.items() if routine.holds(today)}
        played = {key: day_of(key) for key in self.party if key not in usual}
        if today.day == self.first:
            # On later mornings, the night before has done it.
            for day in played.values():
                day.tidy()
        choices = choose(self.party, today, usual)
        for key, choice in usual.items():
            if choices[key] is choice:
                self._routines[key].repeat(self.diaries[key], today.day)
            else:
                played[key] = day_of(key)
        # Pupils go first, so that a teacher knows what his day has earned.
        for key in sorted(played, key=lambda key: choices[key].doing == "teach"):
            played[key].spend(choices[key], played)
        for key, day in played.items():
            day.settle(choices[key])
            if routine := day.as_routine(choices[key]):
                self._routines[key] = routine
        return choices

    def _pay_retainers(self, day_of: Callable[[str], Day]) -> None:
        common = self.common.worth[-1]
        for retainer in self.retainers:
            day = day_of(retainer.payer) if retainer.payer in self.party else None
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


def _keep_up(keeping_up: KeepingUp, who: str, today: Today, choice: Choice) -> Iterable[str]:
    if choice.doing in ("away", "frozen", "dead"):
        return ()
    visiting = choice.task.subject if choice.task and choice.doing == "social" else ""
    return keeping_up(who, today.day, weekly=choice.weekly, visiting=visiting, duty=choice.doing == "cult")
