"""What a step and a fight's page cost, in queries and bytes. Times are for the benchmarks."""

import gzip
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.characters.queries import rules_of
from campaign.encounters.bestiary.operations import Band, add_foes
from campaign.encounters.bestiary.queries import entry_for
from campaign.encounters.operations import create
from campaign.groups.models import Change, new_key
from campaign.hosting.demo import gallows_hill
from campaign.live.kept import store
from tests.support.fights import Game, swordsman
from tests.support.open_pages import OpenPages

MOST_GZIPPED = 100_000


@pytest.fixture(params=["brandonquest", "perrin"])
def fight_of(request, campaign, gm, owner, make_character, dice):
    """Starts a fight between the owner's character and so many foes."""
    campaign.rule_set = request.param
    campaign.save()
    is_perrin = request.param == "perrin"
    hero = make_character("Yrsa", owner, sheet=gallows_hill.DELVERS[0].sheet if is_perrin else swordsman(15))

    def start(foes):
        fight = create(gm.viewer, "The ford", [hero.key])
        add_foes(gm.viewer, fight, [Band(entry_for(campaign, rules_of(campaign), "raider").template, foes)])
        return Game(gm, fight).enter()

    return start


def counted(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    return len([query for query in queries if "SAVEPOINT" not in query["sql"]])


def costs(game, gm, people, monkeypatch):
    """The queries of the GM's page, of a step that moves a token, of its push, and of a push with nothing kept."""
    live = OpenPages(gm.viewer.campaign, monkeypatch)
    for person in people:
        live.open(person, game.url)

    def push():
        assert len(live.push()) == len(people)

    url = f"{game.url}fighters/{game.fight.state['fighters'][0]['key']}/move/"
    push()
    counts = [counted(game.page), counted(lambda: gm.post(url, {"x": 700, "y": 300})), counted(push)]
    store.close(live.campaign.pk)
    gm.post(url, {"x": 100, "y": 900})
    return [*counts, counted(push)]


@pytest.mark.parametrize(("foes", "past", "players"), [(1, 0, 1), (59, 2000, 5)])
def test_queries_do_not_grow_with_fighters_steps_or_open_pages(fight_of, gm, owner, foes, past, players, monkeypatch):
    game = fight_of(foes)
    step = Change.objects.filter(topic=game.key).values().latest("id") | {"id": None, "touched": [], "answers": {}}
    step["events"] = step["events"][:1]
    assert step["events"]
    Change.objects.bulk_create(Change(**step | {"key": new_key(), "request_id": new_key()}) for _ in range(past))
    assert costs(game, gm, [gm, *[owner] * players], monkeypatch) == [22, 9, 1, 7]


def with_imports(file):
    imported = re.findall(r'^import .*"\./(.+)";$', file.read_text(), re.MULTILINE)
    return {file}.union(*(with_imports(file.with_name(name)) for name in imported))


def test_the_pages_scripts_and_styles_are_small(fight_of, gm, owner):
    game = fight_of(1)
    for person in (gm, owner):
        names = re.findall(rf'"{settings.STATIC_URL}([^"]+\.(?:js|css))"', game.page(person).html)
        assert {"vendor/htmx/htmx.min.js", "css/fight.css"} <= set(names)
        files = {file for name in names for file in with_imports(Path(finders.find(name)))}
        assert "camera.js" in {file.name for file in files}
        assert sum(len(gzip.compress(file.read_bytes())) for file in files) <= MOST_GZIPPED


def test_no_style_picks_every_sibling():
    """htmx adds a sibling to the body at each swap. With such a rule, Chromium then styles the whole page again."""
    styles = Path(finders.find("css/base.css")).parent.glob("*.css")
    assert [file.name for file in styles if re.search(r"[+~] (\*|:not\()", file.read_text("utf-8"))] == []
