import signal
from contextlib import contextmanager

import psutil
import pytest
from django.apps import apps
from playwright.sync_api import expect

from campaign.encounters.operations import create
from campaign.encounters.rehearsal import worker
from campaign.groups.changes import changing
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.browser.crawler import too_wide_with_large_text
from tests.support.cast import Person, new_character
from tests.support.fights import Game, swordsman
from tests.support.serving import PATIENCE, Server
from tests.support.streams import listening, session_of

pytestmark = pytest.mark.slow


@pytest.fixture
def fight(transactional_db, gm, make_character):
    def prepare(each_side):
        game = Game(gm, create(gm.viewer, "The ford", []))
        for number in range(each_side):
            game.bring(make_character(f"Yrsa {number}", sheet=swordsman(12)), -75 - 200 * number, side="party")
            game.bring(make_character(f"Brute {number}", is_foe=True, sheet=swordsman(12)), 75 + 200 * number)
        return game

    return prepare


def workers(server):
    return [child for child in psutil.Process(server.process.pid).children() if worker.__name__ in child.cmdline()]


def assert_ends(*processes):
    assert processes
    for process in processes:
        _assert_ends(process)


def _assert_ends(process):
    """An orphan may stay a zombie where nothing reaps it."""
    for _ in range(10 * PATIENCE):
        try:
            if process.status() == psutil.STATUS_ZOMBIE or not psutil.wait_procs([process], 0.1)[1]:
                return
        except psutil.NoSuchProcess:
            return
    pytest.fail("The worker is still running.")


def everything_stored():
    """But for the server's own notes of its last backup, and of who is connected."""
    models = (model for model in apps.get_models() if model._meta.app_label not in ("hosting", "live"))
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def test_a_gm_rehearses_cancels_and_is_told_of_a_change(laptop, server, fight):
    game = fight(12)
    page = laptop(game.gm.user, game.url)
    before = everything_stored()
    page.get_by_role("button", name="Start the fight").press("r")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("[data-headline]")).to_contain_text("chance that the party wins")
    processes = workers(server)
    page.keyboard.press("Enter")
    expect(dialog.locator("[data-state]")).to_have_text("Cancelled.")
    assert_ends(*processes)
    assert everything_stored() == before
    expect(dialog.get_by_role("row", name="Yrsa 5").get_by_role("cell").nth(2)).to_contain_text("%")
    assert_accessible(page)

    game.gm.post(game.url + game.about("Brute 5") + "remove/")
    expect(dialog.get_by_text("The fight has changed since")).to_be_visible()
    dialog.get_by_role("button", name="Rehearse again").click()
    expect(dialog.get_by_text("The fight has changed since")).to_have_count(0)
    expect(dialog.locator("[data-headline]")).to_be_visible()
    processes = workers(server)
    page.keyboard.press("Escape")
    assert_ends(*processes)


def test_a_rehearsal_runs_to_the_end_on_a_phone_and_stores_nothing(phone, fight):
    game = fight(1)
    page = phone(game.gm.user, game.url, color_scheme="dark", viewport={"width": 360, "height": 740})
    before = everything_stored()
    page.get_by_role("button", name="Rehearse").click()
    expect(page.locator("[data-state]")).to_have_text("Finished.", timeout=PATIENCE * 1000)
    expect(page.get_by_text("fights, ±3 points")).to_be_visible()
    page.get_by_text("Read its log").click()
    page.locator("#rehearsal-typical .log-entry summary").first.click()
    expect(page.locator("#rehearsal-typical .working").first).to_be_visible()
    assert everything_stored() == before
    assert_fits(page)
    assert page.get_by_role("dialog").evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    assert too_wide_with_large_text(page) == []
    assert_accessible(page)


def test_a_gm_finds_how_many_make_a_fair_fight_and_has_that_many(phone, fight):
    game = fight(1)
    game.bring(new_character(game.gm, "Orm", sheet=swordsman(12)), -275, side="party")
    page = phone(game.gm.user, game.url, viewport={"width": 360, "height": 740})
    page.get_by_role("button", name="Rehearse").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="Brute 0").click()
    expect(dialog.locator("[data-headline]")).to_contain_text("2 is nearest to a fair fight", timeout=PATIENCE * 1000)
    assert dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    assert too_wide_with_large_text(page) == []
    assert_accessible(page)
    dialog.get_by_role("button", name="Have 2").click()
    expect(dialog).to_be_hidden()
    assert len(game.fight.state["fighters"]) == 4


@contextmanager
def playing(server, game):
    """A stream that has given its first answer."""
    with listening(server.url, f"{game.url}rehearsal/stream/?play=1", session_of(game.gm)) as events:
        assert any("data-headline" in data for _, data in events)
        yield events


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_worker_ends_with_its_own_server_and_no_other(server, fight, tmp_path, how):
    game, environment = fight(12), psutil.Process(server.process.pid).environ()
    env = {name: environment[name] for name in ("DATABASE_URL", "DJANGO_SETTINGS_MODULE")}
    with Server(tmp_path, env=env) as second, playing(server, game), playing(second, game):
        ours, theirs = workers(server), workers(second)
        second.stop(how)
        assert_ends(*theirs)
        assert all(each.is_running() for each in ours)
        assert "Traceback" not in second.errors
    assert_ends(*ours)


def test_a_gm_who_is_made_a_player_is_sent_away_from_his_rehearsal(server, fight):
    game = fight(12)
    Person("Heir", game.fight.campaign, game.gm.membership.role)
    with playing(server, game) as events:
        processes = workers(server)
        seat = game.gm.membership
        with changing(game.gm.viewer, "Stepped down") as change:
            change.update(seat, role=seat.Role.PLAYER)
        assert "go" in dict(events)
        assert_ends(*processes)


def test_a_dialog_that_opens_before_its_script_has_come_still_plays(laptop, fight):
    game, held = fight(1), []
    page = laptop(game.gm.user, game.url)
    page.route("**/js/rehearsal*.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    dialog = page.get_by_role("dialog")
    page.wait_for_timeout(1000)
    page.get_by_role("button", name="Rehearse").click()
    expect(dialog).to_contain_text("Playing")
    held[0].continue_()
    expect(dialog.locator("[data-headline]")).to_contain_text("chance that the party wins")


def test_a_stream_that_never_answers_is_given_up(laptop, fight):
    game = fight(1)
    page = laptop(game.gm.user, game.url)
    page.clock.install()
    page.route_web_socket(lambda url: "play=1" in url, lambda route: None)
    page.reload()
    page.get_by_role("button", name="Rehearse").click()
    expect(page.get_by_role("dialog")).to_contain_text("Playing")
    page.clock.fast_forward(21_000)
    expect(page.get_by_role("dialog").locator("[data-state]")).to_have_text("The connection was lost.")
