"""What a fight by strike rank draws on the field."""

from itertools import combinations
from typing import Any

from campaign.encounters.brandonquest.battle import Battle
from campaign.encounters.drawing.board import Board
from campaign.groups.access import Viewer
from rules.brandonquest.combat import chances, moving
from rules.brandonquest.combat.actions.attacking import ready_arms
from rules.brandonquest.combat.scene import REACH, Combatant


def board(battle: Battle, viewer: Viewer, focus: Combatant | None) -> dict[str, Any]:
    scene, frame = battle.scene_for(viewer), Board(battle, viewer, focus)
    fighting = [c for c in scene.cast.values() if c.standing_in and not c.fighter.hidden]
    contacts = [(a, b) for a, b in combinations(fighting, 2) if a.opposes(b) and a.metres_to(b) <= REACH]
    mover = None if viewer.is_gm else scene.turn
    reaches = {mover.key: moving.reach(scene, mover)} if mover and battle.runs(viewer, mover.key) else {}
    context = frame.drawn(contacts, {c.fighter.mount for c in scene.cast.values()}, reaches)
    context["walls"] = [(*frame.at(a), *frame.at(b), c.spell(effect).state) for c, effect, (a, b) in scene.walls()]
    if focus:
        # A spear can be thrown, but its bands only clutter the field of one who is fighting with it.
        missiles = [] if scene.in_melee(focus) else [arm for arm in ready_arms(focus) if arm.use.is_missile]
        missile = missiles[-1] if missiles else None
        bands = dict(zip(missile.use.ranges, chances.BANDS, strict=True)) if missile else {}
        context |= frame.measures([enemy for enemy in scene.enemies(focus) if focus.metres_to(enemy) > REACH], bands)
    return context
