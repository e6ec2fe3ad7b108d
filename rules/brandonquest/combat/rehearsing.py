"""Playing a whole fight with nobody asked anything: every deed is the default, and every die is the server's."""

from rules.asking import QuietResolver, Resolver
from rules.brandonquest import time
from rules.brandonquest.combat import aftermath, rounds, stalls, tactics
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.commands import Begin, EndRound
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.combat.tactics import plain as close_and_strike
from rules.dice import Roller
from rules.events import Event
from rules.luck import LuckRoller, strength_with
from rules.rehearsal import MOST_ROUNDS, Outcome
from rules.sides import TOSSED, Side

STAMP = "rehearsed-"
DAZED = 0.6
"""The share of his strength that a befuddled fighter is taken to have."""


def play(prepared: Scene, roller: Roller, plain: frozenset[Side] = frozenset()) -> Outcome:
    """One playing of a fight that is prepared or under way. ``prepared`` is left as it is.

    The sides in ``plain`` only close and strike.
    """
    return _play(prepared, QuietResolver(roller, stamp=STAMP), roller, plain)


def told(prepared: Scene, roller: Roller, plain: frozenset[Side] = frozenset()) -> tuple[Outcome, list[Event]]:
    """The fight that ``play`` makes of the same dice, with its log."""
    resolver = Resolver(roller, stamp=STAMP)
    return _play(prepared, resolver, roller, plain), resolver.events


def _play(prepared: Scene, resolver: Resolver, roller: Roller, plain: frozenset[Side]) -> Outcome:
    scene = stage(prepared)
    if isinstance(roller, LuckRoller):
        roller.watch(((c.fighter.side, c) for c in scene.cast.values()), _strength)
    if scene.fight.stage == "setup":
        Begin(TOSSED[roller(2) - 1]).carry_out(resolver, scene)
    fight_on(resolver, scene, plain)
    winner = _winner(scene)
    length = scene.fight.round - max(0, prepared.fight.round - 1)
    out = frozenset(key for key in prepared.cast if scene[key].helpless)
    fled = frozenset(key for key in prepared.cast if scene[key].fighter.status) - out
    save_lives(resolver, scene)
    killed = frozenset(key for key in prepared.cast if scene[key].condition.dead)
    maimed = frozenset(key for key, before in prepared.cast.items() if _maimings(scene[key]) - _maimings(before))
    # They point back at the scene, which would leave each fight to the slow cycle collector.
    scene.cast.clear()
    scene.figures.clear()
    scene.site = None
    return Outcome(winner, length, out | killed, maimed - killed, killed, fled=fled - killed)


def _strength(combatant: Combatant) -> float:
    if not combatant.standing_in:
        return 0
    strength = strength_with(combatant.hit_points, combatant.max_hit_points)
    return DAZED * strength if "befuddled" in combatant.running.states else strength


def _winner(scene: Scene) -> Side | None:
    """The befuddled are not beaten: they fight again when they are attacked, or when the spell ends."""
    left = [side for side, able in scene.sides().items() if able]
    return left[0] if left and scene.is_decided else None


def stage(prepared: Scene) -> Scene:
    """A copy to play on. Nobody is there to spring an ambush or to end a wait, so all join in from the start."""
    scene = prepared.copy()
    scene.fight.playing_on = False
    scene.terrain.fog = None
    for combatant in scene.cast.values():
        if combatant.fighter.hidden:
            scene.reveal(combatant)
        if combatant.fighter.plan.action == "wait":
            combatant.fighter.plan = Deed()
    return scene


def fight_on(resolver: Resolver, scene: Scene, plain: frozenset[Side] = frozenset()) -> None:
    """What a GM who takes every default does until the fight is over."""
    if scene.fight.stage == "setup":
        Begin().carry_out(resolver, scene)
    last_round = scene.fight.round + MOST_ROUNDS - 1
    while scene.fight.stage == "rounds":
        if actor := scene.turn:
            policy = close_and_strike if actor.fighter.side in plain else tactics
            deed, cost = policy.usual_at_its_price(scene, actor)
            rounds.take_turn(resolver, scene, actor, deed, cost, by_default=True)
        elif scene.is_over or scene.fight.round == last_round or stalls.is_at_a_standstill(scene):
            return
        else:
            EndRound().carry_out(resolver, scene)


def save_lives(resolver: Resolver, scene: Scene) -> None:
    """The aftermath, for as long as the life of a player's character hangs on it."""
    if scene.fight.stage == "rounds" and any(map(_may_die, aftermath.patients(scene))):
        aftermath.EndFight().carry_out(resolver, scene)
        while any(map(time.in_danger, aftermath.patients(scene))):
            aftermath.next_step(scene).carry_out(resolver, scene)
        while roll := aftermath.death_roll(scene):
            roll.carry_out(resolver, scene)


def _may_die(patient: Combatant) -> bool:
    return time.in_danger(patient) or patient.condition.lowest < 0


def _maimings(combatant: Combatant) -> set[str]:
    return {wound.location for wound in combatant.condition.wounds if wound.maimed}
