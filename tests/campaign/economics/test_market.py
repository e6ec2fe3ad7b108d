"""Buying and selling, from the market's dialogs."""

from decimal import Decimal as D

import pytest

from campaign.economics.models import Entry, Price
from rules.brandonquest.catalogue import SHIPPED
from rules.brandonquest.sheet import MOST_ITEMS, Item, Wound
from tests.support.characters import latest, url
from tests.support.money import PURSE, SUIT, befriend, held, said, sheet_of


@pytest.mark.rule("money.prices")
def test_a_purchase_and_its_undo_move_the_money_and_the_thing_together(campaign, owner, yrsa, deal):
    assert deal("buy/weapons--broadsword", iron="on") == 2250
    assert [(item.weapon, item.name) for item in sheet_of(yrsa).items] == [("broadsword", "Iron Broadsword")]
    assert "Iron Broadsword: 75 L × 30 for iron" in said(owner.get(url("money", campaign)))
    owner.post(url("undo", campaign, latest(campaign)))
    assert (held(yrsa), sheet_of(yrsa).items) == (PURSE, ())


def test_what_cannot_be_paid_for_or_carried_is_not_bought(deal, amend):
    assert "it takes 10,200 L from Yrsa, who has 10,000 L" in deal("buy/goods--cow", count=51)
    assert deal("buy/weapons--bite") == "That is not for sale."
    assert "from 1 to 9,999" in deal("buy/goods--cow", count=-1)
    amend(items=[Item(f"k{number}", name="Pebble") for number in range(MOST_ITEMS)])
    assert "at most 200 things" in deal("buy/goods--cow")


def test_like_things_share_a_bundle_and_sell_for_half(yrsa, deal):
    assert [deal("buy/weapons--arrows", count=count) for count in (20, 5)] == [10, D("2.50")]
    deal("buy/weapons--broadsword", iron="on")
    deal("buy/goods--cow")
    arrows, sword, cow = sheet_of(yrsa).items
    assert (arrows.count, cow.place) == (25, "stored")
    assert [deal(f"sell/{item.key}") for item in (arrows, sword, cow)] == [D("-0.25"), -1125, -100]
    assert [item.count for item in sheet_of(yrsa).items] == [24]
    assert "from 1 to 24" in deal(f"sell/{arrows.key}", count=25)


@pytest.mark.rule("money.prices")
def test_armour_is_priced_by_the_suit_and_the_old_is_traded_in(yrsa, deal):
    assert deal("buy/armour--cuirbouilli", pieces=SUIT) == 150
    # Three tenths of 600, less half of three tenths of 150.
    assert deal("buy/armour--chainmail", pieces=["head", "chest"]) == 180 - D("22.50")
    assert deal("buy/armour--plate", pieces=["left-arm"], keep_old="on") == 120
    assert deal("sell-armour/chainmail", pieces=["head"]) == -30
    sheet = sheet_of(yrsa)
    assert [sheet.armour.get(place) for place in SUIT[:4]] == [None, "plate", "cuirbouilli", "chainmail"]
    assert [(item.name, item.place) for item in sheet.items] == [("Cuirbouilli (left arm)", "stored")]


def test_only_the_gm_overrules_a_price(gm, deal, amend):
    assert deal("buy/goods--cow", price="1") == 200
    assert [deal("buy/goods--cow", gm, price=price) for price in ("1", "0")] == [1, 0]
    amend(items=[Item("cup", name="A gold cup"), Item("axe", "handaxe", broken=True)])
    assert all("the GM has to name one" in deal(f"sell/{key}") for key in ("cup", "axe"))
    assert deal("sell/cup", gm, price="40") == -40


@pytest.mark.rule("money.prices")
def test_the_gm_edits_the_list_and_adds_goods(campaign, gm, owner, yrsa, deal):
    spear = url("market-price", campaign, "weapons--spear")
    gm.post(spear, {"price": "18", "metal": "on"})
    assert deal("buy/weapons--spear") == 18
    gm.post(spear, {"price": ""})
    assert "buy/weapons--spear/" not in owner.get(url("market", campaign, yrsa)).text
    gm.post(spear, {"price": "15", "metal": "on"})
    assert not Price.objects.filter(archived=False).exists()
    gm.post(url("market-new-goods", campaign), {"name": "Eel trap", "price": "3", "enc": "1.5"})
    assert deal(f"buy/{Price.objects.get(archived=False).key}", count=2) == 6
    trap = sheet_of(yrsa).items[-1]
    assert (trap.name, trap.count, trap.enc) == ("Eel trap", 2, D("1.5"))


@pytest.mark.rule("contact.levels")
def test_a_contact_gives_a_break(campaign, gm, owner, yrsa, deal):
    smith = befriend(gm, yrsa, "Bryn the Smith")
    assert deal("buy/weapons--broadsword", seller=smith.key) == D("67.50")
    assert "Bryn the Smith" in owner.get(url("money", campaign)).text
    smith.is_secret = True
    smith.save()
    assert "Bryn" not in owner.get(url("money", campaign)).text


@pytest.mark.rule("contact.levels")
def test_a_contact_sells_only_the_spells_that_he_knows(gm, yrsa, deal):
    witch = befriend(gm, yrsa, "Éola", spells=["protection"]).key
    assert [deal(what, spell="protection", seller=witch) for what in ("learn", "cast")] == [90, D("0.90")]
    for what in ("learn", "cast"):
        assert "Éola does not know Mobility" in deal(what, spell="mobility", seller=witch)


def test_a_secret_contact_shows_in_no_price_and_no_entry(campaign, gm, owner, yrsa, deal):
    def seen():
        paths = [url("money", campaign), url("money-csv", campaign), url("market", campaign, yrsa)]
        paths += [f"{paths[-1]}buy/goods--cow/", yrsa.get_absolute_url()]
        return "".join(owner.get(path).text for path in paths)

    informant = befriend(gm, yrsa, "Veiled Informant", is_secret=True)
    refused = [deal("buy/goods--cow", seller=key) for key in (informant.key, "nobody")]
    assert refused[0] == refused[1]
    assert "not on offer" in refused[0]
    assert deal("buy/goods--cow", gm, seller=informant.key) == deal("buy/goods--cow", gm, price="180") == 180
    assert len(set(Entry.objects.filter(kind="purchase").values_list("memo"))) == 1
    assert not any(word in seen() for word in ("Veiled", informant.key))
    assert "Veiled Informant" in gm.get(url("money-csv", campaign)).text
    assert "No entry fits" in owner.get(url("money", campaign), {"words": "Veiled"}).text


@pytest.mark.rule("money.spirit-magic")
def test_a_spirit_spell_is_learned_with_no_credit_for_a_smaller_one(yrsa, deal):
    assert [deal("learn", spell="bladesharp", points=points) for points in (2, 3)] == [200, 400]
    assert [(known.spell, known.points) for known in sheet_of(yrsa).spells] == [("bladesharp", 3)]
    assert "already" in deal("learn", spell="bladesharp", points=3)
    assert deal("learn", spell="befuddle", standing="stranger") == 400
    assert "not on offer" in deal("learn", spell="heal", standing="priest")


@pytest.mark.rule("money.standing")
@pytest.mark.parametrize(("service", "half"), [("learn", 100), ("cast", 1)])
def test_only_the_gm_grants_half_price_with_an_outside_seller(gm, deal, service, half):
    order = {"spell": "protection", "points": 2, "standing": "initiate"}
    assert "not on offer" in deal(service, **order)
    assert deal(service, by=gm, **order) == half


@pytest.mark.rule("money.divine-magic", "money.standing")
@pytest.mark.parametrize(("rank", "price"), [("initiate", D("14.40")), ("acolyte", D("14.40")), ("rune-lord", 0)])
def test_standing_changes_the_money_and_not_the_pow(yrsa, deal, amend, rank, price):
    """Two points at 16 L, halved, and a tenth off because his cult is a contact."""
    amend(cult="river-mother", rank=rank)
    assert deal("learn", spell="dismiss-magic", points=2, seller="cult-river-mother") == price
    assert sheet_of(yrsa).characteristics["POW"] == 10
    assert "has only 10" in deal("learn", spell="dismiss-magic", points=10, seller="cult-river-mother")
    assert "does not have" in deal("cast", spell="soul-sight", seller="cult-river-mother")
    assert deal("cast", spell="soul-sight", subject="-") == 100


@pytest.mark.rule("money.spirit-magic", "money.divine-magic")
def test_a_paid_casting_takes_effect(yrsa, deal, amend):
    assert "has no wound" in deal("cast", spell="heal")
    amend(wounds=[Wound("cut", "left-arm", 3, 3), Wound("gash", "chest", 4, 4)])
    assert deal("cast", spell="heal", points=2, subject="cut") == 2
    assert deal("cast", spell="heal-wound", subject="gash") == 100
    assert [(wound.key, wound.damage) for wound in sheet_of(yrsa).condition.wounds if wound.damage] == [("cut", 1)]
    assert deal("cast", spell="protection", points=4) == 8
    assert [(effect.spell, effect.points) for effect in sheet_of(yrsa).condition.effects] == [("protection", 4)]
    amend(dead=True)
    assert deal("cast", spell="resurrection") == 2200
    assert len(sheet_of(yrsa).condition.petitions) == 1
    assert deal("cast", spell="resurrection", one_use="on", subject="-") == 6000


@pytest.mark.slow
def test_every_spell_can_be_quoted(campaign, owner, yrsa, deal, amend):
    amend(items=[Item("s", "spear"), Item("m", "maul", broken=True)], wounds=[Wound("cut", "head", 2, 2)])
    for spell in SHIPPED.spells:
        form = {"quote": "", "spell": spell, "points": 2, "standing": "ordinary", "note": "Gold"}
        quoted = owner.get(url("market-service", campaign, yrsa, "cast"), form).text
        assert "A casting of" in quoted or "Yrsa has no" in quoted or "not dead" in quoted, spell


@pytest.mark.rule("money.enchantment")
def test_an_enchantment_goes_among_the_gear(yrsa, deal):
    assert "An enchanter asks 1,500 L to 2,000 L" in deal("enchantment", name="Ring", rate="1000")
    assert deal("enchantment", name="Warding ring", points=2, rate="1,800") == 3600
    sheet = sheet_of(yrsa)
    assert ([item.name for item in sheet.items], sheet.characteristics["POW"]) == (["Warding ring (2 POW)"], 12)


def test_a_foe_has_no_market(campaign, gm, owner, make_character):
    path = url("market", campaign, make_character("Grey Lurker", is_foe=True))
    assert [person.get(path).status_code for person in (gm, owner)] == [404, 404]
