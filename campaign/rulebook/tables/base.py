"""A table as a page shows it, and ways to write its cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from typing import TypeVar

from msgspec import Struct

from rules.events import percentile, signed

T = TypeVar("T")


class Table(Struct, frozen=True):
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]  # the first cell of each heads it
    note: str


def table(title: str, columns: Iterable[str], rows: Iterable[Iterable[object]], note: str = "") -> Table:
    return Table(title, tuple(columns), tuple(tuple(map(_cell, row)) for row in rows), note)


def _cell(value: object) -> str:
    return f"{value.normalize():f}" if isinstance(value, Decimal) else str(value)


def bonus(points: int) -> str:
    return signed(points) if points else ""


def listed(*words: str) -> str:
    """Those that are not empty."""
    text = ", ".join(filter(None, words))
    return text[:1].upper() + text[1:]


def span(numbers: Sequence[int], written: Callable[[int], str] = str) -> str:
    return "–".join(map(written, dict.fromkeys((numbers[0], numbers[-1])))) if numbers else ""


def d100_span(rolls: Sequence[int]) -> str:
    return span(rolls, percentile)


def bands(numbers: range, value_of: Callable[[int], T]) -> Iterator[tuple[list[int], T]]:
    """Each run of numbers for which a function of the engine gives one value."""
    return ((list(run), value) for value, run in groupby(numbers, value_of))
