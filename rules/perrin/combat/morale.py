"""The morale roll, which the GM may call for, and which a side that is being beaten makes by itself."""

from collections.abc import Sequence

from rules.asking import GM, Resolver
from rules.dice import parse
from rules.events import Words, listed, shown
from rules.perrin.combat.scene import Combatant, Scene
from rules.perrin.combat.state import USUAL_MORALE
from rules.perrin.combat.tactics import knowing
from rules.sides import SIDES, Side
from rules.tactics import USUAL, Temper

RULE = "perrin.morale"
DICE = parse("2d6")
FIRST_TESTED: dict[Temper, int] = {"wary": 1, "bold": 2}
"""The quarters of its strength that his side has lost when he first rolls."""
DESPERATE = 3
"""From so many he rolls in every round."""
LOSING = 0.8
"""Of the strength that its foes have left. With more, a side does not roll."""
PENALTY = 2
"""For being wary, and again for being desperate."""


def roll(resolver: Resolver, scene: Scene, side: Side, who: Sequence[Combatant], *, routine: bool = False) -> None:
    """One roll for the side, which each reads against his own number."""
    rolled = resolver.roll(GM, "morale", DICE, f"Morale: {SIDES[side].lower()}", routine=routine)
    numbers = {actor: holds_on(scene, actor) for actor in who}
    broken = [actor for actor, number in numbers.items() if rolled.total > number]
    for actor in broken:
        actor.fighter.routed = True
    if not resolver.listening:
        return
    for number in sorted(set(numbers.values()), reverse=True) or [scene.fight.morale]:
        working: Words = [f"Holds on {number} or under: rolled ", shown(DICE, rolled)]
        resolver.line("Morale", RULE, "Breaks" if rolled.total > number else "Holds", working)
    whose = "" if len(broken) == len(who) else f" for {listed([actor.name for actor in broken])}"
    result = f"breaks{whose}, and the next plan is to flee" if broken else "holds"
    resolver.tell(f"{SIDES[side]}: morale {result}.")


def holds_on(scene: Scene, actor: Combatant) -> int:
    """The number that the GM sets is a secret, so it is not that of the players' characters."""
    temper = (actor.sheet.conduct or USUAL).temper
    if temper == "never-flees":
        return DICE.highest
    number = scene.fight.morale if actor.is_foe else USUAL_MORALE
    if number == DICE.highest:
        return number
    return number - PENALTY * (temper == "wary") - PENALTY * (actor.fighter.shaken >= DESPERATE)


def try_the_beaten(resolver: Resolver, scene: Scene) -> None:
    """As a round ends."""
    tested: dict[Side, list[Combatant]] = {}
    judged: dict[object, int] = {}
    for actor in scene.cast.values():
        fighter, temper = actor.fighter, (actor.sheet.conduct or USUAL).temper
        if fighter.routed or fighter.hidden or temper not in FIRST_TESTED or not actor.standing_in:
            continue
        if fighter.fleeing and not fighter.cornered:
            continue
        # Comrades who know the same figures come to the same judgement.
        if (band := (fighter.side, actor.numbers)) not in judged:
            judged[band] = _quarters_lost(scene, actor)
        lost = judged[band]
        if lost >= DESPERATE or (lost > fighter.shaken and lost >= FIRST_TESTED[temper]):
            fighter.shaken = lost
            tested.setdefault(fighter.side, []).append(actor)
    for side, who in tested.items():
        roll(resolver, scene, side, who, routine=True)


def _quarters_lost(scene: Scene, actor: Combatant) -> int:
    """0 unless his side has suffered clearly more than its foes seem to have."""
    side, seen = actor.fighter.side, [c for c in scene.cast.values() if not c.fighter.hidden]
    ours = _share_left(actor, [c for c in seen if c.fighter.side == side])
    if ours > 0.75:
        return 0
    foes = [c for c in seen if actor.opposes(c)]
    return int(4 * (1 - ours)) if foes and ours < LOSING * _share_left(actor, foes) else 0


def _share_left(onlooker: Combatant, band: list[Combatant]) -> float:
    return sum(knowing.health(onlooker, c) for c in band if c.standing_in) / len(band)
