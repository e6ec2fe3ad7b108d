"""Magic points: spending them, the fatigue of running low, and their slow return."""

from collections.abc import Mapping

from msgspec import Struct

from rules.asking import Resolver
from rules.brandonquest import fatigue
from rules.brandonquest.figure import Figure
from rules.brandonquest.sheet import Store
from rules.clock import DAY

DRAINED_AT = (5, 2)


class Source(Struct, frozen=True):
    """Magic points that a caster can draw on beside his own: a crystal, a bound spirit, or a linked mind."""

    key: str
    name: str
    points: int
    holder: Store | Figure


def linked(figure: Figure, present: Mapping[str, Figure]) -> list[Figure]:
    """Those in Mindlink with him. The link lasts only while both ends of it do."""
    if not figure.effects:
        return []
    others = (present.get(effect.other) for effect in figure.effects if figure.spell(effect).state == "mindlink")
    return list(dict.fromkeys(o for o in others if o and any(effect.other == figure.key for effect in o.effects)))


def sources(figure: Figure, present: Mapping[str, Figure]) -> list[Source]:
    stores = [Source(store.key, store.name, store.points, store) for store in figure.sheet.stores if not store.sent]
    return stores + [Source(other.key, other.name, other.magic_points, other) for other in linked(figure, present)]


def pay(resolver: Resolver, figure: Figure, points: int, source: Source | None = None) -> None:
    """From the source first, then his own."""
    if source:
        lent = min(points, source.points)
        points -= lent
        if isinstance(source.holder, Store):
            source.holder.spent += lent * DAY
        else:
            drain(resolver, source.holder, lent)
        working = f"{source.points} − {lent} = {source.points - lent}"
        resolver.line(source.name, "magic.points", f"Lends {lent}", working, figure.numbers)
    drain(resolver, figure, points)


def levels_drained(before: int, left: int) -> int:
    return sum(left <= mark < before for mark in DRAINED_AT)


def drain(resolver: Resolver, figure: Figure, points: int, *, by_force: bool = False) -> None:
    before = figure.magic_points
    if not (points := min(points, before)):
        return
    figure.condition.magic_spent += points * DAY
    left = before - points
    if resolver.listening:
        working = f"{figure.name}: {before} − {points}"
        resolver.line("Magic points", "magic.points", f"{left} left", working, figure.numbers)
    levels = levels_drained(before, left)
    if by_force and left == 0:
        levels += 1
    if levels:
        fatigue.lose_levels(resolver, figure, levels, f"Falling to {left} magic points", "magic.drain")


def regain(figure: Figure, seconds: int) -> None:
    """POW points a day. What is spent is kept in parts of a day, so short steps add up to a long one exactly."""
    condition = figure.condition
    if condition.magic_spent:
        condition.magic_spent = max(0, condition.magic_spent - seconds * figure.sheet.characteristics.get("POW", 0))
    for store in figure.sheet.stores:
        if store.kind == "spirit":
            store.spent = max(0, store.spent - seconds * store.power)
    if condition.overcome and figure.magic_points:
        condition.overcome = False
