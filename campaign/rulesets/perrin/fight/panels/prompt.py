"""The panel that says what the fight is waiting for, and holds the one primary button."""

from itertools import chain
from typing import Any

from django.utils.safestring import SafeString

from campaign.characters.queries import eyes_of
from campaign.encounters.outcomes import outcome
from campaign.encounters.panels.choices import ATTACK, CAST, MOVE, OTHER, switch
from campaign.encounters.panels.prompt import Prompt, idle, waiting
from campaign.encounters.panels.tokens import token
from campaign.groups.access import Viewer
from campaign.live.panels import Shared
from campaign.rulesets.perrin.fight.forms.plans import PlanForm
from campaign.rulesets.perrin.fight.loading import PerrinFight
from campaign.rulesets.perrin.fight.panels.roster import offered_to
from campaign.rulesets.perrin.fight.panels.turn import turn_form
from rules.events import listed
from rules.perrin.combat import moving, plans, rounds, turns
from rules.perrin.combat.commands import Follow
from rules.perrin.combat.outlook import friends_caught, outlook
from rules.perrin.combat.phases import DECLARE, MONSTERS, MOVES
from rules.perrin.combat.scene import Combatant, Scene
from rules.perrin.combat.state import AT_A_DOOR, Plan
from rules.perrin.combat.tactics.choice import Choice

CHOICES = {"strike": ATTACK, "shoot": ATTACK, "cast": CAST, "gather": CAST, "turn": CAST} | dict.fromkeys(
    ("move", "flee", *AT_A_DOOR), MOVE
)
"""The plain choice that each action comes under."""


def prompt(loaded: PerrinFight, viewer: Viewer, shared: Shared) -> Prompt:
    scene, context = loaded.scene_for(viewer), {"asked": loaded.stage_id}
    if asking := waiting(loaded, viewer, eyes_of(viewer, loaded.characters.values())):
        return asking
    if scene.fight.stage == "closed":
        return "encounters/prompts/closed.html", {}
    if scene.fight.stage == "setup":
        return "rulesets/perrin/fight/prompts/setup.html", context | {"has_foes": len(scene.sides()) > 1}
    if viewer.is_gm and scene.is_over:
        return "encounters/prompts/over.html", context | {"outcome": outcome(scene), "button": "Close the fight"}
    if now := shared.once(("turns", scene), lambda: turns.now(scene)):
        if turn := next((turn for turn in now if loaded.runs(viewer, turn.actor.key)), None):
            return "rulesets/perrin/fight/prompts/turn.html", turn_form(loaded, viewer, turn, Follow(turn.actor.key))
        return idle(f"{now[0].actor.name}’s turn", token=token(now[0].actor))
    return _for_the_gm(loaded, shared) if viewer.is_gm else _for_a_player(loaded, viewer, shared)


def _for_the_gm(loaded: PerrinFight, shared: Shared) -> Prompt:
    scene, phase = loaded.scene, loaded.scene.fight.phase
    context: dict[str, Any] = {"asked": loaded.stage_id, "phase": phase}
    if not rounds.has_business(scene, phase):
        return "rulesets/perrin/fight/prompts/go_on.html", context
    if phase in MOVES:
        return "rulesets/perrin/fight/prompts/moves.html", context | {
            "strides": [(s, token(s.actor)) for s in moving.forecast(scene)]
        }
    offered = {c: offered_to(scene, c, shared) for c in rounds.undeclared(scene, phase)}
    still_to = [
        (c, token(c), plans.describe(scene, c, choice.plan), choice.reason, loaded.characters[c.key].player)
        for c, choice in offered.items()
    ]
    return "rulesets/perrin/fight/prompts/undeclared.html", context | {
        "still_to": still_to,
        "monsters": phase == MONSTERS,
    }


def _for_a_player(loaded: PerrinFight, viewer: Viewer, shared: Shared) -> Prompt:
    scene = loaded.scene_for(viewer)
    if scene.fight.phase in MOVES:
        return idle("Everyone moves")
    if scene.fight.phase != DECLARE:
        # Or a hidden foe has the round's last turn, which must look the same.
        return idle("The GM is making the monsters’ plans", note="You declare next.")
    still_to = [c for c in rounds.undeclared(scene, DECLARE) if not c.is_foe]
    if mine := next((c for c in still_to if loaded.runs(viewer, c.key)), None):
        offered = offered_to(scene, mine, shared)
        context = declaration(loaded, scene, mine, offered.plan, offered, "declare")
        return "rulesets/perrin/fight/prompts/declare.html", context
    return idle(f"Waiting for {listed([c.name for c in still_to]) or 'the GM'}", note="You can still change your own.")


def declaration(
    loaded: PerrinFight, scene: Scene, actor: Combatant, plan: Plan, offered: Choice, place: str
) -> dict[str, Any]:
    """``place`` keeps apart the ids of a form on the page and one in the dialog."""
    id, refusal = f"{place}-{actor.key}-{loaded.stage_id}", plans.refusal(scene, actor, plan)
    form = PlanForm.showing(scene, actor, plan, offered.plan, id)
    return {
        "id": id,
        "place": place,
        "actor": actor,
        "token": token(actor),
        "asked": loaded.stage_id,
        "form": form,
        "switch": _narrow(form, plan, has_keys=place == "declare"),
        "refusal": refusal,
        "reason": offered.reason if plan == offered.plan and not offered.is_set else "",
        "warning": _warning(actor, plan) if plan == offered.plan and not actor.is_foe else "",
        "caught": "" if refusal else listed([c.name for c in friends_caught(scene, actor, plan)]),
        "outlook": "" if refusal or scene.fight.phase > DECLARE else outlook(scene, actor, plan),
    }


def _warning(actor: Combatant, plan: Plan) -> str:
    """For an offered plan that a player would be sorry to have declared out of habit."""
    if plan.action in ("flee", "yield"):
        return f"{actor.name} is about to {plan.action}. Pick another action to fight on."
    if plan.action == "drink":
        return "This uses up a potion."
    arm = actor.arm(plan.using) if plan.action == "shoot" else None
    return f"This spends a charge of the {arm.name.lower()}." if arm and arm.missile == "wand" else ""


def _narrow(form: PlanForm, plan: Plan, *, has_keys: bool) -> SafeString:
    """Leave in the form's list only the actions of the plan's own choice. Returns the buttons for the choices."""
    actions, choice = form.fields["what"].widget, _choice(plan.action)
    groups = list(actions.choices)
    listed = ((group, [each for each in members if _choice(each[0]) == choice]) for group, members in groups)
    actions.choices = [(group, members) for group, members in listed if members]
    starts: dict[str, str] = {}
    for what, _ in chain.from_iterable(members for _, members in groups):
        starts.setdefault(_choice(what), what)
    return switch(starts, choice, has_keys=has_keys)


def _choice(what: str) -> str:
    return CHOICES.get(what.partition(":")[0], OTHER)
