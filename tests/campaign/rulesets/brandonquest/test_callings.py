"""A player who takes every default gets a character fit for his calling."""

import pytest

from campaign.characters import catalogue
from campaign.characters.models import Character
from campaign.economics.queries import livelihoods
from campaign.groups.models import Campaign
from rules.brandonquest.house_rules import Switches
from tests.support.characters import figure, url
from tests.support.rights.forms import Forms

pytestmark = pytest.mark.rule("rq.creation")


@pytest.fixture
def make(campaign, owner):
    """Sends each step's form as it is drawn, but for what is typed."""

    def press(step, do, **typed):
        path = url("new-character", campaign, *step)
        sent = Forms(owner.get(path).text).to(path) | typed | {"do": do}
        assert owner.post(path, sent).status_code < 400

    def make(scores=None, **who):
        press([], "go:characteristics", name="Asa", **who)
        press(["characteristics"], "go:gear", method="typed", **scores or {})
        press(["gear"], "go:skills")
        press(["skills"], "finish")
        made = Character.objects.get()
        return figure(made), livelihoods(campaign)[made.key]

    return make


def spells(made):
    return {known.spell: known.points for known in made.sheet.spells}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("calling", "occupation", "held", "known"),
    [
        ("warrior", "Skilled mercenary", ["broadsword", "medium-shield"], {"bladesharp": 2, "heal": 1}),
        ("hunter", "Hunter", ["spear"], {"speedart": 1, "mobility": 1, "heal": 1}),
        ("healer", "Healer", ["quarterstaff"], {"heal": 3}),
        ("thief", "Thief", ["shortsword"], {"silence": 1, "coordination": 1, "heal": 1}),
        ("trader", "Trader", ["light-mace", "small-shield"], {"glamour": 2, "heal": 1}),
    ],
)
def test_the_defaults_suit_the_calling(calling, occupation, held, known, make):
    made, living = make(calling=calling)
    assert (living.occupation, living.wage, spells(made)) == (occupation, 4, known)
    assert [item.weapon for item in made.held] == held


@pytest.mark.parametrize(("allowed", "intelligence", "points"), [(0, 13, 0), (10, 13, 10), (3, 2, 2)])
def test_the_spells_keep_within_the_house_rule_and_int(allowed, intelligence, points, gm, make):
    catalogue.set_switches(gm.viewer, Switches(starting_magic=allowed), "House rules")
    made, _ = make({"typed-INT": intelligence}, calling="hunter")
    assert sum(spells(made).values()) == points


def test_a_retired_spell_is_passed_over_and_a_chosen_occupation_stands(gm, make):
    catalogue.set_retired(gm.viewer, "spells", "bladesharp", retired=True)
    made, living = make(calling="warrior", occupation="Fisher")
    assert (spells(made), living.occupation, living.wage) == ({"heal": 2, "protection": 1}, "Fisher", 2)


@pytest.mark.parametrize(
    ("chosen", "occupation"), [("fighter", "Skilled mercenary"), ("magic-user", "Scribe"), ("cleric", "Acolyte")]
)
def test_a_class_has_its_occupation_too(chosen, occupation, campaign, owner):
    Campaign.objects.update(rule_set="perrin")
    path = url("new-character", campaign)
    owner.post(path, {"name": "Osk", "character_class": chosen, "level": 1, "armour": "none"})
    assert livelihoods(campaign)[Character.objects.get().key].occupation == occupation
