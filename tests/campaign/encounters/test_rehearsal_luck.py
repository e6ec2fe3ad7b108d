from math import comb
from statistics import mean

import pytest

from campaign.encounters.rehearsal import charts, luck
from campaign.encounters.rehearsal.luck import Scores
from campaign.encounters.rehearsal.questions import Odds
from rules.asking import QuietResolver
from rules.dice import D20, LuckRoller, parse
from rules.rehearsal import Outcome, Tally, seeded

ANN = frozenset({"ann"})


def rehearsed(needed, seed):
    """Ann wins if two of her three blows hit."""
    odds, dice = Odds(Tally(ANN), Scores({"ann": "party"})), seeded(seed)
    while not (odds.fights and odds.tally.is_settled):
        roller = LuckRoller(dice)
        blows = QuietResolver(roller).roll("ann", "attack", D20 + D20 + D20, "").faces
        won = sum(face >= needed for face in blows) >= 2
        odds.add(Outcome("party", 1) if won else Outcome("foes", 1, out=ANN), roller.luck)
    return odds.tally


def test_the_margin_holds_the_true_chance_nineteen_times_in_twenty_after_fewer_fights(monkeypatch):
    monkeypatch.setattr(luck, "MOST_KINDS", 2)  # only for speed
    truth = comb(3, 2) * 0.55**2 * 0.45 + 0.55**3
    tallies = [rehearsed(10, seed) for seed in range(100)]
    assert sum(each.victory.low <= truth <= each.victory.high for each in tallies) >= 91  # 95, give or take 2.2
    assert mean(each.victory.share for each in tallies) == pytest.approx(truth, abs=0.004)
    assert mean(each.fights for each in tallies) < 700  # a plain count needs 1,040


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


def test_late_luck_counts_for_less():
    roller = LuckRoller(lambda sides: sides, half_life=2)
    QuietResolver(roller).roll_together("ann", [(name, D20, "") for name in ("first", "second", "third")])
    assert roller.luck["ann", "third"] == pytest.approx(roller.luck["ann", "first"] / 2)
