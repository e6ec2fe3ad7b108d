"""What a fight's open pages are pushed, step by step, adds up to the pages loaded afresh."""

from random import Random

import pytest

from campaign.encounters.models import Fight
from campaign.groups.models import Membership
from tests.support.fights import Game, whims
from tests.support.open_pages import OpenPages
from tests.support.prebuilt import demo
from tests.support.sessions import signed_in

RUNS = [(0, 10), *(pytest.param(seed, 60, marks=pytest.mark.exhaustive) for seed in (1, 2))]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "presses"), RUNS)
@pytest.mark.parametrize("name", ["Ambush at the ford", "Trolls in the vault"])
def test_pushes_add_up_to_a_fresh_page(db, dice, monkeypatch, name, seed, presses):
    random, gm = Random(seed), signed_in(demo()["GM"])
    game = Game(gm, Fight.objects.get(name=name)).enter()
    campaign = game.fight.campaign
    foes = [key for key, each in campaign.rules.fights.load(game.fight).characters.items() if each.is_foe]
    live = OpenPages(campaign, monkeypatch)
    members = Membership.objects.filter(campaign=campaign).order_by("id")[:3]
    pages = [live.open(signed_in(member.user), game.url) for member in members]
    live.push()
    for press in range(presses):
        if press % 5 == 4:
            game.undo()
        elif press % 7 == 2:
            gm.post(f"{game.url}fighters/{random.choice(foes)}/hide/", {"hidden": random.choice("01")})
        elif (form := game.page()).primaries:
            form.press(**whims(form, random, 0.2))
        # Now and then two steps go as one push.
        if press % 6 != 5 or press == presses - 1:
            live.push()
            for page in pages:
                page.assert_equals_fresh_page()
    assert any("is-undone" in line for line in pages[0].panels(pages[0].tree)["fight-log"])
