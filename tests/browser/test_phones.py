"""What a phone brings: a home screen, a home bar and fingers."""

import json
from io import BytesIO
from urllib.parse import urljoin

import pytest
from django.urls import reverse
from PIL import Image
from playwright.sync_api import expect

from tests.support.barrow import in_the_barrow
from tests.support.browser.maps import Fingers, on_screen, ready, thing
from tests.support.exploring import play

pytestmark = pytest.mark.slow

NARROW = {"width": 360, "height": 740}


def test_it_can_be_put_on_a_home_screen_before_signing_in(phone):
    page = phone(path="/sign-in/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == urljoin(page.url, "/")
    icons = {page.locator("[rel=apple-touch-icon]").get_attribute("href"): "180x180"}
    icons |= {urljoin(found["url"], each["src"]): each["sizes"] for each in json.loads(found["data"])["icons"]}
    assert len(icons) == 4
    for address, size in icons.items():
        assert "{}x{}".format(*Image.open(BytesIO(page.request.get(address).body())).size) == size


def test_the_turn_s_button_and_the_sheet_s_tray_stay_above_the_home_bar(phone):
    barrow, bar = in_the_barrow(), 34
    page = phone(barrow.owner.user, viewport=NARROW)
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": {"bottom": bar}})
    play(barrow.gm, "map-place", barrow.row, (3, 2.5), token=barrow.ghoul)
    barrow.gm.post(reverse("fight-here", args=[barrow.campaign.key, barrow.row.key]))
    for path, lowest in ((barrow.url, "#turn"), (barrow.yrsa.get_absolute_url(), ".roller > .field")):
        page.goto(path)
        box = page.locator(lowest).first.bounding_box()
        assert NARROW["height"] - 2 * bar < box["y"] + box["height"] <= NARROW["height"] - bar


def test_a_gm_runs_the_map_with_his_fingers(phone):
    barrow = in_the_barrow()
    gm = ready(phone(barrow.gm.user, barrow.url, reduced_motion="reduce"))
    fingers, menu = Fingers(gm), gm.locator(".map-menu")
    fingers.tap((2, 2.5))
    expect(gm.locator(".map-bar.is-foot")).to_contain_text("Pick where Yrsa walks")
    fingers.tap((2, 2.5))
    expect(gm.locator(".map-ring.is-chosen")).to_have_count(0)

    square = on_screen(gm, (1, 0))[0] - on_screen(gm, (0, 0))[0]
    before = thing(gm, "Orm").get_attribute("data-x")
    fingers.down((1, 4)).slide((3 * square, 0)).up()
    expect(thing(gm, "Orm")).not_to_have_attribute("data-x", before)
    assert int(thing(gm, "Orm").get_attribute("data-x")) == pytest.approx(4 * 150, abs=15)

    # Lifting the finger must neither shut the menu nor press what has come up under it.
    fingers.down((7.5, 2.5))
    expect(menu).to_be_visible()
    fingers.up()
    menu.get_by_role("button", name="Open it").tap()
    expect(thing(gm, "Open door")).to_be_attached()
    # The doorway is for walking through, so it is shut by its leaf, which a finger may miss a little.
    leaf = thing(gm, "Open door").locator(".map-leaf").bounding_box()
    gm.touchscreen.tap(leaf["x"] + leaf["width"] / 2, leaf["y"] + leaf["height"] / 2 + 7)
    expect(thing(gm, "Shut door")).to_be_attached()
