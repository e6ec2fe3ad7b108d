import re

import pytest

from campaign.encounters.models import Fight
from campaign.rulesets.brandonquest.fight.loading import BrandonQuestFight
from rules.brandonquest.catalogue import SHIPPED
from tests.support.fights import swordsman
from tests.support.pages import Page

GM_ONLY = [
    "foes/",
    "characters/",
    "settings/",
    "situation/",
    "skip/",
    "end/",
    "discard/",
    "advance/",
    "defaults/",
    "undo/",
]


def test_a_new_fight_brings_the_whole_party(gm, campaign, yrsa):
    response = Page(gm, f"{campaign.get_absolute_url()}fights/new/").press(name="Ambush")
    fight = Fight.objects.get()
    assert response["HX-Redirect"] == fight.get_absolute_url()
    assert [fighter["key"] for fighter in fight.state["fighters"]] == [yrsa.key]


def test_foes_come_in_mid_fight_with_their_own_names_and_places(game):
    game.dialog("foes/", order="six raiders")
    raiders = [c for c in BrandonQuestFight(game.fight).scene.cast.values() if c.name.endswith("Raider")]
    assert len({raider.name for raider in raiders}) == len({raider.fighter.at for raider in raiders}) == 6
    assert all(raider.this_round.due for raider in raiders)


@pytest.mark.slow
def test_every_species_can_be_brought_on_and_drawn(game, owner):
    order = ", ".join("a guard called Human" if key == "human" else key for key in SHIPPED.species)
    assert game.dialog("foes/", order=order).status_code == 204
    for _ in range(12):
        game.enter()
    assert all(species.name in game.page(owner).text for species in SHIPPED.species.values())


@pytest.mark.rule("situation.darkness", "situation.surprise")
def test_the_situation_is_set_for_the_fight_or_for_one_fighter(game):
    game.dialog("situation/", light="dark", surprised="foes")
    assert (game["Yrsa"].chance("1h-sword-attack").total, game["Brute"].actions_left) == (30, 1)
    game.dialog(game.about("Yrsa"), light="light")
    assert [game[name].chance("1h-sword-attack").total for name in ("Yrsa", "Orm")] == [60, 30]


def test_a_correction_is_on_the_record_and_touches_only_what_was_changed(game, dice):
    form = Page(game.gm, game.url + game.about("Brute"))
    dice += [30, 70, 12, 5]
    game.enter()
    form.press(posture="kneeling")
    assert (game["Brute"].hit_points, game["Brute"].posture) == (7, "kneeling")
    game.dialog(game.about("Brute"), **{f"wounds-{game['Brute'].condition.wounds[0].key}": 2})
    assert "The GM corrects Brute: chest damage 5 → 2; hit points 7 → 10." in game.page().text


def test_one_tick_wakes_a_fighter_whom_fatigue_has_put_out(game):
    game.dialog(game.about("Yrsa"), fatigue=6)
    assert game["Yrsa"].helpless == "unconscious"
    game.dialog(game.about("Yrsa"), unconscious="")
    assert (game["Yrsa"].helpless, game["Yrsa"].fatigue.name) == ("", "prostrate")


def test_changing_a_side_can_end_the_fight_and_play_can_go_on(game, owner):
    game.dialog(game.about("Brute"), status="surrendered")
    assert (game.page(owner).title, game.page().title) == ("Yrsa acts", "Fight over")
    game.page().send("over", step="play-on")
    assert game.page().title == "Yrsa acts"


@pytest.mark.rule("bleed.first-aid", "death.roll", "skill.experience")
def test_the_aftermath_leads_through_binding_the_death_roll_and_experience(game, owner, other, dice):
    # Brute cuts Yrsa's chest for 8: over its 5 hit points, so it bleeds d8.
    game.enter(die_attack="80").enter(die_attack="30", die_location="12", die_damage="8", target=game["Yrsa"].key)
    dice += [8, 10]
    game.enter(owner, choice="none")
    game.dialog(game.about("Yrsa"), hit_points=-3)
    game.gm.post(f"{game.url}end/")
    assert game.page(other).send("bind", carer=game["Yrsa"].key).status_code == 409
    assert game.page(other).send("bind", die="01").status_code == 204
    assert not game["Yrsa"].bleeding
    dice += [50]
    game.enter()
    assert "from −3: 75% before care" in game.page().text
    dice += [50]
    game.enter(die="75").enter(**{game["Orm"].key: 2})
    assert (game["Yrsa"].condition.dead, game["Yrsa"].condition.lowest, game["Orm"].sheet.free_checks) == (False, 0, 2)
    assert game.enter().fight.stage == "closed"
    assert "Yrsa will live." in owner.get(f"{game.url}log/").text.replace("</b>", "")


@pytest.mark.parametrize("path", GM_ONLY)
def test_only_the_gm_directs(game, owner, outsider, path):
    assert [person.post(game.url + path).status_code for person in (owner, outsider)] == [403, 404]


@pytest.mark.parametrize("path", ["", "hide/", "remove/", "act/", "plan/", "move/"])
def test_a_player_has_no_say_over_anothers_character(game, other, outsider, path):
    url, before = game.url + game.about("Yrsa") + path, game.fight.state
    assert [person.post(url, {"x": 0, "y": 500}).status_code for person in (other, outsider)] == [403, 404]
    assert game.fight.state == before


def test_a_player_cannot_answer_for_another_or_move_the_aftermath_on(game, owner, other):
    game.enter(die_attack="80").enter(die_attack="30", target=game["Yrsa"].key)
    page = game.page(owner)
    page.person = other
    assert page.press().status_code == 409
    assert "still waiting" in game.gm.post(f"{game.url}end/").text
    game.enter(owner).gm.post(f"{game.url}end/")
    page = game.page()
    page.person = other
    assert page.send("close").status_code == 403


def test_the_party_page_leads_the_gm_to_a_prepared_fight(prepared, gm, campaign):
    assert prepared.url in gm.get(campaign.get_absolute_url()).text


def test_the_party_page_offers_to_undo_a_hardship(gm, owner, yrsa, campaign):
    home = campaign.get_absolute_url()
    Page(gm, f"{home}hardship/?who={yrsa.key}&kind=poison").press(damage="3")
    assert "party-last" not in owner.get(home).text
    gm.post(re.search(r'id="party-last".*?hx-post="(.*?)"', gm.get(home).text, re.DOTALL)[1])
    yrsa.sheet_row.refresh_from_db()
    assert (yrsa.sheet_row.data["condition"]["general_loss"], campaign.changes.filter(undone=True).count()) == (0, 1)


def test_a_fighters_dialog_offers_his_god_only_if_he_has_one(game, gm, make_character):
    sheet = swordsman(9)
    sheet.cult, sheet.rank = "river-mother", "initiate"
    game.bring(make_character("Asa", sheet=sheet), -300, side="party")
    assert "Call on the god" in Page(gm, game.url + game.about("Asa")).text
    assert "Call on the god" not in Page(gm, game.url + game.about("Orm")).text


def test_the_gms_page_offers_the_rule_sets_dialogs(game):
    html = game.page().html
    for dialog in ("situation", "skip", "foes", "characters"):
        assert f'hx-get="{game.url}{dialog}/"' in html
