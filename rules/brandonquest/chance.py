"""The chance of a d100 test, the level that a roll reaches, and the exact odds of both."""

from collections import Counter
from enum import IntEnum
from fractions import Fraction
from functools import cached_property, lru_cache
from math import floor

from msgspec import Struct, structs

from rules.events import EVERYONE, Audience, signed

LEAST, MOST = 5, 90
HALF = Fraction(1, 2)


class Level(IntEnum):
    FUMBLE = -1
    MISS = 0
    NORMAL = 1
    SPECIAL = 2
    CRITICAL = 3

    @property
    def worth(self) -> int:
        return max(0, self.value)

    @property
    def word(self) -> str:
        return self.name.lower()

    def shifted(self, steps: int) -> "Level":
        return _LEVELS[max(0, min(self + steps, 3))] if steps and self >= 0 else self

    def against(self, defence: "Level") -> "Level":
        """The effect of an attack of this level."""
        left = self - defence if defence > 0 else self
        return _LEVELS[left if left > 0 else 0]


_LEVELS = (Level.MISS, Level.NORMAL, Level.SPECIAL, Level.CRITICAL)


class Modifier(Struct, frozen=True):
    """Something that changes a chance, the die that is rolled against it, or the range of its fumbles."""

    label: str
    rule: str
    add: int = 0
    times: Fraction | None = None
    on_die: int = 0
    fumbles: int = 0
    seen_by: Audience = EVERYONE

    @property
    def amount(self) -> str:
        parts = [
            signed(self.add) if self.add else "",
            "" if self.times is None else f"× {_FRACTIONS.get(self.times, self.times)}",
            f"{signed(self.on_die)} on the die" if self.on_die else "",
            f"fumbles {signed(self.fumbles)}" if self.fumbles else "",
        ]
        return ", ".join(part for part in parts if part)


_FRACTIONS = {HALF: "½", Fraction(3, 2): "1½"}


def nearest(value: Fraction) -> int:
    return floor(value + HALF)


class Target(Struct, frozen=True, dict=True):
    """What a die is read against, when all is said and done."""

    chance: int
    on_die: int = 0
    fumbles: int = 0
    one_fumble: bool = False  # only 00 fumbles
    plain: bool = False  # only 01 is a critical, and there are no specials

    @cached_property
    def critical(self) -> int:
        return 1 if self.plain else max(1, (self.chance + 10) // 20)

    @cached_property
    def special(self) -> int:
        return 1 if self.plain else max(1, (2 * self.chance + 5) // 10)

    @cached_property
    def steps(self) -> tuple[int, ...]:
        """The highest natural rolls that are a critical, a special and a success."""
        return self.critical - self.on_die, self.special - self.on_die, self.chance - self.on_die

    def level(self, natural: int) -> Level:
        fumble_faces = 1
        if not self.one_fumble:
            fumble_faces = self.fumbles + (2 if self.chance < 50 else 1)
        if natural > 100 - fumble_faces:
            return Level.FUMBLE
        die = natural + self.on_die
        if die > self.chance > 0 and natural != 1:
            return Level.MISS
        if natural == 1:
            return Level.CRITICAL
        if die <= self.special:
            return Level.CRITICAL if die <= self.critical else Level.SPECIAL
        return Level.NORMAL if die <= self.chance else Level.MISS


class Chance(Struct, frozen=True, dict=True):
    label: str
    skill: int
    modifiers: tuple[Modifier, ...] = ()
    one_fumble: bool = False
    plain: bool = False
    within: tuple[Modifier, ...] = ()
    """Changes to his characteristics, which ``skill`` has counted already. They are only named."""

    def modified(self, *modifiers: Modifier) -> "Chance":
        if self.one_fumble:
            modifiers = tuple(structs.replace(modifier, fumbles=0) for modifier in modifiers)
        ordered = list(self.modifiers)
        for modifier in modifiers:
            times = modifier.times
            if modifier.add or modifier.on_die or modifier.fumbles or (times is not None and times != 1):
                ordered.append(modifier)
        if len(ordered) == len(self.modifiers):
            return self
        if len(ordered) > 1:
            ordered.sort(key=_order_applied)
        return Chance(self.label, self.skill, tuple(ordered), self.one_fumble, self.plain, self.within)

    @cached_property
    def total(self) -> int:
        """Additions first, then multipliers, then one rounding. Not yet held to its limits."""
        added, above, below = self.skill, 1, 1
        for modifier in self.modifiers:
            added += modifier.add
            if modifier.times is not None:
                numerator, denominator = modifier.times.as_integer_ratio()
                above, below = above * numerator, below * denominator
        return added if above == below else (2 * added * above + below) // (2 * below)

    def target(self, opposed_by: "Chance | None" = None, over_90: str = "linear") -> Target:
        if opposed_by is None or (theirs := opposed_by.total) <= MOST:
            return self._unopposed
        chance = min(self.total, MOST)
        chance = chance - (theirs - MOST) if over_90 == "linear" else nearest(Fraction(chance * MOST, theirs))
        return structs.replace(self._unopposed, chance=max(LEAST, chance))

    @cached_property
    def _unopposed(self) -> Target:
        on_die = fumbles = 0
        for modifier in self.modifiers:
            on_die += modifier.on_die
            fumbles += modifier.fumbles
        return Target(max(LEAST, min(self.total, MOST)), on_die, fumbles, self.one_fumble, self.plain)


def _order_applied(modifier: Modifier) -> tuple[bool, bool]:
    """Modifiers are kept in this order, so that a list of them reads as the sum does."""
    return not modifier.add, modifier.times is None


@lru_cache(maxsize=2048)
def faces(target: Target, shift: int = 0) -> dict[Level, tuple[int, ...]]:
    """The natural rolls that give each level, best first."""
    levels = [(target.level(natural).shifted(shift), natural) for natural in range(1, 101)]
    return {level: tuple(natural for got, natural in levels if got is level) for level in reversed(Level)}


def percent_reaching(target: Target, level: Level) -> int:
    return sum(len(rolls) for got, rolls in faces(target).items() if got >= level)


def odds(attack: Target, defence: Target | None, shift: int = 0) -> dict[Level, int]:
    """How many of the 10,000 pairs of rolls give each effect, best first."""
    defences = {level: len(rolls) for level, rolls in faces(defence).items()} if defence else {Level.MISS: 100}
    pairs: Counter[Level] = Counter()
    for level, rolls in faces(attack, shift).items():
        for answer, count in defences.items():
            pairs[level.against(answer)] += len(rolls) * count
    return {effect: pairs[effect] for effect in reversed(Level) if effect is not Level.FUMBLE}
