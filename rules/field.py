"""An open field without walls. Lengths are whole hundredths of the rule set's unit, so nothing needs a float."""

from collections.abc import Iterable
from math import isqrt

from msgspec import Struct

UNIT = 100
FARTHEST = 5000 * UNIT


class Point(Struct, frozen=True, array_like=True):
    x: int = 0
    y: int = 0

    def distance(self, other: "Point") -> int:
        east, north = other.x - self.x, other.y - self.y
        return isqrt(east * east + north * north)

    def is_near_any(self, others: Iterable["Point"], length: int) -> bool:
        """Whether the ``distance`` to any of them is less than this."""
        for other in others:
            east, north = other.x - self.x, other.y - self.y
            if east * east + north * north < length * length:
                return True
        return False

    def toward(self, other: "Point", length: int) -> "Point":
        """The point ``length`` along the line to ``other``; a negative length leads away from it."""
        apart = self.distance(other)
        if apart == 0:
            return Point(self.x + length, self.y)
        return Point(
            self.x + _share(other.x - self.x, length, apart), self.y + _share(other.y - self.y, length, apart)
        ).on_field()

    def on_field(self) -> "Point":
        if -FARTHEST <= self.x <= FARTHEST and -FARTHEST <= self.y <= FARTHEST:
            return self
        return Point(max(-FARTHEST, min(self.x, FARTHEST)), max(-FARTHEST, min(self.y, FARTHEST)))

    def around(self, radius: int) -> list["Point"]:
        """Twelve places on a circle about this one."""
        return [Point(self.x + x * radius // 100, self.y + y * radius // 100) for x, y in _CLOCK_FACE]

    def four_ways(self, radius: int) -> list["Point"]:
        """The places this far to the east, south, west and north."""
        return self.around(radius)[:4]


_QUARTER = [(100, 0), (87, 50), (50, 87)]
_CLOCK_FACE = [turned for x, y in _QUARTER for turned in ((x, y), (-y, x), (-x, -y), (y, -x))]


def _share(offset: int, length: int, whole: int) -> int:
    return (2 * offset * length + whole) // (2 * whole)


def whole_units(length: int) -> int:
    """A length to the nearest unit, as it is spoken at the table and read against a range."""
    return (length + UNIT // 2) // UNIT


def side_of(line: tuple[Point, Point], point: Point) -> int:
    """1 or -1 for the two sides of a line, and 0 for a point on it."""
    (a, b) = line
    turn = (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)
    if turn == 0:
        return 0
    return 1 if turn > 0 else -1


def crosses(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
    apart = side_of(one, other[0]) * side_of(one, other[1]) < 0
    return apart and side_of(other, one[0]) * side_of(other, one[1]) <= 0
