"""The chance to attack, and the defences that can meet a blow."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from rules.brandonquest import enchantment, gear
from rules.brandonquest.catalogue import Use
from rules.brandonquest.chance import HALF, Chance, Level, Modifier, percent_reaching
from rules.brandonquest.checks import DARKNESS, gm_modifier
from rules.brandonquest.combat.scene import REACH, Combatant, Scene
from rules.brandonquest.combat.state import Band, Deed
from rules.brandonquest.gear import Arm

Means = Literal["weapon", "shield", "dodge"]

_FIFTH, _WHOLE = Fraction(1, 5), Fraction(1)
_AS_THROWN: dict[Means, Fraction] = {"weapon": HALF, "shield": _WHOLE, "dodge": _WHOLE}
MISSILE_DEFENCE: dict[tuple[str, Band], dict[Means, Fraction]] = {
    ("thrown", "point-blank"): {"weapon": HALF, "shield": _WHOLE, "dodge": HALF},
    ("thrown", "normal"): _AS_THROWN,
    ("thrown", "long"): _AS_THROWN,
    ("fired", "point-blank"): {"weapon": Fraction(1, 10), "shield": _FIFTH, "dodge": _FIFTH},
    ("fired", "normal"): {"weapon": _FIFTH, "shield": HALF, "dodge": _WHOLE},
    ("fired", "long"): _AS_THROWN,
}
A_CROWD = 4
"""So many in contact with one fighter, and others look for someone else."""
BANDS: tuple[Band, ...] = ("point-blank", "normal", "long")
DOWN = {"kneeling": "kneeling", "sitting": "sitting", "ground": "on the ground"}


def missile_modifier(kind: str, band: Band, means: Means) -> Modifier:
    return Modifier(f"{kind.capitalize()}, {band} range", "defence.missiles", times=MISSILE_DEFENCE[kind, band][means])


def crowd_modifier(attackers: int, blow: int) -> Modifier:
    """For one attacker's ``blow``-th blow in the round."""
    label = f"{attackers} attackers" if attackers > 1 else "One attacker"
    penalty = 0 if attackers == blow == 1 else 10 * attackers * blow
    return Modifier(f"{label}, blow {blow}" if blow > 1 else label, "defence.multiple", add=-penalty)


def range_band(use: Use, metres: int) -> Band | None:
    return next((band for band, limit in zip(BANDS, use.ranges, strict=True) if metres <= limit), None)


def band_of(actor: Combatant, target: Combatant, arm: Arm, deed: Deed) -> Band | None:
    return (deed.band or range_band(arm.use, actor.metres_to(target))) if arm.use.is_missile else None


def in_hand(actor: Combatant, arm: Arm) -> bool:
    """Whether he holds it as this use needs."""
    if arm.use.mounted not in (None, bool(actor.fighter.mount)):
        return False
    if arm.item is None:
        return not (arm.use.holds and arm.use.hands) or bool(actor.free_hands)
    two_handed = arm.item.place == "both"
    gripped = arm.use.kind == "thrown" or two_handed == (arm.use.hands == 2)
    return gripped and not arm.item.broken and any(item is arm.item for item in actor.held)


def attack_chance(actor: Combatant, target: Combatant, arm: Arm, deed: Deed) -> Chance:
    chance = actor.chance(arm.use.skill)
    modifiers = [Modifier(arm.name, "attack.weapon-modifiers", add=arm.use.attack)]
    if actor.fighter.mount:
        over = max(0, chance.skill + arm.use.attack - actor.skill("ride"))
        modifiers.append(Modifier("No better than Ride", "rq.mounts", add=-over))
    if arm.weapon.flail:
        modifiers.append(Modifier("Flail", "attack.flail", fumbles=1))
    if actor.posture == "kneeling":
        modifiers.append(Modifier("Kneeling", "wound.posture", add=-10))
    elif actor.posture != "standing":
        modifiers.append(Modifier(DOWN[actor.posture].capitalize(), "wound.posture", times=HALF))
    if target.posture != "standing":
        modifiers.append(Modifier(f"Target is {DOWN[target.posture]}", "wound.posture", add=10))
    if not arm.use.is_missile and arm.use.strike_rank > 1:
        upward = max(0, target.fighter.height - actor.fighter.height)
        modifiers.append(Modifier("Striking upward", "attack.long-weapon", add=-upward))
    if band_of(actor, target, arm, deed) == "long":
        modifiers.append(Modifier("Long range", "missile.range", times=HALF))
    if deed.all_out == "chance":
        modifiers.append(Modifier("All-out", "attack.all-out", times=Fraction(3, 2)))
    if deed.location:
        modifiers.append(Modifier("Aimed", "attack.aimed", times=HALF))
    modifiers += [*_cramped(actor, arm), *enchantment.on_attack(actor, arm), *_walled_off(actor, target)]
    return chance.modified(*modifiers, gm_modifier(deed.modifier))


def _walled_off(looker: Combatant, other: Combatant) -> list[Modifier]:
    """Through a wall that blocks sight, it is as in total darkness."""
    wall = looker.scene.wall_between(looker, other) if looker.light != "pitch" else None
    return [Modifier(*wall, times=DARKNESS["pitch"].times)] if wall else []


def surprise_shift(target: Combatant, deed: Deed) -> int:
    return int(deed.total_surprise or target.fighter.surprise == "total")


class Defence(Struct, frozen=True):
    key: str
    label: str
    means: Means
    chance: Chance
    costs_an_action: bool
    arm: Arm | None = None

    @property
    def guard(self) -> str:
        return "dodge" if self.means == "dodge" else "parry"

    def percent_to_stop(self, level: Level) -> int:
        """By the defender's own figures: what the attacker's skill over 90 takes off is not his to know."""
        return percent_reaching(self.chance.target(), level)


def defences(scene: Scene, defender: Combatant, attacker: Combatant, arm: Arm, deed: Deed) -> list[Defence]:
    """What he can meet the next blow with, the one that he would usually pick first."""
    if not defender.standing_in:
        return []
    fixed = defender.this_round.fixed
    has_action = defender.actions_left > 0 and not (fixed and fixed.takes_both_actions)
    blow = defender.this_round.blows.get(attacker.key, 0) + 1
    common = [
        crowd_modifier(len(attackers_of(scene, defender) | {attacker.key}), blow),
        *_walled_off(defender, attacker),
    ]
    band = band_of(attacker, defender, arm, deed)
    found = []
    for key, label, means, chance, parrying in _means(defender, deed):
        paid = ("dodge" if means == "dodge" else "parry") in defender.this_round.guards
        if chance.skill <= 0 or not (paid or has_action):
            continue
        modifiers = [*common, _posture_modifier(defender, means)]
        if band:
            modifiers.append(missile_modifier(arm.use.kind, band, means))
        if arm.weapon.flail and means != "dodge":
            modifiers.append(Modifier("Against a flail", "attack.flail", add=-10))
        found.append(Defence(key, label, means, chance.modified(*modifiers), not paid, parrying))
    # A brawl and a grapple parry alike, so only the better is offered.
    bare = sorted((d for d in found if d.arm and d.arm.item is None), key=lambda defence: -defence.chance.total)
    found = [defence for defence in found if defence not in bare[1:]]
    armed = any(defence.arm and defence.arm.item for defence in found)
    return sorted(
        found,
        key=lambda d: (d.costs_an_action, armed and d.arm is not None and d.arm.item is None, -d.chance.total),
    )


def attackers_of(scene: Scene, defender: Combatant) -> set[str]:
    """Those who have struck at him this round, and those in contact who mean to."""
    threats = (enemy for enemy in scene.enemies(defender) if defender.metres_to(enemy) <= REACH)
    coming = (enemy for enemy in threats if enemy.this_round.due and enemy.actions_left and not scene.rider_of(enemy))
    planning = (enemy for enemy in coming if enemy.fighter.plan.action in ("", "attack") and not enemy.is_spirit)
    return set(defender.this_round.blows) | {enemy.key for enemy in planning if quarry(scene, enemy) is defender}


def quarry(scene: Scene, actor: Combatant) -> Combatant | None:
    """Whom he goes for unless told otherwise: the one he planned to, unless others are upon him; else the nearest."""
    enemies = [enemy for enemy in scene.enemies(actor) if not enemy.is_spirit]
    enemies = [enemy for enemy in enemies if not enemy.species.mount] or enemies
    near = [enemy for enemy in enemies if actor.metres_to(enemy) <= REACH]
    choices = near or [enemy for enemy in enemies if enemy.fighter.plan.action != "flee"] or enemies
    if planned := next((enemy for enemy in choices if enemy.key == actor.fighter.plan.target), None):
        return planned
    with_room = (enemy for enemy in choices if near or not _surrounded(scene, enemy))
    return next(with_room, choices[0] if choices else None)


def _surrounded(scene: Scene, fighter: Combatant) -> bool:
    pressing = scene.enemies(fighter)[:A_CROWD]
    return len(pressing) == A_CROWD and fighter.metres_to(pressing[-1]) <= REACH


def _means(defender: Combatant, deed: Deed) -> list[tuple[str, str, Means, Chance, Arm | None]]:
    means: list[tuple[str, str, Means, Chance, Arm | None]] = []
    fanatic = defender.under("fanatic") is not None
    for arm in () if deed.unparryable or fanatic else gear.arms(defender):
        shield = arm.use.kind == "shield"
        if not (arm.use.parry_skill and in_hand(defender, arm)) or (shield and defender.fighter.cover):
            continue
        if arm.item is None and not defender.free_hands:
            continue
        chance = defender.chance(arm.use.parry_skill).modified(
            Modifier(arm.name, "attack.weapon-modifiers", add=arm.use.parry),
            Modifier("Flail", "attack.flail", fumbles=int(arm.weapon.flail)),
            *_cramped(defender, arm),
            *enchantment.on_parry(defender, arm),
        )
        means.append((arm.key, f"{arm.name} parry", "shield" if shield else "weapon", chance, arm))
    dodge = defender.chance("dodge").modified(*enchantment.on_dodge(defender))
    return [*means, ("dodge", "Dodge", "dodge", dodge, None)]


def _posture_modifier(defender: Combatant, means: Means) -> Modifier:
    label, dodging = DOWN.get(defender.posture, "").capitalize(), means == "dodge"
    if defender.posture in ("standing", "kneeling"):
        return Modifier(label, "wound.posture", add=-20 if dodging and defender.posture == "kneeling" else 0)
    return Modifier(label, "wound.posture", times=HALF) if dodging else Modifier(label, "wound.posture", add=-20)


def _cramped(actor: Combatant, arm: Arm) -> list[Modifier]:
    narrow = arm.weapon.long and actor.situation.room == "narrow"
    return [Modifier("Long weapon, narrow place", "attack.long-weapon", times=HALF)] if narrow else []
