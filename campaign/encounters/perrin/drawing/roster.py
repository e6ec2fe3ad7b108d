"""Fighters as rows: their declarations, and their order in the phase."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaign.characters.perrin.drawing import condition_tags
from campaign.encounters.drawing.tokens import health, token
from campaign.encounters.perrin.battle import Battle
from rules.events import Eyes, signed
from rules.perrin.combat import acting, order, plans, turns
from rules.perrin.combat.outlook import outlook
from rules.perrin.combat.phases import DECLARE, MONSTERS
from rules.perrin.combat.scene import Combatant, Scene
from rules.sides import SIDES


@dataclass(frozen=True)
class Row:
    who: Combatant
    token: SafeString
    tags: SafeString
    declared: str
    outlook: str
    is_acting: bool


@dataclass(frozen=True)
class Place:
    """A line of the order."""

    dex: str
    token: SafeString
    name: str
    what: str
    result: str
    is_past: bool = False
    is_acting: bool = False


def rows(battle: Battle, scene: Scene, among: list[Combatant], eyes: Eyes) -> list[Row]:
    acting_now = [turn.actor for turn in turns.now(scene)]
    return [Row(c, token(c), _tags(battle, c, eyes), *_declared(scene, c), c in acting_now) for c in among]


def by_side(battle: Battle) -> list[list[Row]]:
    """The GM's list. Those who are out of the fight sink to the bottom of their side."""
    everyone = rows(battle, battle.scene, sorted(battle.scene.cast.values(), key=lambda c: not c.standing_in), None)
    return list(filter(None, ([row for row in everyone if row.who.fighter.side == side] for side in SIDES)))


def _declared(scene: Scene, actor: Combatant) -> tuple[str, str]:
    if not actor.standing_in or scene.fight.stage == "closed":
        return "", ""
    if actor.fighter.surprised:
        return "Surprised", "No action this round"
    if plan := actor.this_round.plan:
        prospect = outlook(scene, actor, plan)
        return plans.describe(scene, actor, plan), "" if prospect in _in_plain_sight(actor) else prospect
    if scene.fight.phase > DECLARE:
        return "Not declared", "Acts from the next round"
    plan = plans.usual(scene, actor)
    if actor.is_foe or scene.fight.phase <= MONSTERS:
        return plans.describe(scene, actor, plan), "Not yet fixed" if actor.is_foe else "Unless changed"
    return "Still to declare", ""


def _tags(battle: Battle, actor: Combatant, eyes: Eyes) -> SafeString:
    fighter, words = actor.fighter, list(_in_plain_sight(actor))
    if actor.standing_in:
        words += ["Morale broken"] * fighter.routed + [f"To hit {signed(fighter.modifier)}"] * bool(fighter.modifier)
        words += ["First strike lost"] * (fighter.loses_first_strike or actor.this_round.outpaced)
    words += filter(None, [battle.stand_in(actor.key)])
    own = format_html_join(" ", '<span class="tag">{}</span>', ((word,) for word in words))
    return SafeString(f"{condition_tags(actor, eyes)} {own}".strip())


def _in_plain_sight(actor: Combatant) -> Iterator[str]:
    if actor.fighter.status:
        yield actor.fighter.status.capitalize()
    elif actor.standing_in and (actor.is_down or actor.is_reeling):
        yield "Knocked down" if actor.is_down else "Knocked back"


def sighting(scene: Scene, foe: Combatant, me: Combatant | None) -> str:
    """All that a player is told of a foe."""
    if foe.dead or foe.fighter.status == "fled":
        return "Dead" if foe.dead else "Fled"
    words = [health(foe.hit_points, foe.max_hit_points), *(e.name for e in foe.effects), *_in_plain_sight(foe)]
    if me:
        words.append("upon you" if foe in scene.opponents(me) else f"{me.feet_to(foe)} ft away")
    return ", ".join(words).capitalize()


def strike_order(scene: Scene) -> list[Place]:
    """The phase's turns, taken and to come. It tells of the monsters' plans, so it is for the GM alone."""
    phase, now = scene.fight.phase, turns.now(scene)
    places = []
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
    what = ", ".join(
        filter(None, (turns.what(turn), "at half DEX" * (turn.kind == "second"), reason.text if reason else ""))
    )
    rolls = [f"{chance}%" for *_, chance in acting.hurdles(turn)]
    result = turn.hindrance or (f"Must first roll {' and '.join(rolls)}" if rolls else "To come")
    dex = order.spoken(order.halves(actor, turn.kind))
    return Place(dex, token(actor), actor.name, what, result, bool(turn.hindrance), is_acting)
