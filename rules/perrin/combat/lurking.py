"""A hidden fighter holds nobody up, since a pause with nobody in sight to act would give him away.

Players are shown the fight as it would stand with his phases gone by. If one of them acts first, they do go by.
"""

from rules.asking import Table
from rules.perrin.combat import acting, moving, preparation, rounds, turns
from rules.perrin.combat.phases import DECLARE, MOVES, NEW_FIRE
from rules.perrin.combat.scene import Scene
from rules.perrin.combat.state import Ruling


def is_unwatched(scene: Scene) -> bool:
    """Whether nothing in this phase is for players to wait on."""
    phase = scene.fight.phase
    if scene.fight.stage != "rounds" or phase <= DECLARE or scene.is_over:
        return False
    if phase in MOVES:
        return all(actor.fighter.hidden for actor in moving.movers(scene, phase))
    return all(turn.actor.fighter.hidden for turn in turns.due(scene, phase))


def overtake(table: Table, scene: Scene) -> None:
    """Go on to the next phase that players wait on, or the round's last. Only the GM springs an ambush."""
    while scene.fight.phase < NEW_FIRE and is_unwatched(scene):
        for turn in turns.due(scene, scene.fight.phase):
            if turn.kind == "preparation":
                acting.record(turn, turns.what(turn), preparation.begin(table, scene, turn.actor, Ruling()))
            else:
                acting.hold(table, turn)
        for actor in moving.movers(scene, scene.fight.phase):
            table.tell([actor.named, " stays in hiding."], actor.seen_by)
        rounds.next_phase(table, scene)
