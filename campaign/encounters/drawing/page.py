"""The panels that any fight's page has."""

from collections.abc import Iterator
from typing import Any

from campaign.encounters.battle import Battle
from campaign.encounters.drawing.prompt import IDLE, Prompt
from campaign.groups import log, undo
from campaign.groups.access import Viewer
from campaign.groups.live.panels import Feed, Panel
from campaign.groups.models import Membership
from rules.events import Eyes


def frame(battle: Battle[Any], viewer: Viewer) -> dict[str, Any]:
    """What every template of the page is given. Routes are added to ``base``, as reversing them all is slow."""
    fight = battle.fight
    return {"fight": fight, "base": fight.get_absolute_url(), "is_gm": viewer.is_gm, "campaign": viewer.campaign}


def panel(battle: Battle[Any], viewer: Viewer, id: str, template: str, /, **context: Any) -> Panel:
    return Panel.draw(id, f"encounters/{template}.html", frame(battle, viewer) | context)


def common_panels(battle: Battle[Any], viewer: Viewer, eyes: Eyes, prompt: Prompt) -> Iterator[Panel | Feed]:
    fight, (template, context) = battle.fight, prompt
    yield panel(
        battle, viewer, "turn", "prompt", prompt=f"encounters/{template}.html", idle=template == IDLE, **context
    )
    yield panel(battle, viewer, "tools", "tools", dice=viewer.membership.dice, dice_choices=Membership.Dice.choices)
    yield log.feed("fight-log", log.told(fight.campaign, fight.key), eyes)
    if viewer.is_gm:
        last = undo.standing(fight.campaign, fight.key).only("key", "label").first()
        label = last.label.removeprefix(f"{fight.name}: ") if last else ""
        yield panel(battle, viewer, "undo", "undo", last=last, label=label)
