"""The tables of wounds, bleeding, shock and fatigue, and the sums that need no dice."""

from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Literal

from msgspec import Struct

from rules.brandonquest.bodies import LIMBS, Area
from rules.brandonquest.catalogue import Harm
from rules.brandonquest.chance import Level, Modifier, nearest
from rules.dice import Dice, parse

State = Literal["drops", "falls", "useless", "legs useless", "weakened", "unconscious", "comatose", "dying"]
OF_THE_LIVING: frozenset[State] = frozenset(("weakened", "unconscious", "comatose", "dying"))


class Cell(Struct, frozen=True):
    states: tuple[State, ...]
    bleeding: int


WOUND_TABLE: dict[Area, tuple[Cell, Cell, Cell]] = {
    "arm": (Cell(("drops", "useless"), 1), Cell((), 2), Cell((), 2)),
    "leg": (Cell(("falls", "useless"), 1), Cell((), 2), Cell((), 2)),
    "abdomen": (Cell(("falls", "legs useless"), 2), Cell(("weakened",), 3), Cell(("unconscious",), 4)),
    "chest": (Cell(("falls", "weakened"), 2), Cell(("unconscious",), 3), Cell(("dying",), 3)),
    "head": (Cell(("unconscious",), 2), Cell(("comatose",), 3), Cell(("dying",), 3)),
}


class Flow(Struct, frozen=True):
    dice: Dice
    points: int
    rounds: int = 1

    @property
    def rate(self) -> str:
        return f"{self.points} a round" if self.rounds == 1 else f"{self.points} per {self.rounds} rounds"


BLEEDING = {
    1: Flow(parse("d3"), 1, rounds=2),
    2: Flow(parse("d8"), 1),
    3: Flow(parse("2d6"), 1),
    4: Flow(parse("3d6"), 2),
    5: Flow(parse("4d6"), 3),
}
WORST_BLEEDING = 5


class ShockRow(Struct, frozen=True):
    top: int  # the most hit points that one on this row has left
    con_times: int  # to stay awake; 0 for no roll
    levels: int
    fatigue_rolls: bool


SHOCK_TABLE = (
    ShockRow(6, 0, 0, True),
    ShockRow(3, 0, 1, True),
    ShockRow(0, 5, 1, True),
    ShockRow(-1, 4, 0, False),
    ShockRow(-2, 3, 1, True),
    ShockRow(-3, 2, 0, False),
    ShockRow(-4, 1, 1, True),
)


class FatigueRow(Struct, frozen=True, dict=True):
    name: str
    on_die: int = 0
    fumbles: int = 0
    move_divisor: int = 1
    halves_skills: bool = False

    @cached_property
    def strain(self) -> Modifier:
        return Modifier(self.name.capitalize(), "fatigue.effects", on_die=self.on_die, fumbles=self.fumbles)


FATIGUE_TABLE = (
    FatigueRow("normal"),
    FatigueRow("winded", 3, 1),
    FatigueRow("tired", 5, 3),
    FatigueRow("weary", 10, 5, 2),
    FatigueRow("exhausted", 10, 10, 3, True),
    FatigueRow("prostrate", 10, 10, 3, True),
    FatigueRow("unconscious", 10, 10, 3, True),
)
PROSTRATE, PASSED_OUT = 5, 6

CARE = {Level.FUMBLE: -10, Level.MISS: 0, Level.NORMAL: 10, Level.SPECIAL: 20, Level.CRITICAL: 30}
STRESS = -20


class Injury(Struct, frozen=True):
    """What one blow does to an area."""

    total_loss: int
    column: int
    bleeding: int
    shift: int
    maimed: Literal["", "severed", "crushed"]
    heavy: bool

    @property
    def is_grave(self) -> bool:
        """Whether it needs care to recover."""
        return self.heavy or self.column == 3


def column(damage: int, area_hp: int, threshold: str = "over", *, crushed: bool = False) -> int:
    """A ``crushed`` head or trunk is in the third column from exactly three times its hit points."""
    if crushed and damage >= 3 * area_hp:
        return 3
    counted = damage - 1 if threshold == "over" else damage
    return min(3, max(0, counted) // max(1, area_hp))


@cache
def states(area: Area, reached: int) -> tuple[State, ...]:
    return tuple(state for cell in WOUND_TABLE[area][:reached] for state in cell.states)


def bleeding_level(area: Area, reached: int, shift: int, *, heavy: bool, severed: bool) -> int:
    if severed and area in LIMBS:
        return WORST_BLEEDING
    reached = 3 if heavy else reached
    return max(0, min((WOUND_TABLE[area][reached - 1].bleeding if reached else 0) + shift, WORST_BLEEDING))


def assess(
    area: Area,
    area_hp: int,
    damage: int,
    harm: Harm,
    effect: Level,
    *,
    damage_before: int = 0,
    loss_before: int = 0,
    threshold: str = "over",
) -> Injury:
    """``damage`` is after armour. The two ``before`` figures are those of the area's earlier wounds."""
    loss = max(0, min(damage, 2 * area_hp - loss_before)) if area in LIMBS else damage
    heavy = damage >= 2 * area_hp
    maimed = _MAIMS[harm] if damage >= 3 * area_hp else ""
    reached = column(damage_before + damage, area_hp, threshold, crushed=maimed == "crushed" and area not in LIMBS)
    shift = -1 if harm == "crushing" else int(harm == "slashing" and effect >= Level.SPECIAL and damage > 0)
    bleeding = bleeding_level(area, reached, shift, heavy=heavy, severed=maimed == "severed")
    return Injury(loss, reached, bleeding, shift, maimed, heavy)


_MAIMS: dict[Harm, Literal["", "severed", "crushed"]] = {"slashing": "severed", "crushing": "crushed", "impaling": ""}


@lru_cache(maxsize=2048)
def shock_rows(left: int, whole: int) -> int:
    """How many rows of the shock table someone has reached."""
    return sum([left <= row.top for row in SHOCK_TABLE]) if 2 * left <= whole else 0


def beyond_saving(left: int, whole: int) -> bool:
    return left < 0 and -10 * left >= 14 * whole


def recovery_chance(whole: int, lowest: int, *, stress: bool = False, care: Level = Level.MISS) -> int:
    """Not held to 0-100, since by how much the roll misses matters."""
    return nearest(100 * (1 + Fraction(lowest, max(1, whole)))) + (STRESS if stress else 0) + CARE[care]
