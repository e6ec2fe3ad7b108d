"""The rules' tables, drawn from the engine's data. Each module lists the functions that draw its own in ``TABLES``."""

from functools import cache

from campaign.rulebook.book import Rule
from campaign.rulebook.registry import gathered
from campaign.rulebook.tables.base import Table


@cache
def tables() -> dict[str, list[Table]]:
    """By the name that a chapter uses, which is the function's with hyphens."""
    return {draw.__name__.replace("_", "-"): list(draw()) for draw in gathered(__name__, "TABLES")}


def tables_of(rule: Rule) -> list[Table]:
    return [table for name in rule.tables for table in tables()[name]]
