"""Rates of fire."""

from rules.events import counted
from rules.perrin.catalogue import Missile
from rules.perrin.combat.phases import AIMED, AT_HAND, MOVES
from rules.perrin.combat.scene import Combatant
from rules.perrin.combat.state import Loading, Readied
from rules.perrin.figure import Arm

BOWS: tuple[Missile, ...] = ("longbow", "short-bow")
RULES: dict[Missile, str] = {
    "longbow": "perrin.longbow",
    "short-bow": "perrin.short-bow",
    "heavy-crossbow": "perrin.heavy-crossbow",
    "early-gun": "perrin.early-gun",
    "wand": "perrin.wand",
}


def shots(missile: Missile, *, prepared: bool, moves: int) -> int:
    """How many a loaded weapon gives in a round in which ``moves`` movement phases are used."""
    if missile == "wand":
        return int(prepared or moves < len(MOVES))
    standing = {"longbow": 2, "short-bow": 3 if prepared else 2}.get(missile, 1)
    return max(0, standing - moves)


def moves_of(actor: Combatant) -> int:
    """The movement phases that he has used, and those that he has declared and may yet use."""
    to_come = {phase for phase in MOVES if phase >= actor.fight.phase and actor.plan.moves_in(phase)}
    return len(to_come | set(actor.this_round.moved))


def loading(actor: Combatant, arm: Arm) -> Loading | None:
    return next((each for each in actor.fighter.loading if each.key == arm.key), None)


def rounds_to_load(actor: Combatant, arm: Arm) -> int:
    return state.rounds if (state := loading(actor, arm)) else 0


def why_not(actor: Combatant, arm: Arm, phase: int) -> str:
    """What in the weapon's own rate forbids a shot in this phase."""
    assert arm.missile
    fired, state = actor.this_round.fired, loading(actor, arm)
    if arm.empty:
        return "Out of charges" if arm.missile == "wand" else "Nothing left to shoot"
    if state and state.rounds:
        return "No shots left" if fired else f"Loading for {counted(state.rounds, 'round')}"
    if state and arm.missile == "heavy-crossbow" and phase < state.phase:
        return f"Not wound until phase {state.phase}"
    if arm.missile == "longbow" and phase == AT_HAND and AIMED in fired:
        return "Has shot already, in phase 4"
    if len(fired) >= shots(arm.missile, prepared=AIMED in (phase, *fired), moves=moves_of(actor)):
        return "No shots left" if fired else "Moving leaves no shot"
    return ""


def loose(actor: Combatant, arm: Arm, target: Combatant) -> None:
    actor.this_round.fired.append(actor.fight.phase)
    actor.fighter.readied = Readied(arm.key, target.key)
    if arm.item and arm.item.shots:
        arm.item.shots -= 1
    if arm.missile in ("heavy-crossbow", "early-gun"):
        rounds = 1 if arm.missile == "heavy-crossbow" else arm.weapon.rounds - 1
        others = [each for each in actor.fighter.loading if each.key != arm.key]
        actor.fighter.loading = [*others, Loading(arm.key, rounds, actor.fight.phase)]


def reload(actor: Combatant) -> None:
    """At the round's end. A round counts if he had the weapon in hand, and was left in peace."""
    this_round, arm = actor.this_round, actor.main
    if (state := loading(actor, arm)) is None or this_round.fired:
        return
    if not state.rounds:
        actor.fighter.loading.remove(state)
    elif actor.standing_in and not (this_round.meleed or (this_round.moved and arm.missile == "heavy-crossbow")):
        state.rounds -= 1
