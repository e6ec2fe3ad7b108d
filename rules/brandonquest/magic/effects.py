"""What a spell does once it has reached its target."""

from collections.abc import Callable

from msgspec import UNSET, Struct, structs

from rules.asking import Resolver
from rules.brandonquest import lights, parts, wounds
from rules.brandonquest.chance import Level
from rules.brandonquest.checks import characteristic_chance, check, skill_chance
from rules.brandonquest.injury import State
from rules.brandonquest.magic import detection, placing, running, subjects
from rules.brandonquest.magic.attempt import Attempt
from rules.brandonquest.sheet import Effect, Petition
from rules.brandonquest.spellbook import ON_AN_ITEM
from rules.clock import span
from rules.dice import Dice, parse
from rules.events import EVERYONE, Audience, Words, counted, joined, secret, shown

STITCHES = 3
MOST_DOUBLINGS = 20


class Outcome(Struct, frozen=True):
    """``apparent`` is whether onlookers can tell what happened.

    ``gloss`` ends the sentence that tells of the casting, and ``words`` are whole sentences that follow it.
    """

    words: Words = ""
    apparent: bool = True
    states: set[State] = set()
    gloss: Words = ""


def get_ready(resolver: Resolver, attempt: Attempt) -> bool:
    """Restoring a limb takes three First Aid successes in a row first. Without them, nothing is cast."""
    caster = attempt.caster
    if not attempt.casting.subject.startswith(subjects.REJOIN):
        return True
    chance = skill_chance(caster, "first-aid")
    if all(check(resolver, caster, chance, "First Aid", "spell.heal-limb") >= Level.NORMAL for _ in range(STITCHES)):
        return True
    resolver.tell([caster.named, " cannot get ", attempt.target.named, "’s wound ready for the spell."], caster.seen_by)
    return False


def work(resolver: Resolver, attempt: Attempt) -> Outcome:
    spell = attempt.spell
    if instead := _on_the_map(resolver, attempt):
        return instead
    outcomes = []
    if spell.damage:
        outcomes.append(_harm(resolver, attempt))
    if spell.healing:
        outcomes.append(_heal(resolver, attempt))
    if spell.duration:
        outcomes.append(_run(resolver, attempt))
    if learnt := detection.answer(resolver, attempt):
        # The answer takes the place of the words on what such a spell does.
        sought, numbers = attempt.casting.note.strip(), attempt.caster.numbers
        outcomes = [structs.replace(outcome, gloss="") for outcome in outcomes]
        outcomes.append(Outcome(secret(learnt, numbers), False, gloss=secret(sought and f" ({sought})", numbers)))
    elif special := SPECIAL_EFFECTS.get(spell.work):
        outcomes.append(special(resolver, attempt))
    if not outcomes:
        outcomes.append(_say(resolver, attempt))
    if len(outcomes) == 1:
        return outcomes[0]
    return Outcome(
        joined((outcome.words for outcome in outcomes if outcome.words), " "),
        any(outcome.apparent for outcome in outcomes),
        set().union(*(outcome.states for outcome in outcomes)),
        [outcome.gloss for outcome in outcomes],
    )


def _on_the_map(resolver: Resolver, attempt: Attempt) -> Outcome | None:
    """A light or a flame that is cast on a place, or Ignite on a torch. Nothing then runs on anyone."""
    caster, spell, site = attempt.caster, attempt.spell, attempt.caster.site
    if site is None or spell.on == "wall":
        return None
    if attempt.place:
        at = placing.landing(site, site.place_of(caster) or attempt.place, attempt.place)
        words = placing.work(site, spell, attempt.points, at, resolver.new_key(), caster.now)
    elif attempt.torch:
        words = f"The {lights.kindle(attempt.target, attempt.torch).name.lower()} catches."
    else:
        return None
    _say(resolver, attempt)
    return Outcome(words)


def _gloss(text: str, seen_by: Audience) -> Words:
    """A capital that only opens the text is dropped. One that starts a name such as STR is kept."""
    return secret(f": {text[:1].lower() + text[1:] if text[:2].istitle() else text}", seen_by)


def _line(resolver: Resolver, attempt: Attempt, result: Words, working: Words = (), rule: str = "") -> None:
    resolver.line(
        attempt.spell.name, rule or attempt.rule, result, working, attempt.caster.numbers and attempt.target.numbers
    )


def _say(resolver: Resolver, attempt: Attempt) -> Outcome:
    _line(resolver, attempt, "It works", attempt.spell.reading(attempt.points))
    return Outcome(apparent=attempt.spell.apparent)


def _run(resolver: Resolver, attempt: Attempt) -> Outcome:
    spell, casting, target = attempt.spell, attempt.casting, attempt.target
    if opposed := [effect for effect in target.effects if effect.spell == spell.cancels]:
        for effect in opposed:
            target.condition.remove_effect(effect)
        _line(resolver, attempt, "Both go", f"It and {target.spell(opposed[0]).name} cancel")
        return Outcome(f"It cancels {target.spell(opposed[0]).name}.")
    item = casting.subject if spell.on in ON_AN_ITEM else ""
    if any(effect.item == item and effect.spell in spell.excludes for effect in target.effects):
        return Outcome("Other magic there keeps it from taking.", apparent=False)
    apparent = spell.apparent or spell.attack or not target.is_foe
    effect = Effect(
        resolver.new_key(),
        casting.spell,
        attempt.points,
        attempt.owner.key,
        target.now,
        target.now + spell.duration,
        item=item,
        note=casting.note.strip(),
        shown=apparent or not attempt.caster.is_foe,
        wall=None if target.site else attempt.wall,
        is_unknown=attempt.is_unknown or UNSET,
    )
    if any(old.spell == effect.spell and old.item == item for old in target.effects):
        resolver.line("Stacking", "magic.stacking", "Only the larger counts", seen_by=target.numbers)
    target.condition.add_effect(effect)
    if target.site and attempt.wall and (here := target.site.place_of(target)):
        placing.set_wall(target.site, target, effect, here, attempt.wall)
    if not resolver.listening:
        return Outcome(apparent=apparent)
    resolver.line(
        spell.name, attempt.rule, span(spell.duration), running.reading(target, effect), attempt.caster.numbers
    )
    running.look_around(resolver, target, attempt.present, spell.state)
    gloss = _gloss(running.reading(target, effect).removesuffix("."), attempt.caster.numbers or target.numbers)
    return Outcome(apparent=apparent, gloss=gloss)


def _harm(resolver: Resolver, attempt: Attempt) -> Outcome:
    caster, target, spell = attempt.caster, attempt.target, attempt.spell
    dice = sum([parse(spell.damage)] * (1 if spell.points else attempt.points), Dice())
    location = wounds.roll_location(resolver, caster.key, target, missile=True)
    roll = resolver.roll(caster.key, "damage", dice, f"Damage: {spell.name}")
    armour = 0 if spell.past_armour else target.armour_points(location)
    damage = max(0, roll.total - armour)
    working = [
        secret([f"{dice} ", shown(dice, roll)], caster.numbers),
        secret(f" − armour {armour}" if armour else "", target.numbers),
    ]
    resolver.line(
        spell.name, attempt.rule, secret(counted(damage, "point"), target.numbers, "Damage"), working, target.seen_by
    )
    states = wounds.wound(resolver, target, location, damage, "impaling", cause=spell.name)
    amount = secret(f" for {damage}", target.numbers)
    return Outcome([f"It strikes the {location.name.lower()}", amount, "."], states=states)


def _heal(resolver: Resolver, attempt: Attempt) -> Outcome:
    target, key, points = attempt.target, attempt.casting.subject, (attempt.cost or attempt.points)
    if key == subjects.GENERAL:
        return _heal_general(resolver, attempt)
    hurt = next(wound for wound in target.condition.wounds if wound.key == key.removeprefix(subjects.REJOIN))
    part = wounds.locate(target, hurt.location).name.lower()
    if key.startswith(subjects.REJOIN):
        hurt = target.condition.update_wound(hurt, maimed="")
        _line(resolver, attempt, "Restored", "Its damage remains", "spell.heal-limb")
        whole = (
            check(resolver, target, characteristic_chance(target, "CON"), "Knitting", "spell.heal-limb") >= Level.NORMAL
        )
        wounds.mend(resolver, target, hurt, 0)
        if not whole:
            ask = f"The {part} has knit badly. What STR and hit points does it lose for good?"
            target.condition.petitions.append(Petition(resolver.new_key(), "spell.heal-limb", ask))
        return Outcome(f"The {part} is whole again{'' if whole else ', but will never be what it was'}.")
    power = points * attempt.spell.healing
    gain = subjects.heal_gain(hurt, power)
    had = f", less the {hurt.healed_by} that it has had" if hurt.healed_by else ""
    _line(resolver, attempt, counted(gain, "point"), f"{power}{had}, on a wound of {hurt.damage}")
    hurt = target.condition.update_wound(hurt, healed_by=power, treated=True)
    wounds.mend(resolver, target, hurt, gain)
    return Outcome([f"The {part} mends", secret(f" by {gain}", target.numbers), "."])


def _heal_general(resolver: Resolver, attempt: Attempt) -> Outcome:
    condition = attempt.target.condition
    restored, condition.quarters_healed = divmod(condition.quarters_healed + subjects.quarters(attempt.points), 4)
    condition.general_loss -= restored
    working = f"{subjects.quarters(attempt.points)}/4 of a point; {condition.quarters_healed}/4 toward the next"
    _line(resolver, attempt, counted(restored, "point"), working, "spell.heal-general")
    return Outcome("A point of lost strength returns." if restored else "It will take more such spells.")


def _to_undo(attempt: Attempt) -> Effect | None:
    """The spell that a Dispel or Dismiss goes for: the one named, or else the largest that it can, defences first."""
    target, aimed = attempt.target, attempt.casting.subject
    strength, partial = attempt.spell.strength(attempt.points), attempt.spell.work == "dismiss"

    def size(effect: Effect) -> int:
        return target.spell(effect).strength(effect.points)

    running_spells = (e for e in target.effects if target.spell(e).dispellable and aimed in ("", e.key))
    takeable = (effect for effect in running_spells if partial or size(effect) <= strength)
    return max(takeable, key=lambda effect: (target.spell(effect).defensive, size(effect)), default=None)


def _undo_magic(resolver: Resolver, attempt: Attempt) -> Outcome:
    """Dispel is all or nothing. Dismiss has twice the strength, and takes what it can."""
    target, effect, strength = attempt.target, _to_undo(attempt), attempt.spell.strength(attempt.points)
    if effect is None:
        _line(resolver, attempt, "Nothing goes", f"Strength {strength}; divine points count double")
        return Outcome("No spell gives way.", apparent=False)
    spell = target.spell(effect)
    size = spell.strength(effect.points)
    _line(resolver, attempt, spell.title(effect.points), f"Strength {strength} against {size}")
    if strength < size:
        target.condition.update_effect(effect, points=effect.points - strength // spell.strength(1), shown=True)
        return Outcome(f"{spell.name} weakens.")
    running.end(resolver, target, effect)
    return Outcome(f"{spell.name} ends.")


def _endurance(resolver: Resolver, attempt: Attempt) -> Outcome:
    lost = attempt.target.condition.fatigue
    levels = min(attempt.points, lost.short)
    attempt.target.condition.update_fatigue(short=lost.short - levels)
    _line(resolver, attempt, f"{counted(levels, 'level')} back", "Short-term fatigue only")
    gloss = f"{counted(levels, 'level')} of fatigue lifted" if levels else "no short-term fatigue to lift"
    return Outcome(apparent=False, gloss=_gloss(gloss, attempt.target.numbers))


def _extinguish(resolver: Resolver, attempt: Attempt) -> Outcome:
    target = attempt.target
    flames = [effect for effect in target.effects if target.spell(effect).state == "burning"]
    for effect in flames:
        running.end(resolver, target, effect)
    was_alight = parts.end_state(resolver, target, "burning", attempt.spell.name)
    _say(resolver, attempt)
    if flames or was_alight:
        return Outcome("The flames go out.")
    if lights.flame(target):
        return Outcome(f"The {lights.put_out(target).name.lower()} goes out.")
    return Outcome(gloss=_gloss(attempt.spell.reading(attempt.points), EVERYONE))


def _repair(resolver: Resolver, attempt: Attempt) -> Outcome:
    """A broken weapon is whole again when as many points are mended as it has AP."""
    target, dice = attempt.target, Dice((10,) * attempt.points)
    item = next(item for item in target.sheet.items if item.key == attempt.casting.subject)
    roll = resolver.roll(attempt.caster.key, "repair", dice, "Points repaired")
    needed = (weapon.ap if (weapon := target.weapon(item)) else 0) - item.mended
    broken = roll.total < needed
    item = target.sheet.update_item(item, broken=broken, mended=item.mended + roll.total if broken else 0)
    _line(
        resolver,
        attempt,
        counted(roll.total, "point"),
        [f"{dice} ", shown(dice, roll), f", of {max(needed, 1)} needed"],
    )
    return Outcome(
        f"The {target.item_name(item).lower()} is {'partly mended' if item.broken else 'whole, with a scar'}."
    )


def _extension(resolver: Resolver, attempt: Attempt) -> Outcome:
    target = attempt.target
    effect = next(effect for effect in target.effects if effect.key == attempt.casting.subject)
    doublings = min(effect.extension + attempt.points, MOST_DOUBLINGS)
    end = effect.start + target.spell(effect).duration * 2**doublings
    effect = target.condition.update_effect(effect, extension=doublings, end=end)
    for other in attempt.present.values():
        for echo in other.effects:
            if echo.key == effect.key:
                other.condition.update_effect(echo, end=end)
    _line(resolver, attempt, span(effect.end - effect.start), f"Doubled {counted(effect.extension, 'time')}")
    return Outcome(f"{target.spell(effect).name} will last {span(effect.end - target.now)} more.", apparent=False)


def _mindlink(resolver: Resolver, attempt: Attempt) -> Outcome:
    condition = attempt.target.condition
    effect = condition.update_effect(
        condition.effects[-1], other=attempt.caster.key, note=f"with {attempt.caster.name}"
    )
    echo = structs.replace(effect, other=attempt.target.key, note=f"with {attempt.target.name}", echo=True)
    attempt.caster.condition.add_effect(echo)
    return Outcome(apparent=False)


def _ruling(resolver: Resolver, attempt: Attempt) -> Outcome:
    """The outcome is the GM's to give. It waits on the target's sheet until he does."""
    spell, note = attempt.spell, attempt.casting.note.strip()
    asked = f"{spell.name}: “{note}”" if note else f"{spell.name}: {spell.reading(attempt.points).lower()}"
    attempt.target.condition.petitions.append(Petition(resolver.new_key(), attempt.rule, asked))
    _line(resolver, attempt, "For the GM to answer", asked)
    return Outcome([f"“{note}” " if note else "", "The answer is the GM’s."], apparent=spell.work != "ruling")


SPECIAL_EFFECTS: dict[str, Callable[[Resolver, Attempt], Outcome]] = {
    "dispel": _undo_magic,
    "dismiss": _undo_magic,
    "endurance": _endurance,
    "extinguish": _extinguish,
    "repair": _repair,
    "extension": _extension,
    "mindlink": _mindlink,
    "ruling": _ruling,
    "resurrection": _ruling,
    "sever-spirit": _ruling,
}
