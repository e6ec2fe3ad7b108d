import re

import pytest
from playwright.sync_api import expect

from campaign.groups.models import Membership
from tests.support.browser.checks import assert_accessible, assert_fits

pytestmark = pytest.mark.slow


def test_a_wound_shows_at_once_and_leaves_a_half_typed_note_alone(open_sheet, laptop):
    player, gm = open_sheet(laptop, "player"), open_sheet(laptop, "gm")
    player.locator("#open-notes").click()
    note = player.get_by_role("textbox", name="Notes")
    expect(note).to_be_focused()
    player.keyboard.type("Owes a **boat**")
    player.keyboard.press("Home")

    gm.get_by_role("button", name="Wound or heal").click()
    gm.get_by_label("Where").select_option("Left arm")
    gm.get_by_label("Damage").fill("3")
    gm.keyboard.press("Enter")
    expect(player.locator("#hit-points")).to_have_text("9 / 12")
    expect(gm.get_by_role("button", name="Wound or heal")).to_be_focused()

    player.keyboard.type("She ")
    player.keyboard.press("Escape")
    expect(note).to_have_value("She Owes a **boat**")
    player.keyboard.press("Control+Enter")
    expect(gm.locator("#notes strong")).to_have_text("boat")
    expect(player.locator("#hit-points")).to_have_text("9 / 12")

    gm.get_by_role("button", name="Undo: Yrsa: left arm wounded for 3").click()
    expect(player.locator("#hit-points")).to_have_text("12 / 12")


def test_two_tabs_clash_by_keyboard_and_lose_nothing(open_sheet, laptop):
    first, second = open_sheet(laptop, "player"), open_sheet(laptop, "gm")
    for page, score in ((first, "15"), (second, "17")):
        page.get_by_role("button", name="Edit characteristics").press("Enter")
        expect(page.get_by_role("textbox", name="STR")).to_be_focused()
        page.keyboard.type(score)
    first.keyboard.press("Enter")
    expect(second.locator("#derived")).to_contain_text("STR + SIZ = 27")

    second.keyboard.press("Enter")
    expect(second.locator(".errorlist")).to_contain_text("changed to “15” while you had it open. Save again")
    expect(second.get_by_role("textbox", name="STR")).to_be_focused()
    assert_accessible(second)
    second.keyboard.press("Enter")
    expect(first.get_by_role("button", name="Roll STR")).to_contain_text("17")

    second.get_by_label("Secret", exact=True).check()
    listen, result = second.get_by_role("button", name="Roll Listen"), second.locator("#roll-result")
    for key in ("Escape", "Enter"):
        listen.press("Shift+Enter")
        expect(second.get_by_label("Modifier", exact=True)).to_be_focused()
        second.keyboard.type("+20")
        second.keyboard.press(key)
        expect(listen).to_be_focused()
    expect(result).to_contain_text("Listen at 49% (in secret)")
    second.get_by_label("Any dice").fill("2d6+3")
    second.keyboard.press("Enter")
    expect(first.locator("#roll-log li")).to_have_text([re.compile(r"gm rolls 2d6\+3")])


def test_a_phone_rolls_ticks_and_arms_itself(open_sheet, phone, yrsa):
    Membership.objects.filter(role="player").update(dice="own")
    page = open_sheet(phone, "player")
    page.get_by_role("button", name="Show the untrained skills").tap()
    page.get_by_role("button", name="Roll Weather Lore").tap()
    expect(page.get_by_label("Real die", exact=True)).to_be_focused()
    page.keyboard.type("7\n")
    expect(page.locator("#roll-result")).to_contain_text("Weather Lore at 7% (real dice): 07 Success")
    expect(page.locator("#roll-result")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Roll Weather Lore")).to_be_in_viewport()

    dodge = page.get_by_role("checkbox", name="Experience check for Dodge")
    for state in ("mixed", "true"):
        dodge.tap()
        expect(dodge).to_have_attribute("aria-checked", state)
    page.get_by_role("button", name="Make 1 experience roll").tap()
    for die, face in (("d100", "80"), ("d6", "4")):
        expect(page.get_by_label(f"Real {die}")).to_be_focused()
        page.keyboard.type(f"{face}\n")
    expect(page.get_by_role("button", name="Roll Dodge")).to_contain_text("10%")

    page.get_by_role("button", name="Edit armour").tap()
    page.get_by_label("Whole suit").select_option("ringmail")
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("button", name="Save").tap()
    expect(page.locator("#history")).to_contain_text("a whole suit of ringmail")
    expect(page.locator("#carried")).to_have_text("Carried 11.5")

    page.get_by_role("button", name="Edit name and details").tap()
    page.get_by_role("button", name="Archive…").tap()
    page.get_by_role("dialog").get_by_role("button", name="Archive").tap()
    page.wait_for_url(f"**{yrsa.campaign.get_absolute_url()}")
