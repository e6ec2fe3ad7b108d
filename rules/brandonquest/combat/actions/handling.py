"""Drawing, gripping, stowing, picking up and freeing weapons, and covering with a shield."""

from collections.abc import Iterator

from msgspec import Struct, structs

from rules.asking import Resolver
from rules.brandonquest import dropped, gear
from rules.brandonquest.catalogue import Weapon
from rules.brandonquest.chance import Chance, Level
from rules.brandonquest.checks import check, resistance_chance
from rules.brandonquest.combat import moving, routes
from rules.brandonquest.combat.actions.base import ACTION, FREE, MINOR, Action, Cost, step_in, take_step
from rules.brandonquest.combat.combatant import REACH, Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.sheet import IN_HAND, Item, Place
from rules.events import Words, counted, listed
from rules.field import Point, whole_units
from rules.maps import tripping
from rules.maps.contents import Feature
from rules.refusal import Refused

GRIPS: dict[Place, str] = {"right": "the right hand", "left": "the left hand", "both": "both hands"}


def _named(actor: Combatant, item: Item) -> str:
    return actor.item_name(item).lower()


def _weapons(actor: Combatant, *places: Place) -> list[tuple[Item, Weapon]]:
    items = (item for item in actor.sheet.items if item.place in places and item.count)
    return [(item, weapon) for item in items if (weapon := actor.weapon(item)) and weapon.uses]


def _find(actor: Combatant, key: str, *places: Place) -> tuple[Item, Weapon]:
    found = next((pair for pair in _weapons(actor, *places) if pair[0].key == key), None)
    if found is None:
        raise Refused(f"{actor.name} has no such weapon there.", code="no_such_weapon")
    return found


def _grip(actor: Combatant, weapon: Weapon) -> tuple[Place, list[Item]]:
    """Where he takes a weapon, and what he must let fall to do so."""
    if free := gear.grip_for(actor, weapon):
        return free, []
    two_handed = all(use.hands == 2 for use in weapon.uses)
    if len(actor.hands) < (2 if two_handed else 1):
        raise Refused(
            f"{actor.name} lacks the use of {'both hands' if two_handed else 'a hand'} for that.", code="no_usable_hand"
        )
    if two_handed:
        return "both", list(actor.held)
    place = actor.hands[-1] if weapon.covers else actor.hands[0]
    return place, [item for item in actor.held if item.place in (place, "both")]


def _dropping(actor: Combatant, weapon: Weapon) -> str:
    try:
        let_go = _grip(actor, weapon)[1]
    except Refused:
        return ""
    return f", dropping the {' and the '.join(_named(actor, item) for item in let_go)}" if let_go else ""


def _take(resolver: Resolver, actor: Combatant, item: Item, weapon: Weapon, verb: str) -> None:
    sentence: Words = [actor.named, f" {verb} the {_named(actor, item)}{_dropping(actor, weapon)}."]
    place, let_go = _grip(actor, weapon)
    for other in let_go:
        moving.drop(resolver, actor, other)
    actor.sheet.update_item(item, place=place, lies_at=None, stuck_in="", stuck_by=0)
    resolver.tell(sentence, actor.seen_by)


def _is_hidden(actor: Combatant, weapon: Weapon) -> bool:
    return weapon.concealable and not actor.fighter.has_shown_concealed


class Draw(Action):
    key, group, button = "draw", "Gear", "Draw"
    reveals = False

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        for item, weapon in _weapons(actor, "belt", "back", "pack"):
            name = f"concealed {_named(actor, item)}" if _is_hidden(actor, weapon) else _named(actor, item)
            yield item.key, f"{'Ready' if weapon.covers else 'Draw'} {name}{_dropping(actor, weapon)}"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        item, weapon = _find(actor, deed.using, "belt", "back", "pack")
        if item.broken:
            raise Refused(f"The {_named(actor, item)} is broken.", code="weapon_broken")
        _grip(actor, weapon)
        return MINOR if item.place == "belt" and not weapon.covers else ACTION

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        item, weapon = _find(actor, deed.using, "belt", "back", "pack")
        if _is_hidden(actor, weapon):
            actor.this_round.unseen_weapon, actor.fighter.has_shown_concealed = item.key, True
        _take(resolver, actor, item, weapon, "readies" if weapon.covers else "draws")


class Stow(Action):
    key, group, button = "stow", "Gear", "Put it away"
    reveals = False

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        return ((item.key, f"Put away {_named(actor, item)}") for item, _ in _weapons(actor, *IN_HAND))

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        return MINOR if _find(actor, deed.using, *IN_HAND)[1].belt else ACTION

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        item, weapon = _find(actor, deed.using, *IN_HAND)
        actor.sheet.update_item(item, place=gear.stowed_place(weapon))
        actor.fighter.has_shown_concealed |= weapon.concealable
        if weapon.covers:
            actor.fighter.cover = []
        resolver.tell([actor.named, f" puts away the {_named(actor, item)}."], actor.seen_by)


class Grip(Action):
    key, group, rule, button = "grip", "Gear", "round.minor-action", "Change grip"
    reveals = False

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        for item, weapon in _weapons(actor, *IN_HAND):
            for place in self._grips(actor, item, weapon):
                yield f"{item.key}~{place}", f"Take {_named(actor, item)} in {GRIPS[place]}"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        self._change(actor, deed)
        return MINOR

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        item, place = self._change(actor, deed)
        actor.sheet.update_item(item, place=place)
        resolver.tell([actor.named, f" takes the {_named(actor, item)} in {GRIPS[place]}."], actor.seen_by)

    def _change(self, actor: Combatant, deed: Deed) -> tuple[Item, Place]:
        key, _, wanted = deed.using.partition("~")
        item, weapon = _find(actor, key, *IN_HAND)
        for place in self._grips(actor, item, weapon):
            if place == wanted:
                return item, place
        raise Refused(f"{actor.name} has no hand free for that grip.", code="no_free_hand")

    def _grips(self, actor: Combatant, item: Item, weapon: Weapon) -> list[Place]:
        hands = {use.hands for use in weapon.uses}
        if item.place == "both":
            return list(actor.hands) if 1 in hands else []
        both: list[Place] = ["both"] if 2 in hands and len(actor.hands) == 2 else []
        return [*both, *actor.free_hands] if actor.free_hands else []


class Lying(Struct, frozen=True):
    """A weapon on the ground. With no ``owner`` it was left in an earlier fight, and ``key`` is its feature's."""

    key: str
    owner: Combatant | None
    item: Item
    weapon: Weapon
    metres: int


class PickUp(Action):
    key, group, button = "pick-up", "Gear", "Pick it up"

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        for lying in self._lying(scene, actor):
            if lying.owner is actor or lying.metres <= REACH:
                away = f", {lying.metres} m away" if lying.metres > REACH else ""
                yield lying.key, f"Pick up {_named(actor, lying.item)}{away}{_dropping(actor, lying.weapon)}"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        lying = self._wanted(scene, actor, deed)
        _grip(actor, lying.weapon)
        if lying.owner is None:
            dropped.require_room(actor)
        if lying.metres > REACH + moving.pace(scene, actor) // moving.MINOR_SHARE:
            raise Refused(f"It lies {lying.metres} m away. Move there first.", code="out_of_reach")
        if lying.metres <= REACH:
            return ACTION
        tripping.require_free(scene.terrain, actor.key, actor.name)
        if scene.site and not routes.to_place(scene.site, actor, self._within_reach(actor, lying.item)).arrives:
            raise Refused(f"{actor.name} can find no way to it.", code="no_way")
        return ACTION + MINOR

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        lying = self._wanted(scene, actor, deed)
        item = lying.item
        if lying.metres > REACH and scene.site:
            route = routes.to_place(scene.site, actor, self._within_reach(actor, item))
            routes.follow(resolver, scene.site, actor, route)
            routes.end_if_caught(resolver, scene.site, actor)
        elif lying.metres > REACH and item.lies_at:
            moving.walk(scene, actor, self._within_reach(actor, item))
        if lying.owner is not actor:
            if lying.owner:
                lying.owner.sheet.remove_item(item)
            else:
                scene.terrain.remove(Feature, lying.key)
            item = structs.replace(item, key=resolver.new_key())
            actor.sheet.add_item(item)
        _take(resolver, actor, item, lying.weapon, "picks up")

    def _within_reach(self, actor: Combatant, item: Item) -> Point:
        return (item.lies_at or actor.fighter.at).toward(actor.fighter.at, moving.SWORD_LENGTH)

    def _lying(self, scene: Scene, actor: Combatant) -> Iterator[Lying]:
        """On a map, only what no wall parts him from. One that has no place there was left somewhere else."""
        here, site = actor.fighter.at, scene.site
        found: list[tuple[str, Combatant | None, Item, Point]] = [
            (f"{owner.key}~{item.key}", owner, item, item.lies_at or owner.fighter.at)
            for owner in (actor, *scene.around(actor))
            for item, _ in _weapons(owner, "ground")
            if item.lies_at or not site
        ]
        for feature in scene.terrain.contents.features:
            if whole_units(here.distance(feature.points[0])) <= REACH and (left := dropped.item_of(feature, actor)):
                found.append((feature.key, None, left, feature.points[0]))
        for key, owner, item, at in found:
            weapon, is_whole = actor.weapon(item), not (item.broken or item.strapless)
            if weapon and weapon.uses and is_whole and (not site or site.ground.is_clear(here, at)):
                yield Lying(key, owner, item, weapon, whole_units(here.distance(at)))

    def _wanted(self, scene: Scene, actor: Combatant, deed: Deed) -> Lying:
        for lying in self._lying(scene, actor):
            if lying.key == deed.using:
                return lying
        raise Refused("That is not lying on the field.", code="not_on_the_ground")


class FreeWeapon(Action):
    key, group, rule, button, die = "free-weapon", "Gear", "damage.impale", "Pull it free", "pulling-free"
    exerts = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        return ((item.key, f"Pull the {_named(actor, item)} free") for item, _ in _weapons(actor, "stuck"))

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        item, weapon = _find(actor, deed.using, "stuck")
        _grip(actor, weapon)
        return ACTION + step_in(scene, actor, self._victim(scene, actor, item))

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        item, weapon = _find(actor, deed.using, "stuck")
        victim = self._victim(scene, actor, item)
        take_step(resolver, scene, actor, victim)
        chance = self.chance(scene, actor, deed)
        level = check(resolver, actor, chance, "Pulling free", self.rule, witnessed=True, known_to=victim.numbers)
        if level >= Level.NORMAL:
            _take(resolver, actor, item, weapon, "pulls free")
        else:
            resolver.tell([actor.named, f" tugs at the {_named(actor, item)}, but it stays stuck."], actor.seen_by)

    def resisted_by(self, scene: Scene, actor: Combatant, deed: Deed) -> Combatant:
        return self._victim(scene, actor, _find(actor, deed.using, "stuck")[0])

    def chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance:
        item, strength = _find(actor, deed.using, "stuck")[0], actor.score("STR")
        return resistance_chance(actor, f"STR {strength} against {item.stuck_by}", strength, item.stuck_by)

    def _victim(self, scene: Scene, actor: Combatant, item: Item) -> Combatant:
        victim = next((other for other in scene.around(actor) if other.key == item.stuck_in), None)
        if victim is None:
            raise Refused(f"The {_named(actor, item)} has been carried out of reach.", code="out_of_reach")
        return victim


class Cover(Action):
    key, group, rule, button = "cover", "Defend", "defence.shield-cover", "Set the shield"
    fields = ("areas",)
    reveals = False
    defensive = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        for item, weapon in _weapons(actor, *IN_HAND):
            if weapon.covers:
                yield item.key, f"Cover {counted(weapon.covers, 'area')} with the shield"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        item, weapon = _find(actor, deed.using, *IN_HAND)
        if len(set(deed.areas)) > weapon.covers or not all(map(actor.body.find, deed.areas)):
            raise Refused(
                f"The {_named(actor, item)} covers at most {counted(weapon.covers, 'area')} of the body.",
                code="covers_too_much",
            )
        if deed.areas and "shield" in actor.this_round.guards:
            raise Refused("The shield has parried this round, so it cannot also cover.", code="shield_has_parried")
        if set(deed.areas) == set(actor.fighter.cover):
            raise Refused("Tick the areas to cover, or none to parry with the shield again.", code="no_areas")
        return FREE

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        covered = [location for location in actor.body.locations if location.key in deed.areas]
        actor.fighter.cover = [location.key for location in covered]
        names = listed([location.name.lower() for location in covered])
        doing = f" covers the {names} with the shield." if covered else " lifts the shield to parry again."
        if actor.peering_over_shield:
            resolver.also("There is no seeing ahead past it.")
        resolver.tell([actor.named, doing], actor.seen_by)
