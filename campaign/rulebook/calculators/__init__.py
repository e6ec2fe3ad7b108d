"""The "try it" forms. Each module lists its own in ``CALCULATORS``."""

from functools import cache

from campaign.rulebook import book
from campaign.rulebook.calculators.base import Calculator
from campaign.rulebook.registry import gathered


@cache
def calculators() -> dict[str, type[Calculator]]:
    """By name, in the order of the book."""
    pages = list(book.rules())
    found = sorted(gathered(__name__, "CALCULATORS"), key=lambda calculator: pages.index(calculator.rules[0]))
    return {calculator.name: calculator for calculator in found}


def calculators_of(rule: str) -> list[type[Calculator]]:
    return [calculator for calculator in calculators().values() if rule in calculator.rules]
