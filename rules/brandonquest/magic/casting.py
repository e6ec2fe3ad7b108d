"""Casting a spell: the roll, its cost, Countermagic, resistance, and then its work."""

from msgspec import Struct

from rules.asking import Resolver
from rules.brandonquest import items
from rules.brandonquest.chance import Level
from rules.brandonquest.checks import RESULTS, check, on_the_die, reckoning, skill_chance
from rules.brandonquest.injury import State
from rules.brandonquest.magic import effects, lore, power, running
from rules.brandonquest.magic.attempt import Attempt
from rules.brandonquest.spellbook import ON_AN_ITEM
from rules.dice import D100, Dice
from rules.events import EVERYONE, Audience, Words, counted, secret, shown

FUMBLE_DICE = Dice((6,))


class Result(Struct, frozen=True):
    """``states`` are what a fight must follow up in the target, such as a fall."""

    paid: int = 0  # in magic points
    was_cast: bool = False
    states: set[State] = set()


def meets_countermagic(countermagic: int, spell: int) -> tuple[bool, bool]:
    """Whether the spell passes, and whether the Countermagic stays."""
    return spell >= countermagic + 2, spell <= countermagic - 2


def goes_unseen(resolver: Resolver, attempt: Attempt) -> bool:
    if not attempt.casting.slyly:
        return False
    sleight = skill_chance(attempt.caster, "sleight")
    return check(resolver, attempt.caster, sleight, "Sleight", "magic.visibility") >= Level.NORMAL


def cast(resolver: Resolver, attempt: Attempt, *, unseen: bool) -> Result:
    """Tells its own event."""
    caster = attempt.caster
    if not effects.get_ready(resolver, attempt):
        return Result()
    watchers = caster.numbers if unseen else caster.seen_by
    before = caster.magic_points
    level, paid = _roll(resolver, attempt)
    if level < Level.NORMAL:
        if resolver.listening:
            failure = "fumbles" if level is Level.FUMBLE else "fails"
            # Onlookers cannot tell a failure from a spell that does not show.
            tries = secret(f" tries {attempt.title}, and {failure}.", caster.numbers, instead=" casts a spell.")
            resolver.tell([caster.named, tries], watchers)
        return Result(paid)
    if attempt.is_an_attack and attempt.spell.state != "befuddled":
        running.provoke(resolver, attempt.target)
    outcome = _countered(resolver, attempt) or _resisted(resolver, attempt, before) or effects.work(resolver, attempt)
    if resolver.listening:
        _tell(resolver, attempt, outcome, watchers)
    return Result(paid, True, outcome.states)


def _roll(resolver: Resolver, attempt: Attempt) -> tuple[Level, int]:
    """Roll for spirit magic, and pay for either kind. Returns the level, and the magic points that it cost."""
    caster, cost, level = attempt.caster, attempt.cost, Level.NORMAL
    if chance := attempt.chance:
        chance = resolver.as_rolled(caster.key, "casting", chance)
        target = chance.target()
        note = secret(on_the_die(target), caster.numbers) if resolver.listening else ()
        prompt = f"Casting: {caster.name}"
        natural = resolver.roll(caster.key, "casting", D100, prompt, note=note, steps=target.steps[-1:]).total
        level = target.level(natural)
        working: list[Words] = [reckoning(chance, target, natural)] if resolver.listening else []
        if level is Level.FUMBLE:
            roll = resolver.roll(caster.key, "fumbled-points", FUMBLE_DICE, f"Magic points lost: {caster.name}")
            working += ["; the larger of the cost and d6 ", shown(FUMBLE_DICE, roll)]
            cost = max(cost, roll.total)
        elif level is not Level.NORMAL:
            cost = 1
        if resolver.listening:
            result = f"{RESULTS[level]}, for {counted(cost, 'magic point')}"
            resolver.line("Casting", "magic.casting", result, working, caster.numbers)
    elif attempt.item:
        items.spend(resolver, caster, attempt.item)
    else:
        resolver.line("Casting", "magic.casting", "Success", "Divine magic always works", caster.numbers)
        lore.use_up(resolver, attempt.owner, attempt.known, attempt.points)
    power.pay(resolver, caster, cost, attempt.source)
    return level, cost


def _countered(resolver: Resolver, attempt: Attempt) -> effects.Outcome | None:
    target, spell = attempt.target, attempt.spell
    ward = target.under_spell("countermagic")
    if ward is None or target is attempt.caster:
        return None
    strength = spell.strength(attempt.points)
    passes, stays = meets_countermagic(ward.points, strength)
    if stays:
        target.condition.update_effect(ward, shown=True)
    else:
        target.condition.remove_effect(ward)
    if stays:
        result = "The spell fails"
    elif passes:
        result = "It goes, and the spell passes"
    else:
        result = "Both go"
    working = secret(f"A spell of {strength} against {ward.points}", target.numbers and attempt.caster.numbers)
    resolver.line("Countermagic", "spell.countermagic", result, working, target.seen_by)
    if not stays:
        resolver.also([target.named, "’s Countermagic is gone."])
    return None if passes else effects.Outcome("Countermagic stops it.", apparent=False)


def _resisted(resolver: Resolver, attempt: Attempt, points_before: int) -> effects.Outcome | None:
    caster, target = attempt.caster, attempt.target
    if not attempt.is_resisted:
        return None
    chance = attempt.resistance(points_before, caster.magic_points)
    if check(resolver, caster, chance, "Resistance", "magic.resistance", known_to=target.numbers) >= Level.NORMAL:
        return None
    return effects.Outcome([target.named, " resists."], apparent=False)


def _tell(resolver: Resolver, attempt: Attempt, outcome: effects.Outcome, watchers: Audience) -> None:
    """Onlookers see a casting. They learn what it was only if it does something that shows; its target always knows."""
    caster, target = attempt.caster, attempt.target
    told = target.seen_by if outcome.apparent else attempt.known_to
    at: Words = [" on ", target.named] if target is not caster else ""
    if attempt.spell.on in ON_AN_ITEM and (item := target.item(attempt.casting.subject)):
        thing = target.item_name(item).lower()
        at = [at, f"’s {thing}"] if at else f" on the {thing}"
    means = f" from the {caster.item_name(attempt.item).lower()}" if attempt.item else ""
    casts = f" casts {attempt.title}"
    whole = secret([caster.named, casts, means], watchers, instead=f"Someone unseen{casts}")
    after: Words = [" ", outcome.words] if outcome.words else ""
    sentence = secret([whole, at, outcome.gloss, ".", after], told, instead=[caster.named, " casts a spell."])
    resolver.tell(sentence, EVERYONE if EVERYONE in (watchers, told) else told)
