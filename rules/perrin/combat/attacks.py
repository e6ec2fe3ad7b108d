"""Blows and shots: what is needed to hit, the odds, and the roll itself."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct

from rules.asking import Resolver
from rules.dice import D20, Dice
from rules.events import EVERYONE, Audience, Cited, Die, Words, secret, shown, signed
from rules.parts import Boost, cited, narrowest
from rules.perrin import afflictions, defences, health, spells
from rules.perrin.checks import missile_bonuses, range_bonus
from rules.perrin.classes import FROM_BEHIND
from rules.perrin.combat import arms, backstab, knocks, powers, surroundings, targets
from rules.perrin.combat.scene import Combatant, Scene
from rules.perrin.combat.state import WEAPONS, Ruling
from rules.perrin.equipment import NATURAL, Arm

UNARMOURED = 9
BANDS = ("Long", "Medium", "Short")
D6 = Dice((6,))
DARKNESS, NARROW = WAIVABLE = ("perrin.darkness", "perrin.narrow")


class Part(Struct, frozen=True):
    """Something that adds to the number needed."""

    label: str
    rule: str
    amount: int
    is_targets: bool = False  # it tells of the target's armour
    seen_by: Audience = EVERYONE


class Attack(Struct, frozen=True):
    striker: Combatant
    arm: Arm
    target: Combatant
    parts: list[Part]

    @property
    def needed(self) -> int:
        return max(1, sum(part.amount for part in self.parts))

    @property
    def damage_boosts(self) -> list[Boost]:
        return self.striker.boosts("damage", self.arm.key)

    @property
    def times(self) -> int:
        """What the damage is multiplied by."""
        return backstab.multiple(self.striker) if any(part.rule == backstab.RULE for part in self.parts) else 1

    @property
    def known_to(self) -> Audience:
        """The number needed gives away both the striker's skill and the target's armour."""
        return self.striker.numbers if self.striker.is_foe else self.target.numbers


def attack(scene: Scene, striker: Combatant, arm: Arm, target: Combatant, ruling: Ruling) -> Attack:
    if striker.fighter.hold and powers.has_hold(striker, arm, target):
        return Attack(striker, arm, target, [Part("With its hold, it", powers.BLOOD, 1)])
    armour = target.own_armour_class
    parts = [
        Part(f"Armour class {armour}", "dnd.armour-class", UNARMOURED - armour, is_targets=True),
        Part(arm.plus_label, "dnd.damage", -arm.plus),
        Part("Modifier", "dnd.to-hit", -ruling.modifier - striker.fighter.modifier),
    ]
    if striker.influences or target.influences:
        parts += _influences(striker, arm, target)
    if arm.missile:
        feet = striker.feet_to(target)
        bonus = range_bonus(feet, arm.range) or 0
        parts.append(Part(f"{BANDS[bonus]} range, {feet} ft", "dnd.missiles", -bonus))
        parts += [Part(label, rule, -amount) for label, rule, amount in missile_bonuses(striker)]
    else:
        if backstab.applies(scene, striker, arm, target):
            parts.append(Part("From behind", backstab.RULE, -FROM_BEHIND))
        if arms.second_arm(striker):
            parts.append(Part("Two weapons", "perrin.two-weapons", arms.two_weapon_penalty(striker)))
        if guarded_against(scene, target) is striker:
            parts.append(Part("Second weapon as a shield", "perrin.weapon-as-shield", 1, is_targets=True))
    if scene.on_map or scene.fight.light or scene.fight.room:
        parts += [part for part in hindrances(scene, striker, arm, target) if part.rule not in ruling.waived]
    base = Part(f"{striker.title} against AC {UNARMOURED}", "dnd.to-hit", _unfloored(striker))
    return Attack(striker, arm, target, [base, *(part for part in parts if part.amount)])


def _influences(striker: Combatant, arm: Arm, target: Combatant) -> list[Part]:
    """What spells, conditions and things add, on either side."""
    found = [Part(b.label, b.rule, -b.amount, seen_by=b.seen_by) for b in striker.attack_boosts(arm.key)]
    found += [Part(b.label, b.rule, b.amount, is_targets=True, seen_by=b.seen_by) for b in target.boosts("armour")]
    return found


def hindrances(scene: Scene, striker: Combatant, arm: Arm, target: Combatant) -> list[Part]:
    """What the light and the walls add."""
    light, found = surroundings.light_on(scene, striker, target), []
    if light != "bright" and "blind" not in striker.states:
        label = "Darkness" if light == "dark" else "Dim light"
        found.append(Part(label, DARKNESS, surroundings.DARKNESS[light]))
    if not arm.missile and (label := surroundings.cramp(scene, striker, arm)):
        found.append(Part(label, NARROW, surroundings.NARROW))
    return found


def _unfloored(striker: Combatant) -> int:
    """The floor of 1 comes last, after armour and every modifier."""
    return striker.to_hit(0) - UNARMOURED


def guarded_against(scene: Scene, defender: Combatant) -> Combatant | None:
    """The one foe whom his second weapon keeps off."""
    if not (defender.plan.as_shield and defender.second and defender.standing_in):
        return None
    foes = scene.opponents(defender)
    return next((c for c in [*targets.declared(scene, defender, defender.plan), *foes] if c in foes), None)


def odds(blow: Attack) -> dict[str, Fraction]:
    """The chance of each outcome of the d20: "kill", "down", "back", "hit" and "miss". It counts damage alone."""
    can_harm = defences.can_harm(blow.striker, blow.arm, blow.target)
    hit = Fraction(max(0, 21 - blow.needed) if can_harm else 0, 20)
    whole, before = blow.target.max_hit_points, blow.target.hit_points
    chances = dict.fromkeys(("kill", "down", "back", "hit"), Fraction(0))
    added, times = sum(boost.amount for boost in blow.damage_boosts), blow.times
    for points, share in _spread(blow.arm.damage).items():
        left = max(0, before - max(1, points + added) * times)
        tested = knocks.is_tested(whole, left) and not blow.target.helpless
        holds = Fraction(knocks.percent_left(whole, left), 100) if tested else Fraction(1)
        upright = holds if 2 * left <= whole else 1
        outcomes = {"down": 1 - upright, "back": upright * (1 - holds), "hit": upright * holds} if left else {"kill": 1}
        for outcome, chance in outcomes.items():
            chances[outcome] += hit * share * chance
    return chances | {"miss": 1 - hit}


def _spread(dice: Dice) -> dict[int, Fraction]:
    ways = Counter({dice.flat: 1})
    for sides in dice.sides:
        sums: Counter[int] = Counter()
        for total, count in ways.items():
            for face in range(1, abs(sides) + 1):
                sums[total + (face if sides > 0 else -face)] += count
        ways = sums
    every = ways.total()
    return {total: Fraction(count, every) for total, count in ways.items()}


def stray(resolver: Resolver, scene: Scene, shooter: Combatant, target: Combatant, ruling: Ruling) -> Combatant:
    """Whom a missile or spell comes at, once it is sent into a melee."""
    if ruling.sizes_apart or not (others := targets.in_the_way(scene, shooter, target)):
        return target
    roll = resolver.roll(shooter.key, "stray", D6, f"Into the melee: 1 to 3 finds {target.name}").total
    struck = target
    if roll > 3:
        lots = Dice((len(others),)) if len(others) > 1 else Dice(flat=1)
        struck = others[resolver.roll(shooter.key, "whom", lots, "Which of the others", routine=True).total - 1]
    working: Words = [f"1 to 3 on a d6 finds {target.name}: rolled ", Die(str(roll))]
    resolver.line("Into a melee", "perrin.into-melee", struck.name, working, shooter.seen_by)
    return struck


def resolve(resolver: Resolver, scene: Scene, blow: Attack) -> str:
    """Roll it and tell it. Returns the result in a few words."""
    striker, target, arm = blow.striker, blow.target, blow.arm
    if striker.traits.gaze and not arm.missile and powers.gaze(resolver, scene, striker, target):
        return "Gazed"
    blow = Attack(striker, arm, target, resolver.as_rolled(striker.key, "attack", blow.parts, list[Part]))
    needed = blow.needed
    note = secret(f"{needed} or more hits", blow.known_to) if resolver.listening else ()
    prompt = f"{striker.name} attacks {target.name}"
    roll = resolver.roll(striker.key, "attack", D20, prompt, note=note, steps=(needed - 1,)).total
    if resolver.listening:
        rolled = secret(["Rolled ", Die(str(roll))], striker.numbers)
        working = secret([_sum(blow), ": rolled ", Die(str(roll))], blow.known_to, instead=rolled)
        resolver.line("Attack", "dnd.to-hit", "Hit" if roll >= needed else "Miss", working, striker.seen_by)
    target.this_round.attacked = True
    if roll < needed:
        verb = " shoots at " if arm.missile else " strikes at "
        resolver.tell([striker.named, verb, target.named, " and misses."], striker.seen_by)
        return "Missed"
    if not defences.can_harm(striker, arm, target):
        target.shrug_off(WEAPONS)
        why = secret(defences.why_not(target), target.numbers)
        resolver.line("Damage", defences.RULE, "None", why, striker.seen_by)
        verb = " shoots " if arm.missile else " hits "
        resolver.tell([striker.named, verb, target.named, ", but does no harm."], striker.seen_by)
        return "No harm"
    return _wound(resolver, scene, blow)


def _wound(resolver: Resolver, scene: Scene, blow: Attack) -> str:
    striker, target, arm = blow.striker, blow.target, blow.arm
    damage = resolver.roll(striker.key, "damage", arm.damage, f"Damage to {target.name}")
    boosts = blow.damage_boosts
    points, before = max(1, damage.total + sum(boost.amount for boost in boosts)) * blow.times, target.hit_points
    health.hurt(target, points)
    if resolver.listening:
        behind = f", × {blow.times} from behind" if blow.times > 1 else ""
        dice = secret([f"{arm.damage}: ", shown(arm.damage, damage), cited(boosts), behind, ". "], striker.numbers)
        left = secret(f"{before} hit points, now {target.hit_points}", target.numbers)
        resolver.line("Damage", "dnd.damage", str(points), [dice, left], striker.seen_by)
    if target.dead:
        resolver.also([target.named, " dies."], target.seen_by)
    elif arm.spell:
        spells.work(resolver, striker, arm.spell, [target])
    if striker.monster and arm.key == NATURAL:
        afflictions.follow_a_hit(resolver, striker, target)
        if striker.traits.clings and not target.dead:
            powers.take_hold(resolver, striker, arm, target)
    knocks.after_damage(resolver, scene, target, striker)
    resolver.tell(
        [striker.named, " shoots " if arm.missile else " hits ", target.named, f" for {points}."], striker.seen_by
    )
    return f"Hit for {points}"


def _sum(blow: Attack) -> Words:
    base, *others = blow.parts
    words: list[Words] = [f"{base.label} needs {base.amount}".replace("needs -", "needs −")]
    for part in others:
        words.append(secret(["; ", Cited(part.label, part.rule), f" {signed(part.amount)}"], part.seen_by))
    total = f"; so {blow.needed}" if others or base.amount < 1 else ""
    return [words, secret(total, narrowest(part.seen_by for part in others))]
