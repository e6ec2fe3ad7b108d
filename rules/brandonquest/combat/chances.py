"""The chance to attack, and the defences that can meet a blow."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from rules.brandonquest import enchantment
from rules.brandonquest.build import Build
from rules.brandonquest.catalogue import Use
from rules.brandonquest.chance import HALF, Chance, Level, Modifier, percent_reaching
from rules.brandonquest.checks import DARKNESS, gm_modifier
from rules.brandonquest.combat import targeting
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Band, Deed, Posture
from rules.brandonquest.combat.surroundings import Circumstances, chance_in, crowd_penalty
from rules.brandonquest.equipment import Arm, Equipment
from rules.caching import cached

Means = Literal["weapon", "shield", "dodge"]
_Way = tuple[str, str, Means, Chance, Arm | None]
"""A way to defend: its key, its label, its means, its chance, and what it parries with."""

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
FORLORN, WORTH_A_HALT = 20, 60
"""The least chances at which he spends an action on a defence: at all, and when he means to sprint."""
BANDS: tuple[Band, ...] = ("point-blank", "normal", "long")
DOWN = {"kneeling": "kneeling", "sitting": "sitting", "ground": "on the ground"}
CRAMPED = Modifier("Long weapon, narrow place", "attack.long-weapon", times=HALF)


def missile_modifier(kind: str, band: Band, means: Means) -> Modifier:
    return Modifier(f"{kind.capitalize()}, {band} range", "defence.missiles", times=MISSILE_DEFENCE[kind, band][means])


def crowd_modifier(attackers: int, blow: int) -> Modifier:
    """For one attacker's ``blow``-th blow in the round."""
    label = f"{attackers} attackers" if attackers > 1 else "One attacker"
    penalty = crowd_penalty(attackers, blow)
    return Modifier(f"{label}, blow {blow}" if blow > 1 else label, "defence.multiple", add=-penalty)


def range_band(use: Use, metres: int) -> Band | None:
    point_blank, normal, longest = use.ranges
    if metres <= point_blank:
        return "point-blank"
    if metres <= normal:
        return "normal"
    return "long" if metres <= longest else None


def band_of(actor: Combatant, target: Combatant, arm: Arm, deed: Deed) -> Band | None:
    return (deed.band or range_band(arm.use, actor.metres_to(target))) if arm.use.is_missile else None


class _Attack(Struct, frozen=True):
    """All that bears on an attack, beside his build and his weapon."""

    circumstances: Circumstances
    is_mounted: bool
    posture: Posture
    target_posture: Posture
    upward: int
    band: Band | None
    all_out: str
    is_aimed: bool
    is_cramped: bool
    wall: Modifier | None
    modifier: int


def attack_chance(actor: Combatant, target: Combatant, arm: Arm, deed: Deed) -> Chance:
    attack = _Attack(
        actor.circumstances(target),
        bool(actor.fighter.mount),
        actor.posture,
        target.posture,
        target.fighter.height - actor.fighter.height,
        band_of(actor, target, arm, deed) if arm.use.is_missile else None,
        deed.all_out,
        bool(deed.location),
        arm.weapon.long and actor.is_cramped,
        _walled_off(actor, target),
        deed.modifier,
    )
    return _attack_chance(actor.build, arm, attack)


@cached
def _attack_chance(build: Build, arm: Arm, attack: _Attack) -> Chance:
    chance, use = chance_in(build, attack.circumstances, arm.use.skill), arm.use
    modifiers = [Modifier(arm.name, "attack.weapon-modifiers", add=use.attack)]
    if attack.is_mounted:
        over = max(0, chance.skill + use.attack - build.skill("ride"))
        modifiers.append(Modifier("No better than Ride", "rq.mounts", add=-over))
    if arm.weapon.flail:
        modifiers.append(Modifier("Flail", "attack.flail", fumbles=1))
    if attack.posture == "kneeling":
        modifiers.append(Modifier("Kneeling", "wound.posture", add=-10))
    elif attack.posture != "standing":
        modifiers.append(Modifier(DOWN[attack.posture].capitalize(), "wound.posture", times=HALF))
    if attack.target_posture != "standing":
        modifiers.append(Modifier(f"Target is {DOWN[attack.target_posture]}", "wound.posture", add=10))
    if attack.upward > 0 and not use.is_missile and use.strike_rank > 1:
        modifiers.append(Modifier("Striking upward", "attack.long-weapon", add=-attack.upward))
    if attack.band == "long":
        modifiers.append(Modifier("Long range", "missile.range", times=HALF))
    if attack.all_out == "chance":
        modifiers.append(Modifier("All-out", "attack.all-out", times=Fraction(3, 2)))
    if attack.is_aimed:
        modifiers.append(Modifier("Aimed", "attack.aimed", times=HALF))
    if attack.is_cramped:
        modifiers.append(CRAMPED)
    modifiers += enchantment.on_attack(build.spells, arm)
    if attack.wall:
        modifiers.append(attack.wall)
    return chance.modified(*modifiers, gm_modifier(attack.modifier))


def _walled_off(looker: Combatant, other: Combatant) -> Modifier | None:
    """Through a wall that blocks sight, it is as in total darkness."""
    wall = looker.scene.wall_between(looker, other)
    if not wall or looker.is_blind or looker.light_on(other) == "pitch":
        return None
    return Modifier(*wall, times=DARKNESS["pitch"].times)


def is_concealed(actor: Combatant, arm: Arm) -> bool:
    """Whether he has drawn it from hiding in this round, and has yet to use it."""
    return arm.item is not None and arm.item.key == actor.fighter.this_round.unseen_weapon


def surprise_shift(actor: Combatant, target: Combatant, arm: Arm, deed: Deed) -> int:
    return int(deed.total_surprise or target.fighter.surprise == "total" or is_concealed(actor, arm))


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


class _Footing(Struct, frozen=True):
    """What settles his ways to defend, whatever the blow."""

    circumstances: Circumstances
    is_cramped: bool
    takes_cover: bool
    is_mounted: bool


def _footing(defender: Combatant, facing: Combatant | None = None) -> _Footing:
    is_cramped = _has_long_weapon(defender.equipment) and defender.is_cramped
    fighter = defender.fighter
    return _Footing(defender.circumstances(facing), is_cramped, bool(fighter.cover), bool(fighter.mount))


class _Onset(Struct, frozen=True):
    """All that bears on the defences against one blow, beside his equipment."""

    footing: _Footing
    can_parry: bool
    guards: tuple[str, ...]
    has_action: bool
    attackers: int
    blow: int
    posture: Posture
    kind: str  # of the weapon's use
    band: Band | None
    is_flail: bool
    wall: Modifier | None


def defences(scene: Scene, defender: Combatant, attacker: Combatant, arm: Arm, deed: Deed) -> Sequence[Defence]:
    """What he can meet the next blow with, the one that he would usually pick first."""
    if not defender.standing_in:
        return []
    this_round = defender.fighter.this_round
    has_action = defender.has_action_to_defend
    if not (has_action or this_round.guards):
        return []
    onset = _Onset(
        _footing(defender, attacker),
        not deed.unparryable,
        tuple(this_round.guards),
        has_action,
        len(attackers_of(scene, defender, attacker)),
        this_round.blows.get(attacker.key, 0) + 1,
        defender.posture,
        arm.use.kind,
        band_of(attacker, defender, arm, deed),
        arm.weapon.flail,
        _walled_off(defender, attacker),
    )
    return _defences(defender.equipment, onset)


@cached
def _defences(equipment: Equipment, onset: _Onset) -> Sequence[Defence]:
    common = [crowd_modifier(onset.attackers, onset.blow), *([onset.wall] if onset.wall else [])]
    found = []
    for key, label, means, chance, parrying in _means(equipment, onset.footing):
        paid = ("dodge" if means == "dodge" else "parry") in onset.guards
        if chance.skill <= 0 or not (paid or onset.has_action) or (parrying and not onset.can_parry):
            continue
        modifiers = [*common]
        if onset.posture != "standing":
            modifiers += _posture_modifiers(onset.posture, means)
        if onset.band:
            modifiers.append(missile_modifier(onset.kind, onset.band, means))
        if onset.is_flail and means != "dodge":
            modifiers.append(Modifier("Against a flail", "attack.flail", add=-10))
        found.append(Defence(key, label, means, chance.modified(*modifiers), not paid, parrying))
    # A brawl and a grapple parry alike, so only the better is offered.
    if len(bare := [defence for defence in found if defence.arm and defence.arm.item is None]) > 1:
        best = max(bare, key=lambda defence: defence.chance.total)
        found = [defence for defence in found if defence is best or defence not in bare]
    armed = bool(bare) and any(defence.arm and defence.arm.item for defence in found)
    return sorted(found, key=lambda d: (d.costs_an_action, armed and d in bare, -d.chance.total))


def attackers_of(scene: Scene, defender: Combatant, attacker: Combatant) -> set[str]:
    """This one, those who have struck at him this round, and those in contact who mean to."""
    attackers = {attacker.key, *defender.fighter.this_round.blows}
    for enemy in scene.pressing(defender):
        if enemy.key in attackers or enemy.is_spirit or not (enemy.fighter.this_round.due and enemy.actions_left):
            continue
        if delayed := enemy.this_round.delayed:
            if delayed.action == "attack" and delayed.target == defender.key:
                attackers.add(enemy.key)
        elif (
            enemy.fighter.plan.action in ("", "attack")
            and not scene.rider_of(enemy)
            and targeting.quarry(scene, enemy) is defender
        ):
            attackers.add(enemy.key)
    return attackers


def best_guard(defender: Combatant) -> int:
    """His best chance to meet one blow."""
    return max([way[3].total for way in _means(defender.equipment, _footing(defender))])


def is_worth_an_action(defender: Combatant, defence: Defence) -> bool:
    """A forlorn defence is not, while he still has a turn in which to use the action. Nor will he halt a sprint."""
    this_round = defender.fighter.this_round
    if not (defence.costs_an_action and this_round.due):
        return True
    means_to_sprint = this_round.intended and this_round.intended.action == "sprint" and not this_round.spent
    if means_to_sprint and not defender.scene.in_melee(defender):
        return defence.chance.total >= WORTH_A_HALT
    return defence.chance.total >= FORLORN


@cached
def _has_long_weapon(equipment: Equipment) -> bool:
    return any(arm.weapon.long for arm in equipment.arms)


@cached
def _means(equipment: Equipment, footing: _Footing) -> Sequence[_Way]:
    build, spells, his = equipment.build, equipment.build.spells, footing.circumstances
    means: list[_Way] = []
    fanatic = spells.cause_of("fanatic", None, False) is not None
    for arm in () if fanatic else equipment.arms:
        shield = arm.use.kind == "shield"
        if not (arm.use.parry_skill and equipment.in_hand(arm, footing.is_mounted)):
            continue
        if (shield and footing.takes_cover) or (arm.item is None and not equipment.free_hands):
            continue
        chance = chance_in(build, his, arm.use.parry_skill).modified(
            Modifier(arm.name, "attack.weapon-modifiers", add=arm.use.parry),
            Modifier("Flail", "attack.flail", fumbles=int(arm.weapon.flail)),
            *([CRAMPED] if footing.is_cramped and arm.weapon.long else []),
            *enchantment.on_parry(spells, arm),
        )
        means.append((arm.key, f"{arm.name} parry", "shield" if shield else "weapon", chance, arm))
    dodge = chance_in(build, his, "dodge").modified(*enchantment.on_dodge(spells))
    return [*means, ("dodge", "Dodge", "dodge", dodge, None)]


def _posture_modifiers(posture: Posture, means: Means) -> list[Modifier]:
    """For a defender who is not standing."""
    label, dodging = DOWN[posture].capitalize(), means == "dodge"
    if posture == "kneeling":
        return [Modifier(label, "wound.posture", add=-20)] if dodging else []
    return [Modifier(label, "wound.posture", times=HALF) if dodging else Modifier(label, "wound.posture", add=-20)]
