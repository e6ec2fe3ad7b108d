from math import comb
from statistics import mean

import numpy as np
import pytest

from campaign.encounters.rehearsal import charts
from campaign.encounters.rehearsal.questions import Odds
from campaign.encounters.rehearsal.scores import CAUTION, Scores
from rules.asking import QuietResolver
from rules.dice import D20, parse
from rules.luck import LuckRoller
from rules.rehearsal import Outcome, Tally, seeded

ANN = frozenset({"ann"})


def rehearsed(needed, seed):
    """Ann wins if two of her three blows hit."""
    odds, dice = Odds(Tally(ANN), Scores({"ann": "party"})), seeded(seed)
    while not (odds.fights and odds.tally.is_settled):
        roller = LuckRoller(dice)
        resolver = QuietResolver(roller)
        blows = [resolver.roll("ann", "attack", D20, "", steps=(needed - 1,)).total for _ in range(3)]
        won = sum(face >= needed for face in blows) >= 2
        odds.add(Outcome("party", 1) if won else Outcome("foes", 1, out=ANN), roller.luck)
    return odds.tally


def test_the_margin_holds_the_true_chance_nineteen_times_in_twenty_after_fewer_fights():
    truth = comb(3, 2) * 0.55**2 * 0.45 + 0.55**3
    tallies = [rehearsed(10, seed) for seed in range(100)]
    assert sum(each.victory.low <= truth <= each.victory.high for each in tallies) >= 91  # 95, give or take 2.2
    assert mean(each.victory.share for each in tallies) == pytest.approx(truth, abs=0.004)
    assert mean(each.fights for each in tallies) < 450  # a plain count needs 1,040


def test_the_figures_still_add_up():
    tally = rehearsed(10, 1)
    cast = [charts.Fighter("ann", "Ann", "", "party"), charts.Fighter("orc", "Orc", "", "foes")]
    drawn = charts.charts(tally, cast, maims=False)
    won, lost = (bar.chance for bar in drawn["endings"])
    [(_, (out, _))] = drawn["party"]
    assert tally.worth > 1
    assert (lost.share, lost.low, lost.high) == pytest.approx((1 - won.share, 1 - won.high, 1 - won.low))
    assert out.chance.share == pytest.approx(lost.share)


def test_a_lost_cause_is_counted_plainly():
    tally = rehearsed(19, 1)
    assert (tally.fights, tally.worth) == (400, 1)


def test_luck_averages_nothing_over_every_way_that_dice_can_fall():
    faces = iter([face for first in range(1, 7) for second in range(1, 5) for face in (first, second)])
    roller = LuckRoller(lambda sides: next(faces))
    QuietResolver(roller).roll_together("ann", [("damage", parse("d6-d4+2"), "")] * 24)
    assert roller.luck == {("ann", "damage"): pytest.approx(0)}


@pytest.mark.parametrize("steps", [(9,), (1, 4, 15), (-3, 0, 20, 25)])
def test_so_does_the_luck_of_a_die_that_is_read_against_a_chance(steps):
    faces = iter(range(1, 21))
    roller = LuckRoller(lambda sides: next(faces))
    for _ in range(20):
        QuietResolver(roller).roll("ann", "attack", D20, "", steps=steps)
    assert roller.luck == {("ann", "attack"): pytest.approx(0)}


def test_luck_counts_for_less_once_a_side_is_well_ahead():
    strengths, roller = {"ann": 1, "orc": 1, "goat": 1}, LuckRoller(lambda sides: sides)
    roller.watch([("party", "ann"), ("foes", "orc"), ("neutral", "goat")], strengths.get)
    for name, fallen in (("level", {"goat": 0}), ("deciding", {"orc": 0.3}), ("ahead", {})):
        strengths |= fallen
        QuietResolver(roller).roll("ann", name, D20, "")
    assert roller.luck["ann", "deciding"] == roller.luck["ann", "level"]
    assert 0 < roller.luck["ann", "ahead"] < roller.luck["ann", "level"] / 10


def test_a_fight_has_no_say_in_what_its_own_luck_is_worth():
    random = np.random.default_rng(1)
    lucks, won = 5 * random.normal(size=(30, 2)), random.random(30) < 0.5
    scores = Scores({})
    for (attack, damage), is_won in zip(lucks, won, strict=True):
        scores.add(Outcome("party" if is_won else "foes", 1), {("gm", "attack"): attack, ("gm", "damage"): damage})
    others = lucks[1:] - lucks[1:].mean(axis=0)
    weights = np.linalg.solve(others.T @ others + CAUTION * np.identity(2), others.T @ won[1:])
    assert scores.scores()[0] == pytest.approx(won[0] - weights @ lucks[0])
