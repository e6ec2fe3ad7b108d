"""What running spells do to a figure's numbers, as modifiers that carry their names."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from msgspec import structs

from rules.brandonquest.boosts import RunningSpells
from rules.brandonquest.chance import HALF, Chance, Modifier
from rules.brandonquest.checks import spell_modifiers, state_modifier
from rules.brandonquest.equipment import Arm
from rules.brandonquest.figure import Figure
from rules.brandonquest.sheet import CHARACTERISTICS, Effect
from rules.parts import Influence


def on_attack(spells: RunningSpells, arm: Arm) -> list[Modifier]:
    modifiers = spell_modifiers(spells.boosts("attack", arm.item_key, arm.use.is_missile))
    modifiers += demoralized(spells)
    if not arm.use.is_missile:
        modifiers += state_modifier(spells, "fanatic", "spell.fanaticism", Fraction(3, 2))
    return modifiers


def demoralized(spells: RunningSpells) -> list[Modifier]:
    """On every attack, in spirit combat too."""
    return state_modifier(spells, "demoralized", "spell.demoralize", HALF)


def on_parry(spells: RunningSpells, arm: Arm) -> list[Modifier]:
    return spell_modifiers(spells.boosts("parry", arm.item_key, False))


def on_dodge(spells: RunningSpells) -> list[Modifier]:
    """Beside those that any skill can have."""
    return state_modifier(spells, "fanatic", "spell.fanaticism", HALF)


def under_only(figure: Figure, causes: Sequence[Effect | Influence]) -> Figure:
    """For reading: it shares the rest of his sheet."""
    effects = [cause for cause in causes if isinstance(cause, Effect)]
    influences = [cause for cause in causes if isinstance(cause, Influence)]
    sheet = structs.replace(figure.sheet, condition=structs.replace(figure.condition, effects=effects))
    twin = replace(figure, sheet=sheet)
    twin.running = RunningSpells(figure.rules.catalogue, effects, influences)
    return twin


def behind(figure: Figure, number: Callable[[Figure], int]) -> list[Modifier]:
    """Each cause's share in a derived number. They are added one by one, so the shares sum to the whole change."""
    if not figure.is_affected:
        return []
    boosts = {b.cause.key: b for to in (*CHARACTERISTICS, "move", "protection") for b in figure.bonuses(to)}
    causes = [boost.cause for boost in boosts.values()]
    steps = [number(under_only(figure, causes[:count])) for count in range(len(causes) + 1)]
    shares = zip(boosts.values(), steps, steps[1:], strict=False)
    changes = ((boost, after - before) for boost, before, after in shares if after != before)
    return [Modifier(boost.label, boost.rule, add=change, seen_by=boost.seen_by) for boost, change in changes]


def itemised(figure: Figure, chance_of: Callable[[Figure], Chance]) -> Chance:
    """The same chance, with what spells add through his characteristics set out by name."""
    chance, shares = chance_of(figure), behind(figure, lambda figure: chance_of(figure).skill)
    if not shares:
        return chance
    bare = chance_of(under_only(figure, []))
    modifiers = (*shares, *chance.modifiers)
    return structs.replace(chance, label=bare.label, skill=bare.skill, modifiers=modifiers, within=())
