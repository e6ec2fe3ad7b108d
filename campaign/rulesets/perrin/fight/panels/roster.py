"""Fighters as rows: their declarations, and their order in the phase."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaign.encounters.panels.page import keys
from campaign.encounters.panels.tokens import health, plain_tags, token
from campaign.live.panels import Section, Shared
from campaign.live.pieces import Plain
from campaign.rulesets.perrin.badges import condition_tags
from campaign.rulesets.perrin.fight.loading import PerrinFight
from rules import conditions
from rules.events import Eyes, signed
from rules.perrin.combat import acting, order, plans, turns
from rules.perrin.combat.outlook import outlook
from rules.perrin.combat.phases import DECLARE, MONSTERS
from rules.perrin.combat.scene import Combatant, Scene
from rules.perrin.combat.tactics import choosing
from rules.perrin.combat.tactics.choice import Choice
from rules.sides import SIDES

ROSTER = "rulesets/perrin/fight/roster.html"


class Row(NamedTuple):
    """All that is drawn of a fighter whose numbers the reader may know."""

    key: str
    name: str
    title: str
    token: SafeString
    tags: SafeString
    is_foe: bool
    is_hidden: bool
    standing_in: bool
    hit_points: int
    max_hit_points: int
    armour_class: int
    declared: str
    outlook: str


class Place(NamedTuple):
    """A line of the order."""

    dex: str
    token: SafeString
    name: str
    what: str
    result: str
    is_past: bool = False
    is_acting: bool = False


def row(loaded: PerrinFight, scene: Scene, shared: Shared, who: Combatant, eyes: Eyes) -> Row:
    declared, prospect = shared.once(("declared", who), lambda: _declared(scene, who, shared))
    return Row(
        key=who.key,
        name=who.name,
        title=who.title,
        token=token(who),
        tags=_tags(loaded, who, eyes),
        is_foe=who.is_foe,
        is_hidden=who.fighter.hidden,
        standing_in=who.standing_in,
        hit_points=who.hit_points,
        max_hit_points=who.max_hit_points,
        armour_class=who.armour_class,
        declared=declared,
        outlook=prospect,
    )


def by_side(loaded: PerrinFight, shared: Shared, now: list[turns.Turn]) -> dict[str, list[Section]]:
    """The GM's list. Those who are out of the fight sink to the bottom of their side."""
    scene, acting_now = loaded.scene, [turn.actor for turn in now]
    sides: dict[str, list[Section]] = {side: [] for side in SIDES}
    for who in sorted(scene.cast.values(), key=lambda c: not c.standing_in):
        values: dict[str, Plain] = {"row": row(loaded, scene, shared, who, None), "is_acting": who in acting_now}
        sides[who.fighter.side].append(Section(f"fighter-{who.key}", f"{ROSTER}#row", values | keys(loaded)))
    return {name: sides[side] for side, name in SIDES.items() if sides[side]}


def offered_to(scene: Scene, actor: Combatant, shared: Shared) -> Choice:
    """His player's form, the GM's prompt and his row all show it, and it is the costliest thing on any of them."""
    return shared.once(("offered", actor), lambda: choosing.choose(scene, actor))


def _declared(scene: Scene, actor: Combatant, shared: Shared) -> tuple[str, str]:
    if not actor.standing_in or scene.fight.stage == "closed":
        return "", ""
    if actor.fighter.surprised:
        return "Surprised", "No action this round"
    if plan := actor.this_round.plan:
        prospect = outlook(scene, actor, plan)
        return plans.describe(scene, actor, plan), "" if prospect in _in_plain_sight(actor) else prospect
    if scene.fight.phase > DECLARE:
        return "Not declared", "Acts from the next round"
    if actor.is_foe or scene.fight.phase <= MONSTERS:
        plan = offered_to(scene, actor, shared).plan
        return plans.describe(scene, actor, plan), "Not yet fixed" if actor.is_foe else "Unless changed"
    return "Still to declare", ""


def _tags(loaded: PerrinFight, actor: Combatant, eyes: Eyes) -> SafeString:
    fighter, words = actor.fighter, list(_in_plain_sight(actor))
    if actor.standing_in:
        if fighter.routed and actor.is_foe:
            words.append("Morale broken")
        if fighter.modifier:
            words.append(f"To hit {signed(fighter.modifier)}")
        if fighter.loses_first_strike or actor.this_round.outpaced:
            words.append("First strike lost")
        words += filter(None, [_aim(loaded.scene, actor)])
    words += filter(None, [loaded.stand_in(actor.key)])
    condition = loaded.from_sheet(actor.key, ("condition", eyes), lambda: condition_tags(actor, eyes))
    return SafeString(f"{condition} {plain_tags(words)}".strip())


def _aim(scene: Scene, actor: Combatant) -> str:
    """What gives him a turn in phase 4."""
    readied = actor.fighter.readied
    if readied is None or scene.fight.stage == "closed" or scene.is_engaged(actor):
        return ""
    if readied.using in actor.sheet.spells:
        return f"{actor.spells[readied.using].name} readied"
    if not readied.target:
        return f"Covering {readied.area or 'an area'}"
    target = scene.cast.get(readied.target)
    return f"Aimed at {target.name}" if target and target.in_sight else ""


def _in_plain_sight(actor: Combatant) -> Iterator[str]:
    if actor.fighter.status:
        yield actor.fighter.status.capitalize()
    elif actor.standing_in and (actor.is_down or actor.is_reeling):
        yield "Knocked down" if actor.is_down else "Knocked back"


def glance(foe: Combatant) -> list[str]:
    """What any player is told of a foe."""
    if foe.dead or foe.fighter.status == "fled":
        return ["dead" if foe.dead else "fled"]
    under = [*(e.name for e in foe.effects), *(each.name for each in conditions.on(foe) if not each.secret)]
    return [health(foe.hit_points, foe.max_hit_points), *under, *_in_plain_sight(foe)]


def sighting(foe: Combatant, at_a_glance: list[str], me: Combatant | None, upon_me: list[Combatant]) -> str:
    """All that one player is told of him."""
    words = list(at_a_glance)
    if me and not (foe.dead or foe.fighter.status == "fled"):
        words.append("upon you" if foe in upon_me else f"{me.feet_to(foe)} ft away")
    return ", ".join(words).capitalize()


def strike_order(scene: Scene, now: list[turns.Turn]) -> list[Place]:
    """The phase's turns, taken and to come. It tells of the monsters' plans, so it is for the GM alone."""
    phase, places = scene.fight.phase, []
    for actor in scene.cast.values():
        for deed in (deed for deed in actor.this_round.deeds if deed.phase == phase):
            dex = order.spoken(deed.halves)
            places.append((deed.slot, Place(dex, token(actor), actor.name, deed.what, deed.result, is_past=True)))
    places.sort(key=lambda pair: pair[0])
    return [place for _, place in places] + [
        _to_come(turn, is_acting=turn in now)
        for turn in turns.in_phase(scene, phase)
        if turn.actor.standing_in or not turn.hindrance
    ]


def _to_come(turn: turns.Turn, *, is_acting: bool) -> Place:
    actor, reason = turn.actor, order.exception(turn.slot)
    notes = [turns.what(turn), "at half DEX" if turn.kind == "second" else "", reason.text if reason else ""]
    what = ", ".join(filter(None, notes))
    rolls = [f"{chance}%" for *_, chance in acting.hurdles(turn)]
    result = turn.hindrance or (f"Must first roll {' and '.join(rolls)}" if rolls else "To come")
    dex = order.spoken(order.halves(actor, turn.kind))
    return Place(dex, token(actor), actor.name, what, result, bool(turn.hindrance), is_acting)
