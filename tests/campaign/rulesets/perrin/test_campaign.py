"""Starting a Perrin campaign, making its characters, and the GM's pages."""

import pytest
from django.urls import reverse

from campaign.characters.models import Character
from campaign.groups.models import Campaign
from campaign.rulesets.perrin.queries import house_rules
from campaign.writing.fields import written_by
from rules.clock import DAY
from rules.perrin.catalogue import SHIPPED
from rules.perrin.monster import Monster
from rules.perrin.sheet import ABILITIES
from tests.support.characters import clock, figure, latest, text, url
from tests.support.seeds import repeats
from tests.support.sheets import left_as_it_is, log_of, page

NEW = {"name": "Osk", "character_class": "fighter", "level": 1, "armour": "mail", "occupation": "Skilled mercenary"}


def apply(gm, campaign, kind, *whom, **data):
    keys = [each.key for each in whom]
    return gm.post(url("hardship", campaign), data | {"who": keys}, query_params={"kind": kind, "who": keys})


def test_a_campaign_picks_its_rule_set(gm):
    assert gm.post(reverse("campaigns"), {"name": "New", "rule_set": "chess"}).status_code == 422
    gm.post(reverse("campaigns"), {"name": "New", "rule_set": "perrin"})
    assert Campaign.objects.get(name="New").rule_set == "perrin"


@pytest.mark.rule("dnd.character")
def test_what_is_left_blank_is_rolled_in_the_open(owner, other, campaign, dice):
    dice += [1, 1, 1, 2, 2, 2, 5, 5, 5, 3, 3, 4, 6, 6, 6, 4, 3, 4, 5]
    owner.post(
        url("new-character", campaign), NEW | {"STR": 16, "weapon": "sword", "missile": "longbow", "shield": "on"}
    )
    osk = Character.objects.get(owner=owner.membership)
    made = figure(osk)
    assert [made.score(ability) for ability in ABILITIES] == [16, 3, 6, 15, 10, 18]
    assert (made.max_hit_points, made.armour_class, made.main.name) == (4 + 1 + 1, 4, "Sword")
    assert "INT 3, WIS 6, CON 15, DEX 10, CHA 18" in " ".join(log_of(other))
    assert "120 gp" in page(owner, osk)


def test_rolling_and_choosing_a_class_make_nobody(owner, campaign, dice):
    dice += [2] * 18
    assert owner.post(url("new-character", campaign), NEW | {"do": "roll"}).text.count('value="6"') == 6
    kit = text(owner.post(url("new-character", campaign), NEW | {"do": "class", "character_class": "cleric"}))
    assert ("Cure light wounds" in kit, "Fireball" in kit, Character.objects.count()) == (True, False, 0)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"name": ""}, "Give the character a name"),
        ({"DEX": "quick"}, "DEX: Type a whole number from 1 to 30"),
        ({"level": 11}, "ends at level 10"),
        ({"character_class": "bard"}, "not one of the available choices"),
        ({"character_class": "cleric", "spells": "fireball"}, "not one of the available choices"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(owner, campaign, typed, message):
    answer = owner.post(url("new-character", campaign), NEW | {"STR": 17} | typed)
    assert (answer.status_code, message in text(answer), 'value="17"' in answer.text) == (422, True, True)


def test_the_party_page_shows_the_party_alone(other, campaign, odile, troll):
    answer = other.get(url("home", campaign))
    assert "Cleric 3" in text(answer)
    assert 'aria-label="Armour class 5"' in answer.text
    assert "Grulk" not in answer.text


@pytest.mark.rule("dnd.saves", "dnd.rest")
def test_a_trap_then_rest_then_undo(gm, other, campaign, odile, troll, dice):
    dice += [5, 4, 16, 1]
    apply(gm, campaign, "damage", odile, troll, damage="2d6", save="breath", save_halves="on", cause="Flame")
    assert (figure(odile).hit_points, figure(troll).hit_points) == (8, 12)
    assert "Grulk" not in " ".join(log_of(other))
    began = clock(campaign)
    gm.post(url("pass-time", campaign), {"amount": 3, "unit": "days", "resting": "on"})
    assert (figure(odile).hit_points, clock(campaign)) == (11, began + 3 * DAY)
    gm.post(url("undo", campaign, latest(campaign).key))
    assert (figure(odile).hit_points, clock(campaign)) == (8, began)


@pytest.mark.rule("dnd.advancement")
def test_experience_is_divided(gm, campaign, odile, make_character):
    twin = make_character("Twin", sheet=figure(odile).sheet)
    apply(gm, campaign, "experience", odile, twin, points=6001, divided="on")
    assert [figure(each).sheet.experience for each in (odile, twin)] == [6000, 6000]
    assert "Has earned a level" in text(gm.get(url("home", campaign)))


def test_the_gms_pages_are_his(owner, outsider, campaign):
    for address in [url(name, campaign) for name in ("hardship", "pass-time", "house-rules", "catalogue")]:
        assert [person.get(address).status_code for person in (owner, outsider)] == [403, 404]


@pytest.mark.rule("dnd.monsters")
def test_the_gms_own_monster(gm, campaign):
    typed = {"name": "Owlbear", "armour_class": 5, "move": 120, "attack": "Beak", "damage": "2d4", "regenerates": 0}
    address = url("catalogue-add", campaign, "monsters")
    assert "like 4, 6+3" in text(gm.post(address, typed | {"hit_dice": "5d8"}))
    gm.post(address, typed | {"hit_dice": "5 + 2"})
    assert list(house_rules(campaign).catalogue.monsters.values())[-1] == Monster(
        "Owlbear", 5, 120, "5+2", "Beak", "2d4"
    )


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["monsters", "spells", "weapons"])
def test_each_shipped_entry_comes_through_its_form_unchanged(gm, campaign, kind):
    make = campaign.rules.catalogue.kinds[kind].form
    entries, viewer = getattr(SHIPPED, kind), gm.viewer
    for key, entry in entries.items():
        shown = written_by(viewer, make(None, SHIPPED, key, entry))
        form = written_by(viewer, make(left_as_it_is(shown), SHIPPED, key, entry))
        assert form.is_valid(), (key, form.errors)
        assert form.entry() == entry

    assert gm.get(url("catalogue", campaign, kind)).status_code == 200
    for key in list(entries)[:: repeats(15, 1)]:
        address = url("catalogue-entry", campaign, kind, key)
        sent = dict(left_as_it_is(gm.get(address).context["form"]).lists())
        assert gm.post(address, sent).status_code == 200, key
    assert campaign.changes.count() == 0


@pytest.mark.rule("dnd.spells")
def test_a_changed_spell_reaches_the_sheet(gm, owner, campaign, odile):
    typed = {"name": "Mend", "caster": "cleric", "cost": 2, "range": 30, "targets": 2, "radius": 0, "duration": 6}
    gm.post(
        url("catalogue-entry", campaign, "spells", "cure-light-wounds"), typed | {"healing": "2d6", "grants": "hasted"}
    )
    assert "heals 2d6 · haste for 1 minute · range 30 ft · 2 targets" in page(owner, odile)


@pytest.mark.rule("dnd.to-hit")
@pytest.mark.parametrize(
    ("kind", "level", "ac", "needed"), [("fighter", 4, 2, 15), ("cleric", 4, 5, 14), ("magic-user", 26, 9, 1)]
)
def test_the_calculator(client, kind, level, ac, needed):
    query = {"class": kind, "level": level, "ac": ac}
    answer = client.get(reverse("calculator", args=["perrin-to-hit"]), query, headers={"Accept": "application/json"})
    assert answer.json() == {"needed": needed}
