"""A turn's or a plan's form, drawn for what has been picked in it."""

from django.http import QueryDict

from campaign.encounters.panels.prompt import Prompt
from campaign.groups.access import Viewer
from campaign.rulesets.perrin.fight.choices import PURPOSES, purpose_of
from campaign.rulesets.perrin.fight.forms.plans import PlanForm
from campaign.rulesets.perrin.fight.forms.turns import TurnForm
from campaign.rulesets.perrin.fight.loading import PerrinFight
from campaign.rulesets.perrin.fight.panels.prompt import declaration
from campaign.rulesets.perrin.fight.panels.turn import turn_form
from rules.perrin.combat import turns
from rules.perrin.combat.tactics import choosing


def turn(loaded: PerrinFight, viewer: Viewer, fighter: str, sent: QueryDict) -> Prompt | None:
    due = turns.his(loaded.scene_for(viewer), fighter)
    if due is None or sent.get("asked") != loaded.turn_id(due):
        return None
    context = turn_form(loaded, viewer, due, TurnForm(sent).command(fighter, is_gm=viewer.is_gm))
    return "rulesets/perrin/fight/prompts/turn.html#form", context | {"sent": True}


def plan(loaded: PerrinFight, viewer: Viewer, fighter: str, sent: QueryDict) -> Prompt | None:
    scene = loaded.scene_for(viewer)
    actor = scene[fighter]
    purpose = purpose_of(viewer, actor, sent)
    if sent and purpose == "declare" and sent.get("asked") != loaded.stage_id:
        return None
    offered = choosing.choose(scene, actor)
    if sent:
        shown = PlanForm(sent).picked(scene, actor)
    elif purpose != "intend" and actor.this_round.plan:
        shown = actor.this_round.plan
    else:
        shown = offered.plan
    place = "declare" if sent.get("place") == "declare" else "dialog"
    context = declaration(loaded, scene, actor, shown, offered, place)
    context |= {"purpose": purpose, "button": PURPOSES[purpose], "sent": bool(sent)}
    template = "rulesets/perrin/fight/plan_form.html" if sent else "rulesets/perrin/fight/plan.html"
    return template, context
