"""The experience that the GM is offered for beaten foes."""

import pytest
from django.urls import reverse

from campaign.characters.models import Character
from campaign.encounters.operations import direct
from campaign.groups.changes import changing
from campaign.pages.undoing import undo
from campaign.treasure.loot import search_the_fallen
from rules.perrin.combat.commands import Close
from rules.perrin.combat.rulings import Correct
from rules.perrin.worth import experience_for
from tests.support.cast import new_character
from tests.support.pages import Page
from tests.support.perrin.people import monster, person
from tests.support.perrin_fights import in_the_vault

pytestmark = pytest.mark.rule("dnd.advancement")


def test_a_foe_is_worth_a_hundred_a_level():
    worths = {key: experience_for(monster(key)) for key in ("kobold", "goblin", "orc", "ogre", "troll")}
    assert worths == {"kobold": 50, "goblin": 100, "orc": 100, "ogre": 500, "troll": 700}  # ½, 1−1, 1, 4+1, 6+3
    assert experience_for(person(level=3)) == 300


def test_it_is_filled_in_for_those_beaten_since_it_was_last_given(db):
    vault = in_the_vault()
    game, gm = vault["prepared"], vault["gm"]
    address = reverse("hardship", args=[vault["campaign"].key]) + "?kind=experience"
    for name, side in (("troll", "foes"), ("ogre", "foes"), ("orc", "party")):
        game.bring(new_character(gm, name, is_foe=True, sheet=monster(name).sheet), 90, side=side)
    game.until("The monsters’ plans")
    for name, ruling in (("troll", {"status": "fled"}), ("Brute", {"hit_points": 0}), ("orc", {"hit_points": 0})):
        direct(gm.viewer, game.fight, Correct(game[name].key, **ruling))
    assert "beaten" not in gm.get(address).text
    direct(gm.viewer, game.fight, Close())
    brute = Character.objects.get(name="Brute").sheet_row
    with changing(gm.viewer, "Brute comes round") as change:
        change.update(brute, data=brute.data | {"condition": {}})
    assert "800 for 2 foes beaten" in gm.get(address).text  # The ogre still stands, and the orc was an ally.

    Page(gm, address).press()
    assert [game[name].sheet.experience for name in ("Ann", "Cid")] == [400, 400]
    assert "beaten" not in gm.get(address).text
    award = vault["campaign"].changes.latest("id")
    search_the_fallen(gm.viewer, game.fight.key)  # It is a step of the fight, but beats nobody.
    assert "beaten" not in gm.get(address).text
    undo(gm.viewer, award)
    assert "800 for 2 foes beaten" in gm.get(address).text

    # Neither a label that looks like an award's, nor a correction that rolls hit dice, is an award.
    with changing(gm.viewer, "Experience: a ring of that name is lost") as change:
        change.update(game.fight.campaign, name="Renamed")
    ann = game["Ann"]
    level = reverse("sheet-edit", args=[vault["campaign"].key, ann.key, "level"])
    assert Page(gm, level).press(gain=5, level=ann.sheet.level + 1).status_code == 204
    assert "800 for 2 foes beaten" in gm.get(address).text
    Page(gm, address).press()
    vault["campaign"].changes.update(label="In other words")
    assert "beaten" not in gm.get(address).text
