"""Fighters as rows: in numbers for those who may know them, and in words for the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaign.characters.drawing import body_figure, condition_tags
from campaign.encounters.brandonquest.battle import Battle
from campaign.encounters.drawing.tokens import health, token
from campaign.spells.drawing import effect_tags
from rules.brandonquest.combat import commands
from rules.brandonquest.combat.chances import DOWN
from rules.brandonquest.combat.scene import REACH, Combatant, Scene
from rules.brandonquest.combat.state import ACTIONS_A_ROUND
from rules.brandonquest.magic import running
from rules.events import Eyes, counted, signed
from rules.sides import SIDES

UNHURT = SafeString('<span class="tag is-unhurt">No wounds</span>')
SURROUNDINGS = {
    "dark": "In the dark",
    "pitch": "In total darkness",
    "narrow": "In a narrow place",
    "under": "Under water",
    "under-slashing": "Under water",
}


@dataclass(frozen=True)
class Row:
    who: Combatant
    token: SafeString
    body: SafeString
    tags: SafeString
    is_acting: bool
    player: str

    @property
    def holding(self) -> str:
        return ", ".join(self.who.item_name(item) for item in self.who.held).capitalize() or self.who.species.name

    @property
    def pips(self) -> list[bool]:
        return [pip < self.who.actions_left for pip in range(ACTIONS_A_ROUND)]


def row(battle: Battle, scene: Scene, combatant: Combatant, eyes: Eyes, acting: Combatant | None) -> Row:
    player = battle.stand_in(combatant.key)
    own = format_html_join(" ", '<span class="tag">{}</span>', ((tag,) for tag in _standing(scene, combatant, player)))
    unhurt = "" if combatant.is_spirit or combatant.hit_points < combatant.max_hit_points else UNHURT
    ailments = condition_tags(combatant, eyes) or unhurt
    tags = SafeString(f"{ailments} {effect_tags(combatant, eyes)} {own}")
    return Row(combatant, token(combatant), body_figure(combatant), tags, combatant is acting, player)


def by_side(battle: Battle) -> list[tuple[str, list[Row]]]:
    """The GM's roster. Those who are out of the fight sink to the bottom of their side."""
    scene, acting = battle.scene, battle.scene.turn
    rows = [row(battle, scene, c, None, acting) for c in sorted(scene.cast.values(), key=lambda c: not c.standing_in)]
    sides = ((name, [row for row in rows if row.who.fighter.side == side]) for side, name in SIDES.items())
    return [(name, members) for name, members in sides if members]


def _standing(scene: Scene, combatant: Combatant, player: str) -> Iterator[str]:
    fighter, this_round = combatant.fighter, combatant.this_round
    yield from _in_plain_sight(scene, combatant)
    yield from filter(None, [player])
    if not combatant.standing_in:
        return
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
    if plan := this_round.fixed or (
        (fighter.plan.action not in ("", "attack") or fighter.plan.is_fixed) and fighter.plan
    ):
        yield f"{'Committed' if this_round.fixed else 'Plan'}: {commands.describe(scene, combatant, plan).lower()}"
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
    yield from (f"Holding {c.name}" for c in scene.cast.values() if scene.holder_of(c) is combatant)


def sighting(scene: Scene, foe: Combatant, me: Combatant | None) -> str:
    """All that a player is told of a foe."""
    if foe.helpless:
        return "Overcome" if foe.is_spirit else "Down, not moving"
    if foe.fighter.status == "fled":
        return "Gone" if foe.is_spirit else "Fled"
    words = [
        "a spirit" if foe.is_spirit else health(foe.hit_points, foe.max_hit_points),
        *["lamed"] * bool(foe.legs_out),
        *["bleeding"] * bool(foe.bleeding),
    ]
    words += [text[0].lower() + text[1:] for text in _in_plain_sight(scene, foe)]
    if me:
        if any(store.sent == foe.key for store in me.sheet.stores):
            words[0] = f"your bound spirit, {counted(foe.magic_points, 'magic point')}"
        near = "upon you" if me.opposes(foe) else "beside you"
        words.append(near if me.metres_to(foe) <= REACH and foe.standing_in else f"{me.metres_to(foe)} m away")
        words += filter(None, [running.aura(me, foe)])
    text = ", ".join(words)
    return text[0].upper() + text[1:]


def surroundings(scene: Scene) -> list[str]:
    common = scene.fight.situation
    words = [SURROUNDINGS[word] for word in (common.light, common.room, common.water) if word in SURROUNDINGS]
    return words + [f"Skills {signed(common.modifier)}"] * bool(common.modifier)
