"""Making, using and identifying items as a browser would, under both rule sets."""

from io import BytesIO

import pytest
from msgspec import structs

from campaign.characters.items import operations
from campaign.characters.models import Character
from campaign.groups.changes import as_json
from campaign.groups.models import Campaign
from campaign.transfer.saves.characters import export_character, import_character
from rules.brandonquest.sheet import CHARACTERISTICS, Sheet
from rules.parts import Parts
from rules.perrin.sheet import ABILITIES
from rules.perrin.sheet import Sheet as PerrinSheet
from rules.soundness import Severity
from tests.support.characters import figure, latest, text, url
from tests.support.rights.forms import Forms
from tests.support.sheets import Tab, log_of, page, url_of

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["brandonquest", "perrin"])
def campaign(request):
    return Campaign.objects.create(name="Anywhere", rule_set=request.param)


@pytest.fixture
def hero(campaign, make_character, owner):
    """He has 12 hit points, and has lost 8."""
    if campaign.rule_set == "perrin":
        sheet = PerrinSheet(abilities=dict.fromkeys(ABILITIES, 12), hit_points=12)
        sheet.condition.damage = 8
    else:
        sheet = Sheet(characteristics=dict.fromkeys(CHARACTERISTICS, 12))
        sheet.condition.general_loss = 8
    return make_character("Yrsa", owner, sheet=sheet)


def send(person, path, **typed):
    return person.post(path, Forms(person.get(path).text).to(path) | typed)


def newest(hero):
    return figure(hero).sheet.items[-1]


@pytest.mark.rule("items.wearing", "items.identifying")
def test_the_gm_makes_an_item_that_works_unidentified_and_identifies_it(gm, owner, campaign, hero):
    made = {"name": "Belt of the ox", "text": "It lows.", "price": "900", "to_0": "STR", "amount_0": "3"}
    path = url("catalogue-add", campaign, "items")
    assert "Say what it seems to be." in send(gm, path, **made, seems_price="2").text
    assert "Only what is drunk" in send(gm, path, **made, charges="2").text
    assert send(gm, path, **made, seems_name="Greasy belt", seems_price="2").status_code == 200
    assert send(gm, url_of("item-add", hero), line="belt of the ox").status_code == 204
    key = newest(hero).key

    assert owner.post(url_of("item-move", hero, key), {"place": "worn"}).status_code == 204
    assert (figure(hero).score("STR"), log_of(owner)[0].count("Yrsa puts on the greasy belt.")) == (15, 1)
    dialog = text(owner.get(url_of("item", hero, key)))
    assert "worth 2" in dialog
    assert not any(words in dialog + page(owner, hero) for words in ("of the ox", "It lows", "900"))

    assert Tab(owner, hero, "item", key).save(count="2") == {"count": "Only the GM can add more of these."}
    assert Tab(owner, hero, "item", key).save(name="My belt", text="Mine.") == {}
    assert gm.post(url_of("item-identify", hero, key)).status_code == 204
    dialog = text(owner.get(url_of("item", hero, key)))
    assert all(words in dialog for words in ("Belt of the ox", "It lows.", "worth 900", "While worn: STR +3"))
    gm.post(url("undo", campaign, latest(campaign)))
    assert (newest(hero).name, newest(hero).is_unidentified) == ("My belt", True)
    assert "of the ox" not in text(owner.get(url_of("sheet-history", hero)))


@pytest.mark.rule("items.using")
def test_a_one_off_draught_runs_down_and_goes_and_undo_brings_it_back(gm, owner, campaign, hero):
    draught = {"name": "Elixir", "draught_healing": "3", "charges": "2"}
    assert send(gm, url_of("item-make", hero), **draught).status_code == 204
    path = url_of("item-use", hero, newest(hero).key)
    assert "Yrsa drinks the elixir." in text(send(owner, path))
    assert "1 charge left" in text(owner.get(url_of("item", hero, newest(hero).key)))
    send(owner, path)
    assert (figure(hero).hit_points, figure(hero).sheet.items) == (10, ())
    assert gm.post(url("undo", campaign, latest(campaign))).status_code == 204
    assert (figure(hero).hit_points, newest(hero).name) == (7, "Elixir")


@pytest.mark.slow
def test_every_shipped_item_survives_its_own_form(gm, campaign, hero):
    for key, entry in campaign.rules.catalogue.shipped.items.items():
        operations.add(gm.viewer, hero.key, entry.name)
        changes = campaign.changes.count()
        assert send(gm, url("catalogue-entry", campaign, "items", key)).status_code == 200
        assert send(gm, url_of("item-edit", hero, newest(hero).key)).status_code == 204
        assert campaign.changes.count() == changes, entry.name


@pytest.mark.slow
@pytest.mark.rule("items.identifying")
def test_a_characters_file_holds_an_unidentified_item_as_plain_gear(gm, campaign, hero):
    for entry in campaign.rules.catalogue.shipped.items.values():
        for identified in (False, True):
            operations.add(gm.viewer, hero.key, entry.name, identified=identified)
    export_character(Character.objects.get(pk=hero.pk), file := BytesIO())
    before, after = (
        figure(hero).sheet.items,
        figure(import_character(gm.viewer, file, None, with_purse=False)).sheet.items,
    )
    assert after[1::2] == before[1::2]
    part, catalogue = campaign.rules.items, figure(hero).rules.catalogue
    for hidden, copied in zip(before[::2], after[::2], strict=True):
        assert (copied.name, copied.is_unidentified) == (hidden.name, False)
        assert part.described(catalogue, part.entry_of(catalogue, copied)) == []


@pytest.mark.parametrize("campaign", ["brandonquest"], indirect=True)
def test_no_name_that_a_player_types_raises_what_a_dealer_pays(gm, owner, campaign, hero):
    operations.add(gm.viewer, hero.key, "healing potion")
    assert Tab(owner, hero, "item", newest(hero).key).save(name="Riding horse") == {}
    assert Tab(owner, hero, "new-gear").save(name="Pebble (9 POW)") == {}
    operations.add(gm.viewer, hero.key, "enchanted broadsword")
    looks = campaign.rules.items.looks(campaign, figure(hero).sheet.items, as_gm=False)
    assert [look.price for look in looks] == [None, None, 75]


def test_a_wand_is_used_while_exploring(gm, owner, campaign, hero):
    is_perrin = campaign.rule_set == "perrin"
    operations.add(gm.viewer, hero.key, "wand of magic missiles" if is_perrin else "wand of disruption")
    key, part = newest(hero).key, campaign.rules.items
    path = url_of("sheet-use-spell" if is_perrin else "item-use", hero, key)
    assert path in owner.get(url_of("item", hero, key)).text
    assert send(owner, path, **{} if is_perrin else {"target": "-"}).status_code in (200, 204)
    catalogue = figure(hero).rules.catalogue
    assert (
        part.described(catalogue, part.entry_of(catalogue, newest(hero)))[-1]
        == f"{11 if is_perrin else 6} charges left"
    )
    assert not any(words in "".join(log_of(owner)).lower() for words in ("missile", "disruption", "left"))


def test_an_item_from_an_edited_file_is_found_faulty(campaign, hero):
    part, catalogue = campaign.rules.items, figure(hero).rules.catalogue
    sound = part.make(campaign, "healing potion", "it")
    for draught in (Parts(healing="9999d6"), Parts(state="smug")):
        faulty = structs.replace(sound, nature=structs.replace(sound.nature, draught=draught))
        sheet = structs.replace(figure(hero).sheet, items=[faulty])
        [fault] = campaign.rules.characters.faults(as_json(sheet), figure(hero).rules)
        assert (fault.key, fault.severity) == ("item it", Severity.DAMAGED)
    assert part.faults(catalogue, sound) == []
