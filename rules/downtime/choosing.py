"""Who does what today: rest for the hurt, duty, the weekly day, the first task that can go ahead, or the default."""

from collections.abc import Collection, Mapping
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from rules.downtime.diary import Doing
from rules.downtime.people import Course, Mentor, Person, Today
from rules.downtime.plans import CANNOT_PAY, Hopeless, Kind, Task, course_price, study_key
from rules.money import ZERO
from rules.refusal import Refused

DUTY_CYCLE = 10
DAYS_IN_HAND = 7

Party = Mapping[str, Person]


class Choice(Struct, frozen=True):
    doing: Doing
    task: Task | None = None
    mentor: Mentor | None = None
    course: Course | None = None  # as things stood in the morning, before anyone's roll
    fixed: bool = False  # nobody else can claim the day
    weekly: bool = False
    shared: bool = False  # he and his partner both practise
    sick: bool = False  # he rests, though he had not planned to
    passed: tuple[tuple[Task, str], ...] = ()  # the tasks that had to wait, each with the reason

    @property
    def unpaid(self) -> Task | None:
        """What he would be doing, could he pay, when he has nothing else planned."""
        return None if self.task else next((task for task, why in self.passed if why == CANNOT_PAY), None)


def choose(party: Party, today: Today, known: Mapping[str, Choice]) -> dict[str, Choice]:
    """Everyone's day. Pupils claim their companions in the party's order, and a companion helps with one subject.

    ``known`` is what some would choose, left to themselves, and calls on no companion.
    """
    choices = {key: known.get(key) or _own_choice(party, person, today) for key, person in party.items()}
    settled: set[str] = set()
    for key, person in party.items():
        if key in known:
            continue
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
        return replace(_resting(person, today), fixed=True)
    if today.interlude and not today.interlude.resting and not body.laid_up:
        return Choice("travel", Task("", "travel", title=today.interlude.title), fixed=True)
    rests = today.interlude or must_rest(party, person)
    planned = _resting(person, today) if rests else _from_queue(party, person, busy)
    mending = planned.doing == "rest" and (body.laid_up or mends(party, person))
    if planned.doing == "travel":
        return replace(planned, fixed=True)
    if body.ordained and plan.keeps_duties and not mending:
        return planned if (today.day + 1) % DUTY_CYCLE == 0 else Choice("cult", fixed=True)
    if today.ends_week and plan.weekly_day:
        if planned.doing == "rest":
            # It is part of a week of rest, so it keeps the rest's task.
            return replace(planned, fixed=True, weekly=True, passed=())
        return Choice("rest" if plan.resting else "social", fixed=True, weekly=True)
    return replace(planned, fixed=mending)


def is_nursed(party: Party, person: Person) -> bool:
    """By whoever his plan counts on, or by a companion who is there and on his feet."""
    if any(task.nursed for task in person.plan.tasks):
        return True
    return any(_can_help(each) for each in party.values() if each is not person)


def _can_help(companion: Person) -> bool:
    return companion.plan.presence == "here" and not (companion.body.helpless or companion.body.laid_up)


def mends(party: Party, person: Person) -> bool:
    """Whether rest would heal him, with such care as he has."""
    return person.body.mends(nursed=True) and (person.body.mends(nursed=False) or is_nursed(party, person))


def must_rest(party: Party, person: Person) -> bool:
    """Light wounds do not keep him from a journey, on which others may count."""
    plan = person.plan
    travelling = bool(plan.tasks) and plan.tasks[0].kind == "travel"
    return person.body.laid_up or (not (plan.carries_on or travelling) and mends(party, person))


def _resting(person: Person, today: Today) -> Choice:
    """The days count toward any rest that he has queued."""
    plan = person.plan
    rest = next((task for task in plan.tasks if task.kind == "rest"), None)
    meant_to = rest or today.interlude or (plan.default == "rest" and not plan.tasks)
    return Choice("rest", rest, sick=not meant_to)


def _from_queue(party: Party, person: Person, busy: Collection[str]) -> Choice:
    passed: list[tuple[Task, str]] = []
    for task in person.plan.tasks:
        task.held = obstacle(party, person, task)
        if not task.held and task.mentor not in busy:
            return taking_up(party, person, task, tuple(passed))
        passed.append((task, task.held or f"{party[task.mentor].name} is busy."))
    return Choice(default_of(person), passed=tuple(passed))


def default_of(person: Person) -> Kind:
    """His standing default, or the nearest thing to it that he can do."""
    kind = person.plan.default
    if kind == "cult" and not person.body.cult:
        kind = "work"
    return "rest" if kind == "work" and person.body.disability else kind


def taking_up(party: Party, person: Person, task: Task, passed: tuple[tuple[Task, str], ...] = ()) -> Choice:
    mentor = mentor_of(party, person, task)
    course = person.course(task, mentor) if task.kind == "train" else None
    return Choice(task.kind, task, mentor, course, passed=passed)


def mentor_of(party: Party, person: Person, task: Task) -> Mentor | None:
    return party[task.mentor].as_mentor if task.mentor in party else person.contacts.get(task.mentor)


def obstacle(party: Party, person: Person, task: Task) -> str:
    """Why a task cannot go ahead today, or nothing."""
    return str(_refusal(party, person, task) or "")


def dead_end(party: Party, person: Person, task: Task) -> str:
    """Why a task can never go ahead, or nothing."""
    refusal = _refusal(party, person, task)
    return str(refusal) if isinstance(refusal, Hopeless) else ""


def _refusal(party: Party, person: Person, task: Task) -> Refused | None:
    # Someone who is hidden or archived may be brought back, so the task waits for him.
    if task.kind == "social" and task.subject not in person.contacts:
        return Refused("That contact is not to be found just now.", code="contact_unavailable")
    if task.mentor and mentor_of(party, person, task) is None:
        return Refused(
            f"The {'partner' if task.method == 'practice' else 'teacher'} is not to be found just now.",
            code="teacher_unavailable",
        )
    if task.kind == "cult" and not person.body.cult:
        return Hopeless(f"{person.name} belongs to no cult.", code="no_cult")
    if task.kind == "work" and person.body.disability:
        return Refused(f"{person.name} {person.body.disability}.", code="unfit")
    if task.kind not in ("train", "spell"):
        return None
    if companion := party.get(task.mentor):
        if companion.body.dead:
            return Hopeless(f"{companion.name} is dead.", code="companion_dead")
        if not task.agreed:
            return Refused(f"{companion.name} has yet to agree.", code="companion_not_agreed")
        if not _can_help(companion):
            return Refused(f"{companion.name} cannot help just now.", code="companion_unavailable")
    try:
        needed = _money_needed(person, task, mentor_of(party, person, task))
    except Refused as refusal:
        return refusal
    return Refused(CANNOT_PAY, code="cannot_pay") if needed > max(person.worth, ZERO) else None


def _money_needed(person: Person, task: Task, mentor: Mentor | None) -> Decimal:
    if task.kind == "spell":
        lesson = person.body.lesson(task, mentor)
        return lesson.price + person.upkeep * (lesson.days - task.done)
    course = person.course(task, mentor)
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
