"""The rolls that anyone may be asked for, in a fight or out of one. Each adds its line to the event told next."""

from rules.asking import Resolver
from rules.dice import D20, D100
from rules.events import Cited, Die, Term, Words, minus, percentile, secret, signed, terms
from rules.parts import Boost, cited, narrowest
from rules.perrin.classes import SAVES, Save
from rules.perrin.figure import Figure


def dex_working(figure: Figure, modifier: int = 0) -> Words:
    """How his chance comes about, such as "DEX 14 × 5 = 70%"."""
    boosts = [*figure.boosts("DEX"), *figure.boosts("dex-roll")]
    words: list[Words] = [f"DEX {figure.own_score('DEX')}", cited(figure.boosts("DEX"))]
    if figure.armour_dex:
        words += [", ", Cited(f"{figure.armour.name.lower()} {signed(figure.armour_dex)}", "perrin.armour-dex")]
    if figure.dex != figure.own_score("DEX"):
        words.append(minus(f": {figure.dex}"))
    words.append(minus(f" × 5 = {figure.dex * 5}%"))
    if figure.dex_chance != figure.dex * 5:
        words += [", ", Cited(f"held to {figure.dex_chance}%", "perrin.dex-roll")]
    words += [cited(figure.boosts("dex-roll")), f", modifier {signed(modifier)}" if modifier else ""]
    if modifier or figure.boosts("dex-roll"):
        words.append(minus(f" = {dex_percent(figure, modifier)}%"))
    return secret(words, narrowest(boost.seen_by for boost in boosts), instead="DEX")


def dex_percent(figure: Figure, modifier: int = 0) -> int:
    return figure.dex_chance + figure.bonus("dex-roll") + modifier


def dex_as_rolled(resolver: Resolver, figure: Figure, title: str, modifier: int = 0) -> tuple[int, Words]:
    """The chance of a DEX roll that is about to be made, and its working."""
    working = terms(dex_working(figure, modifier)) if resolver.listening else ()
    return resolver.as_rolled(figure.key, title, (dex_percent(figure, modifier), working), tuple[int, tuple[Term, ...]])


def dex_roll(
    resolver: Resolver, figure: Figure, title: str = "DEX roll", rule: str = "perrin.dex-roll", *, modifier: int = 0
) -> bool:
    chance, reckoned = dex_as_rolled(resolver, figure, title, modifier)
    note = secret(f"{chance} or under succeeds", figure.numbers)
    roll = resolver.roll(figure.key, "dex", D100, f"{title}: {figure.name}", note=note, steps=(chance,)).total
    working = secret([reckoned, ": rolled ", Die(percentile(roll))], figure.numbers)
    resolver.line(title, rule, "Success" if roll <= chance else "Failure", working, figure.seen_by)
    return roll <= chance


def saving_throw(resolver: Resolver, figure: Figure, against: Save, *, modifier: int = 0) -> bool:
    usual = resolver.as_rolled(figure.key, "save", figure.save(against))
    boosts = resolver.as_rolled(figure.key, "save-boosts", figure.boosts("save"), list[Boost])
    needed, what = max(1, usual - modifier - sum(boost.amount for boost in boosts)), SAVES[against].lower()
    note = secret(f"{needed} or more saves", figure.numbers)
    prompt = f"Save against {what}: {figure.name}"
    roll = resolver.roll(figure.key, "save", D20, prompt, note=note, steps=(needed - 1,)).total
    changes = [cited(boosts), f", modifier {signed(modifier)}" if modifier else "", f", so {needed}"]
    changed = secret(changes, narrowest(boost.seen_by for boost in boosts)) if boosts or modifier else ""
    hardy = Cited(f", as a {figure.kindred.name.lower()},", "dnd.kindreds") if figure.kindred.save_levels else ""
    working: Words = [figure.title, hardy, f" against {what} needs {usual}", changed, ": rolled ", Die(str(roll))]
    result = "Saves" if roll >= needed else "Fails"
    resolver.line("Saving throw", "dnd.saves", result, secret(working, figure.numbers), figure.seen_by)
    return roll >= needed


def missile_bonuses(figure: Figure) -> list[tuple[str, str, int]]:
    """The parts of his bonus with missiles: each one's label, rule and amount."""
    kindred = figure.kindred
    by_dex = (f"DEX {figure.score('DEX')}", "dnd.missiles", figure.missile_bonus - kindred.missile_bonus)
    return [by_dex, (kindred.name, "dnd.kindreds", kindred.missile_bonus)]


def range_bonus(feet: int, longest: int) -> int | None:
    """+2 in the first third of a weapon's range and +1 in the second. None beyond it."""
    return next((bonus for thirds, bonus in ((1, 2), (2, 1), (3, 0)) if 3 * feet <= thirds * longest), None)
