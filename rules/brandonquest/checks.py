"""Rolling a d100 test, and writing down how it was reckoned."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from typing import Literal

from msgspec import structs

from rules.asking import Resolver
from rules.brandonquest import derived
from rules.brandonquest.boosts import Boost, RunningSpells
from rules.brandonquest.build import Build
from rules.brandonquest.chance import HALF, LEAST, MOST, Chance, Level, Modifier, Target, faces
from rules.brandonquest.figure import Figure
from rules.brandonquest.injury import FATIGUE_TABLE
from rules.dice import D100
from rules.events import GM_ALONE, Audience, Cited, Die, Words, joined, minus, percentile, secret
from rules.parts import Influence, narrowest
from rules.refusal import Refused

Light = Literal["light", "dark", "pitch"]

DARKNESS: dict[Light, Modifier] = {
    "light": Modifier("Light", "situation.darkness"),
    "dark": Modifier("Darkness", "situation.darkness", times=HALF),
    "pitch": Modifier("Total darkness", "situation.darkness", times=Fraction(1, 5)),
}
RESULTS = {
    Level.FUMBLE: "Fumble",
    Level.MISS: "Failure",
    Level.NORMAL: "Success",
    Level.SPECIAL: "Special",
    Level.CRITICAL: "Critical",
}


def gm_modifier(points: int) -> Modifier:
    return Modifier("Modifier", "roll.modifiers", add=points)


def spell_modifiers(boosts: Sequence[Boost]) -> list[Modifier]:
    return [Modifier(boost.label, boost.rule, add=boost.amount, seen_by=boost.seen_by) for boost in boosts]


def state_modifier(spells: RunningSpells, state: str, rule: str, times: Fraction | None) -> list[Modifier]:
    """What being in a state does to a chance, if he is in it. A condition lends it its own name."""
    cause = spells.cause_of(state, None, False) if state in spells.states else None
    if isinstance(cause, Influence):
        return [Modifier(cause.name, cause.rule, times=times, seen_by=cause.seen_by)]
    return [Modifier(state.capitalize(), rule, times=times)] if cause else []


def on_skill(spells: RunningSpells, key: str) -> list[Modifier]:
    """What spells and conditions do to one skill."""
    if not spells.is_affected:
        return []
    modifiers = spell_modifiers([*spells.boosts(key, None, False), *spells.boosts("skills", None, False)])
    if spells.catalogue.skill(key).sight:
        modifiers += state_modifier(spells, "blind", "condition.states", DARKNESS["pitch"].times)
    return modifiers


def skill_chance(figure: Figure, key: str) -> Chance:
    """Every skill roll starts here, so that none misses what bears on them all."""
    return own_chance(figure.build, figure.fatigue_level, key).modified(*figure.surroundings(key))


def own_chance(build: Build, fatigue_level: int, key: str) -> Chance:
    """A skill with his spells and his fatigue, before anything from outside his sheet."""
    fatigue, chance = FATIGUE_TABLE[fatigue_level], Chance(build.rules.catalogue.skill_name(key), build.skill(key))
    if build.spells.boosted:
        category = build.rules.catalogue.skill(key).category
        chance = _naming_changes(chance, build.spells, chain(*derived.CATEGORIES[category]))
    chance = chance.modified(*on_skill(build.spells, key), fatigue.strain)
    if fatigue.halves_skills:
        chance = chance.modified(Modifier(fatigue.name.capitalize(), "fatigue.effects", times=HALF))
    return chance


def _naming_changes(chance: Chance, spells: RunningSpells, characteristics: Iterable[str]) -> Chance:
    within = tuple(
        Modifier(f"{boost.label}: {name}", boost.rule, add=boost.amount, seen_by=boost.seen_by)
        for name in characteristics
        if name in spells.boosted
        for boost in spells.boosts(name, None, False)
    )
    return structs.replace(chance, within=within) if within else chance


def in_the_dark(figure: Figure, key: str, light: Light) -> list[Modifier]:
    """Outside a fight, darkness hinders only the skills that need sight. The blind have their penalty already."""
    return [DARKNESS[light]] if figure.rules.catalogue.skill(key).sight and not figure.is_blind else []


def characteristic_chance(figure: Figure, characteristic: str, times: int = 5) -> Chance:
    score = figure.score(characteristic)
    chance = _strained(f"{characteristic} {score} × {times}", score * times, figure.fatigue_level)
    return (
        _naming_changes(chance, figure.running, [characteristic])
        if characteristic in figure.running.boosted
        else chance
    )


@lru_cache(maxsize=2048)
def _strained(label: str, skill: int, fatigue_level: int) -> Chance:
    return Chance(label, skill).modified(FATIGUE_TABLE[fatigue_level].strain)


def resistance_chance(figure: Figure, label: str, active: int, passive: int) -> Chance:
    return _strained(label, derived.resistance(active, passive), figure.fatigue_level)


def require_skill(figure: Figure, chance: Chance) -> None:
    if chance.skill <= 0:
        raise Refused(f"{figure.name} cannot try {chance.label}: it stands at 0.", code="no_chance")


def check(
    resolver: Resolver,
    figure: Figure,
    chance: Chance,
    title: str,
    rule: str = "roll.levels",
    *,
    routine: bool = False,
    witnessed: bool = False,
    known_to: Audience | None = None,
) -> Level:
    """Roll a test and add its line.

    Those who see him learn the result of a ``witnessed`` one. ``known_to`` narrows who may know the chance itself.
    """
    name = slug(title)
    chance = resolver.as_rolled(figure.key, name, chance)
    target = chance.target()
    audience = figure.numbers if known_to is None else known_to
    note = secret(on_the_die(target), audience) if resolver.listening else ()
    prompt = f"{title}: {figure.name}"
    natural = resolver.roll(figure.key, name, D100, prompt, note=note, routine=routine, steps=target.steps[-1:]).total
    level = target.level(natural)
    if not resolver.listening:
        return level
    working = reckoning(chance, target, natural)
    if known_to is not None:
        working = secret(working, known_to, instead=["Rolled ", Die(percentile(natural))])
    seen_by = figure.seen_by if witnessed else figure.numbers
    resolver.line(title, rule, RESULTS[level], secret(working, figure.numbers), seen_by)
    return level


def plain_roll(resolver: Resolver, figure: Figure, title: str, *, routine: bool = True) -> int:
    """A d100 against a plain probability: no limits, no levels, no fatigue."""
    return resolver.roll(figure.key, slug(title), D100, f"{title}: {figure.name}", routine=routine).total


@lru_cache(maxsize=256)
def slug(title: str) -> str:
    return title.lower().replace(" ", "-")


def reckoning(chance: Chance, target: Target, natural: int) -> Words:
    """The whole sum. A part that its roller may not know takes with it every total that would give it away."""
    own = chance.target()
    audience = narrowest(modifier.seen_by for modifier in chance.modifiers)
    words: list[Words] = [f"{chance.label} {chance.skill}%" if chance.label[-1:].isalpha() else chance.label]
    if not chance.label[-1:].isalpha():
        words.append(minus(f" = {chance.skill}%"))
    words += [secret([" (", Cited(f"{m.label} {m.amount}", m.rule), ")"], m.seen_by) for m in chance.within]
    changes = [modifier for modifier in chance.modifiers if modifier.add or modifier.times]
    words += [secret([", ", Cited(f"{m.label} {m.amount}", m.rule)], m.seen_by) for m in changes]
    totals: list[Words] = [minus(f" = {chance.total}%") if changes else ""]
    if not LEAST <= chance.total <= MOST:
        totals += [", ", Cited(f"held to {own.chance}", "roll.limits")]
    level = target.level(natural)
    if target == own:
        totals.append(_limit(own, level))
    else:
        # A player learns of the other's skill only when it has changed his result.
        lowered = Cited(f"lowered to {target.chance} by the other's skill over 90", "roll.over-90")
        felt: Words = [", ", Cited("lowered by the other's skill over 90", "roll.over-90")]
        instead: Words = _limit(own, level) if own.level(natural) is level else felt
        totals.append(secret([", ", lowered, _limit(target, level)], GM_ALONE, instead))
    words += [secret(totals, audience), ": rolled ", Die(percentile(natural))]
    for modifier in chance.modifiers:
        if modifier.on_die and natural != 1 and level is not Level.FUMBLE:
            words += [" ", Cited(f"+ {modifier.on_die} {modifier.label.lower()}", modifier.rule)]
            words.append(f" = {natural + target.on_die}")
        elif modifier.fumbles and level is Level.FUMBLE:
            words += [", ", Cited(f"{modifier.label.lower()} widens fumbles by {modifier.fumbles}", modifier.rule)]
    return words


def _limit(target: Target, level: Level) -> str:
    top = {Level.CRITICAL: target.critical, Level.SPECIAL: target.special}.get(level)
    return f", {level.word} up to {top}" if top else ""


def on_the_die(target: Target, shift: int = 0) -> Words:
    """Which natural rolls give which level, for someone about to throw real dice."""
    spans = [
        f"{'success' if level is Level.NORMAL else level.word} {percentile(rolls[0])}"
        + (f"–{percentile(rolls[-1])}" if len(rolls) > 1 else "")
        for level, rolls in faces(target, shift).items()
        if rolls
    ]
    return ["On the die: ", joined(spans, " · ")]
