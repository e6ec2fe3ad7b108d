"""Using an item in a fight, and putting one on or taking it off."""

from collections.abc import Iterator

from rules.asking import Resolver
from rules.brandonquest import time
from rules.brandonquest.combat import moving
from rules.brandonquest.combat.actions.base import ACTION, FREE, MINOR, Action, Cost, foes_first, step_in, take_step
from rules.brandonquest.combat.actions.magic import Cast, Invoke, fighters_in_sight, too_many_points
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.injury import State
from rules.brandonquest.magic import using
from rules.brandonquest.magic.attempt import Attempt
from rules.brandonquest.nature import Nature
from rules.brandonquest.sheet import IN_HAND, Item, Place
from rules.items import USING, WEARING
from rules.refusal import Refused


class UseItem(Action):
    """``using`` is the item. A matrix that he knows is cast as his own spells are."""

    key, group, rule, button = "use", "Items", USING, "Use it"

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        for item, nature in actor.equipment.natures:
            if nature.is_usable and not nature.is_known_matrix:
                yield item.key, f"{'Use' if nature.spell else 'Drink or give'} {actor.item_name(item).lower()}"

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        nature = next((nature for item, nature in actor.equipment.natures if item.key == deed.using), None)
        if nature is None:
            return []
        if not nature.spell:
            return [actor, *(other for other in scene.around(actor) if not _resists(actor, other))]
        if nature.secret:
            return [*foes_first(scene, actor), actor]
        return Cast().targets(scene, actor, Deed(using=nature.spell))

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        item, nature = using.ready(actor, deed.using)
        target = _target(scene, actor, deed)
        cost = ACTION + (FREE if item.place in (*IN_HAND, "worn") else MINOR)
        if nature.spell:
            if not nature.secret:
                _prepare(scene, actor, item, nature, target)
            return cost
        using.require_drinker(target)
        if _resists(actor, target):
            raise Refused(f"{target.name} will not drink it.", code="unwilling")
        return cost if target is actor else cost + step_in(scene, actor, target)

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        item, nature = using.ready(actor, deed.using)
        target = _target(scene, actor, deed)
        if nature.spell:
            if tried := using.try_out(resolver, actor, item, lambda: _prepare(scene, actor, item, nature, target)):
                Cast().release(resolver, scene, actor, tried)
            return
        if target is not actor:
            take_step(resolver, scene, actor, target)
        before = target.hit_points
        states = using.drink(resolver, actor, item, target)
        moving.follow_up(resolver, scene, target, states, hurt=target.hit_points < before)
        resolver.tell_consequences(target.seen_by, [target.named, "’s rider keeps the saddle."], target.seen_by)
        moving.settle(scene, target)


def _resists(actor: Combatant, other: Combatant) -> bool:
    return actor.opposes(other) and other.standing_in


def _target(scene: Scene, actor: Combatant, deed: Deed) -> Combatant:
    return actor if deed.target in ("", actor.key) else scene.target(actor, deed.target)


def _prepare(scene: Scene, actor: Combatant, item: Item, nature: Nature, target: Combatant) -> Attempt:
    wanted = using.casting_from(actor, nature, target)
    action = Cast() if actor.rules.catalogue.spells[nature.spell].kind == "spirit" else Invoke()
    deed = Deed(action.key, wanted.spell, wanted.target, points=wanted.points, subject=wanted.subject, note=wanted.note)
    tried = action.prepare(scene, actor, deed, item)
    if tried.cost > actor.quick_points_left:
        raise Refused(too_many_points(actor), code="too_many_spell_points")
    return tried


def use_between_rounds(resolver: Resolver, scene: Scene, user: Combatant, use: using.Using) -> set[State]:
    """It needs no turn then, but takes an action while anyone's life is running out. Returns his own states."""
    if scene.fight.stage == "rounds":
        raise Refused(f"In a fight, that is an action: use it on {user.name}’s turn.", code="use_on_your_turn")
    urgent = scene.fight.stage == "aftermath" and any(time.in_danger(c) for c in scene.cast.values() if not c.is_foe)
    if urgent and not user.actions_left:
        raise Refused(f"{user.name} has no action left. A round must pass first.", code="no_action_left")
    present = fighters_in_sight(scene, user)
    target = present.get(use.target, user)
    before = target.hit_points
    states = use.apply(resolver, user, present)
    if target is not user:
        moving.follow_up(resolver, scene, target, states, hurt=target.hit_points < before)
    if urgent:
        user.this_round.spent += 1
    return states if target is user else set()


class HandleItem(Action):
    """``using`` is the item, which is no weapon, and where it goes."""

    key, group, rule, button = "handle", "Items", WEARING, "Do it"
    reveals = False

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        for item, place, verb, _ in _moves(actor):
            yield f"{item.key}~{place}", f"{verb} {actor.item_name(item).lower()}"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        self._move(actor, deed)
        return ACTION

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        item, place, _, does = self._move(actor, deed)
        actor.sheet.update_item(item, place=place)
        resolver.tell([actor.named, f" {does} the {actor.item_name(item).lower()}."], actor.seen_by)
        moving.settle(scene, actor)

    def _move(self, actor: Combatant, deed: Deed) -> tuple[Item, Place, str, str]:
        for move in _moves(actor):
            if f"{move[0].key}~{move[1]}" == deed.using:
                return move
        raise Refused(f"{actor.name} cannot do that with it now.", code="no_such_item")


def _moves(actor: Combatant) -> Iterator[tuple[Item, Place, str, str]]:
    """They do not depend on when the item works, which may be a secret."""
    for item, nature in actor.equipment.natures if actor.hands else ():
        if item.weapon or nature.draught is not None:
            continue
        if item.place == "worn":
            yield item, "pack", "Take off", "takes off"
        elif item.place in IN_HAND:
            yield item, "pack", "Put away", "puts away"
        else:
            yield item, "worn", "Put on", "puts on"
            if actor.free_hands:
                yield item, actor.free_hands[-1], "Take out", "takes out"
