"""How lucky each fighter was in a rehearsed fight.

A roll's luck is how far it fell from what was to be expected, times a weight that is fixed before it falls. So luck
averages exactly nothing, however rough the weights are. They only decide how much it tells of who won.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import ceil, exp, sqrt
from typing import Any

from rules.dice import Dice, Roll, Roller
from rules.sides import Side, opposed

Luck = dict[tuple[str, str], float]
"""By who rolled and the roll's name: how far the dice fell above their means, in about standard deviations, summed."""

Steps = tuple[int, ...]
"""For one die that is read against a chance: each face above which its result changes."""

AT_HIS_LAST = 0.3
"""The strength of a fighter who is still on his feet with no hit points to spare."""
CLEAR_LEAD = 0.22
"""When one side is ahead by this share of the strength that is left, luck counts for about a third."""
FIGHTERS_A_ROLL = 2
"""Finding the lead goes over every fighter, so a roll is left between looks for every so many."""


class LuckRoller:
    """A roller that adds up the luck of a fight, which a ``QuietResolver`` rolls through it."""

    def __init__(self, roller: Roller) -> None:
        self._roller = roller
        self._party: list[Any] = []
        self._foes: list[Any] = []
        self._weight = 1.0
        self._rolls_to_a_look = 0
        self.luck: Luck = defaultdict(float)

    def __call__(self, sides: int) -> int:
        return self._roller(sides)

    def watch(self, fighters: Iterable[tuple[Side, Any]], strength: Callable[[Any], float]) -> None:
        """From now on, luck counts for less while one side is well ahead, since it seldom changes the winner then."""
        for side, fighter in fighters:
            if side == "party":
                self._party.append(fighter)
            elif opposed("party", side):
                self._foes.append(fighter)
        self._strength = strength
        self._at_first = self._strengths()
        if all(self._at_first):
            self._look()

    def roll(self, who: str, name: str, dice: Dice, steps: Steps = ()) -> Roll:
        roll = dice.roll(self._roller)
        if not roll.faces:
            return roll
        luck = _by_steps(dice.sides[0], roll.faces[0], steps) if steps else _by_faces(dice.sides, roll.faces)
        self.luck[who, name] += self._weight * luck
        self._rolls_to_a_look -= 1
        if self._rolls_to_a_look == 0:
            self._look()
        return roll

    def _strengths(self) -> tuple[float, float]:
        return sum(map(self._strength, self._party)), sum(map(self._strength, self._foes))

    def _look(self) -> None:
        party, foes = self._strengths()
        party, foes = party / self._at_first[0], foes / self._at_first[1]
        lead = (party - foes) / (party + foes) if party or foes else 1
        self._weight = exp(-((lead / CLEAR_LEAD) ** 2))
        self._rolls_to_a_look = ceil((len(self._party) + len(self._foes)) / FIGHTERS_A_ROLL)


def strength_with(hit_points: int, most: int) -> float:
    """Of a fighter who is on his feet: 1 if he is unhurt."""
    if hit_points >= most:
        return 1
    return AT_HIS_LAST + (1 - AT_HIS_LAST) * hit_points / most if hit_points > 0 else AT_HIS_LAST


@lru_cache(maxsize=2048)
def _by_faces(dice: tuple[int, ...], faces: tuple[int, ...]) -> float:
    return sum((face - (abs(sides) + 1) / 2) * sqrt(12) / sides for sides, face in zip(dice, faces, strict=True))


@lru_cache(maxsize=8192)
def _by_steps(sides: int, face: int, steps: Steps) -> float:
    """For each step: whether the die is above it, less the chance that it would be."""
    return 2 * sum((face > step) - (sides - step) / sides for step in steps if 0 < step < sides)
