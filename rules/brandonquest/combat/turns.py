"""Whether a deed is allowed on a fighter's turn, and what is on offer."""

from collections.abc import Iterable

from msgspec import Struct, structs

from rules.brandonquest.combat.actions import ACTIONS
from rules.brandonquest.combat.actions.base import Action, Cost
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import CASTING, Deed
from rules.events import counted
from rules.refusal import Refused


class Offer(Struct, frozen=True):
    """A deed with its likeliest target. ``refusal`` is why it cannot be done now, if it cannot."""

    deed: Deed
    label: str
    group: str
    refusal: str


def action_of(deed: Deed) -> Action:
    if deed.action not in ACTIONS:
        raise Refused("Pick an action from the list.", code="no_such_action")
    return ACTIONS[deed.action]


def needs_planning(actor: Combatant, deed: Deed) -> bool:
    """Whether it is a two-action or aimed move that was not fixed when the round started."""
    this_round = actor.fighter.this_round
    return actor.must_plan(deed) and _manoeuvre(deed) != _manoeuvre(this_round.fixed or this_round.intended or Deed())


def price(scene: Scene, actor: Combatant, deed: Deed) -> Cost:
    """What a deed costs him now. Raises ``Refused``, with the reason, if he cannot do it."""
    this_round = actor.fighter.this_round
    action, fixed = action_of(deed), this_round.fixed
    able = actor.as_he_swung() if this_round.swing and deed.action == "attack" else actor
    if this_round.swing and not actor.actions_left and deed.action not in ("attack", "wait"):
        raise Refused(f"{actor.name} was struck in mid-swing, and can only finish the blow.", code="mid_swing")
    if actor.is_affected and actor.under("befuddled") and not action.suits_the_befuddled(actor):
        raise Refused(f"{actor.name} is befuddled, and will only defend until attacked.", code="befuddled")
    if needs_planning(actor, deed):
        raise Refused(
            "All-out attacks, aimed blows, sprints and long spells must be planned before the round starts.",
            code="must_be_planned",
        )
    if fixed and deed.action == "attack" and not deed.comes_last and able.actions_left >= actor.actions_for(fixed):
        raise Refused(
            f"{actor.name}’s plan for this round was fixed when it started, and is not a plain attack.",
            code="plan_fixed",
        )
    cost = action.cost(scene, actor, deed)
    if cost.in_actions(actor) > able.actions_left:
        left = counted(able.actions_left, "action") if able.actions_left else "none"
        minor = " (the minor action is spent)" if cost.minor and actor.this_round.minor_spent else ""
        raise Refused(
            f"That takes {counted(cost.in_actions(actor), 'action')}{minor}, and {actor.name} has {left} left.",
            code="no_action_left",
        )
    return cost


def refusal(scene: Scene, actor: Combatant, deed: Deed) -> str:
    try:
        price(scene, actor, deed)
    except Refused as reason:
        return str(reason)
    return ""


def aimed(scene: Scene, actor: Combatant, deed: Deed) -> Deed:
    """The deed with a target that it can have: its own if that will do, else the likeliest."""
    return action_of(deed).complete(scene, actor, deed)


def offers(scene: Scene, actor: Combatant, actions: Iterable[Action] | None = None) -> list[Offer]:
    found, fixed = [], actor.this_round.fixed
    for action in ACTIONS.values() if actions is None else actions:
        for using, label in action.offers(scene, actor):
            planned = (
                fixed
                if fixed and fixed.action == action.key and (action.key not in CASTING or fixed.using == using)
                else Deed(action.key)
            )
            deed = aimed(scene, actor, structs.replace(planned, using=using))
            found.append(Offer(deed, label, action.group, refusal(scene, actor, deed)))
    return found


def _manoeuvre(deed: Deed) -> tuple[str, str, str]:
    return deed.action, deed.all_out, deed.using if deed.action in CASTING else deed.location
