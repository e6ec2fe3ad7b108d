import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign.groups.models import Campaign, Change
from tests.support.barrow import in_the_barrow
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.browser.maps import Fingers, click, drag, on_screen, ready, thing, view, wait_for_ground
from tests.support.browser.pressing import step
from tests.support.cast import new_character
from tests.support.exploring import play
from tests.support.prebuilt import demo

pytestmark = pytest.mark.slow

BRIGHT, DIM, GMS_UNKNOWN, DARK = (200, 255), (140, 185), (85, 125), (0, 40)


@pytest.fixture
def barrow(transactional_db):
    return in_the_barrow()


def stands_at(page, name, x, y):
    """To within a tenth of a square, since a pick is a whole pixel."""
    check = "([token, x, y]) => Math.hypot(token.dataset.x - x, token.dataset.y - y) < 15"
    page.wait_for_function(check, arg=[thing(page, name).element_handle(), x * 150, y * 150])


def test_fingers_pan_pinch_ping_and_walk_through_a_door(barrow, laptop, phone):
    gm, player = ready(laptop(barrow.gm.user, barrow.url)), ready(phone(barrow.owner.user, barrow.url))
    fingers, changes = Fingers(player), Change.objects.count()
    wait_for_ground(player, (3.5, 3.5), *BRIGHT)
    wait_for_ground(gm, (10.5, 3.5), *GMS_UNKNOWN)
    assert_accessible(player)
    assert_fits(player)

    before = on_screen(player, (3, 1))
    fingers.down((3, 1)).slide((-60, 20)).up()
    assert on_screen(player, (3, 1)) == pytest.approx([before[0] - 60, before[1] + 20], abs=1)
    square = on_screen(player, (1, 0))[0] - on_screen(player, (0, 0))[0]
    # The first finger lands on her own token, which a pinch must not drag.
    fingers.down((2, 2.5), (5, 2.5)).slide((square, 0), (0, 0)).up()
    assert on_screen(player, (1, 0))[0] - on_screen(player, (0, 0))[0] == pytest.approx(square * 2 / 3, abs=1)

    fingers.down((4, 4))
    expect(gm.locator(".map-ping")).to_have_text("Owner")
    fingers.up()
    assert Change.objects.count() == changes

    chosen = view(player)
    fingers.tap((4.5, 1))
    stands_at(gm, "Yrsa", 4.5, 1)
    stands_at(player, "Yrsa", 4.5, 1)
    assert view(player) == chosen

    # Orm's step arrives in the middle of her drag.
    fingers.down((4.5, 1)).slide((0, square / 2))
    play(barrow.other, "map-walk", barrow.row, (1, 1), token=barrow.orm)
    stands_at(player, "Orm", 1, 1)
    fingers.slide((0, square / 2)).up()
    stands_at(player, "Yrsa", 4.5, 2.5)

    wait_for_ground(player, (10.5, 2.5), *DARK)
    assert "Ghoul" not in player.content()
    fingers.tap((7.5, 2.5))
    expect(thing(player, "Open door")).to_be_visible()
    expect(thing(player, "Stooped Ghoul")).to_be_attached()
    wait_for_ground(player, (10.5, 2.5), *BRIGHT)


def test_a_door_is_reached_through_the_token_that_covers_it(barrow, laptop, phone):
    play(barrow.gm, "map-place", barrow.row, (7.25, 2.5), token=barrow.yrsa)
    gm, player = ready(laptop(barrow.gm.user, barrow.url)), ready(phone(barrow.owner.user, barrow.url))
    click(gm, (7.25, 2.5), button="right")
    gm.get_by_role("button", name="Shut door…").click()
    expect(gm.get_by_role("button", name="Lock it")).to_be_visible()

    Fingers(player).tap((7.25, 2.5))
    player.get_by_role("button", name="Open it").tap()
    expect(thing(player, "Stooped Ghoul")).to_be_in_viewport()


def test_the_keyboard_walks_and_opens_a_door(barrow, laptop):
    player = ready(laptop(barrow.owner.user, barrow.url))
    for key in ("g", *["ArrowRight"] * 4, "ArrowUp"):
        player.keyboard.press(key)
    expect(player.locator(".map-path")).to_have_attribute("d", "M300 375L600 300")
    player.keyboard.press("Enter")
    stands_at(player, "Yrsa", 4, 2)
    door = thing(player, "Shut door")
    for _ in range(3):  # herself, the brazier, the door
        player.keyboard.press("]")
    expect(door).to_be_focused()
    player.keyboard.press("Enter")
    expect(thing(player, "Open door")).to_be_focused()


def test_the_gm_reveals_pulls_and_sees_as_the_players_do(barrow, laptop, phone):
    gm, player = ready(laptop(barrow.gm.user, barrow.url)), ready(phone(barrow.owner.user, barrow.url))
    gm.get_by_role("button", name="See as players").click()
    expect(thing(gm, "Yrsa")).to_have_count(1)
    expect(thing(gm, "Stooped Ghoul")).to_have_count(0)
    wait_for_ground(gm, (10.5, 3.5), *DARK)
    with gm.context.expect_page() as opened:
        gm.get_by_role("link", name="Open as a window").click()
    screen = ready(opened.value)
    gm.get_by_role("button", name="See as players").click()

    expect(thing(player, "Shut door")).not_to_be_in_viewport()
    gm.get_by_role("button", name="Pull views").click()
    expect(thing(player, "Shut door")).to_be_in_viewport()
    gm.get_by_role("button", name="Reveal", exact=True).click()
    drag(gm, (10.5, 3.5), (11.5, 3.5))
    for page in (gm, player, screen):
        wait_for_ground(page, (10.5, 3.5), *DIM)
    wait_for_ground(screen, (13.5, 1.5), *DARK)
    assert "Ghoul" not in screen.content()

    gm.get_by_role("button", name="Measure").click()
    drag(gm, (1, 1), (5, 1))
    expect(player.locator(".map-ruler + text")).to_have_text("Gm: 6 m")

    gm.get_by_role("button", name="Move", exact=True).click()
    click(gm, (7.5, 2.5), button="right")
    assert_accessible(gm)
    gm.get_by_role("button", name="Lock it").click()
    expect(thing(gm, "Locked door")).to_be_attached()
    drag(gm, (12, 2.5), (5, 4))
    stands_at(player, "Stooped Ghoul", 5, 4)


def test_in_a_fight_a_foe_is_aimed_at_and_a_place_is_priced_before_it_is_taken(barrow, laptop, phone):
    for foe, place in ((barrow.ghoul, (5, 1)), (new_character(barrow.gm, "Grey Ghoul", is_foe=True), (5, 4))):
        play(barrow.gm, "map-place", barrow.row, place, token=foe)
    # The view slides to a fight as it starts, and a tap would miss meanwhile.
    gm = ready(laptop(barrow.gm.user, barrow.url, reduced_motion="reduce"))
    player = ready(phone(barrow.owner.user, barrow.url, reduced_motion="reduce"))
    fingers = Fingers(player)
    gm.evaluate("window.isSamePage = true")
    gm.get_by_role("button", name="Fight here").click()
    expect(thing(player, "Yrsa, acting")).to_be_visible()
    expect(thing(gm, "Yrsa, acting")).to_be_visible()
    assert gm.evaluate("window.isSamePage")

    for name, place in (("Grey Ghoul", (5, 4)), ("Stooped Ghoul", (5, 1))):
        fingers.tap(place)
        expect(player.locator("#turn [name=target] [selected]")).to_contain_text(name)
    fingers.tap((4, 2.5))
    expect(player.locator(".map-bar.is-foot")).to_contain_text("3 m: takes")
    stands_at(gm, "Yrsa", 2, 2.5)
    assert_accessible(player)
    fingers.tap((4, 2.5))
    stands_at(gm, "Yrsa", 4, 2.5)

    # The GM's Enter takes the path that he has picked, and not the attack that his form offers.
    click(gm, (3, 1))
    expect(gm.locator(".map-bar.is-foot")).to_contain_text("m: takes")
    gm.keyboard.press("Enter")
    stands_at(player, "Yrsa", 3, 1)

    drag(gm, (1, 4), (1, 1))
    stands_at(player, "Orm", 1, 1)
    thing(gm, "Orm").focus()
    for key in ("Space", "ArrowDown", "ArrowDown", "Enter"):
        gm.keyboard.press(key)
    stands_at(player, "Orm", 1, 2)


def test_a_spell_s_area_is_placed_from_a_dialog_with_who_is_in_it(laptop):
    user, campaign = demo()["GM"], Campaign.objects.get(rule_set="perrin")
    gm = ready(laptop(user, reverse("table", args=[campaign.key]), reduced_motion="reduce"))

    def place_of(name):
        return [int(thing(gm, name).get_attribute(f"data-{axis}")) / campaign.rules.maps.square for axis in "xy"]

    x, y = place_of("Ferrant")
    drag(gm, place_of("Goblin cook"), (x + 1, y - 1))
    expect(thing(gm, "Goblin cook")).to_have_accessible_name("Goblin cook")
    gm.get_by_role("button", name="Fight here").click()
    expect(gm.locator("#turn")).to_contain_text("monsters")
    step(gm)
    gm.locator(".intents li", has_text="Ferrant").get_by_role("button", name="Change").click()
    dialog = gm.get_by_role("dialog")
    dialog.get_by_role("button", name="Cast").click()
    dialog.get_by_label("Action").select_option("cast:fireball")
    dialog.get_by_role("button", name="on the map").click()
    expect(dialog).to_be_hidden()
    click(gm, (x + 1, y + 1))
    expect(dialog).to_contain_text("In it now: Brannoch, Sister Odile, Wren, Ferrant and Goblin cook.")
    # It would be 40 feet across, but the porch is only 25.
    # It is found and measured at once, since any push draws it afresh.
    assert gm.evaluate("document.querySelector('.map-area').getBBox().height") == pytest.approx(2500, abs=10)
    expect(gm.locator(".map-ring.is-caught")).to_have_count(5)
