"""The shipped tables, as data files."""

from typing import TypeVar

from rules.tables import read_table

T = TypeVar("T")


def read(name: str, kind: type[T]) -> dict[str, T]:
    return read_table("rules.brandonquest", name, kind)
