import re

import pytest
from playwright.sync_api import expect

from campaign.characters.models import Character
from campaign.characters.operations import add_character
from campaign.groups.access import Viewer
from campaign.groups.changes import changing
from campaign.groups.models import Campaign, Membership, User
from rules.perrin.sheet import Sheet
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.browser.pressing import from_the_menu
from tests.support.fights import swordsman

pytestmark = pytest.mark.slow


@pytest.fixture
def game(transactional_db, request):
    campaign = Campaign.objects.create(name="The Heron Marches", rule_set=getattr(request, "param", "brandonquest"))
    user = User.objects.create(username="gm")
    gm = Viewer(Membership.objects.create(campaign=campaign, user=user, name="GM", role=Membership.Role.GM))
    sheet = Sheet(hit_points=9) if campaign.rule_set == "perrin" else swordsman(12)
    with changing(gm, "Added Yrsa") as change:
        add_character(change, Character(campaign=campaign, name="Yrsa"), sheet)
    return user, campaign.get_absolute_url()


@pytest.mark.parametrize("game", ["brandonquest", "perrin"], indirect=True)
def test_a_fight_is_prepared_in_two_clicks_and_a_line(laptop, game):
    user, home = game
    gm = laptop(user, home + "fights/")
    gm.get_by_role("button", name="Prepare a fight").click()
    gm.get_by_role("button", name="Prepare it").click()
    box = gm.get_by_role("textbox", name="Add foes")
    expect(box).to_be_focused()
    expect(gm.locator("#connection")).to_have_text("Live")
    gm.keyboard.type("2 cave trolls\n")
    expect(gm.locator("#notices")).to_contain_text("Did you mean Troll")
    expect(box).to_have_value("2 cave trolls")
    box.clear()
    for order, fighters in (("Six raiders, veteran", 7), ("2 trolls", 9)):
        gm.keyboard.type(order + "\n")
        expect(gm.locator(".fighter-name")).to_have_count(fighters)
        expect(box).to_have_value("")
    gm.keyboard.press("Enter")
    expect(box).to_have_count(0)


@pytest.mark.parametrize(("game", "scheme"), [("brandonquest", "light"), ("perrin", "dark")], indirect=["game"])
def test_a_template_is_found_copied_and_sent_to_a_fight_whose_foes_are_printed(laptop, phone, game, scheme):
    user, home = game
    gm = (laptop if scheme == "light" else phone)(user, home + "bestiary/", color_scheme=scheme)

    def check():
        assert_accessible(gm)
        assert_fits(gm)

    check()
    gm.get_by_label("Find in the bestiary").fill("people raid")
    expect(gm.locator(".entry:visible")).to_have_count(1)
    gm.get_by_role("link", name="Raider").click()
    check()
    gm.get_by_role("link", name="Copy and edit").click()
    gm.get_by_role("textbox", name="Name").fill("Reaver")
    weapons = gm.get_by_role("group", name="Weapons", exact=True)
    weapons.get_by_role("button", name="Another line").click()
    weapons.get_by_label("Weapon", exact=True).last.select_option(label="Dagger")
    weapons.get_by_label("Weight").last.fill("500")
    gm.get_by_role("button", name="Save").click()
    expect(weapons.get_by_label("Weight").last).to_be_focused()
    check()
    weapons.get_by_label("Weight").last.fill("100")
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator(".draws")).to_contain_text(re.compile(r"Dagger \(9\d%\)"))
    gm.get_by_role("button", name="Add to a fight").click()
    gm.get_by_label("How many").fill("4")
    gm.get_by_role("button", name="Add them").click()
    expect(gm.locator(".fighter-name")).to_have_count(5)
    check()
    from_the_menu(gm, "Print the foes")
    expect(gm.get_by_role("article")).to_have_count(4)
    check()
    gm.emulate_media(media="print")
    expect(gm.locator(".masthead")).to_be_hidden()


@pytest.mark.parametrize("game", ["brandonquest", "perrin"], indirect=True)
def test_foes_that_the_bestiary_lacks_are_made_without_leaving_the_fight(laptop, phone, game):
    user, home = game
    gm = laptop(user, home + "fights/")
    gm.get_by_role("button", name="Prepare a fight").click()
    gm.get_by_role("button", name="Prepare it").click()
    box, dialog = gm.get_by_role("textbox", name="Add foes"), gm.get_by_role("dialog")
    expect(gm.locator("#connection")).to_have_text("Live")
    box.fill("2 bog trolls and a bandit")
    box.press("Enter")
    expect(gm.locator("#notices")).to_contain_text("Did you mean Troll")
    gm.get_by_role("button", name="Make “Bog troll”").click()
    expect(dialog.get_by_label("Start from")).to_have_value("troll")
    assert_accessible(gm)
    dialog.get_by_role("button", name="Make it").click()
    expect(box).to_be_focused()
    gm.keyboard.press("Enter")
    expect(gm.locator(".fighter-name")).to_have_count(4)

    gm.locator("button[hx-get$='/foes/']").click()
    dialog.get_by_label("Who comes").fill("3 wombats")
    dialog.get_by_label("Hidden from players").check()
    dialog.get_by_role("button", name="Add them").click()
    dialog.get_by_role("button", name="Make “Wombat”").click()
    dialog.get_by_label("Start from").select_option(label="Bandit")
    dialog.get_by_role("button", name="Change its figures first").click()
    weapons = dialog.get_by_role("group", name="Weapons", exact=True)
    expect(weapons).to_be_visible()
    lines = weapons.locator(".line").count()
    weapons.get_by_role("button", name="Another line").click()
    expect(weapons.locator(".line")).to_have_count(lines + 1)
    dialog.get_by_label("Temper").select_option("never-flees")
    dialog.get_by_role("button", name="Save").click()
    expect(dialog.get_by_label("Who comes")).to_have_value("3 wombats")
    expect(dialog.get_by_label("Hidden from players")).to_be_checked()
    dialog.get_by_role("button", name="Add them").click()
    expect(gm.locator(".fighter-name")).to_have_count(7)

    sheet = phone(user, Character.objects.filter(name__endswith="Wombat").first().get_absolute_url())
    panel = sheet.get_by_role("region", name="Temper")
    expect(panel).to_contain_text("Never flees")
    expect(sheet.locator("#connection")).to_have_text("Live")
    panel.get_by_role("button", name="Edit").click()
    panel.get_by_label("Points kept back").fill("2")
    assert_fits(sheet)
    panel.get_by_role("button", name="Save").click()
    expect(panel).to_contain_text("Never flees, and keeps back 2 points of magic")
