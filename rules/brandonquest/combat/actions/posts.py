"""Moving to a good place: a doorway to hold, or one from which no friend is in the line of fire."""

from collections.abc import Iterator

from rules.asking import Resolver
from rules.brandonquest.combat import looks, moving, routes, targeting
from rules.brandonquest.combat.actions.base import Action, Cost, foes_first
from rules.brandonquest.combat.actions.movement import Move, route_to
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed
from rules.field import UNIT, Point
from rules.refusal import Refused

DOORWAY, ASIDE = "doorway", "aside"
SIDESTEPS = (3, 6, 10)  # in metres


def doorway(scene: Scene, actor: Combatant, enemy: Combatant) -> Point | None:
    """Where the way to an enemy first narrows, if that is within one move and on his own half of it.

    With a long weapon he stops just short, where there is still room to swing it.
    """
    if (site := scene.site) is None:
        return None
    if site.is_narrow(actor.fighter.at):
        return actor.fighter.at
    route, last = routes.approach(site, actor, enemy), actor.fighter.at
    if route.is_blind:
        return None
    for part in route.path.first(min(moving.pace(scene, actor) * UNIT, route.path.length * 2 // 3)).paces(UNIT):
        if site.is_narrow(part.end):
            return last if any(weapon.long for item in actor.held if (weapon := actor.weapon(item))) else part.end
        last = part.end
    return None


def aside(scene: Scene, actor: Combatant, enemy: Combatant) -> Point | None:
    """The nearest place to his left or right from which he has a clear shot."""
    here, there = actor.fighter.at, enemy.fighter.at
    left = Point(here.x - (there.y - here.y), here.y + (there.x - here.x))
    for place in (here.toward(left, way * metres * UNIT) for metres in SIDESTEPS for way in (1, -1)):
        if looks.in_line_of_fire(actor, enemy, place):
            continue
        if (site := scene.site) is None:
            return place
        is_open = site.ground.is_clear(here, place) and site.ground.is_clear(place, there)
        if is_open and route_to(scene, actor, place).arrives:
            return place
    return None


class TakePost(Action):
    """A move to a place that is worked out from where the target stands."""

    key, group, rule, button = "post", "Move", "tactics.ground", "Move"
    exerts = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        if scene.in_melee(actor) or (enemy := targeting.quarry(scene, actor)) is None:
            return
        if doorway(scene, actor, enemy) not in (None, actor.fighter.at):
            yield DOORWAY, "Go to hold the doorway"
        if looks.shoots(actor) and looks.in_line_of_fire(actor, enemy, actor.fighter.at):
            yield ASIDE, "Step aside for a clear shot"

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        likeliest = targeting.quarry(scene, actor)
        return sorted(foes_first(scene, actor), key=lambda other: other is not likeliest)

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        return Move().cost(scene, actor, self._as_a_move(scene, actor, deed))

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        where = " to hold the doorway" if deed.using == DOORWAY else " for a clear shot"
        Move().go(resolver, scene, actor, self._as_a_move(scene, actor, deed), where)

    def _as_a_move(self, scene: Scene, actor: Combatant, deed: Deed) -> Deed:
        enemy = scene.target(actor, deed.target)
        if deed.using == DOORWAY:
            place, lack = doorway(scene, actor, enemy), "narrow place on the way to"
        else:
            place, lack = aside(scene, actor, enemy), "place near by with a clear shot at"
        if place is None:
            raise Refused(f"{actor.name} finds no {lack} {enemy.name}.", code="no_way")
        return Deed("move", to=place)
