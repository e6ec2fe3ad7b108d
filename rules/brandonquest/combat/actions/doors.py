"""Doors and torches, in a fight on a map."""

from collections.abc import Iterator

from msgspec import structs

from rules.asking import Resolver
from rules.brandonquest import lights
from rules.brandonquest.combat.actions.base import ACTION, MINOR, Action, Cost
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.site import FightSite
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.magic.detection import bearing
from rules.maps.contents import Door
from rules.maps.paths import Path
from rules.refusal import Refused


def try_door(resolver: Resolver, site: FightSite, actor: Combatant, door: Door) -> None:
    """Only now does anyone learn that it is locked."""
    if door.state == "locked":
        fight = site.scene.fight
        fight.doors_tried = sorted({*fight.doors_tried, door.key})
        resolver.tell([actor.named, " tries the door. It is locked."], actor.seen_by)
    else:
        site.terrain.put(structs.replace(door, state="open", secret=False))
        resolver.tell([actor.named, " opens the door."], actor.seen_by)


def _in_the_doorway(site: FightSite, door: Door, bodies: list[Combatant]) -> Combatant | None:
    """He may brush it, as one who has walked up to it does."""
    line = [door.ends[0], *(part.end for part in Path(door.ends).paces(10))]
    return next((c for c in bodies if min(map(c.fighter.at.distance, line)) < site.footprint(c).radius // 2), None)


class UseDoor(Action):
    """``using`` is the door, which is opened if it is shut and shut if it is open."""

    key, group, rule, button = "door", "Move", "map.doors", "Do it"

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        doors = scene.site.doors_at_hand(actor) if scene.site else []
        for door in doors:
            which = f" to the {bearing(actor.fighter.at, door.middle)}" if len(doors) > 1 else ""
            yield door.key, f"{'Open' if door.blocks_way else 'Shut'} the door{which} (minor action)"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        site, door = self._door(scene, actor, deed)
        if not door.blocks_way and (body := _in_the_doorway(site, door, [actor, *scene.others(actor)])):
            raise Refused(f"{body.name} is in the doorway.", code="doorway_blocked")
        return MINOR

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        site, door = self._door(scene, actor, deed)
        if door.blocks_way:
            try_door(resolver, site, actor, door)
        elif _in_the_doorway(site, door, [c for c in scene.cast.values() if c.fighter.hidden]):
            resolver.tell([actor.named, " pushes the door, but something is in its way."], actor.seen_by)
        else:
            scene.terrain.put(structs.replace(door, state="shut"))
            resolver.tell([actor.named, " shuts the door."], actor.seen_by)

    def _door(self, scene: Scene, actor: Combatant, deed: Deed) -> tuple[FightSite, Door]:
        if site := scene.site:
            for door in site.doors_at_hand(actor):
                if door.key == deed.using:
                    return site, door
        raise Refused(f"{actor.name} can lay a hand on no such door.", code="no_such_door")


class Kindle(Action):
    key, group, rule, button = "kindle", "Gear", "map.flames", "Light it"
    reveals = False

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        if scene.site:
            yield from ((key, f"Light a {words.lower()}") for key, words in lights.lightable(actor).items())

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        lights.require_lightable(actor, deed.using)
        return ACTION

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        resolver.tell([actor.named, f" lights a {lights.kindle(actor, deed.using).name.lower()}."], actor.seen_by)


class PutOut(Action):
    key, group, rule, button = "put-out", "Gear", "map.flames", "Put it out"
    reveals = False

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        if flame := lights.flame(actor):
            yield "", f"Put out the {flame.name.lower()} (minor action)"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        lights.require_flame(actor)
        return MINOR

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        resolver.tell([actor.named, f" puts out the {lights.put_out(actor).name.lower()}."], actor.seen_by)
