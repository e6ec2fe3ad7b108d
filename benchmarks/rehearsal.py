"""How many fights of four against five a rehearsal plays in a second of one core's time.

python3 manage.py test benchmarks/rehearsal.py -s
"""

import os
import platform
import statistics
import time
from collections.abc import Callable
from random import Random
from typing import Any

import pytest

from campaign.encounters.brandonquest.battle import Battle
from campaign.encounters.models import Fight
from campaign.groups.access import Viewer
from campaign.groups.models import Campaign, Membership, User
from campaign.hosting.demo import ford, party
from rules.asking import Table
from rules.brandonquest.bestiary import rolling, shipped
from rules.brandonquest.combat import commands, rehearsing, state
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.figure import Figure
from rules.dice import Roller
from rules.events import EVERYONE
from rules.perrin import figure as perrin_figure
from rules.perrin import house_rules as perrin_rules
from rules.perrin import sheet as perrin_sheet
from rules.perrin.catalogue import ArmourKey
from rules.perrin.classes import ClassKey
from rules.perrin.combat import rehearsing as perrin_rehearsing
from rules.perrin.combat import rulings as perrin_rulings
from rules.perrin.combat import scene as perrin_scene
from rules.perrin.combat import state as perrin_state
from rules.rehearsal import Outcome

FIGHTS, RUNS = 200, 5
FOES = ("a", "b", "c", "d", "e")


def dice(seed: int) -> Roller:
    random = Random(seed).random
    return lambda sides: int(random() * sides) + 1


def measure(title: str, play: Callable[[Any, Roller], Outcome], scene: Any) -> None:
    assert len(scene.cast) == 9
    rates, outcomes, roller = [], [], dice(1)
    for _ in range(RUNS):
        spent = time.process_time()
        outcomes += [play(scene, roller) for _ in range(FIGHTS)]
        rates.append(FIGHTS / (time.process_time() - spent))
    rounds, won = statistics.mean(o.rounds for o in outcomes), statistics.mean(o.winner == "party" for o in outcomes)
    print(f"\n{title}: {rounds:.1f} rounds on average, {won:.0%} won")
    print(f"Median of {RUNS} × {FIGHTS}: {statistics.median(rates):.0f} fights a second of processor time", end=" ")
    print(f"({min(rates):.0f} to {max(rates):.0f})")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")


@pytest.fixture
def ambush(db: None) -> Scene:
    campaign, user = Campaign.objects.create(name="Benchmark"), User.objects.create(username="gm")
    gm = Viewer(Membership.objects.create(campaign=campaign, user=user, name="GM", role=Membership.Role.GM))
    ford.prepare(gm, [party.add(gm, hero, gm.membership) for hero in party.HEROES])
    return Battle(Fight.objects.get()).scene


def test_the_ambush_at_the_ford(ambush: Scene) -> None:
    measure("BrandonQuest, the demo's ambush", rehearsing.play, ambush)


def test_five_raiders(ambush: Scene) -> None:
    heroes, roller = [figure for figure in ambush.figures.values() if not figure.is_foe], dice(2)
    rules, raider = heroes[0].rules, shipped.TEMPLATES["raider"]
    foes = [Figure(key, key, rolling.roll_up(raider, "regular", rules, roller), rules, heroes[0].now) for key in FOES]
    scene = Scene(state.Fight(), heroes + foes)
    commands.Join(tuple(hero.key for hero in heroes), "party").perform(Table(roller), scene)
    commands.Join(FOES, "foes").perform(Table(roller), scene)
    measure("BrandonQuest, the demo's party against five raiders", rehearsing.play, scene)


def test_five_gnolls() -> None:
    rules, roller = perrin_rules.HouseRules(), dice(2)

    def hero(key: str, kind: ClassKey, dex: int, armour: ArmourKey, *weapons: str) -> perrin_figure.Figure:
        sheet = perrin_sheet.Sheet(
            kind,
            level=3,
            abilities=dict.fromkeys(perrin_sheet.ABILITIES, 10) | {"DEX": dex},
            hit_rolls=[5, 4, 4],
            armour=armour,
            shield=armour == "plate",
            items=[perrin_sheet.Item(w, w, place="carried" if index else "main") for index, w in enumerate(weapons)],
        )
        return perrin_figure.Figure(key, key, sheet, rules, numbers=EVERYONE)

    def gnoll(key: str) -> perrin_figure.Figure:
        dex = roller(6) + roller(6) + roller(6)
        sheet = perrin_sheet.Sheet(monster="gnoll", abilities={"DEX": dex}, hit_rolls=[roller(6), roller(6)])
        return perrin_figure.Figure(key, key, sheet, rules)

    heroes = [
        hero("swordsman", "fighter", 12, "plate", "sword", "dagger"),
        hero("archer", "fighter", 15, "leather", "longbow", "sword"),
        hero("cleric", "cleric", 9, "plate", "mace"),
        hero("wizard", "magic-user", 13, "none", "dagger"),
    ]
    scene = perrin_scene.Scene(perrin_state.Fight(), [*heroes, *map(gnoll, FOES)])
    perrin_rulings.Join(tuple(each.key for each in heroes), "party").perform(Table(roller), scene)
    perrin_rulings.Join(FOES, "foes").perform(Table(roller), scene)
    measure("Perrin, four of the third level against five gnolls", perrin_rehearsing.play, scene)
