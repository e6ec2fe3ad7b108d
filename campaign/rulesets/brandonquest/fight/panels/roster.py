"""Fighters as rows: in numbers for those who may know them, and in words for the rest."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaign.encounters.panels.page import keys
from campaign.encounters.panels.tokens import health, plain_tags, token
from campaign.live.panels import Section
from campaign.live.pieces import Plain
from campaign.rulesets.brandonquest.badges import body_figure, condition_tags
from campaign.rulesets.brandonquest.cards import holding
from campaign.rulesets.brandonquest.fight.loading import BrandonQuestFight
from campaign.rulesets.brandonquest.magic.badges import effect_tags
from rules.brandonquest.combat import commands
from rules.brandonquest.combat.chances import DOWN
from rules.brandonquest.combat.combatant import REACH, Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import ACTIONS_A_ROUND, Deed
from rules.brandonquest.figure import Figure
from rules.brandonquest.magic import running
from rules.events import Eyes, counted, signed
from rules.sides import SIDES

ROSTER = "rulesets/brandonquest/fight/roster.html"
SURROUNDINGS = {
    "dark": "In the dark",
    "pitch": "In total darkness",
    "narrow": "In a narrow place",
    "under": "Under water",
    "under-slashing": "Under water",
}


class Row(NamedTuple):
    """All that is drawn of a fighter whose numbers the reader may know."""

    key: str
    name: str
    token: SafeString
    body: SafeString
    tags: SafeString
    holding: str
    is_foe: bool
    is_hidden: bool
    is_spirit: bool
    is_helpless: bool
    standing_in: bool
    hit_points: int
    max_hit_points: int
    magic_points: int
    power: int
    fatigue: str  # empty while he is fresh
    on_die: int
    actions_left: int

    @property
    def pips(self) -> list[bool]:
        return [pip < self.actions_left for pip in range(ACTIONS_A_ROUND)]


def row(loaded: BrandonQuestFight, scene: Scene, who: Combatant, eyes: Eyes) -> Row:
    return Row(
        key=who.key,
        name=who.name,
        token=token(who),
        body=loaded.from_sheet(who.key, "body", lambda: body_figure(who)),
        # A player's own panel has a button that tells the plan.
        tags=tags(loaded, scene, who, eyes, with_plan=eyes is None),
        holding=holding(who) or who.species.name,
        is_foe=who.is_foe,
        is_hidden=who.fighter.hidden,
        is_spirit=who.is_spirit,
        is_helpless=bool(who.helpless),
        standing_in=who.standing_in,
        hit_points=who.hit_points,
        max_hit_points=who.max_hit_points,
        magic_points=who.magic_points,
        power=who.score("POW"),
        fatigue=who.fatigue.name if who.fatigue_level else "",
        on_die=who.fatigue.on_die,
        actions_left=who.actions_left,
    )


def by_side(loaded: BrandonQuestFight, acting: Combatant | None) -> dict[str, list[Section]]:
    """The GM's roster. Those who are out of the fight sink to the bottom of their side."""
    scene = loaded.scene
    sides: dict[str, list[Section]] = {side: [] for side in SIDES}
    for who in sorted(scene.cast.values(), key=lambda c: not c.standing_in):
        values: dict[str, Plain] = {"row": row(loaded, scene, who, None), "is_acting": who is acting, **keys(loaded)}
        sides[who.fighter.side].append(Section(f"fighter-{who.key}", f"{ROSTER}#row", values))
    return {name: sides[side] for side, name in SIDES.items() if sides[side]}


def tags(loaded: BrandonQuestFight, scene: Scene, who: Combatant, eyes: Eyes, *, with_plan: bool = True) -> SafeString:
    standing = _standing(scene, who, loaded.stand_in(who.key), with_plan=with_plan)
    condition = loaded.from_sheet(who.key, ("condition", eyes), lambda: _condition(who, eyes))
    return SafeString(f"{condition} {plain_tags(standing)}")


def _condition(who: Figure, eyes: Eyes) -> str:
    return f"{condition_tags(who, eyes)} {effect_tags(who, eyes)}"


def plan_in_words(scene: Scene, who: Combatant, plan: Deed) -> str:
    """To follow a colon. A player's scene lacks the hidden, so they are never named to him."""
    words, target = commands.describe(scene, who, plan), scene.cast.get(plan.target)
    named = f" → {target.name}" if target and target is not who and target.fighter.status != "fled" else ""
    return words[:1].lower() + words[1:] + named


def _standing(scene: Scene, combatant: Combatant, player: str, *, with_plan: bool) -> Iterator[str]:
    fighter, this_round = combatant.fighter, combatant.this_round
    yield from _in_plain_sight(scene, combatant)
    yield from filter(None, [player])
    if not combatant.standing_in:
        return
    if not combatant.is_manifest:
        yield "Needs Visibility"
    if fighter.surprise:
        yield "Totally surprised" if fighter.surprise == "total" else "Surprised"
    if this_round.stumbling or fighter.next_stumbling:
        yield "Half skill" if this_round.stumbling else "Half skill next round"
    if fighter.next_lost:
        yield f"Loses {counted(fighter.next_lost, 'action')} next round"
    if fighter.cover:
        yield f"Shield covers {', '.join(fighter.cover).replace('-', ' ')}"
    if "spirit" in this_round.guards:
        yield "Guarding against spirits"
    if guards := [guard for guard in ("parry", "dodge") if guard in this_round.guards]:
        yield " and ".join({"parry": "parrying", "dodge": "dodging"}[guard] for guard in guards).capitalize()
    is_notable = fighter.plan.action not in ("", "attack") or combatant.must_plan(fighter.plan)
    if this_round.delayed and this_round.due:
        yield f"On SR {this_round.due.rank}: {plan_in_words(scene, combatant, this_round.delayed)}"
    elif this_round.fixed:
        yield f"Committed: {plan_in_words(scene, combatant, this_round.fixed)}"
    elif with_plan and is_notable and scene.fight.stage in ("setup", "rounds"):
        yield f"Plan: {plan_in_words(scene, combatant, fighter.plan)}"
    own = fighter.situation
    yield from (SURROUNDINGS[word] for word in (own.light, own.room, own.water) if word in SURROUNDINGS)
    if own.modifier:
        yield f"Skills {signed(own.modifier)}"


def _in_plain_sight(scene: Scene, combatant: Combatant) -> Iterator[str]:
    if combatant.fighter.status:
        yield combatant.fighter.status.capitalize()
    if combatant.posture in DOWN and not combatant.helpless:
        yield DOWN[combatant.posture].capitalize()
    if mount := scene.mount_of(combatant):
        yield f"Riding {mount.name}"
    if holder := scene.holder_of(combatant):
        yield f"Held by {holder.name}"
    held = [c for c in scene.cast.values() if c.fighter.held_by == combatant.key]
    yield from (f"Holding {c.name}" for c in held if scene.holder_of(c))


def glance(scene: Scene, foe: Combatant) -> list[str]:
    """What any player is told of a foe."""
    if foe.helpless:
        return ["overcome" if foe.is_spirit else "down, not moving"]
    if foe.fighter.status == "fled":
        return ["gone" if foe.is_spirit else "fled"]
    words = ["a spirit" if foe.is_spirit else health(foe.hit_points, foe.max_hit_points)]
    if foe.legs_out:
        words.append("lamed")
    if foe.bleeding:
        words.append("bleeding")
    return words + [text[0].lower() + text[1:] for text in _in_plain_sight(scene, foe)]


def sighting(foe: Combatant, at_a_glance: list[str], me: Combatant | None) -> str:
    """All that one player is told of him."""
    words = list(at_a_glance)
    if me and not (foe.helpless or foe.fighter.status == "fled"):
        if any(store.sent == foe.key for store in me.sheet.stores):
            words[0] = f"your bound spirit, {counted(foe.magic_points, 'magic point')}"
        near, metres = "upon you" if me.opposes(foe) else "beside you", me.metres_to(foe)
        words.append(near if metres <= REACH and foe.standing_in else f"{metres} m away")
        words += filter(None, [running.aura(me, foe)])
    text = ", ".join(words)
    return text[0].upper() + text[1:]


def surroundings(scene: Scene) -> list[str]:
    common = scene.fight.situation
    words = [SURROUNDINGS[word] for word in (common.light, common.room, common.water) if word in SURROUNDINGS]
    if common.modifier:
        words.append(f"Skills {signed(common.modifier)}")
    return words
