from io import BytesIO

import msgspec
import pytest
from django.urls import reverse
from PIL import Image

from campaign.characters.party import AnyParty
from campaign.downtime import operations as planner
from campaign.downtime.queries import plans
from campaign.economics import operations as money
from campaign.economics.models import WORLD
from campaign.economics.queries import balance, livelihoods
from campaign.groups.models import Membership
from campaign.maps.loading import occupied
from campaign.pages.undoing import undo
from campaign.table.queries import picked_map
from campaign.table.sessions import operations as sessions
from campaign.table.sessions import recap
from campaign.table.sessions.span import Span
from campaign.treasure import hoards
from campaign.world.operations import add_typed
from campaign.world.pages import operations as pages
from campaign.world.travel import journeys, operations, panels, queries
from campaign.world.travel.atlas import Atlas
from campaign.world.travel.labels import labels
from rules.brandonquest.injury import FATIGUE_TABLE
from rules.clock import DAY, HOUR, MINUTE, time_of_day
from rules.downtime.plans import Task
from rules.events import EVERYONE, Event, plain
from tests.support.dungeons import two_rooms
from tests.support.exploring import new_map
from tests.support.hall import in_the_hall
from tests.support.prebuilt import prebuilt
from tests.support.refusals import refused
from tests.support.rights.forms import Forms
from tests.support.rights.world import PERRIN, fighting, world_of
from tests.support.travel import marches


@prebuilt
def in_the_fens(rule_set):
    cast = in_the_hall(rule_set)
    hall = cast["hall"]
    vars(hall).update(vars(marches(hall.gm.viewer)))
    operations.describe(hall.gm.viewer, hall.town.key, maps=[hall.row.key])
    money.pay(hall.gm.viewer, WORLD, hall.yrsa.key, 100, "A legacy")
    return cast


@pytest.fixture
def fens(db):
    return in_the_fens("brandonquest")["hall"]


def set_out(fens, **typed):
    path = fens.url("journey")
    return fens.gm.post(path, Forms(fens.gm.get(f"{path}?end={fens.barrow.key}").text).to(path) | typed)


def last(fens):
    fens.campaign.refresh_from_db()
    return fens.campaign.changes.latest("id")


def events(fens):
    return msgspec.convert(last(fens).events, list[Event])


def steps(fens, title):
    """How many of the working's steps have this title."""
    return sum(plain(line.working).count(f"{title}: ") for event in events(fens) for line in event.lines)


def fatigue(fens):
    fens.campaign.refresh_from_db()
    return AnyParty(fens.campaign).figures[fens.yrsa.key].fatigue_level


@pytest.mark.rule("travel.journey", "travel.stages", "fatigue.travel")
def test_a_journey_takes_its_days_tires_and_is_undone_whole(fens, dice):
    campaign, gm, yrsa = fens.campaign, fens.gm.viewer, fens.yrsa.key
    planner.add_task(gm, yrsa, Task("study", "train", "swim"))
    start = campaign.clock
    asked = f"?forecast&start={fens.town.key}&end={fens.barrow.key}&distance=25&ground=marsh&pace=foot-forced"
    forecast = fens.gm.get(fens.url("journey") + asked).text
    assert "after 2 days, 8 hours" in forecast
    assert "10 fatigue rolls" in forecast

    dice += [95] * 100
    assert "The party arrives at Wight Howe" in set_out(fens, distance="25", ground="marsh", pace="foot-forced").text
    # 10, 10 and 5 km. She has recovered by each morning, and the last two stages stay with her.
    setting_out, arrival = events(fens)
    assert [plain(line.result).split(". ")[0] for line in arrival.lines] == [
        f"{name} travels {km} km" for km in (10, 10, 5) for name in ("Yrsa", "Orm")
    ]
    assert [line.title for line in arrival.lines[::2]] == [
        campaign.calendar.date(start // DAY + n).brief for n in range(3)
    ]
    assert steps(fens, "Fatigue, travel") == 2 * (4 + 4 + 2)
    assert plain(arrival.sentence).endswith(f"Yrsa is {FATIGUE_TABLE[2].name}. Orm is {FATIGUE_TABLE[2].name}.")
    assert plain(setting_out.sentence).startswith("The party sets out")
    assert fatigue(fens) == 2
    assert campaign.clock == start + 2 * DAY + 8 * HOUR
    assert balance(campaign, yrsa) == 100 - 2 * livelihoods(campaign)[yrsa].upkeep
    assert (plans(campaign)[yrsa].studied, len(plans(campaign)[yrsa].tasks)) == ({}, 1)
    assert (queries.party_place(campaign).place, queries.party_place(campaign).since) == (fens.barrow, campaign.clock)
    assert (occupied(campaign).count(), picked_map(campaign) or None) == (0, None)
    assert "25 km of marsh from" in panels.byline(gm, fens.barrow)

    undo(gm, last(fens))
    assert (fatigue(fens), campaign.clock, balance(campaign, yrsa)) == (0, start, 100)
    assert (queries.party_place(campaign).place, picked_map(campaign)) == (fens.town, fens.row.key)
    assert fens.token(fens.yrsa)
    assert panels.byline(gm, fens.barrow) == ""


@pytest.mark.rule("travel.overland")
@pytest.mark.parametrize(
    ("typed", "takes"),
    [
        ({}, 3 * DAY + 2 * HOUR + 40 * MINUTE),  # 50 miles by the pins, at 15 a day
        ({"distance": "20", "ground": "swamp", "pace": "cart"}, 2 * DAY + 8 * HOUR),
        ({"distance": "12.5", "ground": "woods", "pace": "light-horse"}, 4 * HOUR),
        ({"distance": "7.5", "ground": "pass"}, 8 * HOUR),
    ],
)
def test_miles_by_ground_and_mount(db, typed, takes):
    fens = in_the_fens("perrin")["hall"]
    start = fens.campaign.clock
    set_out(fens, **typed)
    assert last(fens).label == "A journey"
    assert fens.campaign.clock - start == takes


@pytest.mark.rule("travel.encounters")
def test_foes_halt_the_journey_and_one_press_goes_on(db, dice):
    fens = in_the_fens("perrin")["hall"]
    campaign, gm, start = fens.campaign, fens.gm.viewer, fens.campaign.clock
    table = add_typed(gm, "Fen things", "1-3 Mist\n4-6 foes: 2 orcs")
    operations.describe(gm, fens.region.key, encounters=table, chance=2)
    dice += [3, 2, 1, 1, 5]  # nothing, then mist, then orcs
    answer = set_out(fens).text
    assert "Bring 2 orcs" in answer
    assert "5 miles to go" in answer
    heard = " ".join(plain(event.sentence) for each in events(fens) if (event := each.seen_with(frozenset())))
    assert not any(word in heard for word in ("orcs", "Mist", "foes", "Wight"))
    assert [plain(line.result) for line in events(fens)[-2].lines] == ["None", "Yes", "Yes"]
    assert (len(events(fens)), events(fens)[-2].seen_with(frozenset()).lines) == (5, ())
    assert campaign.clock == start + 2 * DAY + 8 * HOUR
    assert "Wight" not in fens.table(fens.owner)
    assert "on the road" in fens.table(fens.owner)

    assert "Go on…" in fens.table(fens.gm)

    halt = {"halt": queries.party_place(campaign).since}
    dice += [6]
    assert "Reveal Wight Howe" in fens.gm.post(fens.url("journey-on"), halt).text
    log = fens.table(fens.gm)
    assert ("Go on…" in log, "Reveal Wight Howe…" in log) == (False, True)
    assert f'{time_of_day(start + 8 * HOUR)}</span><span class="log-sentence">The party arrives' in log
    assert last(fens).events
    assert campaign.clock == start + 3 * DAY + 8 * HOUR
    assert queries.way_between(campaign, fens.barrow.key, fens.town.key).distance == 500
    assert "moved on" in fens.gm.post(fens.url("journey-on"), halt).text
    fens.gm.post(reverse("offer-place", args=[campaign.key, fens.barrow.key]))
    assert "Reveal Wight Howe…" not in fens.table(fens.gm)


def test_typed_dice_keep_the_encounter_that_was_rolled_before_them(fens, dice):
    gm = fens.gm.viewer
    operations.describe(gm, fens.region.key, encounters=add_typed(gm, "Fen things", "1-3 Mist\n4-6 foes: a bandit"))
    Membership.objects.filter(pk=gm.membership.pk).update(dice="all")
    fens.orm.owner = gm.membership
    fens.orm.save()
    dice += [1] * 3 + [6] * 20  # Mist, and Yrsa's first day. Were it rolled again, it would be foes.
    answer = set_out(fens, distance="7.5", ground="marsh")
    for _ in range(3):  # Orm's two stages, and one on the next day
        answer = fens.gm.post(fens.url("journey"), Forms(answer.text).to(fens.url("journey")) | {"0": "17"})
    assert "Mist" in answer.text
    assert sum(plain(line.working).count("17") for e in events(fens) for line in e.lines) >= 3


def test_what_is_refused(fens):
    gm = fens.gm.viewer
    assert "at most 100" in set_out(fens, distance="1001", ground="marsh").text
    assert "another place" in set_out(fens, end=fens.town.key).text
    assert "has moved" in set_out(fens, clock="1").text
    with refused("not_inside"):
        operations.set_pins(gm, fens.town.key, {fens.barrow.key: (1, 1)})


def test_a_running_fight_holds_the_party(db):
    world = world_of(PERRIN)
    fighting(world)
    journey = journeys.Journey("eelwick", world.keys["hidden_place"], 10, "clear", "foot")
    with refused("fight_running"):
        journeys.travel(world.viewer("GM"), journey)


def test_a_hidden_place_leaves_no_trace_until_it_is_revealed(fens):
    gm, player = fens.gm.viewer, fens.owner.viewer
    inn = pages.add(gm, title="The Eel", kind="place", parent=fens.town.key, audience=EVERYONE)
    assert Atlas(gm).measured(inn.key, fens.barrow.key) == 500
    set_out(fens, distance="1")
    journey = fens.campaign.changes.filter(pk=last(fens).pk)

    def seen():
        parts = (part(player, place) for part in (panels.here, panels.byline, panels.below) for place in places)
        return " ".join([*parts, fens.table(fens.owner), fens.owner.get(fens.campaign.get_absolute_url()).text])

    places = [fens.region, fens.town]
    assert not any(word in seen() for word in ("Wight", fens.barrow.key, "region-party", "The party, "))
    assert queries.places_reached(fens.campaign, journey) == []
    fens.gm.post(fens.url("offer-place", fens.barrow.key))
    assert all(word in seen() for word in ("Wight Howe: the party is here", "1 km of road from"))
    assert queries.places_reached(fens.campaign, journey) == ["Wight Howe"]


def test_a_player_has_only_the_maps_that_the_party_has_been_on(fens):
    gm = fens.gm.viewer
    unseen = new_map(fens.gm, two_rooms())
    operations.describe(gm, fens.region.key, maps=[fens.row.key, unseen.key])
    assert queries.geography_of(fens.campaign, fens.town.key).maps == []
    set_out(fens, distance="1")

    def picture(who, row):
        return who.get(fens.url("place-map-picture", fens.region.key, row.key))

    assert picture(fens.owner, unseen).status_code == 404
    assert unseen.key not in panels.below(fens.owner.viewer, fens.region)
    assert min(Image.open(BytesIO(picture(fens.owner, fens.row).content)).size) > 100
    assert min(Image.open(BytesIO(picture(fens.gm, unseen).content)).size) > 100


def test_here_has_the_gms_hoards_and_the_recap_has_the_places_reached(fens):
    gm = fens.gm.viewer
    hoards.prepare(gm, "640 L", fens.pin)
    assert ": 640" in panels.here(gm, fens.town)
    assert ": 640" not in panels.here(fens.owner.viewer, fens.town)
    session = sessions.start(gm)
    pages.share(gm, fens.barrow.key, EVERYONE)
    set_out(fens, distance="1")
    assert "**Reached.** Wight Howe." in recap.written(Span(session))


def test_the_names_of_close_pins_keep_apart_and_on_the_map():
    pins = [("Barrow of the Heron King", 500, 500), ("Heron Ford", 600, 500), ("Reedhithe", 1000, 1000)]
    first, second, corner = labels(pins, (900, 540))
    assert first.y > 0
    assert second.y < first.y
    assert (corner.anchor, corner.y < 10) == ("end", True)
