"""The key that passes ten minutes, and the wanderers who come as time passes."""

import re

import pytest
from msgspec import to_builtins

from campaign.encounters.bestiary.operations import Kept
from campaign.groups.changes import changing
from campaign.groups.models import Campaign
from campaign.maps.building import managing
from campaign.table.danger import wanderers
from campaign.table.exploring import undoing
from campaign.world import operations as tables
from rules.brandonquest.sheet import Bleed, Wound
from rules.clock import HOUR, MINUTE
from rules.conditions import ConditionEntry
from rules.events import plain
from rules.maps.senses import Flame
from rules.parts import Parts
from tests.support.characters import clock, figure, latest
from tests.support.exploring import afresh, seen, told
from tests.support.hardships import afflict
from tests.support.pages import Page
from tests.support.undoing import undo

either_rule_set = pytest.mark.parametrize("rule_set", ["brandonquest", "perrin"])


def press(hall):
    return hall.gm.post(hall.url("pass-time"), {"ten_minutes": 1, "server": 1})


def wait(hall, hours, **more):
    sent = {"amount": hours, "unit": "hours", "activity": "active", "fed": "on"} | more
    assert hall.gm.post(hall.url("pass-time"), sent).status_code == 204


def write(character, **fields):
    character.sheet_row.refresh_from_db()
    character.sheet_row.data |= to_builtins(fields)
    character.sheet_row.save()


def for_the_gm(campaign):
    events = latest(campaign).events
    return [
        plain(part for part in event["sentence"] if isinstance(part, str)) for event in events if "seen_by" not in event
    ]


@pytest.mark.rule("table.ten-minutes")
@either_rule_set
def test_ten_minutes_burn_a_torch_down_with_a_warning_and_one_undo_takes_them_back(hall):
    start = clock(hall.campaign)
    write(hall.yrsa, flame=Flame("Torch", 600, 1200, start + 25 * MINUTE))
    assert [press(hall).status_code for _ in range(3)] == [204] * 3
    assert clock(hall.campaign) == start + 30 * MINUTE
    log = [line for line in told(hall.campaign) if not line.startswith("Time passes: 10 minutes")]
    assert log == ["Yrsa’s torch is nearly out: 5 minutes left.", "Yrsa’s torch burns out."]
    assert undo(hall.gm, latest(hall.campaign)) == ""
    assert clock(hall.campaign) == start + 20 * MINUTE
    assert any(token.has_light for token in seen(hall.row).tokens)


@pytest.mark.rule("table.ten-minutes")
def test_the_key_alone_does_not_let_anyone_bleed(hall):
    start = clock(hall.campaign)
    afflict(hall.yrsa, wounds=[Wound("w", "left-arm", 3, 3)], bleeds=[Bleed("left-arm", 3, 6, 1)])
    response = press(hall)
    assert "Yrsa is bleeding, and may die as time passes." in response.text
    assert (response.status_code, clock(hall.campaign)) == (200, start)


@pytest.mark.rule("table.ten-minutes")
@either_rule_set
def test_nor_one_whom_a_condition_would_kill(hall):
    start = clock(hall.campaign)
    with changing(hall.gm.viewer, "Venom") as change:
        venom = ConditionEntry("Venom", Parts(damage="1", harm="general", each_round=True, seconds=9 * MINUTE))
        hall.campaign.rules.conditions.put(hall.gm.viewer, change, [hall.yrsa.key], venom)
    assert "Yrsa may die as this time passes." in press(hall).text
    assert clock(hall.campaign) == start


@pytest.mark.rule("fatigue.hardship")
def test_a_helmet_calls_for_its_roll_after_the_first_hour_and_waking_after_twelve(hall, dice):
    Campaign.objects.update(clock=6 * HOUR)
    write(hall.yrsa, armour={"head": "plate"})
    wait(hall, 1)
    assert not latest(hall.campaign).answers
    dice.append(61)  # CON 12 × 5 is 60.
    press(hall)
    assert (figure(hall.yrsa).fatigue_level, figure(hall.orm).fatigue_level) == (1, 0)
    wait(hall, 10)
    assert not latest(hall.campaign).answers
    dice += [30, 61]
    wait(hall, 1)
    assert (figure(hall.yrsa).fatigue_level, figure(hall.orm).fatigue_level) == (1, 1)
    wait(hall, 8, activity="sleep")
    wait(hall, 1)
    assert not latest(hall.campaign).answers


def haunt(hall, **settings):
    key = tables.add_typed(hall.gm.viewer, "Night things", "1 A cold draught\n2 Distant bells")
    assert Page(hall.gm, hall.url("map-settings", hall.row.key)).press(table=key, **settings).status_code == 204
    return key


@pytest.mark.rule("table.wanderers")
@either_rule_set
def test_each_interval_is_checked_once_and_only_the_gm_hears(hall, dice):
    Campaign.objects.update(clock=6 * HOUR)
    key = haunt(hall, chance="2", minutes="20")
    dice += [3, 2, 2]
    checks = []
    for _ in range(4):
        press(hall)
        checks.append(len(for_the_gm(hall.campaign)))
    assert (checks, dice) == ([0, 1, 0, 2], [])
    assert "Distant bells" in hall.table(hall.gm)
    assert not re.search("anderers|Night things|bells", hall.table(hall.owner))
    dice += [6, 5, 4, 1, 1, 6]
    wait(hall, 3)
    assert (for_the_gm(hall.campaign)[0], dice) == ("Wanderers come in  after 1 hour, 20 minutes.", [6])
    assert managing.duplicate(hall.gm.viewer, hall.row.key).wanderers == afresh(hall.row).wanderers
    tables.remove(hall.gm.viewer, key)
    wait(hall, 1)
    assert "has been removed" in for_the_gm(hall.campaign)[0]


@pytest.mark.rule("table.wanderers")
def test_a_players_walk_that_brings_wanderers_looks_to_him_like_any_other(hall, dice):
    haunt(hall)
    Campaign.objects.update(clock=6 * HOUR - 12)
    dice += [1, 1]
    hall.walk(14, 2.5)
    assert "A cold draught" in hall.table(hall.gm)
    hers = hall.table(hall.owner)
    assert "Undo: My move" in hers
    assert not re.search("anderers|draught", hers + hall.owner.get(hall.url("rolls")).text)
    walk = latest(hall.campaign)
    undoing.undo_move(hall.owner.viewer, hall.row.key)
    walk.refresh_from_db()
    assert (walk.undone, clock(hall.campaign)) == (True, 6 * HOUR - 12)


@pytest.mark.rule("table.wanderers")
@either_rule_set
def test_wanderers_are_stood_round_the_corner_and_the_tables_undo_takes_them_away(hall):
    wanderers.bring(hall.gm.viewer, [Kept(hall.brute)])
    brute = hall.token(hall.brute)
    assert (brute.at.y > hall.at(0, 5).y, brute.concealed) == (True, False)
    assert "Brute" not in hall.table(hall.owner)
    assert "Undo: Bringing Brute" in hall.table(hall.gm)
