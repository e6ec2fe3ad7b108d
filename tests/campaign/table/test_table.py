"""What the table shows to whom, and how it turns into a fight and back."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.characters.models import Character
from campaign.groups.changes import changing
from campaign.maps.building.drawing import add_light
from campaign.maps.models import Pin
from tests.support.dungeons import at, two_rooms
from tests.support.exploring import new_map, play, token
from tests.support.open_pages import OpenPages
from tests.support.pages import Page


def address(campaign, route="table", *parts):
    return reverse(route, args=[campaign.key, *parts])


def show(gm, **sent):
    response = gm.post(address(gm.membership.campaign, "table-show"), sent)
    assert response.status_code == 204, response.text


def table(person):
    return Page(person, address(person.membership.campaign))


def heading(person):
    return re.search(r"<h1>(.*?)</h1>", table(person).html, re.DOTALL)[1].strip()


def people():
    return (Character.objects.get(name=name) for name in ("Yrsa", "Orm", "Brute"))


@pytest.mark.parametrize(("sent", "status"), [({}, 422), ({"what": "map:gone"}, 404), ({"what": "picture:gone"}, 409)])
def test_what_is_not_there_is_not_shown(prepared, campaign, gm, sent, status):
    assert gm.post(address(campaign, "table-show"), sent).status_code == status


def test_each_of_a_split_party_sees_his_own_map_and_none_the_gms_next(prepared, gm, owner, other):
    yrsa, orm, _ = people()
    upper = new_map(gm, two_rooms(), token(yrsa, 1, 1), name="The barrow")
    lower = new_map(gm, two_rooms(), token(orm, 1, 1), name="The crypt")
    unvisited = new_map(gm, two_rooms(), name="The lair")

    show(gm, what=f"map:{upper.key}")
    assert [heading(each) for each in (gm, owner, other)] == ["The barrow", "The barrow", "The crypt"]
    assert f'value="map:{lower.key}">Look in The crypt' in table(gm).html

    show(gm, what=f"map:{unvisited.key}")
    assert [heading(each) for each in (gm, owner, other)] == ["The lair", "The barrow", "The crypt"]
    assert "The lair" not in table(owner).html


def test_one_whose_character_lies_dead_goes_on_with_the_party_and_so_does_the_screen(prepared, campaign, gm, owner):
    yrsa, orm, _ = people()
    upper = new_map(gm, two_rooms(), token(yrsa, 1, 1), name="The barrow")
    lower = new_map(gm, two_rooms(), token(orm, 1, 1), name="The crypt")
    with changing(gm.viewer, "Yrsa dies") as change:
        change.update(yrsa.sheet_row, data=yrsa.sheet_row.data | {"condition": {"dead": True}})
    for shown in (lower, upper):
        show(gm, what=f"map:{shown.key}")
        assert heading(owner) == "The crypt"
        assert f'data-place="{lower.key}"' in gm.get(address(campaign, "table-screen")).text


def test_undo_offers_play_and_not_the_building_of_a_map(prepared, campaign, gm, owner):
    yrsa, *_ = people()
    row = new_map(gm, two_rooms(ambient="bright"), token(yrsa, 1, 1))
    assert "Undo: Added" not in table(gm).text
    play(owner, "map-walk", row, (3, 3), token=yrsa)
    add_light(gm.viewer, row.key, at(4, 4))
    new_map(gm, two_rooms(), name="The crypt")
    assert "Undo: Yrsa’s move" in table(gm).text


def test_a_player_on_another_map_goes_on_exploring_during_a_fight(prepared, campaign, gm, owner, other):
    yrsa, orm, brute = people()
    upper = new_map(gm, two_rooms(ambient="bright"), token(yrsa, 1, 1), token(brute, 2, 1), name="The barrow")
    new_map(gm, two_rooms(), token(orm, 1, 1), name="The crypt")
    gm.post(f"{prepared.url}discard/")
    show(gm, what=f"map:{upper.key}")
    assert gm.post(address(campaign, "fight-here", upper.key)).status_code == 204
    assert [heading(each).partition(",")[0] for each in (gm, owner, other)] == ["Round 1", "Round 1", "The crypt"]
    assert "A fight is on" in table(other).text


def test_more_open_tables_add_no_query_to_a_walk(prepared, campaign, gm, owner, other, monkeypatch):
    yrsa, orm, _ = people()
    row = new_map(gm, two_rooms(ambient="bright"), token(yrsa, 1, 1), token(orm, 2, 2))
    show(gm, what=f"map:{row.key}")
    live = OpenPages(campaign, monkeypatch)

    def queries_with(*more, to):
        pages = [live.open(person, address(campaign)) for person in more]
        live.push()
        walk = owner.post(address(campaign, "map-walk", row.key), {"token": yrsa.key, "x": to.x, "y": to.y})
        assert walk.status_code == 204
        with CaptureQueriesContext(connection) as queries:
            live.push()
        count = len(queries)
        pages[-1].assert_equals_fresh_page()
        return count

    assert queries_with(gm, owner, to=at(2, 1)) == queries_with(other, to=at(1, 1))
    assert ("Undo: My move" in table(owner).text, "Undo: My move" in table(other).text) == (True, False)


def test_a_player_reads_of_a_pin_only_what_he_has_been_shown(prepared, campaign, gm, owner):
    yrsa, *_ = people()
    place = at(1, 1)
    pins = [
        Pin(number=n, x=place.x, y=place.y, title="Hall", read_aloud="*Black* water", notes="A pit", is_shown=n == 1)
        for n in (1, 2)
    ]
    row = new_map(gm, two_rooms(ambient="bright"), token(yrsa, 1, 1), pins=pins)
    shown, hidden = (address(campaign, "table-pin", row.key, pin.key) for pin in pins)
    assert "A pit" in gm.get(hidden).text
    assert owner.get(hidden).status_code == 404
    assert ("<em>Black</em>" in (text := owner.get(shown).text), "A pit" in text) == (True, False)


def test_a_fight_starts_and_ends_on_every_open_table(prepared, campaign, gm, owner, monkeypatch):
    live = OpenPages(campaign, monkeypatch)
    pages = [live.open(person, address(campaign)) for person in (gm, owner)]

    def logs_after_a_push():
        assert {name for name, _ in live.push().values()} == {"panels"}
        for page in pages:
            page.assert_equals_fresh_page()
        return {id for page in pages for id in ("table-log", "fight-log") if page.tree.find(id)}

    assert logs_after_a_push() == {"table-log"}
    assert "The ford" not in table(owner).html
    prepared.enter()
    assert logs_after_a_push() == {"fight-log"}

    # A step finds what each table shows without asking the database.
    prepared.enter(die_attack="80")
    with CaptureQueriesContext(connection) as queries:
        live.push()
    assert len(queries) == 1

    gm.post(f"{prepared.url}end/")
    while prepared.fight.stage != "closed":
        prepared.enter()
    assert logs_after_a_push() == {"table-log"}
    assert "The ford ended in round" in table(owner).text
    assert ("Search the fallen" in table(gm).text, "Search the fallen" in table(owner).text) == (True, False)

    table(gm).send("undo")
    assert logs_after_a_push() == {"fight-log"}


def test_a_turn_lists_only_the_actions_of_the_choice_in_hand(game, owner):
    page = game.page(owner)
    [(form, _)] = page.primaries
    assert {what.partition(":")[0] for what in form["options"]["what"]} == {"attack"}

    move = re.search(r'value="([^"]+)">Move</button>', page.html)[1]
    drawn = Page(owner, f"{game.url}{game.about('Yrsa')}preview/?asked={form['values']['asked']}&what={move}")
    listed = {what.partition(":")[0] for what in drawn.primaries[0][0]["options"]["what"]}
    assert ("back-off" in listed, "attack" in listed) == (True, False)


def test_a_picked_foe_shows_his_figures(game, campaign, gm):
    *_, brute = people()
    text = Page(gm, f"{address(campaign, 'table-figures', brute.key)}?fight={game.key}").text
    assert re.search(r"Armour 0 .*Broadsword 60%, d8, SR \d, parry 60% .* Sheet Apply… Condition… Correct Plan", text)


def test_the_gm_has_the_pin_of_the_room_that_the_party_is_in(prepared, gm, owner):
    yrsa, *_ = people()
    behind_the_wall, in_the_room = (Pin(number=n, x=at(x, 0.5).x, y=at(x, 0.5).y) for n, x in ((1, 9.5), (2, 0.5)))
    row = new_map(gm, two_rooms(), token(yrsa, 5.5, 0.5), pins=[behind_the_wall, in_the_room])
    show(gm, what=f"map:{row.key}")
    assert [re.findall(r'data-here="(.*?)"', table(each).html) for each in (gm, owner)] == [[in_the_room.key], []]
