"""What fighters do when nobody chooses for them."""

from random import Random

import pytest
from msgspec import structs

from rules.asking import QuietResolver
from rules.events import plain
from rules.field import Point
from rules.perrin.catalogue import SHIPPED
from rules.perrin.combat import commands, rehearsing, rulings
from rules.perrin.combat.state import WEAPONS, Plan, Task
from rules.perrin.combat.tactics import choosing
from rules.perrin.sheet import Sheet
from rules.sides import SIDES
from rules.tactics import Conduct
from tests.support.perrin.dungeon import MappedGame, two_rooms
from tests.support.perrin.game import NOTHING, Game, cast, charge, duel, person, shoot, strike
from tests.support.seeds import played
from tests.support.world import dice

rule = pytest.mark.rule


def caster(*spells, level=5, armour="none", **options):
    sheet = person("dagger", spells=spells, level=level, armour=armour, **options)
    sheet.character_class = "magic-user" if armour == "none" else "cleric"
    return sheet


def monster(key, hp=10, **options):
    return Sheet(monster=key, hit_points=hp, abilities={"DEX": 10}, **options)


def tempered(sheet, temper="bold", reserve=0):
    sheet.conduct = Conduct(temper, reserve)
    return sheet


def offered(game, key="ann"):
    return choosing.usual(game.scene, game[key])


def crowd(key, count, **options):
    return {f"{key}{number}": monster(key, **options) for number in range(count)}


@rule("perrin.tactics")
def test_a_caster_fits_the_spell_to_the_foes_and_keeps_his_reserve():
    def spell(foes, reserve=0):
        ann = tempered(caster("magic-missile", "sleep", "fireball", "light"), reserve=reserve)
        game = Game({"ann": ann}, foes).place(ann=-150 + 60).begin()
        return offered(game).using

    assert spell(crowd("kobold", 1)) == "magic-missile"
    assert spell(crowd("orc", 5)) == "sleep"
    assert spell(crowd("ghoul", 3)) == "fireball"
    assert spell(crowd("ghoul", 3), reserve=6) == "magic-missile"
    assert spell(crowd("ghoul", 3), reserve=10) == "dagger"


@rule("perrin.tactics")
def test_no_spell_is_spent_on_a_foe_who_is_trying_to_flee():
    game = duel(caster("magic-missile"), monster("skeleton", move=0), feet=60)
    assert offered(game).action == "cast"
    game.declare(bob=Plan("flee"))["ann"].fighter.last_plan = None
    assert offered(game).action == "strike"


@rule("perrin.tactics")
def test_a_hold_goes_first_on_the_strongest_person_and_not_on_him_again():
    foes = {"bob": person(), "cid": person(armour="plate"), "troll": monster("troll")}
    game = Game({"ann": caster("hold-person")}, foes).place(bob=150, cid=170, troll=160).begin()
    assert offered(game).targets == ("cid", "bob")
    game.declare(ann=cast("hold-person", "cid")).follow(save=1)["ann"].fighter.last_plan = None
    assert offered(game).targets == ("bob",)
    assert choosing.choose(game.scene, game["ann"]).reason == "Should stop Bob"


@rule("perrin.tactics")
def test_a_cleric_blesses_while_there_is_time_heals_the_dying_and_turns_the_undead():
    def party():
        ann = caster("bless", "cure-light-wounds", armour="plate", level=3)
        return {"ann": ann, "cid": person(), "dot": person()}

    game = Game(party(), crowd("orc", 3)).place(cid=(0, 12), dot=(0, 25), orc0=400, orc1=420, orc2=440).begin()
    assert (offered(game).using, set(offered(game).targets)) == ("bless", {"ann", "cid", "dot"})
    game.round(ann=offered(game))
    assert offered(game.correct("dot", hit_points=12)).action == "strike"
    healing = offered(game.correct("dot", hit_points=3))
    assert (healing.using, healing.targets, healing.move) == ("cure-light-wounds", ("dot",), "close")
    assert offered(Game(party(), crowd("ghoul", 3)).begin()) == Plan("turn")


@rule("perrin.tactics")
def test_he_strikes_the_worst_hurt_with_his_best_weapons():
    game = Game({"ann": person("sword", "dagger", STR=15, DEX=15)}, {"bob": person(), "cid": person()})
    game.place(bob=5, cid=-8).begin().round(ann=charge(), bob=charge(), cid=charge())
    game.place(bob=5, cid=-8).correct("cid", hit_points=4)["ann"].fighter.last_plan = None
    assert offered(game) == charge("cid", second="dagger")


@rule("perrin.tactics")
def test_a_fighter_runs_at_an_archer_but_lets_a_swordsman_walk_into_his_friends_arrows():
    def plan(weapon):
        party = {"ann": person(), "cid": person("longbow")}
        return offered(Game(party, {"bob": person(weapon)}).place(cid=(0, 12), bob=200).begin())

    assert (plan("longbow"), plan("sword")) == (charge(), strike())


@rule("perrin.tactics")
def test_an_archer_and_a_caster_step_back_behind_the_front():
    party = {"ann": person("longbow"), "cid": person(), "dot": caster("magic-missile")}
    game = Game(party, {"bob": person(armour="plate")}).place(cid=(0, 12), dot=(0, -12), bob=60).begin()
    assert [(offered(game, key).action, offered(game, key).move) for key in ("ann", "dot")] == [
        ("shoot", "away"),
        ("cast", "away"),
    ]


@rule("perrin.tactics")
def test_one_against_three_holds_the_mouth_of_the_passage():
    foes = {key: (monster("orc"), 70, y) for key, y in (("bob", 5), ("cid", 12), ("dot", 20))}
    game = MappedGame(two_rooms("open"), {"ann": (person(), 15, 12.5)}, foes).begin()
    for _ in range(3):
        game.round(**{key: offered(game, key) for key in ("ann", *foes)})
    assert 25 <= game.at("ann")[0] <= 31
    assert len(game.met("ann")) == 1


@rule("perrin.holding-fire")
@pytest.mark.parametrize("spell", ["magic-missile", "sleep", "fireball", "lightning-bolt"])
def test_no_offered_shot_or_spell_ever_finds_a_friend(spell):
    party = {"ann": caster(spell, hp=12, move=120), "cid": person(hp=30), "dot": person("longbow", "sword")}
    game = Game(party, crowd("gnoll", 9, hp=14)).place(ann=-110, cid=-20, dot=(-110, 12))
    scene, roller, told = game.scene, dice(), ""
    for _ in range(6):
        events = rehearsing.told(scene, roller)[1]
        fired = [text for event in events if (text := plain(event.sentence)).startswith(("Ann casts", "Dot shoots"))]
        assert not [text for text in fired if any(name in text[3:] for name in ("Ann", "Cid", "Dot"))]
        told += " ".join(fired)
    assert "Ann casts" in told


@rule("perrin.holding-fire")
def test_a_shot_that_a_move_has_spoiled_goes_to_a_clear_foe_or_is_held():
    game = Game({"ann": person("longbow"), "cid": person()}, {"bob": person(), "dot": person()})
    game.place(cid=40, bob=60, dot=150).begin()
    game.declare(ann=shoot(target="bob", careful=True), cid=charge()).move().follow()
    assert game.told == ["Ann shoots at Dot and misses."]
    assert game.correct("dot", status="fled").why_not("ann", 9) == "A friend is in the way"


@rule("perrin.tactics")
def test_no_figure_that_is_kept_from_players_changes_a_characters_plan():
    def choices(seed):
        pick = Random(seed).choice
        foes = {key: person(hp=pick([2, 90]), level=pick([1, 9]), DEX=pick([3, 18])) for key in ("bob", "eve")}
        foes["bob"].armour_class, foes["eve"].spells = pick([-5, 9]), pick([[], ["sleep"]])
        orc = structs.replace(SHIPPED.monsters["orc"], hit_dice=pick(["1", "9"]), move=pick([10, 300]))
        foes["orc"] = monster("orc", hp=pick([1, 50]), own_monster=orc)
        party = {"ann": caster("sleep", "fireball", "magic-missile"), "cid": person(), "dot": person("longbow")}
        game = Game(party, foes | {"fay": person()}).correct("fay", hidden=True).place(fay=pick([30, 200])).begin()
        return [(c.plan, c.reason) for c in (choosing.choose(game.scene, game[key]) for key in party)]

    assert all(choices(seed) == choices(0) for seed in range(1, 8))


@rule("perrin.tactics")
def test_he_learns_by_a_hit_that_his_sword_is_no_use():
    game = duel(bob=monster("gargoyle"))
    game.declare(ann=offered(game)).follow(attack=1)
    assert offered(game).action == "strike"
    game.declare(ann=offered(game))
    game["ann"].fighter.last_plan = None
    game.follow(attack=20)["ann"].fighter.last_plan = None
    assert offered(game).action == "flee"


@rule("perrin.morale")
@pytest.mark.parametrize(
    ("temper", "left", "holds_on"),
    [("bold", 11, None), ("bold", 10, 8), ("bold", 5, 6), ("wary", 15, 6), ("wary", 5, 4), ("never-flees", 1, None)],
)
def test_a_side_that_is_being_beaten_rolls_for_morale_by_its_temper(temper, left, holds_on):
    def plan(**roll):
        game = duel(bob=tempered(person(), temper), feet=80).correct("bob", hit_points=left).do(commands.FixPlans())
        game.do(rulings.Overrule("bob", NOTHING)).do(commands.Declare("ann", NOTHING), **roll)
        return offered(game, "bob").action

    if holds_on is None:
        game = duel(bob=tempered(person(), temper), feet=80).correct("bob", hit_points=left).declare()
        assert "morale" not in game.story
    else:
        assert (plan(morale=str(holds_on)), plan(morale=str(holds_on + 1))) == ("nothing", "flee")


@rule("perrin.morale")
def test_a_side_whose_foes_look_as_badly_hurt_does_not_roll():
    game = duel(feet=80).correct("ann", hit_points=6).correct("bob", hit_points=5).declare()
    assert "morale" not in game.story


@rule("perrin.morale")
def test_one_who_is_running_away_rolls_only_once_he_is_cornered():
    game = MappedGame(two_rooms("locked"), {"ann": (person(), 3, 3)}, {"bob": (person(), 14, 3)}).begin()
    game.correct("bob", hit_points=5).round(bob=Plan("flee"))
    assert game.at("bob") != (14, 3)
    assert "morale" not in game.story
    game.round(bob=Plan("flee"))
    assert game["bob"].fighter.cornered
    assert "morale" in game.story


@rule("perrin.morale")
def test_one_who_cannot_get_away_yields_and_the_fight_is_over():
    game = duel()
    game.round(ann=strike(), bob=strike())
    game.do(rulings.Morale(), morale="12").do(commands.FixPlans()).do(commands.DeclareRest()).play_out()
    assert "Bob cannot get away from Ann." in game.story
    game.do(commands.FixPlans()).do(commands.DeclareRest())
    assert "Bob yields." in game.told
    assert game.scene.is_over


@rule("perrin.morale")
def test_nobody_yields_to_a_beast():
    game = duel(bob=monster("wolf"))
    game.round(ann=strike(), bob=NOTHING)
    game.correct("ann", routed=True, footing="down")
    assert offered(game).action == "flee"


@rule("perrin.morale")
def test_the_gms_roll_does_not_move_one_who_never_flees():
    game = duel(bob=tempered(person(), "never-flees")).do(rulings.Morale(), morale="12")
    assert offered(game, "bob").action == "strike"


@rule("perrin.stalling")
def test_the_end_is_offered_after_three_idle_rounds_or_twenty_of_misses_and_again_after_playing_on():
    for plan, rounds in ((NOTHING, 3), (strike(), 20)):
        game = duel(feet=5 if plan != NOTHING else 80)
        game.round(ann=plan)
        for _ in range(2):
            for _ in range(rounds):
                assert not game.scene.is_over
                game.round(ann=plan)
            assert commands.usual(game.scene) == commands.Close()
            game.do(commands.PlayOn())


@rule("perrin.stalling")
@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.exhaustive] * (seed >= 12)) for seed in played(12, 300)]
)
def test_from_any_state_the_primary_button_ends_the_fight(seed):
    random = Random(seed)
    pick = random.choice

    def anyone():
        if pick([True, False]):
            sheet = monster(pick(["troll", "gargoyle", "wight", pick(list(SHIPPED.monsters))]), hp=pick([4, 25]))
        else:
            spells = random.sample(list(SHIPPED.spells), pick([0, 5]))
            sheet = person(pick(["sword", "longbow", "hand-cannon"]), hp=pick([3, 15]), spells=spells)
        sheet.move, sheet.armour_class = pick([0, 30, 120, 120]), pick([None, None, -10])
        return tempered(sheet, pick(["bold", "wary", "never-flees"]))

    party, foes = ({f"{side}{n}": anyone() for n in range(pick([1, 2]))} for side in "pf")
    if seed % 3:
        game = Game(party, foes).place(p0=pick([-900, 0, 20]))
    else:
        west, east = ({k: (s, x, 4 + 9 * int(k[1])) for k, s in each.items()} for each, x in ((party, 5), (foes, 70)))
        game = MappedGame(two_rooms(pick(["open", "shut", "locked"]), pick(["bright", "dark"])), west, east)
    game.begin()
    for _ in range(pick([0, 1, 3])):
        key = pick(list(game.scene.cast))
        whims = [
            rulings.Leave(key) if len(game.scene.cast) > 1 else commands.PlayOn(),
            rulings.Correct(key, side=pick(list(SIDES))),
            rulings.Correct(key, routed=True),
            rulings.Veto(key, pick(list(game.scene.cast))),
            commands.Intend(key, pick([NOTHING, Plan("move", move="away")])),
            commands.PlayOn(),
        ]
        game.do(pick(whims))
    scene, resolver = game.scene, QuietResolver(dice(seed))
    while scene.fight.stage != "closed":
        commands.usual(scene).perform(resolver, scene)
        assert scene.fight.round < 200


def test_the_order_of_the_roster_does_not_tilt_a_mirror_match():
    """Whoever moves first takes the melee to the other side's ground, so each must be first in some rehearsals."""
    scene, roller = Game({"p0": person(hp=3)}, {"f0": person(hp=3)}).place(f0=50).scene, dice()
    told = (" ".join(plain(e.sentence) for e in rehearsing.told(scene, roller)[1]) for _ in range(12))
    assert {min(("P0 ", "F0 "), key=story.index) for story in told} == {"P0 ", "F0 "}


@rule("perrin.tactics")
def test_one_who_is_inches_out_of_reach_still_closes():
    scene = Game({"ann": person(hp=1)}, {"bob": person(hp=1, move=0)}).scene
    scene["ann"].fighter.at, scene["bob"].fighter.at = Point(0, 0), Point(1060, 0)
    assert rehearsing.play(scene, dice(1)).killed


@rule("perrin.tactics")
def test_an_archer_who_is_still_changing_weapon_is_offered_no_shot():
    game = duel(person("longbow", "sword"), person(move=0), feet=60)
    game["ann"].fighter.task = Task(Plan("change", "sword"), 2)
    assert offered(game).action == "strike"


@rule("perrin.tactics")
def test_steel_that_does_nothing_is_not_swung_again():
    game = duel(person(), monster("werewolf"), feet=60)
    ann, bob = game["ann"], game["bob"]
    bob.shrug_off(WEAPONS)
    ann.fighter.cornered = True
    assert choosing.usual(game.scene, ann).action == "flee"
    bob.fighter.fleeing = True
    assert choosing.usual(game.scene, ann) == NOTHING


@rule("perrin.tactics")
def test_nobody_is_hasted_whose_blows_do_nothing():
    party = {"ann": caster("haste"), "cid": person(level=5), "dot": person(level=5)}
    game = Game(party, {"bob": monster("werewolf")}).place(cid=(0, 12), dot=(0, -12), bob=200).begin()
    assert offered(game).using == "haste"
    game["bob"].shrug_off(WEAPONS)
    assert offered(game).using != "haste"
