"""Who does what today: duty, the weekly day, the first task that can go ahead, or else the standing default."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from rules.downtime.diary import Doing
from rules.downtime.people import Course, Mentor, Person, Today
from rules.downtime.plans import CANNOT_PAY, Task, course_price, study_key
from rules.money import ZERO
from rules.refusal import Refused

DUTY_CYCLE = 10
DAYS_IN_HAND = 7

Party = Mapping[str, Person]


@dataclass(frozen=True)
class Choice:
    doing: Doing
    task: Task | None = None
    mentor: Mentor | None = None
    course: Course | None = None  # as things stood in the morning, before anyone's roll
    fixed: bool = False  # nobody else can claim the day
    weekly: bool = False
    shared: bool = False  # he and his partner both practise
    unpaid: Task | None = None


def choose(party: Party, today: Today) -> dict[str, Choice]:
    """Everyone's day. Pupils claim their companions in the party's order, and a companion helps with one subject."""
    choices = {key: _own_choice(party, person, today) for key, person in party.items()}
    settled: set[str] = set()
    for key, person in party.items():
        busy: set[str] = set()
        while key not in settled and (mentor := choices[key].mentor) and mentor.in_party:
            mine, theirs = choices[key], choices[mentor.key]
            if mentor.key not in settled and _practise_together(key, mine, theirs):
                choices[key], choices[mentor.key] = replace(mine, shared=True), replace(theirs, shared=True)
            elif not theirs.fixed and mentor.key not in settled:
                choices[mentor.key] = Choice("teach", mine.task)
            elif not (theirs.doing == "teach" and _same_study(mine, theirs)):
                busy.add(mentor.key)
                choices[key] = _own_choice(party, person, today, busy)
                continue
            settled |= {key, mentor.key}
    return choices


def _same_study(one: Choice, other: Choice) -> bool:
    return bool(one.task and other.task) and len({(t.subject, t.method) for t in (one.task, other.task) if t}) == 1


def _practise_together(key: str, mine: Choice, theirs: Choice) -> bool:
    partnered = theirs.task and theirs.task.method == "practice" and theirs.mentor and theirs.mentor.key == key
    return bool(partnered) and _same_study(mine, theirs)


def _own_choice(party: Party, person: Person, today: Today, busy: Collection[str] = ()) -> Choice:
    plan, body = person.plan, person.body
    if body.dead:
        return Choice("dead", fixed=True)
    if plan.presence != "here":
        return Choice(plan.presence, fixed=True)
    if body.helpless:
        return Choice("rest", next((task for task in plan.tasks if task.kind == "rest"), None), fixed=True)
    planned = _from_queue(party, person, busy)
    mending = planned.doing == "rest" and body.mends(nursed=bool(planned.task and planned.task.nursed))
    if planned.doing == "travel":
        return replace(planned, fixed=True)
    if body.ordained and plan.keeps_duties and not mending:
        return planned if (today.day + 1) % DUTY_CYCLE == 0 else Choice("cult", fixed=True)
    if today.ends_week and plan.weekly_day:
        # It is part of a week of rest, so it keeps the rest's task.
        rest = planned.task if planned.doing == "rest" else None
        return Choice("rest" if planned.doing == "rest" or plan.resting else "social", rest, fixed=True, weekly=True)
    return replace(planned, fixed=mending)


def _from_queue(party: Party, person: Person, busy: Collection[str]) -> Choice:
    unpaid = None
    for task in person.plan.tasks:
        task.held = obstacle(party, person, task)
        if not task.held and task.mentor not in busy:
            return taking_up(party, person, task)
        unpaid = unpaid or (task if task.held == CANNOT_PAY else None)
    return Choice(person.plan.default, unpaid=unpaid)


def taking_up(party: Party, person: Person, task: Task) -> Choice:
    mentor = mentor_of(party, person, task)
    return Choice(
        task.kind, task, mentor, person.body.course(person.plan, task, mentor) if task.kind == "train" else None
    )


def mentor_of(party: Party, person: Person, task: Task) -> Mentor | None:
    return party[task.mentor].as_mentor if task.mentor in party else person.contacts.get(task.mentor)


def obstacle(party: Party, person: Person, task: Task) -> str:
    """Why a task has to wait, or nothing."""
    if task.kind == "social" and task.subject not in person.contacts:
        return "That contact is no longer to be found."
    if task.kind == "cult" and not person.body.cult:
        return f"{person.name} belongs to no cult."
    if task.kind not in ("train", "spell"):
        return ""
    if companion := party.get(task.mentor):
        if not task.agreed:
            return f"{companion.name} has yet to agree."
        if companion.plan.presence != "here" or companion.body.helpless:
            return f"{companion.name} cannot help just now."
    try:
        needed = _money_needed(person, task, mentor_of(party, person, task))
    except Refused as refusal:
        return str(refusal)
    return CANNOT_PAY if needed > max(person.worth, ZERO) else ""


def _money_needed(person: Person, task: Task, mentor: Mentor | None) -> Decimal:
    if task.kind == "spell":
        lesson = person.body.lesson(task, mentor)
        return lesson.price + person.upkeep * (lesson.days - task.done)
    course = person.body.course(person.plan, task, mentor)
    left = max(1, course.halves - person.plan.studied.get(study_key(task.subject, task.method), 0))
    # Once stopped he saves up first, or he would study and work on alternate days.
    halves = min(left, 2 * (DAYS_IN_HAND if task.held == CANNOT_PAY else 1))
    return course_price(course.daily, halves) + person.upkeep * -(-halves // 2)


def is_spent(person: Person, task: Task) -> bool:
    """Whether a task that runs until something is so has nothing left to do."""
    if task.kind == "rest" and not task.days:
        return not person.body.mends(nursed=task.nursed)
    if task.kind == "train":
        return 0 < task.until <= person.body.level(task.subject)
    return 0 < task.days <= task.done
