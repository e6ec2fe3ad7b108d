"""Playing a prepared fight to its end, with everyone on default plans and nobody asked anything."""

from copy import deepcopy
from dataclasses import replace

from msgspec import msgpack

from rules.asking import QuietResolver, Resolver
from rules.dice import Roller
from rules.events import Event
from rules.luck import LuckRoller, strength_with
from rules.perrin.combat import acting, commands, rounds
from rules.perrin.combat.scene import Combatant, Scene
from rules.perrin.combat.state import Fight, Plan, Surprise
from rules.rehearsal import MOST_ROUNDS, Outcome
from rules.sides import TOSSED, Side
from rules.tactics import Conduct


def play(prepared: Scene, roller: Roller, surprise: Surprise = "", plain: frozenset[Side] = frozenset()) -> Outcome:
    """As if the GM pressed the primary button until it was over. ``prepared`` is left as it is.

    The sides in ``plain`` only close and strike, as a yardstick for the tactics.
    """
    scene = _copy(prepared)
    if isinstance(roller, LuckRoller):
        roller.watch(((c.fighter.side, c) for c in scene.cast.values()), _strength)
    return _play(QuietResolver(roller), scene, _begin(prepared, roller, surprise), plain)


def told(
    prepared: Scene, roller: Roller, surprise: Surprise = "", plain: frozenset[Side] = frozenset()
) -> tuple[Outcome, list[Event]]:
    """As ``play``, with the log. The same dice give the same fight."""
    resolver = Resolver(roller)
    return _play(resolver, _copy(prepared), _begin(prepared, roller, surprise), plain), resolver.events


def _strength(combatant: Combatant) -> float:
    return strength_with(combatant.hit_points, combatant.max_hit_points) if combatant.standing_in else 0


def _begin(prepared: Scene, roller: Roller, surprise: Surprise) -> commands.Begin:
    """With the table's toss for ties, if there are any."""
    dexes = {(c.dex, c.fighter.side) for c in prepared.cast.values()}
    has_ties = len(dexes) > len({dex for dex, _ in dexes})
    return commands.Begin(surprise, TOSSED[roller(2) - 1] if has_ties else None)


def _play(resolver: Resolver, scene: Scene, begin: commands.Begin, plain: frozenset[Side]) -> Outcome:
    fight = scene.fight
    for combatant in scene.cast.values():
        scene.reveal(combatant)
    simple = [c for c in scene.cast.values() if c.fighter.side in plain]
    for combatant in simple:
        combatant.sheet.conduct = Conduct("never-flees")
    begin.perform(resolver, scene)
    while not scene.is_over and fight.round <= MOST_ROUNDS:
        for combatant in simple:
            if combatant.must_declare:
                combatant.fighter.intended = _close_and_strike(scene, combatant)
        _press(resolver, scene)
    standing = [side for side, able in scene.sides().items() if able]
    return Outcome(
        winner=standing[0] if len(standing) == 1 else None,
        rounds=min(rounds.fought(fight), MOST_ROUNDS),
        out=frozenset(key for key, c in scene.cast.items() if c.helpless or c.is_charmed),
        killed=frozenset(key for key, c in scene.cast.items() if c.dead),
        fled=frozenset(key for key, c in scene.cast.items() if c.fighter.status and not c.helpless),
    )


def _press(resolver: Resolver, scene: Scene) -> None:
    """``commands.usual`` for a whole phase, without searching again for what has just been found."""
    phase = scene.fight.phase
    if phase in commands.BY_PHASE:
        commands.BY_PHASE[phase].perform(resolver, scene)
        return
    while not scene.is_over and acting.follow_next(resolver, scene):
        rounds.after_a_deed(resolver, scene)
    rounds.proceed(resolver, scene)


def _close_and_strike(scene: Scene, actor: Combatant) -> Plan:
    arm = next(arm for arm in (actor.main, *actor.arms) if not arm.missile)
    if actor.main.missile and not scene.is_engaged(actor):
        return Plan("change", arm.key)
    return Plan("strike", arm.key, move="close")


def _copy(scene: Scene) -> Scene:
    figures = (replace(f, sheet=deepcopy(f.sheet)) for f in scene.figures.values())
    terrain = scene.terrain.copy()
    terrain.known = terrain.fog = None
    fight = msgpack.decode(msgpack.encode(scene.fight), type=Fight)
    return Scene(fight, figures, terrain)
