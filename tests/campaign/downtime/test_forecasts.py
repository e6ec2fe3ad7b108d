"""A forecast is kept from one request to the next, until anything that it was made from changes."""

from decimal import Decimal

import pytest
from django.db.models import F

from campaign.characters import rolls
from campaign.contacts import operations as contacts
from campaign.downtime.outlook import Outlook
from campaign.downtime.world import World
from campaign.economics import operations as money
from campaign.economics.models import PARTY, WORLD, Hire
from campaign.groups.models import Campaign
from rules.clock import DAY
from rules.contacts import Level
from rules.dice import D100
from rules.money import Livelihood

CHANGES = {
    "a purse": lambda planner, gm, yrsa, hal: planner.give(yrsa, 7),
    "the party's purse": lambda planner, gm, yrsa, hal: money.pay(gm, WORLD, PARTY, Decimal(7)),
    "a sheet": lambda planner, gm, yrsa, hal: planner.set(yrsa, ride=40),
    "a plan": lambda planner, gm, yrsa, hal: planner.add(planner.gm, yrsa, "travel", days=3),
    "a living": lambda planner, gm, yrsa, hal: money.set_livelihood(gm, yrsa, Livelihood("Idler", Decimal(9), 9)),
    "a hireling": lambda planner, gm, yrsa, hal: money.hire(gm, Hire("Wick", yrsa.key, Decimal(1))),
    "a teacher": lambda planner, gm, yrsa, hal: contacts.edit(gm, hal.key, skills={"ride": 1}),
    "a friendship": lambda planner, gm, yrsa, hal: contacts.record(gm, yrsa.key, hal.key, level=Level.ALLY),
    "the day": lambda planner, gm, yrsa, hal: Campaign.objects.update(clock=F("clock") + DAY),
}


@pytest.fixture
def hal(planner, owner, yrsa):
    hal = planner.contact()
    planner.give(yrsa, 500)
    planner.add(owner, yrsa, "train", subject="ride", way=f"instruction/{hal.key}")
    assert planner.plan(yrsa).tasks
    return hal


@pytest.mark.parametrize("what", CHANGES)
def test_it_follows(what, planner, gm, yrsa, hal):
    before = Outlook(gm.viewer.campaign).ahead
    CHANGES[what](planner, gm.viewer, yrsa, hal)
    after, afresh = Outlook(gm.viewer.campaign).ahead, World(gm.viewer.campaign).forecast()
    afresh.live(after.day - afresh.day)
    assert (before.diaries, before.common) != (after.diaries, after.common) == (afresh.diaries, afresh.common)


def test_it_outlasts_a_roll_and_leaves_today_as_it_is(planner, gm, yrsa, hal):
    first = Outlook(gm.viewer.campaign)
    today = first.world.party[yrsa.key]
    assert (today.plan, today.purse, today.body.figure.sheet) == (planner.plan(yrsa), 500, planner.figure(yrsa).sheet)
    rolls.roll_dice(gm.viewer, D100)
    assert Outlook(gm.viewer.campaign).ahead is first.ahead
