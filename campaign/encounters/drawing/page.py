"""The panels of the fight page, for a GM or for a player."""

from collections.abc import Iterator
from typing import Any

from campaign.characters.queries import eyes_of
from campaign.encounters.battle import Battle
from campaign.encounters.drawing import roster
from campaign.encounters.drawing.board import board
from campaign.encounters.drawing.prompt import prompt
from campaign.encounters.drawing.stick import notches
from campaign.encounters.drawing.tokens import token
from campaign.groups import log, undo
from campaign.groups.access import Viewer
from campaign.groups.live.panels import Feed, Panel, Shared
from campaign.groups.models import Membership
from campaign.spells.drawing import effect_tags
from rules.brandonquest.combat import commands
from rules.brandonquest.combat.scene import Combatant
from rules.brandonquest.sheet import Petition
from rules.events import Eyes


def frame(battle: Battle, viewer: Viewer) -> dict[str, Any]:
    """What every template of the page is given. Routes are added to ``base``, as reversing them all is slow."""
    fight = battle.fight
    return {"fight": fight, "base": fight.get_absolute_url(), "is_gm": viewer.is_gm, "campaign": viewer.campaign}


def panels(battle: Battle, viewer: Viewer, shared: Shared) -> Iterator[Panel | Feed]:
    fight, scene, eyes = battle.fight, battle.scene_for(viewer), eyes_of(viewer, battle.characters.values())

    def draw(id: str, template: str, **context: Any) -> Panel:
        return Panel.draw(id, f"encounters/{template}.html", frame(battle, viewer) | context)

    yield shared.once(
        ("round", fight.key, viewer.is_gm),
        lambda: draw(
            "round",
            "round",
            slot=scene.turn.this_round.due if scene.turn else None,
            notches=notches(scene, with_names=viewer.is_gm),
            surroundings=roster.surroundings(scene),
        ),
    )
    kind, context = prompt(battle, viewer, eyes)
    yield draw("turn", "prompt", prompt=f"encounters/prompts/{kind}.html", kind=kind, **context)
    yield draw("tools", "tools", dice=viewer.membership.dice, dice_choices=Membership.Dice.choices)
    yield log.feed("fight-log", log.told(fight.campaign, fight.key), eyes)
    if viewer.is_gm:
        yield draw("petitions", "petitions", petitions=_petitions(battle))
        last = undo.standing(fight.campaign, fight.key).only("key", "label").first()
        yield draw("undo", "undo", last=last, label=last.label.removeprefix(f"{fight.name}: ") if last else "")
        yield shared.once(("roster", fight.key), lambda: draw("roster", "roster", sides=roster.by_side(battle)))
        yield draw("board", "board", **board(battle, viewer, scene.turn))
    else:
        mine = [c for c in scene.cast.values() if battle.runs(viewer, c.key)]
        me = next((c for c in mine if c is scene.turn), mine[0] if mine else None)
        yield draw("company", "company", **_company(battle, viewer, eyes))
        yield draw("board", "board", **board(battle, viewer, me))


def _petitions(battle: Battle) -> list[tuple[Combatant, Petition]]:
    return [(c, petition) for c in battle.scene.cast.values() for petition in c.condition.petitions]


def _company(battle: Battle, viewer: Viewer, eyes: Eyes) -> dict[str, Any]:
    scene = battle.scene_for(viewer)
    party = [roster.row(battle, scene, c, eyes, scene.turn) for c in scene.cast.values() if not c.is_foe]
    mine = [row for row in party if battle.runs(viewer, row.who.key)]
    foes = sorted((c for c in scene.cast.values() if c.is_foe), key=lambda c: (len(c.fighter.mark), c.fighter.mark))
    return {
        "mine": [(row, commands.describe(scene, row.who, row.who.fighter.plan)) for row in mine],
        "friends": [row for row in party if row not in mine],
        "sightings": [
            (token(c), c.name, roster.sighting(scene, c, mine[0].who if mine else None), effect_tags(c, eyes))
            for c in foes
        ],
        "all_hostile": all(c.fighter.side == "foes" for c in foes),
    }
