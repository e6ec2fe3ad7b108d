"""Journeys, where they meet the rest of the game."""

import re

import msgspec
import pytest
from msgspec import structs

from campaign.characters.party import AnyParty
from campaign.contacts.models import Contact
from campaign.encounters import operations as fights
from campaign.encounters.models import Fight
from campaign.groups.changes import changing
from campaign.maps.building.edits import building
from campaign.maps.models import Map
from campaign.pages.undoing import undo
from campaign.world.operations import add_typed
from campaign.world.pages import operations as pages
from campaign.world.people.homes import Homes
from campaign.world.travel import operations, panels, queries
from rules.clock import DAY, HOUR
from rules.maps.wandering import Wandering
from tests.campaign.world.test_travel import events, fatigue, in_the_fens, last, set_out, steps
from tests.support.dungeons import room
from tests.support.rights.forms import Forms


@pytest.mark.rule("travel.stages")
@pytest.mark.parametrize(
    ("typed", "takes", "long_days", "awake"),
    [
        ({}, DAY + 4 * HOUR, 0, 4),
        ({"pace": "foot-forced"}, 12 * HOUR, 1, 12),
        ({"pace": "mounted"}, 9 * HOUR, 0, 9),
        ({"pace": "mounted-forced"}, 9 * HOUR, 0, 9),
    ],
)
def test_sixty_km_of_road_and_the_hours_awake(db, dice, typed, takes, long_days, awake):
    fens = in_the_fens("brandonquest")["hall"]
    start = fens.campaign.clock
    dice += [10] * 20
    set_out(fens, distance="60", **typed)
    assert (steps(fens, "Fatigue, travel"), steps(fens, "Fatigue, waking")) == (2 * 3, 2 * long_days)
    assert fens.campaign.clock - start == takes
    assert AnyParty(fens.campaign).figures[fens.yrsa.key].condition.fatigue.astir.awake == awake * HOUR


def test_one_who_drops_at_the_end_of_the_march_has_not_rested_on_it(db, dice):
    fens = in_the_fens("brandonquest")["hall"]
    dice += [95] * 20
    set_out(fens, distance="160", pace="foot-forced")
    # Each day costs five levels, one of them for 12 hours awake, and the night gives four back.
    assert fatigue(fens) == 5 - 4 + 5


@pytest.mark.rule("travel.journey")
def test_a_party_that_is_all_badly_hurt_limps_home(db):
    fens = in_the_fens("perrin")["hall"]
    sheets = AnyParty(fens.campaign)
    with changing(fens.gm.viewer, "Mauled") as change:
        for figure in sheets.figures.values():
            figure.condition.damage = figure.max_hit_points - 1
        sheets.save(change)
    assert "The party arrives" in set_out(fens, distance="5").text


def test_the_goals_wanderers_wait_for_the_party(db):
    fens = in_the_fens("perrin")["hall"]
    gm = fens.gm.viewer
    wandering = Wandering(table=add_typed(gm, "Barrow things", "1 A cold draught"))
    Map.objects.filter(pk=fens.row.pk).update(wanderers=msgspec.to_builtins(wandering))
    operations.describe(gm, fens.barrow.key, maps=[fens.row.key])
    set_out(fens, distance="10")
    assert fens.token(fens.yrsa)
    assert not any(line.rule == "table.wanderers" for event in events(fens) for line in event.lines)


def test_each_leg_is_undone_in_its_turn(db):
    fens = in_the_fens("perrin")["hall"]
    campaign, gm, start = fens.campaign, fens.gm.viewer, fens.campaign.clock
    operations.describe(gm, fens.region.key, encounters=add_typed(gm, "Fen things", "1 foes: 2 orcs"))
    set_out(fens)
    first = last(fens)
    fens.gm.post(fens.url("journey-on"), {"halt": queries.party_place(campaign).since})
    assert queries.party_place(campaign).ahead == 200
    undo(gm, last(fens))
    campaign.refresh_from_db()
    assert (queries.party_place(campaign).ahead, campaign.clock) == (350, start + 8 * HOUR)
    undo(gm, first)
    campaign.refresh_from_db()
    assert (queries.party_place(campaign).is_on_road, campaign.clock) == (False, start)


def test_the_foes_of_a_halt_come_into_a_fight_and_the_party_goes_on(db):
    fens = in_the_fens("brandonquest")["hall"]
    gm = fens.gm.viewer
    operations.describe(gm, fens.region.key, encounters=add_typed(gm, "Fen things", "1 foes: 2 ghouls"))
    told = set_out(fens, distance="10").text
    assert told.index("The party halts") < told.index("Bring 2 ghouls") < told.index("sets out")  # The newest is first.
    offer = re.search(r'hx-get="([^"]+)"[^>]*>Bring', told)[1]
    fens.gm.post(offer, Forms(fens.gm.get(offer).text).to(offer))
    assert len(Fight.objects.get(campaign=fens.campaign).state["fighters"]) == 2 + 2
    halt = {"halt": queries.party_place(fens.campaign).since}
    assert "The party arrives" in fens.gm.post(fens.url("journey-on"), halt).text


def test_a_town_with_a_street_map_is_no_region(db):
    fens = in_the_fens("perrin")["hall"]
    gm = fens.gm.viewer
    inn, forge = (pages.add(gm, title=title, kind="place", parent=fens.town.key) for title in ("The Eel", "The forge"))
    operations.describe(gm, fens.town.key, across=10, encounters=add_typed(gm, "Streets", "1 A beggar"))
    operations.remember_way(gm, inn.key, forge.key, 3, "clear")
    smith = Contact(key="smith", name="Wayland", home=forge.key)
    assert Homes(gm).absences([smith]) == {}
    operations.describe(gm, fens.town.key, across=31)
    assert Homes(gm).absences([smith]) == {"smith": "Wayland is in The forge, and the party is in Eelwick."}


def test_only_the_gm_sees_a_places_prepared_fights(db):
    fens = in_the_fens("perrin")["hall"]
    fight = fights.create(fens.gm.viewer, "Ghouls in the pantry", [])
    assert "Ghouls" not in panels.here(fens.gm.viewer, fens.town)
    Fight.objects.filter(pk=fight.pk).update(map=fens.row)
    assert "Ghouls in the pantry" in panels.here(fens.gm.viewer, fens.town)
    assert "Ghouls" not in panels.here(fens.owner.viewer, fens.town)


def test_a_players_thumbnail_is_the_same_whatever_lies_beyond_the_fog(db):
    fens = in_the_fens("perrin")["hall"]
    url = fens.url("place-map-picture", fens.town.key, fens.row.key)
    players, gms = fens.owner.get(url), fens.gm.get(url)
    with building(fens.gm.viewer, fens.row.key) as edit:
        layout = edit.blueprint.layout
        wider = structs.replace(layout, shapes=(*layout.shapes, room(30, 0, 40, 40, fens.square)))
        edit.blueprint = structs.replace(edit.blueprint, layout=wider)
    assert fens.gm.get(url).content != gms.content
    assert (fens.owner.get(url).content, fens.owner.get(url)["ETag"]) == (players.content, players["ETag"])
