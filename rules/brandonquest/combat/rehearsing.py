"""Playing a whole fight with nobody at the table: every deed is the default, and every die is the server's."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import msgpack

from rules.asking import Table
from rules.brandonquest import time
from rules.brandonquest.combat import aftermath, tactics
from rules.brandonquest.combat.commands import Act, Begin, Command, EndRound
from rules.brandonquest.combat.scene import Combatant, Scene
from rules.brandonquest.combat.state import Deed, Fight
from rules.brandonquest.sheet import Sheet
from rules.dice import Roller
from rules.rehearsal import MOST_ROUNDS, Outcome

_STATE = msgpack.Decoder(tuple[Fight, list[Sheet]])


def play(prepared: Scene, roller: Roller) -> Outcome:
    """One playing of a fight that is prepared or under way. ``prepared`` is left as it is."""
    scene, table = stage(prepared), Table(roller, stamp="rehearsed-")
    for command in fighting(scene):
        command.perform(table, scene)
    left = [side for side, able in scene.sides().items() if able]
    winner = left[0] if scene.is_decided and left else None
    rounds = scene.fight.round - max(0, prepared.fight.round - 1)
    out = frozenset(key for key in prepared.cast if scene[key].helpless)
    for command in saving_lives(scene):
        command.perform(table, scene)
    killed = frozenset(key for key in prepared.cast if scene[key].condition.dead)
    maimed = frozenset(key for key, before in prepared.cast.items() if _maimings(scene[key]) - _maimings(before))
    return Outcome(winner, rounds, out | killed, maimed - killed, killed)


def stage(prepared: Scene) -> Scene:
    """A copy to play on. Nobody is there to spring an ambush or to end a wait, so all join in from the start."""
    figures = list(prepared.cast.values())
    fight, sheets = _STATE.decode(msgpack.encode((prepared.fight, [figure.sheet for figure in figures])))
    scene = Scene(fight, (replace(figure, sheet=sheet) for figure, sheet in zip(figures, sheets, strict=True)))
    fight.playing_on = False
    for combatant in scene.cast.values():
        scene.reveal(combatant)
        if combatant.fighter.plan.action == "wait":
            combatant.fighter.plan = Deed()
    return scene


def fighting(scene: Scene) -> Iterator[Command]:
    """What a GM who takes every default does until the fight is over. Each must be performed before the next."""
    if scene.fight.stage == "setup":
        yield Begin()
    last_round = scene.fight.round + MOST_ROUNDS - 1
    while scene.fight.stage == "rounds":
        if actor := scene.turn:
            yield Act(actor.key, tactics.usual(scene, actor))
        elif scene.is_over or scene.fight.round == last_round:
            return
        else:
            yield EndRound()


def saving_lives(scene: Scene) -> Iterator[Command]:
    """The aftermath, for as long as the life of a player's character hangs on it."""
    if scene.fight.stage == "rounds" and any(map(_may_die, aftermath.patients(scene))):
        yield aftermath.EndFight()
        while any(map(time.in_danger, aftermath.patients(scene))):
            yield aftermath.next_step(scene)
        while roll := aftermath.death_roll(scene):
            yield roll


def _may_die(patient: Combatant) -> bool:
    return time.in_danger(patient) or patient.condition.lowest < 0


def _maimings(combatant: Combatant) -> set[str]:
    return {wound.location for wound in combatant.condition.wounds if wound.maimed}
