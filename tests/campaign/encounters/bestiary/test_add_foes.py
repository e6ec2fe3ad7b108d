import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.characters.models import Character
from campaign.encounters.models import Fight
from tests.support.bestiary import Table, perrin_when_slow
from tests.support.pages import Page

QUERIES = 29


def test_six_veteran_raiders_are_six_different_people(table):
    assert table.order("Six raiders, veteran").status_code == 204
    foes = table.foes
    assert len({foe.name for foe in foes}) == len({foe.fighter.at for foe in foes}) == 6
    assert len({repr(foe.sheet) for foe in foes}) == 6
    assert all(foe.name.endswith(" Raider") and foe.sheet.items for foe in foes)
    assert "Adding Raider ×6 (veteran)" in table.page().text
    assert table.enter().fight.started


def test_forty_take_as_few_queries_as_one_and_are_one_step_to_undo(table, gm, campaign):
    counts, changes = [], campaign.changes.count()
    for order in ("a raider", "40 raiders"):
        with CaptureQueriesContext(connection) as queries:
            gm.post(table.url + "foes/", {"order": order})
        counts.append(len(queries))
    assert counts == [QUERIES, QUERIES]
    assert (len({foe.name for foe in table.foes}), campaign.changes.count()) == (41, changes + 2)
    table.undo()
    assert Character.objects.filter(is_foe=True, archived=False).count() == len(table.foes) == 1


@perrin_when_slow
def test_a_bad_order_adds_nobody_and_says_why(table):
    for order, status, says in [
        ("2 trolls and 3 raid party", 422, "Did you mean Raider"),
        ("80 trolls", 409, "most 80"),
    ]:
        response = table.order(order)
        assert (response.status_code, says in response.text) == (status, True)
    response = table.dialog("foes/", order="3 wombats")
    assert (response.status_code, "no “wombats”" in response.text, 'value="3 wombats"' in response.text) == (
        422,
        True,
        True,
    )
    assert not Character.objects.filter(is_foe=True).exists()


@perrin_when_slow
def test_a_hidden_foe_leaves_no_mark_on_the_others_names(table, owner):
    table.order("a hidden archer")
    table.order("an archer, 2 hidden trolls")
    assert [(foe.name, foe.fighter.hidden) for foe in table.foes[:2]] == [("Archer", True), ("Archer", False)]
    assert "Troll" not in table.enter().page(owner).text


@pytest.mark.parametrize("campaign", ["perrin"], indirect=True)
def test_monsters_come_at_their_own_size(table):
    table.order("a troll, an orc, a kobold")
    assert [foe.fighter.size for foe in table.foes] == ["large", "man", "small"]


@perrin_when_slow
def test_a_template_is_sent_from_its_page_to_a_fight_or_a_new_one(table, gm, bestiary):
    dialog = Page(gm, bestiary + "templates/troll/send/")
    assert dialog.press(count=2)["HX-Redirect"] == table.url
    dialog.press(count=3, fight="")
    new = Table(gm, Fight.objects.latest("id"))
    assert (len(table.foes), len(new.foes), new["Yrsa"].fighter.side) == (2, 3, "party")


def test_the_roster_has_a_box_for_each_hit_point_of_each_foe(table, gm):
    table.order("2 bandits and a priest")
    roster = Page(gm, table.url + "roster/")
    blocks = roster.html.split("<article")[1:]
    assert "Yrsa" not in roster.text
    for foe, block in zip(table.foes, blocks, strict=True):
        assert foe.name in block
        assert block.partition("stat-pool")[2].partition("</p>")[0].count("<i>") == foe.max_hit_points
