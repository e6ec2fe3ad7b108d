"""The lines of the routes for play on a map."""

from campaign.groups.changes import changing
from campaign.maps.loading import maps, terrain_of
from campaign.maps.models import Pin
from campaign.table.exploring import gm as directing
from campaign.table.exploring import operations
from rules.maps import rooms
from rules.maps.contents import Feature, Stairs, Token
from tests.support.dungeons import at
from tests.support.rights.lines import GMS, MEMBERS, OWNER, button, page


def exploring(world):
    """The whole map is known. The owner's character has torches, and the foe is at his side."""
    gm, key = world.viewer("GM"), world.map.key
    world.edit_sheet(world.hero, lambda sheet: sheet["items"].append({"key": "torch", "name": "Torch"}))
    with changing(gm, "Furnished the map") as change:
        row = maps(gm.campaign).get(key=key)
        stairs = Stairs("down", at(1, 1), key, "up"), Stairs("up", at(14, 4))
        sword = Feature("sword", "dropped", "A sword", (at(12, 2),))
        change.update(row, contents=terrain_of(row, 0).contents.put(Token(world.foe.key, at(3, 1.4)), *stairs, sword))
        world.keys["pin"] = change.create(
            Pin(campaign=gm.campaign, map=row, number=9, x=0, y=0, read_aloud="Damp.")
        ).key
    directing.reveal(gm, key, lambda terrain: rooms.whole(terrain.walls))


def concealed(world):
    exploring(world)
    directing.conceal(world.viewer("GM"), world.map.key, world.foe.key, concealed=True)


def just_walked(world):
    exploring(world)
    operations.walk(world.viewer("owner"), world.map.key, world.hero.key, at(3.1, 2))


HE = {"token": "{character}"}
THERE = {"x": "700", "y": "600"}

EXPLORING = [
    page("map-way", OWNER, query="token={character}&x=700&y=600", given=exploring),
    page("map-portrait", MEMBERS, character="{foe}", given=exploring),
    page("map-portrait", GMS, character="{foe}", given=concealed),
    button("map-walk", OWNER, HE | THERE, given=exploring),
    button("map-use-door", OWNER, HE | {"door": "door"}, given=exploring),
    button("map-use-stairs", OWNER, HE | {"stairs": "down"}, given=exploring),
    button("map-use-stairs", GMS, {"stairs": "down"}, given=exploring),
    button("map-pick-up", OWNER, HE | {"feature": "sword"}, given=exploring),
    button("map-undo-move", frozenset({"owner"}), given=just_walked, refusal=(409,)),
    button("flame", OWNER, {"light": "torch"}, given=exploring),
    button("map-place", GMS, HE | THERE, given=exploring),
    button("map-party", GMS, THERE, given=exploring),
    button("map-door", GMS, {"door": "door", "state": "open"}, given=exploring),
    button("offer-deed", GMS, parts={"deed": "force", "key": "door", "offer": "new"}, given=exploring),
    button("map-token", GMS, {"token": "{foe}", "do": "conceal"}, given=exploring),
    button("map-reveal", GMS, {"points": "0,0 300,300", "radius": "900", "cover": "1"}, given=exploring),
    button("map-hold", GMS, {"held": "1"}, given=exploring),
    page("table-pin", GMS, given=exploring),
    button("map-pin", GMS, {"pin": "{pin}", "do": "read"}, given=exploring),
]
