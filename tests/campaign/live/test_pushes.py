"""On every live page, a panel is drawn only for changes that it reads, and yet the page equals one loaded afresh."""

import re
import secrets
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.groups.notices import NOTHING, Area, area_of
from campaign.live.panels import Shared
from campaign.table.operations import show_map
from tests.support.open_pages import OpenPages
from tests.support.rights.table import TABLE
from tests.support.rights.world import BRANDONQUEST, PERRIN, at_peace, fighting, world_of

MOVES = 5
PAGE_OF = {"fight-stream": "fight-page", "turn-alert-stream": "search"}
NO_PAGE = {"fight-rehearsal-stream"}
"""A dialog, which the browser tests open."""
ENDS_PLAY = {"fight-end", "fight-discard", "archive-character", "member-remove", "sign-out", "change-password"}


def line_of(world, name):
    return next(line for line in TABLE if line.name == name and line.is_in(world))


def send(world, line):
    world.people["GM"].post(line.path(world), line.values(world))


def open_every_live_page(world, monkeypatch, people):
    streams = {line.name for line in TABLE if line.name.endswith("stream")} - NO_PAGE
    names = {PAGE_OF.get(stream, stream.removesuffix("-stream")) for stream in streams}
    lines = [line for line in TABLE if line.name in names and line.is_in(world) and line.given in (at_peace, fighting)]
    live, viewers = OpenPages(world.campaign, monkeypatch), {}
    for who, path in sorted({(who, line.path(world)) for line in lines for who in people if who in line.who}):
        if who == "GM" or world.people[who].get(path).status_code == 200:
            viewers[live.open(world.people[who], path)] = who
    return live, viewers


def writes(world):
    """Every way of writing to the campaign that the table of rights knows, and that lets the fight go on."""
    lines = [line for line in TABLE if "POST" in line.methods and line.writes and line.is_in(world)]
    return [
        line
        for line in lines
        if line.given in (at_peace, fighting) and "campaign" in line.keys(world) and line.name not in ENDS_PLAY
    ]


def areas_queried(source, viewer):
    with CaptureQueriesContext(connection) as queries:
        for part in source.draw(viewer, Shared()):
            part.swaps({}, {})
    areas = NOTHING
    for query in queries:
        # The roll tables among the house rules are announced as the campaign's, which every panel reads.
        sql = query["sql"].replace("data FROM world_rolltable", "")
        for app, model in re.findall(r'(?:FROM|JOIN) "?([a-z]+)_([a-z]*)', sql):
            areas |= area_of(f"{app}.{model}")
    return areas


@pytest.mark.slow
@pytest.mark.parametrize("rule_set", [BRANDONQUEST, PERRIN])
def test_every_panel_says_that_it_reads_the_tables_which_it_queries(db, monkeypatch, rule_set):
    world = world_of(rule_set)
    show_map(world.viewer("GM"), world.map.key)
    live, people = open_every_live_page(world, monkeypatch, ["GM", "owner"])
    assert line_of(world, "table").path(world) in {page.path for page in live.pages}
    forgotten = {
        f"{page.path} reads {areas} for the {who}"
        for page, who in people.items()
        for source in page.watch.sources
        if (areas := areas_queried(source, world.viewer(who)) & ~source.reads)
    }
    assert not forgotten, "\n".join(forgotten)
    assert len(live.pages) > 15


@pytest.mark.slow
@pytest.mark.parametrize(("rule_set", "who", "seed"), [(BRANDONQUEST, "GM", 0), (PERRIN, "owner", 1)])
def test_an_open_page_with_its_pushes_equals_the_page_loaded_afresh(db, monkeypatch, rule_set, who, seed):
    world, random = world_of(rule_set), Random(seed)
    monkeypatch.setattr(secrets, "randbelow", Random(seed).randrange)
    fighting(world)
    live, _ = open_every_live_page(world, monkeypatch, [who])
    live.push()
    planner = line_of(world, "planner").path(world)

    def push():
        """A later Change would hide what a panel missed, so those that sat this one out are looked at now."""
        touched = live.touched
        live.push()
        viewer, shared = world.viewer(who), Shared()
        for page in live.pages:
            if page.path == planner and Area.WOUNDS in touched:
                page.swap_in(page.watch.news(viewer, shared))  # It would wait for the fight's end.
            for source in page.watch.sources:
                if not source.is_stale(touched):
                    missed = source.swaps(viewer, shared)
                    assert not missed, f"#{missed[0][0]} of {page.path} missed {touched}"

    for fighter in (world.hero, world.foe):
        world.press(f"fighters/{fighter.key}/", hit_points=3)
        push()
    for line in [line_of(world, "roll-dice"), line_of(world, "money-pay"), *random.sample(writes(world), MOVES)]:
        send(world, line)
        push()
        if world.all(type(world.fight)).get(pk=world.fight.pk).stage == "rounds":
            world.press()
            push()
    send(world, line_of(world, "fight-end"))
    live.push()
    for page in live.pages:
        page.assert_equals_fresh_page()
    assert len(live.pages) > 7


@pytest.fixture
def table(db, monkeypatch):
    """A running fight, with its page open."""
    world = world_of(BRANDONQUEST)
    fighting(world)
    live = OpenPages(world.campaign, monkeypatch)
    live.open(world.people["GM"], world.fight.get_absolute_url())
    return world, live


def drawn(live):
    """The ids of the panels that the next push draws, whether or not they turn out to have changed."""
    stale = [source for page in live.pages for source in page.watch.sources if source.is_stale(live.touched)]
    live.push()
    return {id for source in stale for id in source.sent}


def test_a_free_die_draws_no_fighter(table):
    world, live = table
    live.open(world.people["GM"], world.campaign.get_absolute_url())
    live.push()
    send(world, line_of(world, "roll-dice"))
    assert {id for id in drawn(live) if not id.startswith("log-")} == {"roll-log", "current-log", "fight-log", "undo"}


def test_an_open_planner_adds_nothing_to_a_wound_and_catches_up_when_the_fight_ends(table):
    world, live = table

    def queries_of_wounding(hit_points):
        world.press(f"fighters/{world.hero.key}/", hit_points=hit_points)
        assert Area.WOUNDS in live.touched
        with CaptureQueriesContext(connection) as queries:
            assert not [id for id in drawn(live) if id.startswith("planner")]
        return len(queries)

    live.push()
    alone = queries_of_wounding(5)
    planner = live.open(world.people["GM"], line_of(world, "planner").path(world))
    live.push()
    assert queries_of_wounding(4) == alone == 1
    send(world, line_of(world, "fight-end"))
    live.push()
    planner.assert_equals_fresh_page()
