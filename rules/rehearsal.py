"""What comes of playing a prepared fight through, under either rule set."""

from msgspec import Struct

from rules.sides import Side

MOST_ROUNDS = 50
"""A fight that has not been decided by then is left undecided."""


class Outcome(Struct, frozen=True):
    """How one fight ended. The sets hold the keys of fighters, foes too."""

    winner: Side | None  # the only side left able to fight; None if all fell together, or the rounds ran out
    rounds: int
    out: frozenset[str] = frozenset()  # unable to fight at the end, the dead included; not those who fled or yielded
    maimed: frozenset[str] = frozenset()  # alive, with a lasting injury that they did not come with
    killed: frozenset[str] = frozenset()
