"""The panels of the fight page, for a GM or for a player."""

from collections.abc import Iterator
from typing import Any

from campaign.characters.queries import eyes_of
from campaign.encounters.drawing.board import Board
from campaign.encounters.drawing.page import common_panels, panel
from campaign.encounters.drawing.tokens import token
from campaign.encounters.perrin.battle import Battle
from campaign.encounters.perrin.drawing import roster
from campaign.encounters.perrin.drawing.prompt import prompt
from campaign.groups.access import Viewer
from campaign.groups.live.panels import Feed, Panel, Shared
from rules.events import Eyes
from rules.perrin.combat import attacks, lurking, turns
from rules.perrin.combat.phases import DECLARE, MONSTERS, NEW_FIRE, PHASES
from rules.perrin.combat.scene import REACH, Combatant, Scene

CLOSEST = 6  # pixels a foot
SECOND = 9  # pixels


def panels(battle: Battle, viewer: Viewer, shared: Shared) -> Iterator[Panel | Feed]:
    key, scene, eyes = battle.fight.key, battle.scene_for(viewer), eyes_of(viewer, battle.characters.values())

    def draw(id: str, **context: Any) -> Panel:
        return panel(battle, viewer, id, f"perrin/{id}", **context)

    yield shared.once(("round", key, viewer.is_gm), lambda: draw("round", **_stick(scene, is_gm=viewer.is_gm)))
    yield from common_panels(battle, viewer, eyes, prompt(battle, viewer, eyes))
    if viewer.is_gm:
        vetoes = [(scene[a], scene[b]) for a, b in scene.fight.vetoes if a in scene.cast and b in scene.cast]
        locked, turn = scene.fight.phase > DECLARE, turns.current(scene)
        yield draw("roster", sides=roster.by_side(battle), vetoes=vetoes, locked=locked)
        yield draw("order", places=roster.strike_order(scene) if battle.fight.is_running else [])
        focus = turn.actor if turn else None
    else:
        mine = [c for c in scene.cast.values() if battle.runs(viewer, c.key)]
        focus = next((c for c in mine if turns.his(scene, c.key)), mine[0] if mine else None)
        yield draw("company", **_company(battle, scene, mine, eyes))
    yield panel(battle, viewer, "board", "board", **_board(battle, viewer, focus))


def _stick(scene: Scene, *, is_gm: bool) -> dict[str, Any]:
    round, now = scene.fight.round, scene.fight.phase if scene.fight.stage == "rounds" else 0
    if not is_gm and now == NEW_FIRE and lurking.is_unwatched(scene):
        round, now = round + 1, MONSTERS
    notches = [
        (number, phase, SECOND * (phase.first - 1), SECOND * (phase.last - phase.first + 1))
        for number, phase in PHASES.items()
    ]
    return {"round": round, "now": now, "phase": PHASES.get(now), "notches": notches, "abreast": scene.fight.abreast}


def _company(battle: Battle, scene: Scene, mine: list[Combatant], eyes: Eyes) -> dict[str, Any]:
    party = roster.rows(battle, scene, [c for c in scene.cast.values() if not c.is_foe], eyes)
    foes = sorted((c for c in scene.cast.values() if c.is_foe), key=lambda c: (len(c.fighter.mark), c.fighter.mark))
    return {
        "mine": [row for row in party if row.who in mine],
        "friends": [row for row in party if row.who not in mine],
        "sightings": [(token(c), c.name, roster.sighting(scene, c, mine[0] if mine else None)) for c in foes],
        "locked": scene.fight.phase > DECLARE,
    }


def _board(battle: Battle, viewer: Viewer, focus: Combatant | None) -> dict[str, Any]:
    scene = battle.scene_for(viewer)
    board = Board(battle, viewer, focus, closest=CLOSEST)
    able = [c for c in scene.cast.values() if c.standing_in]
    context = board.drawn([(a, b) for a in able for b in scene.opponents(a) if a.key < b.key])
    if focus:
        longest = focus.main.range if focus.main.missile else 0
        thirds = enumerate(reversed(attacks.BANDS), 1)
        bands = {longest * third // 3: band.lower() for third, band in thirds if longest}
        context |= board.measures([c for c in scene.enemies(focus) if focus.feet_to(c) > REACH], bands)
        if (plan := focus.fighter.intended or focus.this_round.plan) and plan.to:
            context["mark"] = board.at(plan.to)
    return context
