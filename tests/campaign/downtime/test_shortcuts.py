"""A course is worked out once, an uneventful day is passed over, and a routine is copied. None changes the results."""

from decimal import Decimal
from random import Random

import msgspec
import pytest

from rules.brandonquest.downtime import Adventurer
from rules.brandonquest.sheet import Sheet
from rules.calendar import Calendar
from rules.clock import DAY
from rules.downtime.days import Downtime, Retainer
from rules.downtime.dice import keyed
from rules.downtime.people import Interlude, Person
from rules.downtime.routine import Routine
from rules.money import LUNARS
from rules.perrin.downtime import Delver
from tests.support.perrin import people as delvers
from tests.support.town import person, task, teacher, train

STATES = {
    "well": {"spells": [{"key": "k", "spell": "spirit-block", "points": 3, "spent": 3}]},
    "hurt": {"condition": {"wounds": [{"key": "w", "location": "chest", "damage": 3, "loss": 3}]}},
    "tired": {"condition": {"fatigue": {"long": 2, "hunger": 1, "armour_day": 0}}},
    "drained": {"condition": {"magic_spent": 25 * DAY}},
    "with a drained spirit": {"stores": [{"key": "s", "name": "Imp", "kind": "spirit", "power": 2, "spent": 9 * DAY}]},
    "with a torch alight": {"flame": {"name": "Torch", "bright": 600, "dim": 900, "until": 3600}},
    "bespelled": {
        "condition": {
            "effects": [{"key": "e", "spell": "strength", "points": 3, "caster": "ann", "start": 0, "end": 2 * DAY}]
        }
    },
}


def lived(state, rank):
    plan = [
        train("climb", until=50),
        train("ride", "instruction", "hal", until=30),
        train("swim", "practice", "bo"),
        task("spell", "shimmer", points=1),
        train("STR"),
    ]
    ann = person(tasks=plan, contacts=[teacher(ride=80)], cult="river-mother", rank=rank, lives_as=4)
    figure = ann.body.figure
    figure.sheet = msgspec.convert(msgspec.to_builtins(figure.sheet) | STATES[state], Sheet)
    party = [ann, person("bo", tasks=[train("swim", until=40)])]
    for number, each in enumerate(each for one in party for each in one.plan.tasks):
        each.key = f"t{number}"
    downtime = Downtime(party, Calendar(), 0, keyed(b"seed"), LUNARS)
    nights = []
    for _ in range(Calendar().year_length):
        downtime.live()
        nights += [msgspec.json.encode((each.plan, each.body.figure.sheet, each.body.figure.now)) for each in party]
    return downtime.diaries, nights


@pytest.mark.parametrize(("state", "rank"), [*((state, "initiate") for state in STATES), ("well", "priest")])
def test_a_year_comes_out_as_it_does_the_long_way(state, rank, monkeypatch):
    quickly = lived(state, rank)
    monkeypatch.setattr(Adventurer, "is_uneventful", lambda self, today: False)
    monkeypatch.setattr(Person, "course", lambda self, task, mentor: self.body.course(self.plan, task, mentor))
    assert lived(state, rank) == quickly
    assert quickly[0]["ann"].outcomes


def anyone(dice, key, companion, *, is_delver):
    kinds = [task("work", days=dice.choice([0, 2, 12])), task("travel", days=9), task("social", "hal", days=4)]
    if not is_delver:
        kinds += [train("climb", until=50), train("ride", "instruction", "hal", until=40)]
        kinds += [train("swim", "practice", companion), train("swim", "instruction", companion)]
    tasks = dice.sample(kinds, dice.randint(0, 3))
    for number, each in enumerate(tasks):
        each.key = f"{key}{number}"
    rank = dice.choice(["", "initiate", "priest"])
    means = {"purse": dice.choice([0, 40, 2000]), "lives_as": dice.choice([1, 4, 8])}
    one = person(key, tasks=tasks, contacts=[teacher(ride=80)], cult="river-mother", rank=rank, instruct=60, **means)
    one.plan.weekly_day = dice.random() < 0.7
    if is_delver:
        one.body = Delver(delvers.person())
        one.body.figure.condition.damage = dice.choice([0, 2])
    return one


def lived_by_chance(seed):
    dice, is_delver = Random(seed), seed % 4 == 0
    party = [anyone(dice, key, other, is_delver=is_delver) for key, other in ("ab", "ba", "ca")]
    porter = Retainer("Porter", "c", Decimal(3))
    downtime = Downtime(party, Calendar(), dice.randrange(294), keyed(b"seed"), LUNARS, retainers=[porter])
    downtime.live(30)
    downtime.live(2, Interlude(resting=True))
    downtime.live(30)
    return downtime.diaries, [(each.plan, each.purse, each.body.figure.sheet, each.body.figure.now) for each in party]


def test_copied_days_come_out_as_those_that_are_played(monkeypatch):
    copied, repeat = [], Routine.repeat
    monkeypatch.setattr(Routine, "repeat", lambda *given: copied.append(repeat(*given)))
    quickly = [lived_by_chance(seed) for seed in range(40)]
    assert len(copied) > 40 * 3 * 60 / 5
    for body in (Adventurer, Delver):
        monkeypatch.setattr(body, "is_uneventful", lambda self, today: False)
    copied.clear()
    assert [lived_by_chance(seed) for seed in range(40)] == quickly
    assert not copied
