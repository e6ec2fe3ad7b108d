"""What a roll that succeeds offers to do to the map."""

import re

import pytest

from campaign.groups.changes import changing
from campaign.maps.loading import terrain_of
from campaign.maps.models import Pin
from campaign.table.checks import operations
from campaign.table.exploring.gm import place, set_door
from rules.maps.contents import Door
from tests.support.cast import new_character
from tests.support.exploring import afresh
from tests.support.hall import in_the_hall
from tests.support.perrin.game import person

pytestmark = pytest.mark.rule("dnd.feats")


@pytest.fixture
def hall(db):
    """Yrsa is a square from a locked door and from a secret one. Wick, a thief, is beside her."""
    hall = in_the_hall("perrin")["hall"]
    gm = hall.gm.viewer
    sheet = person("dagger")
    sheet.character_class = "thief"
    hall.wick = new_character(hall.gm, "Wick", hall.other, sheet=sheet)
    place(gm, hall.row.key, hall.wick.key, hall.at(2.5, 3.5))
    locked = Door("locked", (hall.at(3, 2), hall.at(3, 3)), state="locked")
    secret = Door("secret", (hall.at(1, 1), hall.at(2, 1)), secret=True)
    with changing(gm, "Doors") as change:
        row = afresh(hall.row)
        change.update(row, contents=terrain_of(row, 0).contents.put(locked, secret))
    return hall


def offers(hall, who):
    return {words: url for url, words in re.findall(r'hx-post="([^"]+/deeds/[^"]+)"[^>]*>([^<]+)<', hall.table(who))}


def roll(hall, character, words, die):
    check = hall.campaign.rules.checks.read(hall.campaign, words)
    operations.roll(hall.gm.viewer, character.key, check, die)


def door(hall, key):
    return terrain_of(afresh(hall.row), 0).contents.find(Door, key)


def test_a_door_that_is_forced_opens_when_the_gm_says(hall):
    roll(hall, hall.yrsa, "force a door", "3")
    assert offers(hall, hall.gm) == {}
    check = hall.campaign.rules.checks.read(hall.campaign, "force a door")
    asked = operations.ask(hall.gm.viewer, check, [hall.yrsa.key, hall.orm.key])
    for character in (hall.yrsa, hall.orm):
        operations.answer(hall.gm.viewer, asked.key, character.key, "2")
    [url] = offers(hall, hall.gm).values()
    assert door(hall, "locked").state == "locked"
    hall.gm.post(url)
    assert (door(hall, "locked").state, offers(hall, hall.gm)) == ("open", {})

    hall.gm.post(hall.url("undo", hall.campaign.changes.latest("id").key))
    assert (door(hall, "locked").state, [*offers(hall, hall.gm).values()]) == ("locked", [url])
    hall.gm.post(url)
    set_door(hall.gm.viewer, hall.row.key, "locked", state="locked")
    assert offers(hall, hall.gm) == {}
    roll(hall, hall.yrsa, "force a door", "1")
    assert list(offers(hall, hall.gm)) == ["Open the door by Yrsa"]


def test_a_search_offers_what_is_hidden_nearby_and_tells_no_player(hall):
    hall.set_trap(reach=hall.square // 2)
    roll(hall, hall.yrsa, "search", "1")
    assert list(offers(hall, hall.gm)) == ["Reveal the secret door by Yrsa"]  # The trap is four squares off.
    assert "secret door by" not in hall.table(hall.owner)
    hall.gm.post(offers(hall, hall.gm)["Reveal the secret door by Yrsa"])
    assert (door(hall, "secret").secret, door(hall, "secret").state) == (False, "shut")

    place(hall.gm.viewer, hall.row.key, hall.yrsa.key, hall.at(4, 2.5))
    roll(hall, hall.yrsa, "search", "1")
    hall.gm.post(offers(hall, hall.gm)["Reveal “Oubliette” by Yrsa"])
    assert Pin.objects.get(pk=hall.pin.pk).trap["is_found"]
    assert offers(hall, hall.gm) == {}


def test_a_thief_unlocks_and_disarms_from_his_sheet(hall):
    hall.set_trap()
    for what in ("skill:locks", "skill:traps"):
        hall.other.post(hall.url("sheet-roll", hall.wick.key), {"what": what, "typed": "01"})
    offered = offers(hall, hall.gm)
    hall.gm.post(offered["Unlock the door by Wick"])
    hall.gm.post(offered["Disarm “Oubliette” by Wick"])
    assert (door(hall, "locked").state, Pin.objects.get(pk=hall.pin.pk).trap["state"]) == ("shut", "disarmed")

    set_door(hall.gm.viewer, hall.row.key, "locked", state="open")
    hall.gm.post(offered["Unlock the door by Wick"])
    assert door(hall, "locked").state == "open"
