"""Two purchases at once, each on its own connection, when there is money or stock for one."""

from functools import partial

import pgtrigger
import pytest
from django.db import IntegrityError

from campaign.contacts import operations as contacts
from campaign.economics.market.shop import Deal, trade
from campaign.economics.models import Entries
from campaign.groups import changes
from campaign.groups.models import new_key
from campaign.world.people import operations as people
from campaign.world.people import wares
from rules.brandonquest import market
from tests.support.groups import at_once, meeting, refusals
from tests.support.money import fund, held, sheet_of

pytestmark = pytest.mark.django_db(transaction=True)


def buy_a_sword(viewer, character):
    def strike(shop, off):
        return market.buy(shop.figure, new_key(), shop.ware("weapons--broadsword"))

    try:
        trade(viewer, character.key, Deal(strike))
    except IntegrityError as error:
        return str(error)


@pytest.fixture
def race(gm, owner, yrsa, monkeypatch):
    """Each buyer finds that there is enough, and then waits for the other to have found the same."""

    def race(buy, *, locked):
        fund(gm, yrsa, 100)
        check, meet = Entries.shortfall, meeting(0.3 if locked else 10)
        monkeypatch.setattr(Entries, "shortfall", lambda *args: (check(*args), meet())[0])
        if not locked:
            monkeypatch.setattr(changes, "lock_campaign", lambda campaign: campaign.refresh_from_db())
        return at_once(*(partial(buy, person.viewer, yrsa) for person in (gm, owner)))

    return race


def test_one_buys_and_the_other_is_told_why_not(race, yrsa):
    (why,) = refusals(race(buy_a_sword, locked=True))
    assert why.startswith("There is not enough money")
    assert (held(yrsa), [item.count for item in sheet_of(yrsa).items]) == (25, [1])


def test_without_the_lock_postgres_still_stops_the_second(race, yrsa):
    (error,) = filter(None, race(buy_a_sword, locked=False))
    assert "A purse cannot go below zero" in error
    assert held(yrsa) == 25


def test_without_either_guard_the_coin_is_spent_twice(race, yrsa):
    # Not pgtrigger.ignore, which breaks queries that have named parameters.
    pgtrigger.disable("economics.Entry:no_overdraft")
    try:
        race(buy_a_sword, locked=False)
    finally:
        pgtrigger.enable("economics.Entry:no_overdraft")
    assert held(yrsa) == -50


def smith_with(gm, stock):
    smith = contacts.add(gm.viewer, name="Wayland")
    [ware] = wares.read(gm.viewer.campaign, smith, stock)
    contacts.edit(gm.viewer, smith.key, wares=[ware])
    return lambda viewer, character: people.buy(viewer, smith.key, ware.key, character.key)


def test_the_last_of_a_lot_is_sold_once(race, gm, yrsa):
    assert refusals(race(smith_with(gm, "Dagger × 1 (20)"), locked=True)) == [
        "That is sold out, or no longer has that price."
    ]
    assert (held(yrsa), [item.count for item in sheet_of(yrsa).items]) == (80, [1])


def test_the_last_coins_go_to_the_market_or_to_a_contact(race, gm, yrsa):
    from_the_smith = smith_with(gm, "Dagger (75)")

    def buy(viewer, character):
        return (buy_a_sword if viewer.is_gm else from_the_smith)(viewer, character)

    (why,) = refusals(race(buy, locked=True))
    assert why.startswith("There is not enough money")
    assert (held(yrsa), [item.count for item in sheet_of(yrsa).items]) == (25, [1])
