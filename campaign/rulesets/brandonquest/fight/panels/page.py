"""The round and the fighters, for a GM or for a player."""

from collections.abc import Iterator

from django.utils.safestring import SafeString

from campaign.characters.conditions.tags import applied_tags
from campaign.characters.queries import eyes_of
from campaign.encounters.panels.page import ONLOOKER, keys
from campaign.encounters.panels.party import foes_by_mark, own_points, party_panel, sighted
from campaign.encounters.panels.tokens import token
from campaign.groups.access import Viewer
from campaign.live.panels import Panel, Part, Section, Shared
from campaign.live.pieces import Plain, piece
from campaign.rulesets.brandonquest.fight.loading import BrandonQuestFight
from campaign.rulesets.brandonquest.fight.panels import roster
from campaign.rulesets.brandonquest.fight.panels.stick import notches
from campaign.rulesets.brandonquest.magic.badges import effect_tags
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.events import Eyes

ROUND = "rulesets/brandonquest/fight/round.html"


def panels(loaded: BrandonQuestFight, viewer: Viewer, shared: Shared) -> Iterator[Part]:
    scene, eyes = loaded.scene_for(viewer), eyes_of(viewer, loaded.characters.values())
    acting = shared.once(("turn", scene), lambda: scene.turn)
    yield shared.once(("round", scene, viewer.is_gm), lambda: _round(loaded, scene, acting, is_gm=viewer.is_gm))
    if eyes is None:
        yield _petitions(loaded)
        yield shared.once("roster", lambda: Section("roster", roster.ROSTER, rows=roster.by_side(loaded, acting)))
    else:
        mine = [c for c in scene.cast.values() if c.key in eyes]
        yield _party(loaded, scene, shared, mine, eyes)
        if mine:
            yield own_points(mine[0].hit_points, mine[0].max_hit_points)


def _round(loaded: BrandonQuestFight, scene: Scene, acting: Combatant | None, *, is_gm: bool) -> Section:
    slot = acting.this_round.due if acting else None
    values: dict[str, Plain] = {
        "name": loaded.fight.name,
        "stage": scene.fight.stage,
        "round": scene.fight.round,
        "slot": slot.label if slot and not is_gm else "",
        "surroundings": tuple(roster.surroundings(scene)),
        "notches": tuple(piece(f"{ROUND}#notch", notch=notch) for notch in notches(scene, acting, with_names=is_gm)),
    }
    return Section("round", ROUND, values)


def _petitions(loaded: BrandonQuestFight) -> Section:
    cast = loaded.scene.cast.values()
    petitions = tuple((c.key, c.name, each.key, each.asked) for c in cast for each in c.condition.petitions)
    return Section("petitions", "rulesets/brandonquest/fight/petitions.html", {"petitions": petitions, **keys(loaded)})


def _party(loaded: BrandonQuestFight, scene: Scene, shared: Shared, mine: list[Combatant], eyes: Eyes) -> Section:
    party = shared.once(
        ("party", scene), lambda: {c: _friend(loaded, scene, c) for c in scene.cast.values() if not c.is_foe}
    )
    foes = shared.once(
        ("foes", scene),
        lambda: [(c, token(c), roster.glance(scene, c), _in_plain_sight(c)) for c in foes_by_mark(scene.cast.values())],
    )
    me = mine[0] if mine else None
    return party_panel(
        [_own(loaded, scene, c, eyes) for c in mine],
        f"{'Foes' if all(foe.fighter.side == 'foes' for foe, *_ in foes) else 'Others'} you can see",
        (sighted(mark, foe.name, roster.sighting(foe, glance, me), spells) for foe, mark, glance, spells in foes),
        [row for c, row in party.items() if c not in mine],
    )


def _in_plain_sight(foe: Combatant) -> SafeString:
    spells = effect_tags(foe, ONLOOKER)
    conditions = applied_tags(foe, ONLOOKER) if foe.conditions and not foe.condition.dead else ""
    return SafeString(f"{conditions} {spells}") if conditions else spells


def _own(loaded: BrandonQuestFight, scene: Scene, who: Combatant, eyes: Eyes) -> Section:
    has_plan = loaded.fight.stage == "rounds" and who.standing_in
    values: dict[str, Plain] = {
        "row": roster.row(loaded, scene, who, eyes),
        "plan": roster.plan_in_words(scene, who, who.fighter.plan) if has_plan else "",
        "may_pray": loaded.fight.is_running and bool(who.sheet.cult),
        **keys(loaded),
    }
    return Section(f"own-{who.key}", "rulesets/brandonquest/fight/party.html#own", values)


def _friend(loaded: BrandonQuestFight, scene: Scene, who: Combatant) -> Panel:
    drawn = piece(
        "rulesets/brandonquest/fight/party.html#friend",
        key=who.key,
        name=who.name,
        token=token(who),
        hit_points=who.hit_points,
        max_hit_points=who.max_hit_points,
        tags=roster.tags(loaded, scene, who, ONLOOKER),
    )
    return Panel(f"friend-{who.key}", drawn)
