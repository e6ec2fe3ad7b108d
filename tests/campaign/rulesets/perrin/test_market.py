"""Spending gold: the coins, the price list and the market."""

from decimal import Decimal as D

import pytest

from campaign.characters.editing import sheets_of
from campaign.characters.models import Character
from campaign.contacts import operations as contacts
from campaign.economics.market.shop import Deal, shop_for, trade
from campaign.economics.models import WORLD
from campaign.encounters.operations import create
from campaign.groups.changes import as_json
from campaign.rulesets.perrin.editing import PERRIN
from campaign.treasure import lines
from campaign.treasure.queries import carriers
from campaign.world.people import wares
from rules.market import Bargain
from rules.perrin import lighting
from rules.perrin.monster import Monster, Traits
from rules.perrin.sheet import ABILITIES, Item
from tests.support.characters import figure, latest, url
from tests.support.money import fund, held, said
from tests.support.pages import Page
from tests.support.perrin_fights import PerrinGame
from tests.support.refusals import refused
from tests.support.sheets import edit

pytestmark = pytest.mark.rule("dnd.prices")


@pytest.fixture
def now(gm, odile):
    return lambda: PERRIN.subject_of(gm.viewer, odile.key).figure


@pytest.fixture
def deal(campaign, gm, owner, odile):
    """Gives what Odile paid out of her 200 gp, or else the words of the refusal."""
    fund(gm, odile, 200)

    def deal(what, by=owner, **form):
        before = held(odile)
        response = by.post(f"{url('market', campaign, odile)}{what}/", {"count": 1} | form)
        return before - held(odile) if response.status_code == 204 else said(response)

    return deal


@pytest.mark.rule("dnd.coins")
def test_coins_are_typed_and_shown(campaign, gm, odile):
    for amount in ("98 gp 5 sp", "12 cp"):
        gm.post(url("money-pay", campaign), {"source": WORLD, "target": odile.key, "amount": amount})
    assert held(odile) == D("98.74")
    page = said(gm.get(url("money", campaign)))
    assert ("98 gp 7 sp 2 cp" in page, "98.74" in page) == (True, False)
    assert 'inputmode="text"' in gm.get(url("money-pay", campaign)).text


def test_armour_is_put_on_and_one_undo_takes_it_back(campaign, owner, odile, deal, now):
    assert "slows Odile from 120 to 90 ft" in owner.get(f"{url('market', campaign, odile)}buy/plate/").text
    assert (deal("buy/plate"), now().armour_class) == (50 - 15, 3)
    owner.post(url("undo", campaign, latest(campaign)))
    assert (held(odile), now().armour_class) == (200, 5)
    assert (deal("buy/plate", keep_old="on"), deal("buy/shield"), deal("buy/leather")) == (50, 10, 15)
    assert [item.name for item in now().sheet.items] == ["", "Mail armour", "Leather armour"]
    assert (now().armour_class, now().load) == (2, 750 + 150 + 500 + 250 + 50)
    assert (deal("sell/worn-armour"), now().armour_class) == (-25, 8)
    assert "it takes 200 gp from Odile, who has 150 gp" in deal("buy/heavy-warhorse")


def test_ammunition_feeds_its_weapon_whichever_is_bought_first(campaign, owner, odile, deal, now):
    assert (deal("buy/arrows"), deal("buy/short-bow", loaded="on"), deal("buy/arrows", count=2)) == (5, 30, 10)
    _, bow = now().sheet.items
    assert bow.shots == 80
    assert (deal("buy/quarrels"), now().item(bow.key).shots) == (10, 80)
    assert deal(f"sell/{bow.key}") == D("-12.50")
    assert [(item.name, item.count) for item in now().sheet.items[1:]] == [("Quarrel", 30), ("Arrow", 80)]
    with PERRIN.revising(owner.viewer, odile.key) as revision:
        revision.figure.sheet.add_item(Item("found", "longbow", shots=0))
        revision.say("found a bow")
    owner.post(url("item-move", campaign, odile, now().sheet.items[2].key), {"place": "quiver"})
    assert now().item("found").shots == 80


def test_lights_light_and_a_mule_carries(campaign, owner, deal, now):
    assert [deal(f"buy/{ware}") for ware in ("torches", "torches", "lantern", "oil")] == [1, 1, 10, 2]
    assert lighting.stock(now(), "oil") == 1
    assert lighting.lightable(now()) == {"torch": "Torch (12 left)", "lantern": "Lantern (oil for 1)"}
    assert deal(f"sell/{now().sheet.items[1].key}", count=5) == D("-0.40")  # half of 5/6 gp, in whole coppers
    assert deal("buy/mule") == 20
    assert [(each.name, each.limit) for each in carriers(campaign)] == [("Odile’s mule", 3500)]
    owner.post(url("undo", campaign, latest(campaign)))
    assert not carriers(campaign)


def test_a_lantern_that_is_alight_cannot_be_unbought(campaign, owner, odile, deal):
    deal("buy/oil")
    deal("buy/lantern")
    bought = latest(campaign)
    edit(owner, odile, "light", alight="lantern")
    assert "Odile: lantern lit" in said(owner.post(url("undo", campaign, bought)))
    assert held(odile) == 200 - 2 - 10


def test_in_a_running_fight_only_the_gm_trades(gm, owner, odile, troll, deal):
    game = PerrinGame(gm, create(gm.viewer, "The bridge", []))
    game.bring(odile, 0, side="party")
    game.bring(troll, 50)
    assert deal("buy/rope") == 1
    game.enter()
    assert ["until the fight is over" in deal(what) for what in ("buy/plate", "sell/mace")] == [True, True]
    with refused("in_running_fight"):
        trade(owner.viewer, odile.key, Deal(lambda shop, off: Bargain("a rope", D(1))))
    assert deal("buy/rope", by=gm) == 1


def test_a_bargain_holds_its_one_price(gm, odile):
    shop = shop_for(sheets_of(gm.viewer).played_by(gm.viewer, odile.key))
    bargain = Deal(lambda shop, off: Bargain("a relic", None), price=D(7)).bargain(shop)
    assert (bargain.what, bargain.price, bargain.working) == ("a relic", 7, "the GM’s price")


def test_a_class_is_told_what_it_may_not_use(campaign, owner, odile, deal, now):
    market = url("market", campaign, odile)
    assert deal("sell/mace") == D("-2.50")
    assert 'Sword <span class="note">Not for the cleric' in owner.get(market).text
    assert "The cleric may not use it" in owner.get(f"{market}buy/sword/").text
    assert (deal("buy/sword"), now().main.name) == (10, "Fists")
    assert (deal("buy/mace"), now().main.name) == (5, "Mace")


def test_the_gm_changes_the_list(campaign, gm, owner, odile, deal, now):
    line = {"name": "Coil of rope", "price": "1 gp 5 sp", "lot": 1, "weight": 40, "bears": 0}
    gm.post(url("catalogue-entry", campaign, "prices", "rope"), line)
    assert (deal("buy/rope"), now().sheet.items[-1].weight) == (D("1.50"), 40)
    gun = line | {"name": "Arquebus", "price": "90", "weapon": "arquebus"}
    assert "only one of a weapon" in gm.post(url("catalogue-add", campaign, "prices"), gun | {"bears": 5}).text
    gm.post(url("catalogue-add", campaign, "prices"), gun)
    gm.post(url("catalogue-retire", campaign, "prices", "mule"), {"retired": "1"})
    page = said(owner.get(url("market", campaign, odile)))
    assert ("Arquebus" in page, "Mule" in page, deal("buy/mule")) == (True, False, "That is not for sale.")


def test_what_a_dealer_gives_for_a_hoard(campaign, gm):
    typed = "2 swords; plate mail; 12 torches; sword +1; enchanted sword; a gem worth 98 gp 5 sp; 3sp; 12 cp; 1,200 gp"
    haul = lines.read(campaign, None, typed)
    assert campaign.rules.treasure.offers(campaign, haul.items) == [10, 25, 1, None, 5, D("98.50")]
    assert haul.coins == D("1200.54")


def test_a_slain_orc_leaves_his_weapon(campaign, troll):
    slain = figure(troll)
    assert campaign.rules.treasure.strip(slain) == []
    slain.sheet.own_monster = Monster("Orc", 6, 90, "1", special=Traits(carries="spear"))
    assert [item.weapon for item in campaign.rules.treasure.strip(slain)] == ["spear"]


@pytest.mark.rule("items.identifying")
def test_a_contact_asks_the_list_price_of_what_a_ware_seems(campaign, gm, owner):
    smith = contacts.add(gm.viewer, name="Wayland")
    with refused("no_price"):
        wares.read(campaign, smith, "Healing potion")
    typed = wares.read(campaign, smith, "Sword\nPlate mail\nEnchanted sword\nRope 50 ft 1 gp 5 sp\nNails: 3 cp")
    smith.wares = as_json(typed)
    assert [(each.name, each.price) for each in wares.offers(owner.viewer, [smith])[smith.key]] == [
        ("Sword", 10),
        ("Plate armour", 50),
        ("Old sword", 10),
        ("Rope 50 ft", D("1.50")),
        ("Nails", D("0.06")),
    ]
    assert wares.read(campaign, smith, wares.as_typed(campaign, smith)) == typed


def make(owner, campaign, dice, gold, **form):
    dice += gold
    typed = dict.fromkeys(ABILITIES, 10) | {"name": "Osk", "level": 1, "hit_points": 5, "armour": "none"}
    answer = owner.post(url("new-character", campaign), typed | form)
    return Character.objects.get(name="Osk"), answer


@pytest.mark.rule("dnd.outfitting")
@pytest.mark.parametrize(
    ("chosen", "gold", "armour_class", "arms", "left"),
    [
        ("fighter", [1, 1, 1], 7, [("Sword", None), ("Dagger", None)], 30 - 10 - 1 - 15 - 3 - 1),
        ("fighter", [3, 4, 4], 4, [("Sword", None), ("Short bow", 20), ("Dagger", None)], 110 - 51 - 30 - 3 - 6),
        ("cleric", [2, 2, 2], 4, [("Mace", None)], 60 - 5 - 1 - 30 - 2 - 10 - 6),
        ("magic-user", [1, 1, 1], 9, [("Dagger", None)], 30 - 3 - 1 - 6),
    ],
)
def test_rolled_gold_buys_the_ready_kit(owner, campaign, dice, chosen, gold, armour_class, arms, left):
    osk, _ = make(owner, campaign, dice, gold, character_class=chosen, equip="kit")
    made = figure(osk)
    assert [(arm.name, arm.item.shots) for arm in made.arms if arm.item] == arms
    assert (made.armour_class, made.main.name, lighting.stock(made, "torch")) == (armour_class, arms[0][0], 6)
    assert held(osk) == left


@pytest.mark.rule("dnd.outfitting")
@pytest.mark.parametrize(("days", "gold"), [("0", 0), ("50", 50 * 4), ("", 60)])
def test_wages_take_the_place_of_the_roll_even_if_they_are_nothing(gm, owner, campaign, dice, days, gold):
    campaign.switches = {"starting_wages": 7}
    campaign.save()
    Page(gm, url("house-rules", campaign)).press(starting_wages=days)
    osk, _ = make(owner, campaign, dice, [1, 2, 3], character_class="fighter", equip="kit" if days == "0" else "shop")
    assert held(osk) == gold


@pytest.mark.rule("dnd.outfitting")
def test_a_shopper_starts_with_gold_alone_and_is_offered_the_kit(gm, owner, campaign, dice):
    osk, answer = make(owner, campaign, dice, [1, 1, 1], character_class="fighter", weapon="sword", equip="shop")
    market = url("market", campaign, osk)
    assert (market in (answer.get("Location"), answer.get("HX-Redirect")), held(osk)) == (True, 30)
    assert (figure(osk).sheet.items, "Buy it for 30 gp" in said(owner.get(market))) == ((), True)
    kit = {"listed": "Sword, Torch × 6, Leather armour, Dagger, Coil of rope"}
    fund(gm, osk, 50)
    assert "The kit has changed" in said(owner.post(f"{market}kit/", kit))
    gm.post(url("undo", campaign, latest(campaign)))
    owner.post(f"{market}kit/", kit)
    assert (held(osk), figure(osk).armour_class, "Buy it for" in owner.get(market).text) == (0, 7, False)
