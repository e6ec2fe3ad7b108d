"""Close and strike: the yardstick that the tactics are measured against."""

from collections.abc import Iterator

from rules.brandonquest.combat import tactics, targeting, turns
from rules.brandonquest.combat.actions.base import FREE, Cost
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.combat.tactics.arms import best_arms, makeshift
from rules.refusal import Refused


def usual_at_its_price(scene: Scene, actor: Combatant) -> tuple[Deed, Cost]:
    for deed in _ideas(scene, actor):
        try:
            return deed, turns.price(scene, actor, deed)
        except Refused:
            continue
    return tactics.WAIT, FREE


def _ideas(scene: Scene, actor: Combatant) -> Iterator[Deed]:
    """He gets up, takes his best hand weapon, walks to the nearest enemy, strikes, and keeps an action to parry."""
    if actor.fighter.posture != "standing" and not (actor.legs_out and actor.fighter.posture != "ground"):
        yield Deed("get-up", then="act")
    arm, target = best_arms(actor)[1], targeting.quarry(scene, actor)
    if arm and target:
        yield Deed("attack", arm.key, target.key)
        if arm.item and arm.item not in actor.held:
            yield Deed("draw", arm.item.key, then="act")
            yield Deed("pick-up", f"{actor.key}~{arm.item.key}", then="act")
            yield Deed("free-weapon", arm.item.key)
            if bare_hands := makeshift(actor):
                yield Deed("attack", bare_hands.key, target.key)
        yield Deed("close", target=target.key, then="defend" if actor.metres_to(target) <= actor.move else "act")
