"""Play on a map outside a fight. A square is 1.5 m, and a walker covers 30 m in a minute."""

from itertools import pairwise

import pytest
from django.urls import reverse
from msgspec import structs

from campaign.groups.changes import changing
from campaign.maps.models import Pin
from campaign.table.exploring import flames, operations, undoing
from campaign.table.exploring import gm as directing
from campaign.table.operations import show_map
from campaign.table.queries import picked_map
from rules.brandonquest.sheet import CHARACTERISTICS, Item, Sheet
from rules.field import Point
from rules.maps.contents import Door, Feature, Light, Stairs
from rules.maps.layout import Box, Layout
from rules.maps.terrain import Terrain
from rules.maps.walls import Walls
from tests.support.characters import clock, latest
from tests.support.dungeons import SQUARE, at, room, two_rooms
from tests.support.exploring import afresh, new_map, play, put, seen, token, told, way, where
from tests.support.refusals import refused
from tests.support.undoing import undo


def built(*shapes, ambient="bright"):
    return Terrain(Walls(Layout(SQUARE, shapes, ambient=ambient)))


def gallery(ambient="bright"):
    return built(room(0, 0, 50, 3), ambient=ambient)


def with_torches():
    return Sheet(characteristics=dict.fromkeys(CHARACTERISTICS, 12), items=(Item("torches", name="Torch", count=2),))


def test_a_tap_on_a_door_walks_up_and_opens_it_and_undo_takes_all_that_back(gm, owner, campaign, yrsa, make_character):
    ghoul = make_character("Ghoul", is_foe=True)
    row = new_map(gm, two_rooms(ambient="bright"), token(yrsa, 1, 2.5), token(ghoul, 12, 2.5))
    before = afresh(row)
    assert play(owner, "map-use-door", row, token=yrsa, door="door").status_code == 204
    assert at(7, 2.5).distance(where(row, yrsa)) < SQUARE / 2
    assert told(campaign) == ["Yrsa opens the door.", "In sight: Ghoul."]

    play(owner, "map-use-door", row, token=yrsa, door="door", state="open")
    assert [door.state for door in seen(row).doors] == ["open"]
    with refused("nothing_to_undo"):
        undoing.undo_move(owner.viewer, row.key)
    assert undo(gm, latest(campaign)) == ""
    after = afresh(row)
    assert (after.contents, after.fog, after.remembered) == (before.contents, before.fog, before.remembered)


def test_a_door_is_known_to_be_locked_only_once_it_has_been_tried(gm, owner, campaign, yrsa):
    row = new_map(gm, two_rooms("locked", ambient="bright"), token(yrsa, 7, 2.5))
    play(owner, "map-use-door", row, token=yrsa, door="door")
    assert told(campaign) == ["Yrsa tries the door. It is locked."]
    assert [door.state for door in seen(row).doors] == ["locked"]
    with refused("door_locked"):
        operations.use_door(owner.viewer, row.key, yrsa.key, "door")
    play(gm, "map-door", row, door="door", state="shut")
    play(owner, "map-use-door", row, token=yrsa, door="door")
    assert [door.state for door in seen(row).doors] == ["open"]


def test_a_secret_door_is_refused_as_one_that_does_not_exist_until_it_is_revealed(gm, owner, campaign, yrsa):
    row = new_map(gm, two_rooms(ambient="bright", secret=True), token(yrsa, 7, 2.5))
    answers = [play(owner, "map-use-door", row, token=yrsa, door=key) for key in ("door", "none")]
    assert [(each.status_code, each.text) for each in answers] == [(409, "That is not there.")] * 2
    play(gm, "map-door", row, door="door", secret="0")
    assert told(campaign) == ["A secret door is found."]
    play(gm, "map-door", row, door="door", secret="1")
    assert seen(row).doors == ()


def test_a_way_is_the_same_whatever_lies_unseen(gm, owner, yrsa):
    """Each has a passage that turns out of sight. One leads on to the place that is tapped, and one does not."""
    known = room(0, 0, 6, 5), room(6, 2, 4, 1), room(9, 2, 1, 4)
    answers = []
    for unseen in ([], [room(9, 5, 1, 3), room(0, 7, 10, 3)]):
        row = new_map(gm, built(*known, *unseen), token(yrsa, 2, 2.5))
        answers.append([way(owner, row, yrsa, place).json() for place in ((3, 8), (9.5, 6), (30, 2.5))])
    assert answers[0] == answers[1]
    assert Point(*answers[0][0]["points"][-1]).distance(at(3, 5)) < SQUARE / 2


def test_he_walks_round_walls_and_foes_and_past_a_friend_in_a_passage(gm, owner, yrsa, make_character):
    tam, ghoul, terrain = (
        make_character("Tam"),
        make_character("Ghoul", is_foe=True),
        two_rooms("open", ambient="bright"),
    )
    row = new_map(gm, terrain, token(yrsa, 1, 0.5), token(tam, 7, 2.5), token(ghoul, 11, 2.5))
    play(gm, "map-reveal", row, whole="1")
    play(owner, "map-walk", row, (13, 2.5), token=yrsa)
    [trail] = [each.trail for each in seen(row).tokens if each.key == yrsa.key]
    assert (trail[0], trail[-1]) == (at(1, 0.5), at(13, 2.5))
    assert all(terrain.is_clear(*leg) for leg in pairwise(trail))
    assert any(abs(point.y - at(11, 2.5).y) > 50 for point in trail if point.x > at(10, 0).x)


@pytest.mark.rule("table.walking")
@pytest.mark.parametrize("is_foe", [True, False])
def test_he_stops_when_something_new_comes_into_sight(gm, owner, yrsa, make_character, is_foe):
    """It is in an alcove off the middle of a gallery, which he passes along the far wall."""
    thing = token(make_character("Ghoul", is_foe=True), 25.5, 6.5) if is_foe else Stairs("down", at(25.5, 6.5))
    row = new_map(gm, built(room(0, 0, 50, 3), room(25, 3, 1, 4)), token(yrsa, 10, 1), thing)
    play(owner, "map-walk", row, (40, 1), token=yrsa)
    assert at(24, 1).x <= where(row, yrsa).x <= at(27, 1).x
    play(owner, "map-walk", row, (40, 1), token=yrsa)
    assert where(row, yrsa) == at(40, 1)


def test_a_door_that_was_shut_out_of_sight_is_not_known_of_and_not_walked_through(gm, owner, yrsa):
    row = new_map(gm, two_rooms("open", ambient="bright"), token(yrsa, 3, 2.5))
    play(owner, "map-walk", row, (5.5, 0.5), token=yrsa)
    play(gm, "map-door", row, door="door", state="locked")
    assert way(owner, row, yrsa, (12, 2.5)).json()["points"][-1] == [1800, 375]
    play(owner, "map-walk", row, (12, 2.5), token=yrsa)
    assert where(row, yrsa).x < at(7.5, 0).x


@pytest.mark.rule("table.time")
def test_the_party_walks_side_by_side_and_a_player_takes_back_his_move(gm, owner, campaign, yrsa, make_character):
    tam, start = make_character("Tam", owner), clock(campaign)
    row = new_map(gm, gallery(), token(yrsa, 1, 1), token(tam, 1, 2))
    play(owner, "map-walk", row, (41, 1), token=yrsa)
    assert clock(campaign) == start + 120
    play(owner, "map-walk", row, (46, 2), token=tam)
    assert clock(campaign) == start + 130
    assert "Tam’s move" not in gm.get(reverse("history", args=[campaign.key])).text
    assert "Tam’s move" in gm.get(reverse("history", args=[campaign.key]), {"walks": "1"}).text

    assert play(owner, "map-undo-move", row).status_code == 204
    assert (where(row, tam), where(row, yrsa), clock(campaign)) == (at(1, 2), at(41, 1), start + 120)


@pytest.mark.rule("table.time")
def test_a_walk_takes_one_round_while_someone_bleeds(gm, owner, campaign, yrsa, make_character):
    tam, start = make_character("Tam"), clock(campaign)
    row = new_map(gm, gallery(), token(yrsa, 1, 1), token(tam, 1, 2))
    bleeds = [{"key": "chest", "level": 3, "left": 9, "wait": 1}]
    with changing(gm.viewer, "Tam bleeds") as change:
        change.update(tam.sheet_row, data=tam.sheet_row.data | {"condition": {"bleeds": bleeds}})
    play(owner, "map-walk", row, (41, 1), token=yrsa)
    assert (where(row, yrsa).distance(at(1, 1)), clock(campaign)) == (500, start + 10)
    assert told(campaign)[0].startswith("Tam bleeds")


def test_a_walk_by_torchlight_uncovers_a_niche_that_shows_from_neither_end(gm, owner, make_character):
    tam = make_character("Tam", owner, sheet=with_torches())
    row = new_map(gm, built(room(0, 0, 12, 1), room(3, 1, 1, 4), ambient="dark"), token(tam, 1, 0.5))
    flames.tend(owner.viewer, tam.key, "torches")
    assert not seen(row).fog.is_seen(at(3.5, 4))
    play(owner, "map-walk", row, (6, 0.5), token=tam)
    assert where(row, tam) == at(6, 0.5)
    assert seen(row).fog.is_seen(at(3.5, 4))


def test_a_torch_uncovers_the_map_and_burns_down_as_he_walks(gm, owner, campaign, make_character):
    tam = make_character("Tam", owner, sheet=with_torches())
    row = new_map(gm, gallery("dark"), token(tam, 1, 1))
    show_map(gm.viewer, row.key)
    assert not seen(row).fog.is_seen(at(4, 1))
    assert "It is dark" in owner.get(reverse("table", args=[campaign.key])).text
    owner.post(reverse("flame", args=[campaign.key, tam.key]), {"light": "torches"})
    assert seen(row).fog.is_seen(at(4, 1))
    assert "It is dark" not in owner.get(reverse("table", args=[campaign.key])).text
    assert [each.has_light for each in seen(row).tokens] == [True]

    tam.sheet_row.refresh_from_db()
    with changing(gm.viewer, "Time passes") as change:
        change.update(campaign, clock=tam.sheet_row.data["flame"]["until"] - 5)
    play(owner, "map-walk", row, (6, 1), token=tam)
    assert [each.has_light for each in seen(row).tokens] == [False]
    assert ["torch" in sentence for sentence in told(campaign)] == [True, True]


@pytest.mark.rule("table.time")
@pytest.mark.parametrize("by_walking", [True, False])
def test_the_party_is_told_of_a_fire_that_burns_out_in_its_sight(gm, owner, campaign, yrsa, by_walking):
    """It is the only light, so its place is dark once it is out. Another burns out in a closed room."""
    until = clock(campaign) + 5
    fire = Feature("oil", "fire", "Burning oil", (at(20, 1),), 100, until=until)
    lights = (
        Light("oil", at(20, 1), 3000, 3000, "Burning oil", until=until),
        Light("far", at(1, 6), 90, 90, until=until),
    )
    row = new_map(gm, built(room(0, 0, 50, 3), room(0, 5, 3, 3), ambient="dark"), token(yrsa, 1, 1), fire, *lights)
    assert [each.key for each in (*seen(row).lights, *seen(row).features)] == ["oil", "oil"]
    if by_walking:
        play(owner, "map-walk", row, (6, 1), token=yrsa)
    else:
        with changing(viewer := gm.viewer, "Time passes") as change:
            change.update(viewer.campaign, clock=until)
    assert (seen(row).lights, seen(row).features) == ((), ())
    play(owner, "map-walk", row, (3, 1), token=yrsa)
    assert told(campaign) == ["The burning oil has gone out."]


def test_who_may_not_walk(gm, owner, other, yrsa, make_character):
    dead = make_character("Dorrec", owner)
    row = new_map(gm, gallery(), token(yrsa, 1, 1), token(dead, 1, 2))
    with changing(gm.viewer, "Dorrec dies") as change:
        change.update(dead.sheet_row, data=dead.sheet_row.data | {"condition": {"dead": True}})
    with refused("cannot_walk"):
        operations.walk(owner.viewer, row.key, dead.key, at(5, 2))
    assert play(other, "map-walk", row, (5, 1), token=yrsa).status_code == 403

    play(gm, "map-hold", row, held="1")
    with refused("held_still"):
        operations.walk(owner.viewer, row.key, yrsa.key, at(5, 1))
    play(gm, "map-hold", row, held="0")

    with changing(gm.viewer, "Lent") as change:
        change.update(yrsa, lent_to=other.membership)
        change.update(owner.membership, away=True)
    assert play(other, "map-walk", row, (5, 1), token=yrsa).status_code == 204

    with changing(gm.viewer, "Archived Yrsa") as change:
        change.update(yrsa, archived=True)
    assert [each.name for each in seen(row).tokens] == ["Dorrec"]
    with refused("not_on_map"):
        operations.walk(other.viewer, row.key, yrsa.key, at(9, 1))
    with changing(gm.viewer, "Archived the map") as change:
        change.update(row, archived=True)
    assert play(gm, "map-party", row, (5, 1)).status_code == 404


def test_a_fighter_does_not_walk(game):
    fighter = game["Yrsa"]
    row = new_map(game.gm, gallery(), token(fighter, 1, 1))
    with refused("in_running_fight"):
        operations.walk(game.gm.viewer, row.key, fighter.key, at(5, 1))
    with refused("in_running_fight"):
        directing.place(game.gm.viewer, row.key, fighter.key, at(5, 1))


def test_the_party_splits_by_the_stairs_and_the_table_follows_the_last(gm, owner, campaign, yrsa, make_character):
    tam = make_character("Tam")
    crypt = new_map(gm, two_rooms(ambient="bright"), Stairs("up", at(3, 3)), name="The crypt")
    row = new_map(gm, gallery(), token(yrsa, 1, 1), token(tam, 1, 2), Stairs("down", at(9, 1), crypt.key, "up"))
    show_map(gm.viewer, row.key)
    play(owner, "map-use-stairs", row, token=yrsa, stairs="down")
    assert where(crypt, yrsa) == at(3, 3)
    assert afresh(crypt).fog
    assert [each.name for each in seen(row).tokens] == ["Tam"]
    assert picked_map(campaign) == row.key

    play(gm, "map-use-stairs", row, stairs="down")
    assert 60 <= where(crypt, tam).distance(at(3, 3)) <= SQUARE
    assert picked_map(campaign) == crypt.key
    with refused("stairs_lead_nowhere"):
        operations.use_stairs(owner.viewer, crypt.key, yrsa.key, "up")
    undo(gm, latest(campaign))
    assert (where(row, tam), picked_map(campaign)) == (at(1, 2), row.key)


def test_the_gm_puts_the_party_on_a_map_and_moves_it_in_file(gm, yrsa, make_character):
    party = [yrsa, make_character("Tam"), make_character("Dorrec")]
    elsewhere = new_map(gm, gallery(), token(yrsa, 1, 1))
    row = new_map(gm, built(room(0, 0, 6, 5), room(6, 2, 12, 1)))
    play(gm, "map-party", row, (2, 2))
    assert seen(elsewhere, is_gm=True).tokens == ()
    play(gm, "map-party", row, (15, 2.5))
    file = sorted((where(row, each) for each in party), key=lambda place: place.x)
    assert file[-1] == at(15, 2.5)
    assert all(0.8 < behind.distance(ahead) / SQUARE < 1.2 for behind, ahead in pairwise(file))
    with refused("no_ground"):
        directing.place(gm.viewer, row.key, yrsa.key, at(10, 4.5))


def test_the_party_stops_for_a_foe_by_the_light_of_its_hindmost(gm, campaign, yrsa, make_character):
    tam, ghoul = make_character("Tam", sheet=with_torches()), make_character("Ghoul", is_foe=True)
    row = new_map(gm, gallery("dark"), token(yrsa, 2, 1), token(tam, 1, 1), token(ghoul, 30, 2))
    gm.post(reverse("flame", args=[campaign.key, tam.key]), {"light": "torches"})
    play(gm, "map-party", row, (45, 1))
    assert at(20, 1).x < where(row, tam).x < where(row, yrsa).x < at(27, 1).x
    assert told(campaign)[-1] == "In sight: Ghoul."


def test_the_gm_reveals_a_room_and_covers_it_again(gm, yrsa):
    lamp, inner = Light("lamp", at(12, 1), 100, 200), Door("inner", (at(9, 2), at(9, 3)))
    row = new_map(gm, two_rooms(), token(yrsa, 1, 1), lamp, inner)
    play(gm, "map-reveal", row, (12, 2))
    view = seen(row)
    assert [view.fog.is_seen(at(x, 2.5)) for x in (8.5, 9.2, 14.8)] == [False, True, True]
    assert [thing.key for thing in (*view.doors, *view.lights)] == ["inner", "lamp"]
    play(gm, "map-reveal", row, whole="1", cover="1")
    view = seen(row)
    assert [view.fog.is_seen(at(x, 1)) for x in (1, 12)] == [True, False]
    assert (view.doors, view.lights) == ((), ())
    assert play(gm, "map-reveal", row, points="1,1 2", radius="100").status_code == 409


def test_a_picture_without_walls_is_uncovered_only_by_brush(gm, owner, yrsa, make_character):
    ghoul = make_character("Ghoul", is_foe=True)
    picture = Terrain(Walls(Layout(SQUARE, picture=Box(0, 0, 3000, 1500), ambient="bright")))
    row = new_map(gm, picture, token(ghoul, 10, 5))
    play(gm, "map-party", row, (3, 5))
    play(owner, "map-walk", row, (15, 5), token=yrsa)
    assert at(4.5, 5).x < where(row, yrsa).x <= at(5.1, 5).x
    assert not seen(row).fog.is_seen(at(5.5, 5))
    assert len(seen(row).tokens) == 1
    play(gm, "map-reveal", row, points="600,750 1500,750", radius="150")
    assert len(seen(row).tokens) == 2


def test_the_fallen_stay_on_the_partys_map_and_the_living_do_not(gm, yrsa, make_character):
    dead, living = (make_character(name, is_foe=True) for name in ("Dead", "Living"))
    with changing(gm.viewer, "He dies") as change:
        change.update(dead.sheet_row, data=dead.sheet_row.data | {"condition": {"dead": True}})
    terrain = two_rooms("open", ambient="bright")
    row = new_map(gm, terrain, token(yrsa, 7, 2.5), token(dead, 11, 2.5), token(living, 12, 2.5))
    put(gm, row, structs.replace(terrain.contents.doors[0], state="shut"))
    assert [(each.name, each.state) for each in seen(row).tokens] == [("Dead", "dead"), ("Yrsa", "")]


def test_a_pin_is_read_aloud_into_the_log(gm, campaign, yrsa):
    pin = Pin(number=1, x=150, y=150, title="The porch", read_aloud="Black water.", notes="A trap")
    row = new_map(gm, gallery(), token(yrsa, 1, 1), pins=[pin])
    play(gm, "map-pin", row, pin=pin, do="read")
    assert told(campaign) == ["The porch. Black water."]
    assert [each.number for each in seen(row).pins] == [1]
