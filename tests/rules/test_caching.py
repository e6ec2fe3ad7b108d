"""A figure's cached values follow his sheet, whoever changes it and however."""

import operator
import pickle
import weakref
from copy import deepcopy
from dataclasses import replace
from functools import cached_property

import pytest
from msgspec import json, structs

from rules.brandonquest.catalogue import SHIPPED
from rules.brandonquest.combat.state import Situation
from rules.brandonquest.figure import Figure
from rules.brandonquest.house_rules import HouseRules, Switches
from rules.brandonquest.sheet import Bleed, Condition, Effect, Fatigue, Item, KnownSpell, Sheet, Wound
from rules.caching import Derived, Part, Pool
from rules.conditions import Applied
from rules.parts import Bonus, Parts
from rules.perrin import figure as perrin_figure
from rules.perrin import house_rules as perrin_rules
from rules.perrin import sheet as perrin_sheet
from tests.support.brandonquest.game import ORDINARY, duel, figure, person
from tests.support.perrin.game import person as perrin_person

STRENGTH = Effect("strength", "strength", 2, "ann", 0, 100)

REPLACEMENTS = {
    "name": "Bet",
    "now": STRENGTH.end,
    "rules": HouseRules(Switches(wound_threshold="reaching")),
    "sheet": person("dagger", CON=5),
    "sheet.species": "wolf",
    "sheet.own_species": SHIPPED.species["wolf"],
    "sheet.characteristics": ORDINARY | {"STR": 3, "CON": 3, "DEX": 20},
    "sheet.skills": {"maneuver": 70},
    "sheet.items": [Item("anvil", enc=40)],
    "sheet.armour": {},
    "sheet.loose_armour": ["chest"],
    "sheet.hide": 3,
    "sheet.move": 1,
    "sheet.condition": Condition(dead=True),
    "sheet.condition.wounds": [Wound("cut", "right-arm", 9, 9), Wound("gash", "left-leg", 9, 9)],
    "sheet.condition.general_loss": 3,
    "sheet.condition.effects": [],
    "sheet.condition.applied": (Applied("weak", "Weak", Parts((Bonus("STR", -3),), state="helpless"), 0),),
    "sheet.condition.fatigue": Fatigue(long=20),
    "sheet.condition.dead": True,
    "sheet.condition.unconscious": True,
    "sheet.condition.possessed_by": "A ghost",
    "sheet.condition.overcome": True,
}


def fighter():
    sheet = person("broadsword", armour="ringmail", STR=12, SIZ=12)
    sheet.condition = Condition(wounds=[Wound("nick", "left-leg", 5, 5)], effects=[STRENGTH])
    return figure(sheet)


def readings(someone):
    """Every cached value, and what the cached parts say."""
    names = [name for name, value in vars(Figure).items() if isinstance(value, Derived)]
    values = [getattr(someone, name) for name in names]
    plain = [value for value in values if not isinstance(value, Part)]
    return deepcopy([*plain, someone.skill("maneuver"), someone.bonus("STR"), someone.move, someone.equipment.arms])


def afresh(someone):
    return replace(someone, sheet=json.decode(json.encode(someone.sheet), type=Sheet), pool=Pool())


def assign(holder, path, value):
    *steps, name = path.split(".")
    for step in steps:
        holder = getattr(holder, step)
    setattr(holder, name, deepcopy(value) if isinstance(value, Sheet | Condition) else value)


@pytest.mark.parametrize("path", REPLACEMENTS)
def test_cached_values_follow_each_part_that_they_rest_on(path):
    ann = fighter()
    before = readings(ann)
    assign(ann, path, REPLACEMENTS[path])
    assert readings(ann) == readings(afresh(ann)) != before


def test_every_field_that_a_cached_value_reads_is_tried_above_and_cannot_be_altered_in_place():
    sources = {source for value in vars(Figure).values() if isinstance(value, Derived) for source in value.sources}
    stored = {source for source in sources if source.startswith("sheet.")}
    assert stored == {path for path in REPLACEMENTS if path.startswith("sheet.")}
    for path in stored - {"sheet.condition"}:
        ann = fighter()
        assign(ann, path, REPLACEMENTS[path])
        part = operator.attrgetter(path)(ann)
        assert type(part) not in (list, dict, set)
        for entry in part if isinstance(part, tuple) else [part]:
            assert not hasattr(entry, "__struct_config__") or entry.__struct_config__.frozen


@pytest.mark.parametrize("path", ["sheet", "sheet.condition"])
def test_a_part_that_has_been_put_in_is_followed_in_its_turn(path):
    ann = fighter()
    assign(ann, path, Sheet() if path == "sheet" else Condition())
    assert ann.helpless == ""
    ann.sheet.condition.dead = True
    assert ann.helpless == "dead"


def test_all_the_figures_of_one_sheet_follow_it():
    scene = duel().scene
    figures = [scene["ann"], scene.figures["ann"], scene.as_players_see_it()["ann"]]
    assert [len(each.held) for each in figures] == [1, 1, 1]
    scene["ann"].sheet.items = []
    assert [len(each.held) for each in figures] == [0, 0, 0]


def test_chances_follow_the_surroundings_within_one_scene():
    game = duel(person("broadsword"), person("greataxe"))
    parries = [max(game.defences().values())]
    for situation in (Situation(room="narrow"), Situation(room="narrow", modifier=-20)):
        game.scene.fight.situation = situation
        parries.append(next(chance for key, chance in game.defences().items() if key.startswith("greataxe")))
    assert parries[0] > parries[1] > parries[2]


def test_a_new_round_reaches_every_scene_that_holds_the_fighter():
    scene = duel(person("broadsword"), person("greataxe")).scene
    fighter = next(iter(scene.cast.values()))
    as_seen = scene.as_players_see_it()[fighter.key]
    fighter.this_round.spent = 2
    assert as_seen.actions_left == 0
    fighter.start_round()
    assert as_seen.actions_left == 2


@pytest.mark.parametrize(
    "alter",
    [
        lambda sheet: operator.setitem(sheet.characteristics, "STR", 3),
        lambda sheet: operator.delitem(sheet.armour, "chest"),
        lambda sheet: operator.ior(sheet.skills, {"dodge": 1}),
        lambda sheet: sheet.skills.update(dodge=1),
        lambda sheet: sheet.items.clear(),
        lambda sheet: setattr(sheet.items[0], "place", "belt"),
        lambda sheet: setattr(sheet.condition.wounds[0], "damage", 0),
        lambda sheet: setattr(sheet.condition.effects[0], "points", 9),
        lambda sheet: setattr(sheet.condition.fatigue, "long", 9),
    ],
)
def test_altering_a_part_in_place_fails(alter):
    built = fighter().sheet
    for sheet in (built, afresh(fighter()).sheet, deepcopy(built), pickle.loads(pickle.dumps(built))):
        with pytest.raises((TypeError, AttributeError)):
            alter(sheet)


def test_an_entry_is_updated_as_it_is_now_and_not_as_it_was_read():
    sheet = person("broadsword", "dagger")
    sword = sheet.items[0]
    sheet.update_item(sword, broken=True)
    assert sheet.update_item(sword, place="back") == structs.replace(sword, broken=True, place="back") == sheet.items[0]


def test_a_copy_of_a_sheet_goes_its_own_way():
    ann = fighter()
    ann.sheet.spells, ann.condition.bleeds = [KnownSpell("heal", "heal", 2)], [Bleed("left-arm", 1, 3, 1)]
    stored, twin = json.encode(ann.sheet), deepcopy(ann.sheet)
    assert json.encode(twin) == stored
    twin.spells[0].spent = twin.condition.bleeds[0].left = twin.checks["dodge"] = 1
    twin.condition.dead = True
    assert (json.encode(ann.sheet), ann.helpless) == (stored, "")


@pytest.mark.parametrize("path", REPLACEMENTS)
def test_a_copy_takes_over_what_is_cached_and_then_goes_its_own_way(path):
    ann = fighter()
    before, twin = readings(ann), replace(ann, sheet=deepcopy(ann.sheet))
    twin.take_over(ann)
    assert twin.running is ann.running
    assign(twin, path, REPLACEMENTS[path])
    assert readings(twin) == readings(afresh(twin))
    assert readings(ann) == before


def test_a_spell_from_an_unidentified_item_is_not_named_because_it_ran_before():
    ann = fighter()
    assert [each.label for each in ann.build.spells.boosts("STR", None, False)] == ["Strength 2"]
    ann.condition.effects = [structs.replace(STRENGTH, is_unknown=True)]
    (boost,) = ann.build.spells.boosts("STR", None, False)
    assert "Strength" not in boost.label


def test_a_figure_is_pickled_without_what_it_has_cached():
    ann = fighter()
    before = readings(ann)
    assert readings(pickle.loads(pickle.dumps(ann))) == before


def test_a_sheet_does_not_keep_its_figures_alive():
    ann = fighter()
    readings(ann)
    sheet, reference = ann.sheet, weakref.ref(ann)
    del ann
    sheet.items = []
    assert reference() is None


def test_a_pool_does_not_grow_without_end():
    pool = Pool()
    first = pool.find(0, Part)
    assert pool.find(0, Part) is first
    for key in range(1, Pool.MOST + 1):
        pool.find(key, Part)
    assert pool.find(0, Part) is not first


@pytest.mark.parametrize(
    "changes", [{"level": 9}, {"monster": "troll"}, {"abilities": {"DEX": 3}}, {"items": []}, {"hit_points": 1}]
)
def test_a_perrin_figure_follows_his_sheet(changes):
    names = [name for name, value in vars(perrin_figure.Figure).items() if isinstance(value, cached_property)]
    read = operator.attrgetter(*names)
    ann = perrin_figure.Figure("ann", "Ann", perrin_person(), perrin_rules.HouseRules())
    before = read(ann)
    for name, value in changes.items():
        setattr(ann.sheet, name, value)
    fresh = replace(ann, sheet=json.decode(json.encode(ann.sheet), type=perrin_sheet.Sheet))
    assert read(ann) == read(fresh) != before
