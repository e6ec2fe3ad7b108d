"""A turn's or a plan's form, drawn for what has been picked in it."""

from django.http import QueryDict
from msgspec import structs

from campaign.encounters.panels.prompt import Prompt
from campaign.groups.access import Viewer
from campaign.rulesets.brandonquest.fight.forms.deeds import DeedForm
from campaign.rulesets.brandonquest.fight.loading import BrandonQuestFight
from campaign.rulesets.brandonquest.fight.panels import prompt
from campaign.rulesets.brandonquest.fight.panels.deed import action_list, deed_form
from rules.brandonquest.combat import tactics


def turn(loaded: BrandonQuestFight, viewer: Viewer, fighter: str, sent: QueryDict) -> Prompt | None:
    scene = loaded.scene_for(viewer)
    actor = scene[fighter]
    if sent.get("asked") != loaded.turn_id(actor):
        return None
    deed = DeedForm(sent).deed(is_gm=viewer.is_gm)
    if not deed.action:
        deed = tactics.WAIT
    context = action_list(scene, actor, deed) | prompt.turn(loaded, viewer, actor, deed, sent)
    return "rulesets/brandonquest/fight/prompts/turn.html#form", context


def plan(loaded: BrandonQuestFight, viewer: Viewer, fighter: str, sent: QueryDict) -> Prompt:
    scene = loaded.scene_for(viewer)
    actor = scene[fighter]
    template, deed = "rulesets/brandonquest/fight/plan.html", actor.fighter.plan
    if sent:
        template += "#form"
        deed = DeedForm(sent).deed(is_gm=False)
    elif deed.action in ("", "attack") and (arm := tactics.favoured_arm(scene, actor)):
        deed = structs.replace(deed, action="attack", using=arm.key)
    actions = action_list(scene, actor, deed, planning=True)
    return template, actions | deed_form(scene, actor, deed, sent, is_gm=False, planning=True)
