"""The round and the fighters, for a GM or for a player."""

from collections.abc import Iterator

from campaign.characters.queries import eyes_of
from campaign.encounters.panels.page import ONLOOKER, keys
from campaign.encounters.panels.party import foes_by_mark, own_points, party_panel, sighted
from campaign.encounters.panels.tokens import token
from campaign.groups.access import Viewer
from campaign.live.panels import Panel, Part, Section, Shared
from campaign.live.pieces import Plain, piece
from campaign.rulesets.perrin.fight.loading import PerrinFight
from campaign.rulesets.perrin.fight.panels import roster
from rules.events import Eyes
from rules.perrin.combat import lurking, turns
from rules.perrin.combat.phases import DECLARE, MONSTERS, NEW_FIRE, PHASES
from rules.perrin.combat.scene import Combatant, Scene

ROUND = "rulesets/perrin/fight/round.html"
ORDER = "rulesets/perrin/fight/order.html"
NOTCHES = tuple((number, phase.name, phase.seconds) for number, phase in PHASES.items())


def panels(loaded: PerrinFight, viewer: Viewer, shared: Shared) -> Iterator[Part]:
    scene, eyes = loaded.scene_for(viewer), eyes_of(viewer, loaded.characters.values())
    now = shared.once(("turns", scene), lambda: turns.now(scene))
    yield shared.once(("round", scene, viewer.is_gm), lambda: _round(loaded, scene, is_gm=viewer.is_gm))
    if eyes is None:
        yield _roster(loaded, shared, now)
        yield _order(loaded, now)
    else:
        mine = [c for c in scene.cast.values() if c.key in eyes]
        yield _party(loaded, scene, shared, mine, eyes)
        if mine:
            yield own_points(mine[0].hit_points, mine[0].max_hit_points)


def _round(loaded: PerrinFight, scene: Scene, *, is_gm: bool) -> Section:
    round = scene.fight.round
    now = scene.fight.phase if scene.fight.stage == "rounds" else 0
    if not is_gm and now == NEW_FIRE and lurking.is_unwatched(scene):
        round, now = round + 1, MONSTERS
    values: dict[str, Plain] = {
        "is_gm": is_gm,
        "name": loaded.fight.name,
        "stage": scene.fight.stage,
        "round": round,
        "phase": PHASES[now].name if now in PHASES else "",
        "abreast": scene.fight.abreast,
        "notches": piece(f"{ROUND}#notches", notches=NOTCHES, now=now, is_gm=is_gm),
    }
    return Section("round", ROUND, values)


def _roster(loaded: PerrinFight, shared: Shared, now: list[turns.Turn]) -> Section:
    scene = loaded.scene
    vetoes = [(a, b) for a, b in scene.fight.vetoes if a in scene.cast and b in scene.cast]
    values: dict[str, Plain] = {
        "locked": loaded.fight.is_running and scene.fight.phase > DECLARE,
        "vetoes": tuple((a, scene[a].name, b, scene[b].name) for a, b in vetoes),
        **keys(loaded),
    }
    return Section("roster", roster.ROSTER, values, roster.by_side(loaded, shared, now))


def _order(loaded: PerrinFight, now: list[turns.Turn]) -> Section:
    places = roster.strike_order(loaded.scene, now) if loaded.fight.is_running else []
    lines = tuple(piece(f"{ORDER}#place", place=each) for each in places)
    return Section("order", ORDER, {"places": lines})


def _party(loaded: PerrinFight, scene: Scene, shared: Shared, mine: list[Combatant], eyes: Eyes) -> Section:
    def friend(who: Combatant) -> Panel:
        row = roster.row(loaded, scene, shared, who, ONLOOKER)
        return Panel(f"friend-{who.key}", piece("rulesets/perrin/fight/party.html#friend", row=row))

    cast = scene.cast.values()
    party = shared.once(("party", scene), lambda: {c: friend(c) for c in cast if not c.is_foe})
    foes = shared.once(("foes", scene), lambda: [(c, token(c), roster.glance(c)) for c in foes_by_mark(cast)])
    me, upon_me = (mine[0], scene.opponents(mine[0])) if mine else (None, [])
    return party_panel(
        [_own(loaded, c, roster.row(loaded, scene, shared, c, eyes)) for c in mine],
        "Foes you can see",
        (sighted(mark, foe.name, roster.sighting(foe, glance, me, upon_me)) for foe, mark, glance in foes),
        [row for c, row in party.items() if c not in mine],
    )


def _own(loaded: PerrinFight, who: Combatant, row: roster.Row) -> Section:
    values: dict[str, Plain] = {
        "row": row,
        "spell_points": who.spell_points,
        "max_spell_points": who.max_spell_points,
        "has_plan": who.this_round.plan is not None,
        "aborted": who.this_round.aborted,
        "locked": who.fight.phase > DECLARE,
        "is_running": loaded.fight.is_running,
        "round": loaded.fight.state["round"],
        **keys(loaded),
    }
    return Section(f"own-{who.key}", "rulesets/perrin/fight/party.html#own", values)
