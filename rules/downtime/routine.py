"""A day of work or study that comes round again. Most days do, and they are copied, not worked out."""

from decimal import Decimal

from msgspec.structs import replace

from rules.downtime.choosing import Choice, Party
from rules.downtime.diary import Diary, Payment, Stretch
from rules.downtime.people import Person, Today
from rules.downtime.plans import study_key

REPEATABLE = ("work", "train", "social", "travel", "cult")


def could_repeat(party: Party, person: Person, choice: Choice) -> bool:
    """Whether the day rested on nobody else, and on nothing that ``Routine.holds`` leaves unchecked."""
    if choice.doing not in REPEATABLE or choice.weekly or person.body.ordained:
        return False
    if choice.task and choice.task.mentor in party:
        return False
    return not (person.plan.arrears or choice.passed or any(task.held for task in person.plan.tasks))


class Routine:
    """It lasts until a task of his ends, or anything is rolled or told for him."""

    def __init__(self, person: Person, choice: Choice, entry: Stretch, payments: list[Payment]) -> None:
        self.person, self.choice, self.entry, self.payments = person, choice, entry, payments
        self.balance = sum((paid.amount for paid in payments), Decimal(0))
        self.outlay = -sum((paid.amount for paid in payments if paid.amount < 0), Decimal(0))
        self.study = study_key(choice.task.subject, choice.task.method) if choice.task else ""

    def holds(self, today: Today) -> bool:
        """Whether he would choose the same today, could pay for it, and would finish nothing."""
        person, task, course = self.person, self.choice.task, self.choice.course
        if today.ends_week or today.interlude or person.plan.arrears or person.purse < self.outlay:
            return False
        if course and person.plan.studied.get(self.study, 0) + 2 >= course.halves:
            return False
        if task and not course and 0 < task.days <= task.done + 1:
            return False
        return person.body.is_uneventful(today)

    def repeat(self, diary: Diary, day: int) -> None:
        person, plan = self.person, self.person.plan
        if self.choice.course:
            plan.studied[self.study] = plan.studied.get(self.study, 0) + 2
        elif self.choice.task:
            self.choice.task.done += 1
        plan.resting = False
        person.purse += self.balance
        for paid in self.payments:
            diary.payments.append(replace(paid, day=day))
        diary.note(replace(self.entry, first=day))
        person.body.stand_still()
