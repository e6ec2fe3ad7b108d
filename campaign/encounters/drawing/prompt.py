"""The panel that says what the fight is waiting for, and holds the one primary button."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from campaign.encounters.battle import Battle
from campaign.encounters.drawing.deed import deed_form
from campaign.encounters.drawing.tokens import token
from campaign.encounters.forms.aftermath import step_forms
from campaign.groups.access import Viewer
from rules.asking import Question
from rules.brandonquest import time
from rules.brandonquest.combat import tactics
from rules.brandonquest.combat.scene import Combatant, Scene
from rules.brandonquest.combat.state import SIDES, Deed
from rules.events import Eyes, settle


def prompt(battle: Battle, viewer: Viewer, eyes: Eyes) -> tuple[str, dict[str, Any]]:
    """The name of its template in ``encounters/prompts/``, and what that needs."""
    scene, fight = battle.scene_for(viewer), battle.scene.fight
    if waiting := battle.waiting_for(viewer):
        if questions := battle.questions_for(viewer):
            return "questions", {"groups": _groups(battle, questions, eyes)}
        names = (scene[q.who].name for q in waiting.questions if q.who in scene.cast and not scene[q.who].is_foe)
        return "idle", {"title": f"Waiting for {', '.join(dict.fromkeys(names)) or 'the GM'}"}
    context: dict[str, Any] = {"asked": battle.stage_id}
    if fight.stage == "aftermath":
        able = (c for c in scene.cast.values() if c.sheet.spells and c.standing_in)
        context["casters"] = [c for c in able if battle.runs(viewer, c.key)]
        return "aftermath", context | {"steps": list(step_forms(battle, viewer)), "outcome": _outcome(scene)}
    if fight.stage != "rounds":
        return fight.stage, context | {"has_foes": len(scene.sides()) > 1}
    if scene.is_over:
        return "over", context | {"outcome": _outcome(scene)}
    actor = scene.turn
    if actor is None and viewer.is_gm:
        return "round_end", context | {"losing": [c.name for c in scene.cast.values() if time.in_danger(c)]}
    if actor is None:
        return "idle", {"title": "The round is ending", "note": "Now is the time to change your plan."}
    if not battle.runs(viewer, actor.key):
        return "idle", {"title": f"{actor.name}’s turn", "token": token(actor)}
    return "turn", turn(battle, viewer, actor, tactics.usual(scene, actor), {})


def turn(battle: Battle, viewer: Viewer, actor: Combatant, deed: Deed, sent: Mapping[str, Any]) -> dict[str, Any]:
    player = battle.characters[actor.key].player
    return deed_form(battle.scene_for(viewer), actor, deed, sent, is_gm=viewer.is_gm) | {
        "asked": battle.turn_id(actor),
        "token": token(actor),
        "is_gm": viewer.is_gm,
        "by_default": viewer.is_gm and battle.is_left_to_defaults(actor.key),
        "played_by": player if viewer.is_gm and player != viewer.membership else None,
        "own_dice": viewer.membership.dice != "server",
    }


def _groups(battle: Battle, questions: list[Question], eyes: Eyes) -> list[dict[str, Any]]:
    """One form for each fighter's dice, and one for each choice."""
    groups = []
    for (who, _), members in groupby(
        questions, lambda question: (question.who, question.dice is None and question.key)
    ):
        asked = [
            {
                "id": battle.question_id(question),
                "question": question,
                "note": settle(question.note, eyes),
                "options": [(option, settle(option.note, eyes)) for option in question.options],
            }
            for question in members
        ]
        combatant = battle.scene.cast.get(who)
        groups.append({"token": token(combatant) if combatant else "", "first": asked[0], "asked": asked})
    return groups


def _outcome(scene: Scene) -> str:
    standing = [SIDES[side] for side, able in scene.sides().items() if able]
    if not scene.is_decided:
        return "The fighting has stopped."
    return f"Left standing: {standing[0].lower()}." if standing else "Nobody is left standing."
