"""The demo's fights, with generated foes, played through the GM's page by picking at random from what it shows."""

from random import Random

import pytest
from django.test import Client

from campaign.characters.models import BrandonQuestSheet, Character, PerrinSheet
from campaign.encounters.models import Fight
from campaign.hosting.demo import ensure_demo
from tests.campaign.fights.conftest import Game
from tests.campaign.fights.pages import Page

PRESSES = 40
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))]


def everything(game):
    fight = game.fight
    rows = [(BrandonQuestSheet, "data"), (PerrinSheet, "data"), (Character, "name")]
    stored = [dict(model.objects.filter(archived=False).values_list("key", field)) for model, field in rows]
    return fight.state, fight.waiting, fight.campaign.clock, stored


def whims(page, random, chance):
    options = page.primaries[0][0]["options"]
    return {name: random.choice(values) for name, values in options.items() if random.random() < chance}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", ["Ambush at the ford", "Trolls in the vault"])
def test_a_refusal_changes_nothing_and_undo_restores_every_step(db, dice, name, seed):
    random, gm = Random(seed), Client(headers={"HX-Request": "true"})
    gm.force_login(dict(ensure_demo())["GM"], "django.contrib.auth.backends.ModelBackend")
    game, steps = Game(gm, Fight.objects.get(name=name)), []
    for press in range(PRESSES):
        adding = press in (0, PRESSES // 2)
        page, before = Page(gm, game.url + "foes/" * adding), everything(game)
        if game.fight.stage == "closed":
            break
        order = {"order": f"a {random.choice(['troll', 'ghoul', 'archer', 'priest'])}"} if adding else {}
        status = page.press(**whims(page, random, 1 if adding else 0.3), **order).status_code
        assert status in (204, 409, 422)
        if status != 204:
            assert everything(game) == before
        elif everything(game) != before:
            steps.append(before)
    assert len(steps) > PRESSES // 2
    for before in reversed(steps):
        assert game.undo().status_code == 204
        assert everything(game) == before
