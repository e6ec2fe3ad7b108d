"""One character's one day."""

from collections.abc import Mapping
from decimal import Decimal

from msgspec.structs import replace

from rules.asking import Resolver
from rules.downtime import naming
from rules.downtime.choosing import Choice, Party, dead_end, is_nursed, is_spent, mends, obstacle, taking_up
from rules.downtime.diary import Diary, Heading, Outcome, Payment, Stretch
from rules.downtime.dice import RollerSource, Wish
from rules.downtime.people import Course, Mentor, Person, Today
from rules.downtime.plans import CANNOT_PAY, Task, course_price, study_key
from rules.downtime.routine import Routine, could_repeat
from rules.events import EVERYONE, Name, Words
from rules.money import ZERO, Currency, tithe


class Day:
    def __init__(
        self, party: Party, person: Person, diary: Diary, today: Today, roller_for: RollerSource, currency: Currency
    ) -> None:
        self.party, self.person, self.diary, self.today = party, person, diary, today
        self.roller_for, self.currency = roller_for, currency
        self.income = ZERO
        self._resolvers: list[Resolver] = []
        self._held = {task.key: task.held for task in person.plan.tasks}
        self._paid_before, self._owed = len(diary.payments), person.plan.arrears
        self._entry: Stretch | None = None
        self.is_eventful = False  # whether anything was rolled or told for him, or a task of his ended

    def resolver(self, purpose: str, wish: Wish = "middling") -> Resolver:
        self.person.may_change()
        self.is_eventful = True
        who, day = self.person.key, self.today.day
        self._resolvers.append(
            Resolver(self.roller_for(who, day, purpose, wish), stamp=f"{who}d{day}n{len(self._resolvers)}n")
        )
        return self._resolvers[-1]

    def tell(self, words: Words) -> None:
        self.resolver("news").tell(words, EVERYONE)

    def pay(self, heading: Heading, memo: str, amount: Decimal, other: str = "") -> None:
        if amount:
            self.person.purse += amount
            self.income += max(amount, ZERO)
            self.diary.payments.append(Payment(self.today.day, heading, memo, amount, other))

    def tidy(self) -> None:
        for task in [task for task in self.person.plan.tasks if is_spent(self.person, task)]:
            self._finish(task)

    def _finish(self, task: Task) -> None:
        self.person.plan.tasks.remove(task)
        self.diary.finished[task.key] = self.today.day
        self.is_eventful = True

    def spend(self, choice: Choice, days: Mapping[str, "Day"]) -> None:
        """The day's activity, and what it earns or costs."""
        person, task = self.person, choice.task
        entry = Stretch(self.today.day, choice.doing, choice.doing.capitalize(), task=task.key if task else "")
        if task and choice.doing == "teach":
            entry.title, entry.task, entry.money = naming.title(person, task), "", self.income
            entry.note = "teaching" if task.method == "instruction" else "as partner"
        elif task and choice.doing == "train":
            entry.title, entry.note = naming.title(person, task), task.method
            self._train(entry, choice, days)
        elif task and choice.doing == "spell":
            self._study_spell(entry, task, choice.mentor)
        elif kind := next((kind for kind in naming.KINDS if kind == choice.doing), None):
            self._ordinary(entry, task or Task("", kind), choice)
        if choice.unpaid:
            entry.unpaid = naming.title(person, choice.unpaid)
        for waiting, why in choice.passed:
            self.diary.waits[waiting.key, why] += 1
        if choice.sick:
            self.diary.sick_days += 1
        if choice.doing not in ("away", "frozen"):
            person.plan.resting = choice.doing == "rest" and not choice.weekly
        self.diary.note(Stretch(entry.first, "social", "Socialising", "the weekly day") if choice.weekly else entry)
        self._entry = entry

    def _ordinary(self, entry: Stretch, task: Task, choice: Choice) -> None:
        person, body = self.person, self.person.body
        entry.title, entry.by_default = naming.title(person, task), not (task.key or choice.fixed)
        task.done += 1
        if task.kind in ("work", "cult"):
            usual = person.livelihood.wage if task.kind == "work" else body.stipend(person.livelihood.wage)
            entry.money = usual if task.price is None else task.price
            self.pay("wages", entry.title, entry.money)
        elif task.kind == "rest" and mends(self.party, person):
            entry.note = body.healing
            body.rest(self.resolver, person.plan, nursed=is_nursed(self.party, person))

    def _train(self, entry: Stretch, choice: Choice, days: Mapping[str, "Day"]) -> None:
        """By half days, so that a course that ends at noon leaves the afternoon to the next."""
        plan, halves = self.person.plan, 2
        while halves and (task := choice.task) and (course := choice.course):
            key = study_key(task.subject, task.method)
            spent = max(1, min(halves, course.halves - plan.studied.get(key, 0)))
            fee, payee = course_price(course.daily, spent), "" if choice.shared else task.mentor
            entry.money -= fee
            self.pay("training", f"{course.name}, {task.method}", -fee, payee)
            if payee in days:
                days[payee].pay("teaching", f"{course.name}, for {self.person.name}", fee, self.person.key)
            plan.studied[key], halves = plan.studied.get(key, 0) + spent, halves - spent
            if plan.studied[key] >= course.halves:
                del plan.studied[key]
                self._examine(task, course, choice.mentor, "noon" if halves else "evening")
            if halves:
                choice = self._afternoon(choice, task)

    def _afternoon(self, morning: Choice, studied: Task) -> Choice:
        """More training, unless that would call on a companion who is busy. Nothing else is worth half a day."""
        task = next((task for task in self.person.plan.tasks if not obstacle(self.party, self.person, task)), None)
        if task is None or (task.mentor in self.party and task is not studied):
            return Choice("rest")
        return replace(taking_up(self.party, self.person, task), shared=morning.shared and task is studied)

    def _examine(self, task: Task, course: Course, mentor: Mentor | None, hour: str) -> None:
        body = self.person.body

        def resolvers(purpose: str, wish: Wish = "middling") -> Resolver:
            return self.resolver(f"{purpose}/{hour}", wish)

        event = body.examine(resolvers, self.person.plan, task, mentor)
        stake = f"{course.name} {course.level}{course.unit} + {course.gain}"
        gain = body.level(task.subject) - course.level
        self.diary.outcomes.append(Outcome(self.today.day, task.key, task.subject, stake, course.chance, gain, event))
        if not task.until or is_spent(self.person, task):
            self._finish(task)

    def _study_spell(self, entry: Stretch, task: Task, mentor: Mentor | None) -> None:
        lesson = self.person.body.lesson(task, mentor)
        entry.title, entry.note = lesson.name, f"{self.currency.show(lesson.price)} in all"
        task.done += 1
        if task.done >= lesson.days:
            self.pay("magic", f"Learning {lesson.name}", -lesson.price, task.mentor)
            self.person.body.learn(self.resolver("spell"), task, mentor)
            self._finish(task)

    def settle(self, choice: Choice) -> None:
        """Upkeep, arrears and tithe, then the night."""
        person, plan = self.person, self.person.plan
        if choice.doing in ("frozen", "dead"):
            person.body.stand_still()
            return
        upkeep, owed = person.upkeep, plan.arrears
        memo = "Food" if choice.doing == "away" else "Food and lodging"
        if not self.today.fed and choice.doing != "away":
            upkeep, memo = person.livelihood.lodging, "Lodging"
        paid = min(upkeep, person.purse)
        self.pay("upkeep", memo, -paid)
        repaid = min(owed, person.purse)
        self.pay("upkeep", "Arrears of upkeep", -repaid)
        plan.arrears += upkeep - paid - repaid
        if paid < upkeep:
            self.diary.fall_short(self.today.day)
            if not owed:
                self.tell([Name(person.name), " cannot pay for food and lodging, and begins to owe it."])
        if person.body.ordained:
            self.pay("tithe", "Tithe", -min(tithe(self.income, upkeep), person.purse))
        self._report_obstacles()
        person.body.live(self.resolver, self.today, resting=choice.doing == "rest")

    def _report_obstacles(self) -> None:
        person = self.person
        for task in [task for task in person.plan.tasks if task.held]:
            if why := dead_end(self.party, person, task):
                person.plan.tasks.remove(task)
                self.diary.given_up[task.key] = why
                self.tell([Name(person.name), f" gives up {naming.title(person, task)}. {why}"])
            elif task.held != self._held[task.key]:
                self.tell([Name(person.name), f" puts off {naming.title(person, task)}. {task.held}"])
                if task.held == CANNOT_PAY:
                    self.diary.fall_short(self.today.day)

    def as_routine(self, choice: Choice) -> Routine | None:
        """Ask once it is settled, and before his retainers are paid."""
        if self._entry is None or self.is_eventful or self._owed or self.today.interlude:
            return None
        if not could_repeat(self.party, self.person, choice):
            return None
        return Routine(self.person, choice, self._entry, self.diary.payments[self._paid_before :])

    def close(self) -> None:
        self.tidy()
        for resolver in self._resolvers:
            self.diary.events += [(self.today.day, event) for event in resolver.events]
