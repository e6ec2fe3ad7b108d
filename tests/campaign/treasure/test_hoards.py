"""Hoards, the fallen's gear, and sharing out."""

from decimal import Decimal as D

import pytest

from campaign.characters.models import CharacterSheet
from campaign.economics.models import PARTY
from campaign.encounters import operations as fights
from campaign.encounters.bestiary import saved
from campaign.encounters.models import Fight
from campaign.groups.changes import changing
from campaign.maps.building.managing import duplicate
from campaign.maps.models import Map, Pin
from campaign.table.archiving import archive_map
from campaign.transfer.saves.archive import Malformed
from campaign.treasure import hoards, queries, soundness
from campaign.treasure.models import GROUND, STASH, Pile
from campaign.world.operations import add_typed
from rules.perrin.nature import ItemEntry
from rules.refusal import Refused
from tests.support.dungeons import two_rooms
from tests.support.exploring import afresh, new_map, play, token, told
from tests.support.pages import Page
from tests.support.refusals import refused
from tests.support.treasure import everything, only
from tests.support.undoing import reopened, undo


@pytest.fixture
def faces(monkeypatch):
    """Every die shows 4."""
    monkeypatch.setattr("secrets.randbelow", lambda sides: 3)


@pytest.mark.rule("treasure.hoards")
def test_a_hoard_is_typed_as_people_type(party, faces):
    campaign = party.campaign
    big, small = {"perrin": ("gp", "98 gp 5 sp"), "brandonquest": ("L", "98 lunars and 5 clacks")}[campaign.rule_set]
    typed = f"3d6×10 {big}\n{small}, 2 torches; d6 torches\na gold cup, 50 {big}\n"
    typed += f"dagger, 1,250 {big}\n3 garnets worth d6x5 {big} each"
    pile = hoards.prepare(party.gm.viewer, typed)
    held = pile.holdings()
    assert held.coins == 120 + D("98.5") + 1250
    assert party.names(pile) == ["Torch × 6", "Gold cup", "Dagger", "Garnets × 3"]
    assert [look.price for look in campaign.rules.items.looks(campaign, held.items, as_gm=True)][1::2] == [50, 20]
    joined = f"200 {big} and a dagger\na jade cup and 30 {big}\nmortar and pestle, and 2 torches\n7 {big} and rubies"
    both = hoards.prepare(party.gm.viewer, joined)
    assert both.holdings().coins == 237
    assert party.names(both) == ["Dagger", "Jade cup", "Mortar and pestle", "Torch × 2", "Rubies"]
    for typed, code in {
        "200d6 gold": "dice_count_out_of_range",
        "x" * 200: "hoard_too_long",
        "x," * 101: "hoard_too_long",
    }.items():
        with refused(code):
            hoards.prepare(party.gm.viewer, typed)
    table = add_typed(party.gm.viewer, "Trinkets", "1-3 A comb\n4-6 A bone flute")
    party.gm.post(party.url("hoard-roll", key=pile), {"table": table})
    assert (party.names(pile)[-1], told(campaign)) == ("Bone flute", [])


@only("brandonquest")
def test_a_pins_hoard_is_secret_until_opened_and_goes_and_is_copied_with_its_map(party):
    gm, campaign = party.gm, party.campaign
    row = new_map(gm, two_rooms(), pins=[Pin(number=1, x=100, y=100, title="Tomb", is_shown=True)])
    pin = row.pins.get()

    def pages():
        return [Page(party.owner, party.url(route)).text for route in ("table", "things", "home", "money")]

    before = pages()
    gm.post(party.url("hoard", pin=pin), {"lines": "Heron mask, 2 torches\n40 L"})
    pile = Pile.objects.get()
    assert "Hoard: 2 things and 40" in gm.get(party.url("table-pin", row, pin)).text
    assert pages() == before
    assert "no longer there" in party.move(party.owner, pile, party.ann, "mask")

    gm.post(party.url("hoard-open", pile))
    assert "To claim: 2 things and 40" in pages()[0]
    assert "Only Cid’s player" in party.move(party.owner, pile, party.cid, "mask")
    party.move(party.owner, pile, party.ann, "mask")
    assert "Nothing goes back" in party.move(party.owner, party.ann, pile, "mask")
    copy = duplicate(gm.viewer, row.key)
    twin = queries.hoard_on(campaign, copy.pins.get())
    assert (party.names(twin), twin.is_open) == (["Heron mask", "Torch × 2"], False)
    archive_map(gm.viewer, copy.key)
    assert list(queries.hoards(campaign)) == [pile]
    assert undo(gm, party.latest) == ""
    assert list(queries.hoards(campaign)) == [pile, twin]

    Pile.objects.filter(pk=twin.pk).update(data=twin.data | {"coins": "-5.00"})
    with pytest.raises((Malformed, Refused), match="no amount"):
        reopened(gm)


def fought(party, row=None):
    """Brute is dead. So are Runner, who had fled, and Lurker, who was never seen."""
    gm = party.gm.viewer
    fight = fights.create(gm, "The ford", [party.ann.key, party.cid.key])
    if row:
        fights.configure(gm, fight, map=row)
    fights.add_characters(gm, fight, [foe.key for foe in party.foes], "foes", 300 if row else 3000)
    fights.hide(gm, fight, party.foes[2].key, hidden=True)
    hoards.prepare(gm, "a gold cup, 50\n11", fight)
    Page(party.gm, fight.get_absolute_url()).press()
    assert "Ann is fighting" in party.move(party.owner, party.ann, party.cid, "torch")
    fight.refresh_from_db()
    with changing(gm, "The blows", topic=fight.key) as change:
        for foe in party.foes:
            sheet = CharacterSheet.objects.get(pk=foe.sheet_row.pk)
            sword, *others = sheet.data["items"]
            items = [sword | {"place": "ground", "lies_at": [300, 300]} if row else sword, *others]
            fatal = {"damage": 99} if party.campaign.rule_set == "perrin" else {"dead": True}
            change.update(sheet, data=sheet.data | {"items": items, "condition": sheet.data["condition"] | fatal})
        fighters = [
            each | {"status": "fled"} if each["key"] == party.foes[1].key else each for each in fight.state["fighters"]
        ]
        change.update(fight, state=fight.state | {"fighters": fighters})
    party.gm.post(party.url("fight-end", fight))
    while Fight.objects.get(pk=fight.pk).stage != "closed":
        assert Page(party.gm, fight.get_absolute_url()).press().status_code == 204
    return fight


@pytest.mark.rule("treasure.loot")
def test_the_fallen_are_searched_once_and_the_fights_end_can_still_be_undone(party, faces):
    gm, campaign, fight = party.gm, party.campaign, fought(party)
    closing, there = party.latest, everything(campaign)
    for _ in range(2):
        assert gm.post(party.url("loot-search", fight)).status_code == 302
    pile = queries.hoard_on(campaign, fight)
    arms, pocket = {
        "perrin": (["Sword", "Leather armour"], 4),
        "brandonquest": (["Broadsword", "Chainmail (head)"], 8),
    }[campaign.rule_set]
    assert party.names(pile) == ["Gold cup", arms[0], "Torch × 3", arms[1]]
    assert [len(party.items(foe)) for foe in party.foes] == [0, 3, 3]
    assert everything(campaign) == there + type(there)(coins=pocket)
    assert "Undo: The search of the fallen" in Page(gm, party.url("table")).text

    again = saved.prepare(gm.viewer, saved.save(gm.viewer, fight, "Once more").key)
    assert party.names(queries.hoard_on(campaign, again)) == ["Gold cup"]
    twin = next(each for each in campaign.rules.fights.load(again).characters.values() if each.name.startswith("Brute"))
    assert len(party.items(twin)) == 3

    gm.post(party.url("hoard-open", pile))
    opening = party.latest
    party.move(party.owner, pile, party.ann, "sword")
    claim, search = party.latest, campaign.changes.filter(topic=fight.key).latest("id")
    assert "Ann takes" in gm.post(party.url("fight-undo", fight), {"last": search.key}).text
    assert [undo(gm, change) for change in (claim, opening)] == ["", ""]
    for step in (search, closing):
        assert gm.post(party.url("fight-undo", fight), {"last": step.key}).status_code == 204
    assert (Fight.objects.get(pk=fight.pk).is_running, len(party.items(party.foes[0]))) == (True, 3)


@only("brandonquest")
@pytest.mark.parametrize("is_picked_up_first", [False, True])
def test_a_sword_that_a_foe_dropped_on_the_map_is_found_once(party, is_picked_up_first):
    row = new_map(party.gm, two_rooms(ambient="bright"), token(party.ann, 1, 2), token(party.cid, 1, 3))
    fight = fought(party, row)

    def his():
        return [each["key"] for each in afresh(row).contents["features"] if each["data"].get("by") == party.foes[0].key]

    [sword] = his()
    if is_picked_up_first:
        assert play(party.owner, "map-pick-up", row, token=party.ann, feature=sword).status_code == 204
    party.gm.post(party.url("loot-search", fight))
    assert ("Broadsword" in party.names(queries.hoard_on(party.campaign, fight)), his()) == (not is_picked_up_first, [])
    assert sword not in party.owner.get(party.url("things")).text


@only("brandonquest")
@pytest.mark.rule("treasure.sharing")
def test_the_rest_is_sold_at_half_and_split_with_the_remainder_to_the_party(party):
    pile = party.found("Broadsword\nA letter\n64 L")  # a broadsword costs 75 L
    party.share_out(pile, "sell")
    assert [party.purse(each) for each in (party.ann, party.cid, PARTY)] == [50, 50, D("1.50")]
    assert (party.names(STASH), list(queries.open_hoards(party.campaign))) == (["Letter"], [])
    assert queries.finds(party.campaign, party.campaign.changes.all()) == ["Broadsword", "Letter", "64\xa0L"]
    left = party.found("2 torches, 9 L")
    party.share_out(left, "leave", **{f"share-{party.ann.key}": 2})
    assert (party.purse(party.ann), party.purse(party.cid), party.names(left)) == (56, 53, ["Torch × 2"])
    assert "To claim" not in party.owner.get(party.url("table")).text


@only("perrin")
@pytest.mark.rule("dnd.gold")
def test_each_gold_piece_gives_experience_once(party):
    ann, cid = party.ann, party.cid

    def experience():
        return [party.figure(each).sheet.experience for each in (ann, cid)]

    pile = party.found("a gold cup, 50 gp\na crown, 200 gp\nsword worth 20 gp\n100 gp")
    for _ in range(3):
        party.move(party.owner, pile, ann, "coins", amount="1")
    assert experience() == [1, 1]
    party.move(party.owner, pile, STASH, "cup")
    assert experience() == [26, 26]
    party.share_out(pile, "sell")
    assert experience() == [180, 180]  # 100 + 50 + 200 + half of 20
    party.move(party.owner, ann, GROUND, "coins")
    party.move(party.other, GROUND, cid, "coins")
    party.share_out(STASH, "sell")
    assert (experience(), sum(map(party.purse, (ann, cid, PARTY)))) == ([180, 180], 360)


def test_things_are_known_by_their_other_names_and_a_foreign_coin_is_refused(party):
    typed, names, coin = {
        "perrin": ("+1 sword, chain mail", ["Sword +1", "Mail armour"], "10 pp"),
        "brandonquest": ("broad sword", ["Broadsword"], "3d6 gp"),
    }[party.campaign.rule_set]
    pile = party.found(f"2 potions of healing worth 77 {party.campaign.rules.money.currency.symbol}, {typed}")
    assert party.names(pile) == ["Cloudy draught × 2", *names]
    prices = [party.campaign.rules.items.look(party.campaign, party.items(pile)[0], gm).price for gm in (False, True)]
    assert prices == [None, 77]
    with refused("no_such_coin"):
        hoards.prepare(party.gm.viewer, coin)

    hoards.identify(party.gm.viewer, pile.key, party.items(pile)[0].key)
    assert "Healing potion" in told(party.campaign)[-1]
    assert "Healing" not in party.latest.label


@only("perrin")
@pytest.mark.rule("dnd.gold", "treasure.sharing")
def test_a_sale_says_what_it_leaves_and_tells_nothing_of_a_ring(party):
    pile = party.found("Ring of protection, arquebus")  # it seems a plain ring of 10 gp
    note = Page(party.gm, party.url("hoard", key=pile)).text
    assert "counts Ring of protection only as the party knows it." in note
    assert "Not sold, for lack of a known price: Arquebus." in note
    party.share_out(pile, "sell")
    assert "Unsold, and into the stash: Arquebus." in told(party.campaign)
    assert (party.purse(party.ann), party.figure(party.ann).sheet.experience) == (5, 5)

    crown = ItemEntry("Crown", "Heavy.", D(100))
    items = party.campaign.rules.items
    made = items.from_entry(party.figure(party.ann).rules.catalogue, crown, "crown")
    assert party.campaign.rules.treasure.offers(party.campaign, [made]) == [100]


def test_a_hoard_from_a_file_has_no_thing_that_weighs_or_costs_less_than_nothing(party):
    pile = party.found("a gold cup, 50")
    [cup] = Pile.objects.get(pk=pile.pk).data["items"]
    faults = {
        "perrin": [{"weight": -1}, {"price": "-5"}, {"plus": 99}],
        "brandonquest": [{"enc": "-1"}, {"origin": {"price": "-5"}}],
    }[party.campaign.rule_set]
    for fault in faults:
        Pile.objects.filter(pk=pile.pk).update(data=pile.data | {"items": [cup | fault]})
        assert "no sheet could hold" in "".join(soundness.faults(party.campaign))


@only("perrin")
def test_what_a_perrin_foe_dropped_is_found_once(party):
    row = new_map(party.gm, two_rooms(ambient="bright"), token(party.ann, 1, 2), token(party.cid, 1, 3))
    fight = fought(party)
    his = {"item": {"key": "his", "weapon": "dagger", "place": "main"}, "by": party.foes[0].key}
    dropped = {"key": "lying", "kind": "dropped", "name": "Dagger", "points": [[300, 300]], "data": his}
    Map.objects.filter(pk=row.pk).update(contents=afresh(row).contents | {"features": [dropped]})
    Fight.objects.filter(pk=fight.pk).update(map=row)
    party.gm.post(party.url("loot-search", fight))
    assert party.names(queries.hoard_on(party.campaign, fight))[-1] == "Dagger"
    assert afresh(row).contents["features"] == []
