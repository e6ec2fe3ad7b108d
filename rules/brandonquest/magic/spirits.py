"""Spirit combat."""

from rules.asking import Option, Resolver
from rules.brandonquest import enchantment, wounds
from rules.brandonquest.chance import Chance, Level, Modifier
from rules.brandonquest.checks import RESULTS, on_the_die, reckoning
from rules.brandonquest.figure import Figure
from rules.brandonquest.magic import power, running
from rules.dice import D100, Dice
from rules.events import Words, counted, secret, shown

LOSSES = {Level.NORMAL: Dice((6,)), Level.SPECIAL: Dice((6, 6))}
FUMBLE_LOSS = Dice((6,))


def attack_chance(figure: Figure) -> Chance:
    points = figure.magic_points
    chance = Chance(f"{counted(points, 'magic point')} × 5", points * 5, one_fumble=True)
    return chance.modified(figure.fatigue.strain, *enchantment.demoralized(figure.running))


def defence_chance(figure: Figure, *, active: bool) -> Chance:
    """A ward adds to POW before any halving."""
    own = figure.score("POW")

    def worth(pow: int) -> int:
        return 5 * (pow if active else -(-pow // 2))

    wards = [
        Modifier(source.label, source.rule, add=worth(own + source.amount) - worth(own), seen_by=source.seen_by)
        for source in figure.bonuses("spirit-defence")
    ]
    label = f"POW {own} × 5" if active else f"Half of POW {own}, × 5"
    return Chance(label, worth(own), one_fumble=True).modified(*wards, figure.fatigue.strain)


def roll(resolver: Resolver, figure: Figure, name: str, title: str, chance: Chance) -> int:
    note = secret(on_the_die(chance.target()), figure.numbers) if resolver.listening else ()
    return resolver.roll(figure.key, name, D100, f"{title}: {figure.name}", note=note).total


def read(resolver: Resolver, figure: Figure, title: str, chance: Chance, against: Chance | None, natural: int) -> Level:
    target = chance.target(against, figure.rules.switches.over_90)
    level = target.level(natural)
    working = secret(reckoning(chance, target, natural), figure.numbers)
    resolver.line(title, "spirit.exchange", RESULTS[level], working, figure.seen_by)
    return level


def fumble(resolver: Resolver, attacker: Figure) -> None:
    lost = resolver.roll(attacker.key, "fumbled-points", FUMBLE_LOSS, f"Magic points lost: {attacker.name}")
    working = secret(["d6 ", shown(FUMBLE_LOSS, lost)], attacker.numbers)
    resolver.line("Fumble", "spirit.results", "Magic points, and an action next round", working, attacker.seen_by)
    power.drain(resolver, attacker, lost.total, by_force=True)


def strike(resolver: Resolver, attacker: Figure, target: Figure, effect: Level) -> tuple[Words, str]:
    """Returns what to say of it, and the winner's choice if the target is overcome."""
    for source in target.bonuses("spirit-defence"):
        running.show(resolver, target, source.cause)
    had = target.magic_points
    if effect is Level.CRITICAL or not had:
        why = "A critical takes every magic point" if had else "No magic points are left to lose"
        resolver.line("Result", "spirit.overcome", "Overcome", secret(why, target.numbers), target.seen_by)
        power.drain(resolver, target, had, by_force=True)
        choice = _overcome(resolver, attacker, target)
        return [attacker.named, " overcomes ", target.named, FATES[choice][1]], choice
    dice = LOSSES[effect]
    lost = resolver.roll(attacker.key, "damage", dice, f"Magic points torn from {target.name}")
    working = secret([f"{dice} ", shown(dice, lost)], attacker.numbers)
    resolver.line("Loss", "spirit.results", counted(lost.total, "magic point"), working, target.seen_by)
    power.drain(resolver, target, lost.total, by_force=True)
    amount = secret(f": {counted(min(had, lost.total), 'magic point')}", target.numbers)
    return [attacker.named, " tears at ", target.named, "" if target.is_spirit else "’s spirit", amount, "."], ""


FATES = {
    "knock-out": ("Knock out", "."),
    "possess": ("Possess", ", and takes possession."),
    "afflict": ("Afflict", ", and leaves an affliction."),
}


def _overcome(resolver: Resolver, winner: Figure, loser: Figure) -> str:
    """Only a spirit can possess or afflict, and only someone with a body."""
    fates = list(FATES) if winner.is_spirit and not loser.is_spirit else ["knock-out"]
    options = [Option(fate, FATES[fate][0]) for fate in fates]
    choice = resolver.choose(winner.key, "fate", options, f"{winner.name} overcomes {loser.name}", always=True)
    if choice == "possess":
        loser.condition.possessed_by = winner.name
    elif choice == "afflict":
        loser.condition.afflictions.append(f"Afflicted by {winner.name}")
    elif loser.is_spirit:
        loser.condition.overcome = True
    else:
        wounds.knock_out(loser)
        resolver.also([loser.named, " is unconscious."], about=f"fatigue {loser.key}")
    return choice
