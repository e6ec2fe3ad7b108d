"""What a blow does once it has met flesh: its damage, where it lands, and the armour there."""

from collections.abc import Sequence

from msgspec import Struct

from rules.asking import Option, Resolver
from rules.brandonquest import boosts, wounds
from rules.brandonquest.bodies import Location
from rules.brandonquest.catalogue import Harm, Weapon
from rules.brandonquest.chance import Level
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.combat.targeting import quarry
from rules.brandonquest.equipment import Arm, Equipment
from rules.brandonquest.magic import running
from rules.brandonquest.sheet import Effect
from rules.dice import Dice, Roll, parse
from rules.events import (
    Audience,
    Cited,
    Die,
    Words,
    counted,
    joined,
    listed,
    secret,
    shown,
    terms,
)
from rules.parts import Boost, cited, narrowest

ALL_OUT_DAMAGE = 3
IMPALING_DAMAGE = 2
UNDERWATER_DAMAGE = -3
CHARGE_METRES = 10
FLAME_DICE = Dice((6, 6))
IGNORE_ARMOUR = "ignore-armour"


class Blow(Struct, frozen=True):
    """One attack under way. ``striker`` is the attacker as he was when he swung."""

    scene: Scene
    striker: Combatant
    target: Combatant
    arm: Arm
    deed: Deed
    weapon_dice: Dice
    harm: Harm
    phantom: bool = False  # one of Multimissile's

    def boosts(self, to: str) -> Sequence[boosts.Boost]:
        if to not in self.striker.running.boosted:
            return []
        return self.striker.bonuses(to, self.arm.item_key, missile=self.arm.use.is_missile)

    def under(self, state: str) -> Effect | None:
        if state not in self.striker.running.states:
            return None
        return self.striker.under_spell(state, self.arm.item_key, missile=self.arm.use.is_missile)

    @property
    def first_dice(self) -> Dice:
        """Flames take the place of the weapon's first roll. A special's second roll is still the weapon's."""
        return FLAME_DICE if self.under("flaming") else self.weapon_dice

    @property
    def bonus_from(self) -> Combatant:
        if self.arm.use.mounted and self.striker.this_round.moved >= CHARGE_METRES:
            return self.scene.mount_of(self.striker) or self.striker
        return self.striker

    @property
    def bonus_dice(self) -> Dice:
        return Dice() if self.arm.use.kind == "fired" else self.bonus_from.damage_bonus

    @property
    def known_to(self) -> Audience:
        """Who may see the damage dice."""
        return self.striker.numbers


def weapon_dice(equipment: Equipment, arm: Arm) -> Dice:
    dice, shot = parse(arm.use.damage), equipment.ammunition(arm.use)
    return dice + Dice(flat=equipment.weapons[shot.weapon].extra_damage) if shot else dice


def roll_damage(resolver: Resolver, blow: Blow, effect: Level, *, routine: bool = False) -> tuple[int, Words]:
    """The damage before armour, and its working."""
    striker, dice, bonus_dice = blow.striker, blow.weapon_dice, blow.bonus_dice
    asks = [("damage", blow.first_dice, f"Damage: {blow.arm.name}")]
    if effect >= Level.SPECIAL:
        asks.append(("second-damage", dice, f"Second damage: {blow.arm.name}"))
    asks.append(("bonus", bonus_dice, "Damage bonus"))
    *rolls, bonus = resolver.roll_together(striker.key, asks, routine=routine)

    total = sum([roll.total for roll in rolls])
    words = _weapon_words(blow, rolls) if resolver.listening else []
    if bonus_dice:
        if resolver.listening:
            rule = "rq.damage-bonus" if blow.bonus_from is striker else "rq.mounts"
            rolled = secret([f" {bonus_dice} ", shown(bonus_dice, bonus)], blow.bonus_from.numbers)
            words += [", ", Cited("bonus", rule), rolled]
        points = bonus.total
        if blow.arm.use.kind == "thrown":
            points //= 2
            words += [" ", Cited(f"halved for a throw to {points}", "missile.range")]
        if striker.posture in ("sitting", "ground"):
            points //= 2
            words += [" ", Cited(f"halved from the ground to {points}", "wound.posture")]
        total += points
    if additions := flat_additions(blow, effect):
        total += sum(addition.amount for addition in additions)
        words.append(cited(additions) if resolver.listening else ())
    if blow.deed.manner == "pull":
        total //= 2
        words += [", ", Cited("pulled for half", "rq.unarmed")]
    return max(0, total), words


def _weapon_words(blow: Blow, rolls: list[Roll]) -> list[Words]:
    dice = blow.weapon_dice
    if flames := blow.under("flaming"):
        fire = Cited(f"{blow.striker.spell(flames).name} {FLAME_DICE}", blow.striker.spell_rule(flames))
        return [fire, " ", shown(FLAME_DICE, rolls[0]), *([f", and {dice} ", shown(dice, roll)] for roll in rolls[1:])]
    extras = blow.arm.use.needs or dice != parse(blow.arm.use.damage)
    words: list[Words] = [Cited(str(dice), "missile.extras") if extras else str(dice), " "]
    if len(rolls) > 1:
        words += [Cited("twice", "damage.special"), " "]
    is_a_sum = len(dice.sides) > (0 if dice.flat else 1)
    opening, closing = ("(", ")") if is_a_sum and len(rolls) > 1 else ("", "")
    words.append(joined(([opening, shown(dice, roll), closing] for roll in rolls), " + "))
    return words


def flat_additions(blow: Blow, effect: Level) -> list[Boost]:
    additions: list[Boost] = list(blow.boosts("damage"))
    if blow.deed.all_out == "damage":
        additions.append(Boost("all-out", "attack.all-out", ALL_OUT_DAMAGE))
    if effect >= Level.SPECIAL and blow.harm == "impaling":
        additions.append(Boost("impales", "damage.impale", IMPALING_DAMAGE))
    if blow.striker.situation.water not in (None, "dry"):
        additions.append(Boost("under water", "situation.underwater", UNDERWATER_DAMAGE))
    return additions


def pick_location(resolver: Resolver, blow: Blow, effect: Level) -> tuple[Location | None, bool]:
    """The location that was aimed at or picked, if any, and whether armour is ignored."""
    aimed = blow.target.body.find(blow.deed.location) if blow.deed.location else None
    if effect is not Level.CRITICAL:
        return aimed, False
    choice = IGNORE_ARMOUR
    if aimed is None:
        options = [Option(IGNORE_ARMOUR, "Ignore armour", ("The location is rolled",))]
        options += [Option(location.key, location.name) for location in reversed(blow.target.body.locations)]
        prompt = f"{blow.striker.name} lands a critical on {blow.target.name}"
        note = "Slip past all armour, or pick where it lands."
        if resolver.set_aside(blow.striker.key, "location", "critical-location"):
            note += " The choice comes before the location, so the d20 that you typed is thrown again."
        choice = resolver.choose(blow.striker.key, "critical", options, prompt, note=note)
    picked = blow.target.body.find(choice)
    result = f"Picks the {picked.name.lower()}" if picked else "Ignores armour"
    resolver.line("Critical", "damage.critical", result, seen_by=blow.target.seen_by)
    return aimed or picked, picked is None


def armour_against(blow: Blow, location: Location) -> int:
    shield = _shield_over(blow, location)
    return blow.target.armour_points(location) + (shield.ap if shield else 0)


def _armour_words(blow: Blow, location: Location) -> Words:
    target = blow.target
    points, plain = target.armour_points(location), target.hide + (worn.ap if (worn := target.worn(location)) else 0)
    words: list[Words] = [", less ", Cited(f"armour {plain}", "rq.armour")] if plain else []
    if points > plain:
        wards = [ward for ward in target.bonuses("protection") if ward.amount > 0]
        named = Cited(f"{points - plain} for {listed([ward.label for ward in wards])}", wards[0].rule)
        words += [", less ", secret(named, narrowest(ward.seen_by for ward in wards), instead=str(points - plain))]
    if shield := _shield_over(blow, location):
        words += [", less ", Cited(f"shield {shield.ap}", "defence.shield-cover")]
    return words


def _shield_over(blow: Blow, location: Location) -> Weapon | None:
    target = blow.target
    if location.key not in target.fighter.cover or not _from_the_front(blow):
        return None
    return next((w for item in target.held if not item.broken and (w := target.weapon(item)) and w.covers), None)


def _from_the_front(blow: Blow) -> bool:
    """A fighter faces his quarry."""
    facing = quarry(blow.scene, blow.target) or blow.striker
    at, ahead, attacker = blow.target.fighter.at, facing.fighter.at, blow.striker.fighter.at
    return (ahead.x - at.x) * (attacker.x - at.x) + (ahead.y - at.y) * (attacker.y - at.y) >= 0


def land(resolver: Resolver, blow: Blow, effect: Level) -> tuple[Location, int, int]:
    """Returns where it lands, and its damage before and after armour."""
    target = blow.target
    chosen, past_armour = pick_location(resolver, blow, effect)
    name = "critical-location" if effect is Level.CRITICAL else "location"
    missile = blow.arm.use.is_missile
    places: list[Location] = []
    rolls: list[tuple[int, Words]] = []
    resolver.together(
        [
            lambda: places.append(
                chosen or wounds.roll_location(resolver, blow.striker.key, target, missile=missile, name=name)
            ),
            lambda: rolls.append(roll_damage(resolver, blow, Level.NORMAL if blow.phantom else effect)),
        ]
    )
    location, (raw, working) = places[0], rolls[0]
    if blow.deed.location:
        resolver.line("Location", "attack.aimed", location.name, "As aimed", target.seen_by)
    armour = 0 if past_armour else armour_against(blow, location)
    damage = max(0, raw - armour)
    if target.effects and not past_armour:
        for ward in target.bonuses("protection"):
            running.show(resolver, target, ward.cause)
    if blow.striker.effects:
        for boost in (*blow.boosts("attack"), *blow.boosts("damage")):
            running.show(resolver, blow.striker, boost.cause)
        if flames := blow.under("flaming"):
            running.show(resolver, blow.striker, flames)
    if not resolver.listening:
        return location, raw, damage
    harms = "Gets through" if target.species.undead else "Draws blood"
    result = secret(counted(damage, "point"), target.numbers, instead=harms if damage else "No harm")
    lone_die = isinstance(terms(working)[-1], Die) and sum(isinstance(term, Die) for term in terms(working)) == 1
    total = "" if lone_die else f" = {raw}"
    dice = secret([working, total], blow.known_to, instead=secret(f"A blow of {raw}", target.numbers))
    rest = secret([_armour_words(blow, location), f" = {damage}"] if armour else (), target.numbers)
    resolver.line("Damage", "damage.normal", result, [dice, rest], target.seen_by)
    return location, raw, damage
