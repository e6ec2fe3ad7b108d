"""The sides of a fight, and the marks on their tokens."""

from collections.abc import Collection
from typing import Literal

Side = Literal["party", "foes", "others", "neutral"]

SIDES: dict[Side, str] = {"party": "The party", "foes": "Foes", "others": "A third side", "neutral": "Bystanders"}
MOST_FIGHTERS = 80


def opposed(one: Side, other: Side) -> bool:
    return one != other and "neutral" not in (one, other)


def next_mark(name: str, taken: Collection[str], *, is_foe: bool) -> str:
    """A foe's number, or a character's initial."""
    if is_foe:
        return str(1 + max((int(mark) for mark in taken if mark.isdecimal()), default=0))
    letters = "".join(filter(str.isalpha, name)) or "P"
    return letters[:2].title() if letters[0].upper() in taken else letters[0].upper()
