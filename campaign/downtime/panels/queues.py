"""Each character's queue, with what the forecast says of every task."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from campaign.downtime.outlook import Outlook
from campaign.downtime.panels.grid import look
from campaign.groups.veil import Veil
from rules.downtime import naming
from rules.downtime.choosing import default_of, is_nursed, mentor_of, must_rest, obstacle
from rules.downtime.people import Person
from rules.downtime.plans import Task, in_days, study_key
from rules.events import counted


@dataclass(frozen=True)
class Item:
    key: str
    colour: str
    icon: str
    title: str
    facts: str
    ends: str
    held: str
    elsewhere: str


class Request(NamedTuple):
    """A companion's call on his days. ``pupil`` and ``task`` are keys."""

    pupil: str
    task: str
    words: str
    agreed: bool


@dataclass(frozen=True)
class Queue:
    items: list[Item]
    requests: tuple[Request, ...]
    warnings: tuple[str, ...]
    default: str


def queue(outlook: Outlook, person: Person, veil: Veil, elsewhere: Mapping[str, str]) -> Queue:
    items = [_item(outlook, person, task, veil, elsewhere.get(task.partner, "")) for task in person.plan.tasks]
    requests = tuple(
        Request(pupil.key, task.key, _asked(pupil, task), task.agreed)
        for pupil in outlook.world.party.values()
        for task in pupil.plan.tasks
        if task.mentor == person.key
    )
    return Queue(items, requests, tuple(_warnings(outlook, person)), naming.KINDS[default_of(person)].lower())


def _asked(pupil: Person, task: Task) -> str:
    role = "Teach" if task.method == "instruction" else "Partner"
    length = f"until {task.until}" if task.until else "one course"
    return f"{role} {pupil.name}: {naming.title(pupil, task)}, {length}"


def _item(outlook: Outlook, person: Person, task: Task, veil: Veil, elsewhere: str) -> Item:
    diary = outlook.ahead.diaries[person.key]
    last = diary.finished.get(task.key)
    ends = "No end in sight" if last is None else f"Ends {outlook.calendar.date(last).short}"
    facts = " · ".join(_facts(outlook, person, task))
    held = ""
    if task.key in diary.given_up:
        held = f"Will be given up. {diary.given_up[task.key]}"
    # What stands in the way today may be gone by the time that the task comes up.
    elif (last is None or task.held) and (why := obstacle(outlook.world.party, person, task)):
        held = f"Waits. {why}"
    return Item(task.key, *look(task.kind), veil.text(naming.title(person, task)), facts, ends, held, elsewhere)


def _facts(outlook: Outlook, person: Person, task: Task) -> Iterator[str]:
    mentor = mentor_of(outlook.world.party, person, task)
    if task.kind == "train":
        yield task.method.capitalize() + (f" with {mentor.name}" if mentor else "")
        yield f"until {task.until}" if task.until else "one course"
        if studied := person.plan.studied.get(study_key(task.subject, task.method)):
            yield f"{in_days(studied)} done"
    elif task.kind == "spell":
        yield "Learning" + (f" from {mentor.name}" if mentor else "")
    elif task.days:
        yield counted(task.days, "day")
    else:
        yield "Until healed"
    if task.done:
        yield f"{counted(task.done, 'day')} done"
    if task.nursed:
        yield "under care"
    if task.price is not None:
        price = outlook.world.currency.show(task.price)
        yield f"{price}, set by the GM" if task.kind == "spell" else f"{price} a day, set by the GM"


def _warnings(outlook: Outlook, person: Person) -> Iterator[str]:
    plan, body = person.plan, person.body
    if body.dead:
        return
    if body.danger:
        yield f"{person.name} {body.danger}."
    if plan.arrears:
        yield f"Owes {outlook.world.currency.show(plan.arrears)} for food and lodging, to be paid from the next income."
    if (short_on := outlook.ahead.diaries[person.key].short_on) is not None and not plan.arrears:
        yield f"The money runs out on {outlook.calendar.date(short_on).short}."
    party, plans_rest = outlook.world.party, any(task.kind == "rest" for task in plan.tasks)
    if body.needs_care and not is_nursed(party, person):
        yield "Has a wound that heals only with rest under someone’s care."
    if plan.presence != "here":
        return
    if body.laid_up:
        yield "Is too badly hurt to do anything but rest."
    elif must_rest(party, person):
        if not plans_rest or plan.tasks[0].kind != "rest":
            yield "Is hurt, and rests first. The standing orders can change that."
    elif plan.carries_on and body.mends(nursed=False) and not plans_rest and plan.default != "rest":
        yield "Is hurt, and has no rest planned."
    if body.disability:
        yield f"{person.name} {body.disability}, and so cannot work."
