"""The panel that says what the fight is waiting for, and holds the one primary button."""

from collections.abc import Mapping
from typing import Any

from campaign.characters.queries import eyes_of
from campaign.encounters.outcomes import outcome
from campaign.encounters.panels.prompt import Prompt, idle, waiting
from campaign.encounters.panels.tokens import token
from campaign.groups.access import Viewer
from campaign.live.panels import Shared
from campaign.rulesets.brandonquest.fight.forms.aftermath import step_forms
from campaign.rulesets.brandonquest.fight.loading import BrandonQuestFight
from campaign.rulesets.brandonquest.fight.panels.deed import action_list, deed_form
from rules.brandonquest import time
from rules.brandonquest.combat import stalls, tactics
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.magic import lore


def prompt(loaded: BrandonQuestFight, viewer: Viewer, shared: Shared) -> Prompt:
    scene, fight = loaded.scene_for(viewer), loaded.scene.fight
    if asking := waiting(loaded, viewer, eyes_of(viewer, loaded.characters.values())):
        return asking
    context: dict[str, Any] = {"asked": loaded.stage_id}
    if fight.stage == "aftermath":
        able = (c for c in scene.cast.values() if c.sheet.spells and c.standing_in)
        context["casters"] = [c for c in able if loaded.runs(viewer, c.key)]
        return "rulesets/brandonquest/fight/prompts/aftermath.html", context | {
            "steps": list(step_forms(loaded, viewer)),
            "outcome": outcome(scene),
        }
    if fight.stage != "rounds":
        return f"encounters/prompts/{fight.stage}.html", context | {"has_foes": len(scene.sides()) > 1}
    if scene.is_over:
        return "encounters/prompts/over.html", context | {"outcome": outcome(scene), "button": "On to the aftermath"}
    actor = scene.turn
    if actor is None and viewer.is_gm:
        return "rulesets/brandonquest/fight/prompts/round_end.html", context | {
            "losing": [c.name for c in scene.cast.values() if time.in_danger(c)],
            "stall": stalls.stall(scene),
        }
    if actor is None:
        planners = [c for c in scene.cast.values() if c.standing_in and loaded.runs(viewer, c.key)]
        return "rulesets/brandonquest/fight/prompts/between_rounds.html", {"planners": planners}
    if not loaded.runs(viewer, actor.key):
        return idle(f"{actor.name}’s turn", token=token(actor))
    deed, why = shared.once(("offered", actor), lambda: tactics.explained(scene, actor))
    actions = shared.once(("actions", actor), lambda: action_list(scene, actor, deed))
    return "rulesets/brandonquest/fight/prompts/turn.html", turn(loaded, viewer, actor, deed, {}) | {
        **actions,
        "why": why,
        "warning": "" if actor.is_foe else _warning(actor, deed),
    }


def _warning(actor: Combatant, deed: Deed) -> str:
    """For a default that a player would be sorry to have taken out of habit."""
    if deed.action in ("flee", "surrender"):
        return f"{actor.name} is about to {deed.action}. Pick another action to fight on."
    if deed.action == "invoke" and (access := lore.access(actor, deed.using)) != "reusable":
        return f"This spends a {access} spell."
    return ""


def turn(
    loaded: BrandonQuestFight, viewer: Viewer, actor: Combatant, deed: Deed, sent: Mapping[str, Any]
) -> dict[str, Any]:
    player = loaded.characters[actor.key].player
    return deed_form(loaded.scene_for(viewer), actor, deed, sent, is_gm=viewer.is_gm) | {
        "asked": loaded.turn_id(actor),
        "token": token(actor),
        "is_gm": viewer.is_gm,
        "by_default": viewer.is_gm and loaded.is_left_to_defaults(actor.key),
        "played_by": player if viewer.is_gm and player != viewer.membership else None,
        "own_dice": viewer.membership.dice != "server",
    }
