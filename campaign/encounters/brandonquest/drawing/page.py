"""The panels of the fight page, for a GM or for a player."""

from collections.abc import Iterator
from typing import Any

from campaign.characters.queries import eyes_of
from campaign.encounters.brandonquest.battle import Battle
from campaign.encounters.brandonquest.drawing import roster
from campaign.encounters.brandonquest.drawing.board import board
from campaign.encounters.brandonquest.drawing.prompt import prompt
from campaign.encounters.brandonquest.drawing.stick import notches
from campaign.encounters.drawing.page import common_panels, panel
from campaign.encounters.drawing.tokens import token
from campaign.groups.access import Viewer
from campaign.groups.live.panels import Feed, Panel, Shared
from campaign.spells.drawing import effect_tags
from rules.brandonquest.combat import commands
from rules.brandonquest.combat.scene import Combatant
from rules.brandonquest.sheet import Petition
from rules.events import Eyes


def panels(battle: Battle, viewer: Viewer, shared: Shared) -> Iterator[Panel | Feed]:
    fight, scene, eyes = battle.fight, battle.scene_for(viewer), eyes_of(viewer, battle.characters.values())

    def draw(id: str, template: str, **context: Any) -> Panel:
        return panel(battle, viewer, id, f"brandonquest/{template}", **context)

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
    yield from common_panels(battle, viewer, eyes, prompt(battle, viewer, eyes))
    if viewer.is_gm:
        yield draw("petitions", "petitions", petitions=_petitions(battle))
        yield shared.once(("roster", fight.key), lambda: draw("roster", "roster", sides=roster.by_side(battle)))
        yield panel(battle, viewer, "board", "board", **board(battle, viewer, scene.turn))
    else:
        mine = [c for c in scene.cast.values() if battle.runs(viewer, c.key)]
        me = next((c for c in mine if c is scene.turn), mine[0] if mine else None)
        yield draw("company", "company", **_company(battle, viewer, eyes))
        yield panel(battle, viewer, "board", "board", **board(battle, viewer, me))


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
