"""Getting about: closing, backing off, sprinting, fleeing, rising, riding and breaking free."""

from collections.abc import Iterator

from rules.asking import Resolver
from rules.brandonquest.chance import Chance, Level
from rules.brandonquest.checks import check, resistance_chance
from rules.brandonquest.combat import moving, routes, targeting
from rules.brandonquest.combat.actions.base import ACTION, FREE, MINOR, Action, Cost, foes_first, step_in, take_step
from rules.brandonquest.combat.actions.doors import try_door
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.routes import CLEAN_AWAY, Route
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.site import FightSite
from rules.brandonquest.combat.state import Deed, Posture
from rules.brandonquest.magic import running
from rules.events import Words
from rules.field import UNIT, Point, whole_units
from rules.maps import tripping
from rules.maps.paths import Path
from rules.refusal import Refused

FOR_A_SHOT = "shot"


def cheapest(scene: Scene, actor: Combatant, metres: int) -> Cost | None:
    """The least that carries him so far in this round, if anything does."""
    pace = moving.pace(scene, actor)
    minor = moving.free_step(actor, pace)
    for actions in range(actor.actions_left + 1):
        if actions and metres <= actions * pace:
            return Cost(actions)
        if minor and metres <= actions * pace + minor:
            return Cost(actions, 1)
    return None


def _go(resolver: Resolver, scene: Scene, actor: Combatant, to: Point, where: Words, verb: str = "") -> None:
    _tell(resolver, scene, actor, moving.walk(scene, actor, to), where, verb)


def _tell(resolver: Resolver, scene: Scene, actor: Combatant, metres: int, where: Words, verb: str = "") -> None:
    if resolver.listening:
        verb = verb or ("rides" if actor.fighter.mount else moving.gait(actor)[0])
        step = moving.pace(scene, actor) // moving.MINOR_SHARE
        rate = f" × {moving.SPRINT_TIMES}" if verb == "sprints" else f" for an action, {step} for the minor action"
        resolver.line("Move", "move.score", f"{metres} m", moving.pace_working(scene, actor, rate), actor.seen_by)
        how_far = f"{metres} m" if metres or not scene.site else "a step"
        resolver.tell([actor.named, f" {verb} {how_far}", where, "."], actor.seen_by)


def _route(site: FightSite, actor: Combatant, other: Combatant, deed: Deed) -> Route:
    route = routes.approach(site, actor, other)
    return routes.until_a_clear_shot(site, actor, route, other) if deed.using == FOR_A_SHOT else route


def _approach(resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, metres: int, verb: str = "") -> None:
    other = scene[deed.target]
    closes: Words = [" and closes with ", other.named]
    toward: Words = [" toward ", other.named]
    if site := scene.site:
        route = _route(site, actor, other, deed).within(metres)
        gone = routes.follow(resolver, site, actor, route)
        where: Words = closes if actor.touches(other) else toward
        _tell(resolver, scene, actor, gone, " to the door" if route.door in site.doors_at_hand(actor) else where, verb)
    elif moving.gap(actor, other) <= metres:
        _go(resolver, scene, actor, moving.beside(scene, actor, other), closes, verb)
    else:
        _go(resolver, scene, actor, actor.fighter.at.toward(other.fighter.at, metres * UNIT), toward, verb)


def _metres_to_close(scene: Scene, actor: Combatant, other: Combatant, deed: Deed) -> int:
    if scene.site is None:
        return moving.gap(actor, other)
    route = _route(scene.site, actor, other, deed)
    if route.arrives or route.path.length >= routes.SHORTEST:
        return route.metres
    if route.door in scene.site.doors_at_hand(actor):
        raise Refused(f"The way to {other.name} is through the door. Open it first.", code="door_shut")
    raise Refused(f"{actor.name} can find no way to get nearer to {other.name}.", code="no_way")


def _withdraw(
    resolver: Resolver, scene: Scene, actor: Combatant, other: Combatant, metres: int, verb: str = ""
) -> None:
    where: Words = [" away from ", other.named]
    danger = other.fighter.at
    if (site := scene.site) is None:
        _go(resolver, scene, actor, actor.fighter.at.toward(danger, -metres * UNIT), where, verb)
        return
    route = routes.escape(site, actor, metres, [danger]) if verb else routes.retreat(site, actor, danger, metres)
    if route and route.path.length:
        _tell(resolver, scene, actor, routes.follow(resolver, site, actor, route), where, verb)
    else:
        resolver.tell([actor.named, " finds no room to get", where, "."], actor.seen_by)


class Close(Action):
    """Using ``FOR_A_SHOT``, he goes no farther than he must for a clear line."""

    key, group, button = "close", "Move", "Close in"
    fields = ("actions",)
    exerts = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        yield "", f"Close in, {moving.pace(scene, actor)} m"
        if not all(map(actor.has_clear_line, scene.against(actor))):
            yield FOR_A_SHOT, "Move until there is a clear shot"

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        likeliest = targeting.quarry(scene, actor)
        apart = [other for other in foes_first(scene, actor) if not actor.touches(other)]
        if deed.using == FOR_A_SHOT:
            apart = [other for other in apart if not actor.has_clear_line(other)]
        return sorted(apart, key=lambda other: other is not likeliest)

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        other = scene.target(actor, deed.target)
        moving.require_freedom(scene, actor)
        if actor.touches(other):
            raise Refused(f"{other.name} is in reach already.", code="already_in_reach")
        enough = cheapest(scene, actor, _metres_to_close(scene, actor, other, deed))
        most = max(1, min(deed.actions, actor.actions_left))
        return enough if enough and enough.actions <= most else Cost(most)

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        pace = moving.pace(scene, actor)
        metres = cost.actions * pace + cost.minor * (pace // moving.MINOR_SHARE)
        _approach(resolver, scene, actor, deed, metres)


class BackOff(Action):
    key, group, button = "back-off", "Move", "Back off"
    exerts = True

    def suits_the_befuddled(self, actor: Combatant) -> bool:
        return bool(running.realised(actor))

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        yield "step", f"Back up {self._metres(scene, actor, 'step')} m (minor action)"
        yield "", f"Back off {self._metres(scene, actor, '')} m"

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        return foes_first(scene, actor)

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        scene.target(actor, deed.target)
        moving.require_freedom(scene, actor)
        return MINOR if deed.using else ACTION

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        _withdraw(resolver, scene, actor, scene.target(actor, deed.target), self._metres(scene, actor, deed.using))

    def _metres(self, scene: Scene, actor: Combatant, using: str) -> int:
        """Anyone who can move at all can back up a pace."""
        pace = moving.pace(scene, actor)
        return max(1, pace // moving.MINOR_SHARE) if using else pace


def route_to(scene: Scene, actor: Combatant, goal: Point) -> Route:
    return routes.to_place(scene.site, actor, goal) if scene.site else Route(Path((actor.fighter.at, goal)))


class Move(Action):
    """To a place on the field. It is not offered in lists: the place is picked on the map."""

    key, group, button = "move", "Move", "Move"
    exerts = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        return iter(())

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        moving.require_freedom(scene, actor)
        route = route_to(scene, actor, deed.to or actor.fighter.at)
        if not route.arrives:
            raise Refused(f"{actor.name} knows of no open way to that place.", code="no_way")
        if not (metres := route.metres):
            raise Refused("Pick a place at least a metre away.", code="move_too_short")
        if (cost := cheapest(scene, actor, metres)) is None:
            most = moving.reach(scene, actor)
            raise Refused(
                f"That is {metres} m, and {actor.name} can go only {most} m more this round.", code="move_too_far"
            )
        return cost

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        self.go(resolver, scene, actor, deed, "")

    def go(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, where: Words) -> None:
        route = route_to(scene, actor, deed.to or actor.fighter.at)
        if scene.site:
            _tell(resolver, scene, actor, routes.follow(resolver, scene.site, actor, route), where)
        else:
            _go(resolver, scene, actor, route.path.end, where)


class Sprint(Action):
    key, group, rule, button = "sprint", "Move", "round.long-actions", "Sprint"
    exerts = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        metres = moving.SPRINT_TIMES * moving.pace(scene, actor)
        yield "toward", f"Sprint up to {metres} m closer"
        yield "away", f"Sprint {metres} m away"

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        return foes_first(scene, actor)

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        other = scene.target(actor, deed.target)
        moving.require_freedom(scene, actor)
        if deed.using != "away":
            _metres_to_close(scene, actor, other, deed)
        if moving.gait(scene.mount_of(actor) or actor)[1] > 1:
            raise Refused(f"{actor.name} cannot sprint unless upright on sound legs.", code="cannot_sprint")
        return Cost(2)

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        other, metres = scene.target(actor, deed.target), moving.SPRINT_TIMES * moving.pace(scene, actor)
        if deed.using == "away":
            _withdraw(resolver, scene, actor, other, metres, "sprints")
        else:
            _approach(resolver, scene, actor, deed, metres, "sprints")
            if actor.touches(other) and actor.fighter.plan.action == self.key:
                actor.fighter.plan = Deed(target=other.key)


class Flee(Action):
    key, group, button = "flee", "Leave", "Flee"
    exerts = stands = ends_turn = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        yield "", "Flee"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        moving.require_freedom(scene, actor)
        return Cost(max(1, actor.actions_left))

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        if scene.site:
            self._through_the_map(resolver, scene.site, actor)
            return
        enemies, at = scene.enemies(actor), actor.fighter.at
        danger = enemies[0].fighter.at if enemies else Point(at.x + 1, at.y)
        to = at.toward(danger, -actor.actions_left * moving.pace(scene, actor) * UNIT)
        if all(whole_units(to.distance(enemy.fighter.at)) >= CLEAN_AWAY for enemy in enemies):
            self._get_away(resolver, scene, actor)
        _go(resolver, scene, actor, to, "", "flees")

    def _through_the_map(self, resolver: Resolver, site: FightSite, actor: Combatant) -> None:
        scene = site.scene
        if (route := way_out(site, actor)) is None:
            actor.fighter.plan = Deed()
            resolver.line("Cornered", "map.flight", "No way leads farther off", seen_by=actor.seen_by)
            resolver.tell([actor.named, " turns to flee, but is cornered."], actor.seen_by)
            return
        metres = routes.follow(resolver, site, actor, route)
        is_away = routes.is_away(site, actor.fighter.at, [enemy.fighter.at for enemy in scene.against(actor)])
        if is_away and not tripping.is_caught(site.terrain, actor.key):
            self._get_away(resolver, scene, actor)
        _tell(resolver, scene, actor, metres, "", "flees")
        if route.door and route.door in site.doors_at_hand(actor) and not actor.fighter.status:
            try_door(resolver, site, actor, route.door)

    def _get_away(self, resolver: Resolver, scene: Scene, actor: Combatant) -> None:
        for runner in scene.with_partner(actor):
            runner.fighter.status = "fled"
        resolver.also([actor.named, " is away, and out of the fight."])


def way_out(site: FightSite, actor: Combatant) -> Route | None:
    """Where he would flee to in this round. None if he is cornered."""
    if not (dangers := [enemy.fighter.at for enemy in site.scene.against(actor)]):
        return Route(Path((actor.fighter.at,)))
    return routes.escape(site, actor, actor.actions_left * moving.pace(site.scene, actor), dangers)


class GetUp(Action):
    key, group, rule, button = "get-up", "Move", "wound.posture", "Get up"
    defensive = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        if (posture := self._next(scene, actor)) != actor.fighter.posture:
            yield "", {"standing": "Stand up", "kneeling": "Rise to a kneel", "sitting": "Sit up"}[posture]

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        if self._next(scene, actor) == actor.fighter.posture:
            raise Refused(f"{actor.name} can rise no further.", code="cannot_rise")
        return ACTION if actor.fighter.posture != "kneeling" or scene.in_melee(actor) else FREE

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        posture = actor.fighter.posture = self._next(scene, actor)
        doing = {"standing": " stands up.", "kneeling": " gets to their knees.", "sitting": " sits up."}[posture]
        resolver.tell([actor.named, doing], actor.seen_by)

    def _next(self, scene: Scene, actor: Combatant) -> Posture:
        if actor.legs_out == 2:
            return "sitting"
        return "kneeling" if actor.fighter.posture in ("ground", "sitting") and scene.in_melee(actor) else "standing"


class Mount(Action):
    key, group, rule, button = "mount", "Move", "rq.mounts", "Mount"

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        if self.targets(scene, actor, Deed()):
            yield "", "Mount"

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        if actor.fighter.mount or actor.species.mount or not actor.hands:
            return []
        return [c for c in scene.around(actor) if c.species.mount and c.posture == "standing" and not scene.rider_of(c)]

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        mount = scene.target(actor, deed.target)
        if mount not in self.targets(scene, actor, deed):
            raise Refused(f"{mount.name} cannot be ridden now.", code="cannot_ride")
        if actor.fighter.posture != "standing":
            raise Refused(f"{actor.name} must stand up to mount.", code="not_standing")
        moving.require_freedom(scene, actor)
        return ACTION + step_in(scene, actor, mount)

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        mount = scene.target(actor, deed.target)
        take_step(resolver, scene, actor, mount)
        moving.put(scene, actor, mount.fighter.at)
        actor.fighter.mount, mount.fighter.side = mount.key, actor.fighter.side
        resolver.tell([actor.named, " mounts ", mount.named, "."], actor.seen_by)


class Dismount(Action):
    key, group, rule, button = "dismount", "Move", "rq.mounts", "Dismount"

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        if actor.fighter.mount:
            yield "", "Dismount"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        if not actor.fighter.mount:
            raise Refused(f"{actor.name} is not mounted.", code="not_mounted")
        return ACTION

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        moving.unseat(scene, actor)
        if scene.site is None:
            actor.fighter.at = Point(actor.fighter.at.x, actor.fighter.at.y + moving.ELBOW_ROOM)
        resolver.tell([actor.named, " dismounts."], actor.seen_by)


class BreakFree(Action):
    key, group, rule, button, die = "break-free", "Move", "rq.unarmed", "Break free", "breaking-free"
    exerts = True
    defensive = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        if scene.holder_of(actor):
            yield "", "Break free"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        self.resisted_by(scene, actor, deed)
        return ACTION

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        holder = self.resisted_by(scene, actor, deed)
        chance = self.chance(scene, actor, deed)
        level = check(resolver, actor, chance, "Breaking free", self.rule, witnessed=True, known_to=holder.numbers)
        if level >= Level.NORMAL:
            actor.fighter.held_by = ""
        doing = " breaks free of " if level >= Level.NORMAL else " strains in vain against "
        resolver.tell([actor.named, doing, holder.named, "."], actor.seen_by)

    def chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance:
        own, theirs = actor.score("STR"), self.resisted_by(scene, actor, deed).score("STR")
        return resistance_chance(actor, f"STR {own} against {theirs}", own, theirs)

    def resisted_by(self, scene: Scene, actor: Combatant, deed: Deed) -> Combatant:
        if (holder := scene.holder_of(actor)) is None:
            raise Refused(f"Nobody is holding {actor.name}.", code="not_held")
        return holder
