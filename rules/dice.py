"""Dice expressions such as ``2d6+3``, and what they came up."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import gt
from typing import Self

from msgspec import Struct

from rules.refusal import Refused

MOST_CHARACTERS = 60
MOST_DICE = 100
MOST_SIDES = 1000
MOST_FLAT = 10_000

_PART = re.compile(r"([+-])(?:([0-9]*)d([0-9]+|%)|([0-9]+))")
_DASHES = str.maketrans("−–—", "---")

Roller = Callable[[int], int]
"""Throws one die with the given number of sides."""


class Roll(Struct, frozen=True, array_like=True):
    """What some dice came to. ``faces`` is empty when a person typed only their sum."""

    total: int
    faces: tuple[int, ...] = ()
    typed: bool = False


class Dice(Struct, frozen=True):
    """``sides`` has an entry a die, negative for one that is taken away."""

    sides: tuple[int, ...] = ()
    flat: int = 0

    def __str__(self) -> str:
        parts = []
        for sides in dict.fromkeys(self.sides):
            count = self.sides.count(sides)
            parts.append(f"{'-' if sides < 0 else '+'}{count if count > 1 else ''}d{abs(sides)}")
        if self.flat or not parts:
            parts.append(f"{self.flat:+}")
        return "".join(parts).removeprefix("+")

    def __bool__(self) -> bool:
        return bool(self.sides or self.flat)

    def __add__(self, other: Self) -> "Dice":
        return Dice(self.sides + other.sides, self.flat + other.flat)

    @property
    def bare(self) -> "Dice":
        """The dice as they lie on the table: no flat part, none taken away."""
        return Dice(tuple(abs(sides) for sides in self.sides))

    @property
    def lowest(self) -> int:
        return self.flat + sum([1 if sides > 0 else sides for sides in self.sides])

    @property
    def highest(self) -> int:
        return self.flat + sum([sides if sides > 0 else -1 for sides in self.sides])

    def roll(self, roller: Roller) -> Roll:
        if len(self.sides) == 1 and (sides := self.sides[0]) > 0:
            face = roller(sides)
            return Roll(face + self.flat, (face,))
        total, faces = self.flat, []
        for sides in self.sides:
            faces.append(face := roller(abs(sides)))
            total += face if sides > 0 else -face
        return Roll(total, tuple(faces))

    def retotalled(self, roll: Roll) -> Roll | None:
        """An earlier roll as a roll of these dice, whose flat part may be new. None if they could not have shown it."""
        if not roll.faces:
            return roll if self.lowest <= roll.total <= self.highest else None
        if len(roll.faces) != len(self.sides) or any(map(gt, roll.faces, self.bare.sides)):
            return None
        faces = iter(roll.faces)
        return Roll(self.roll(lambda sides: next(faces)).total, roll.faces, roll.typed)

    def read(self, text: str) -> Roll:
        """Take real dice as a person types them: each face, or the faces' sum. The flat part is ours to add."""
        words = re.split(r"[\s,+]+", text.strip())
        if len(text) > MOST_CHARACTERS * 10 or not all(re.fullmatch("[0-9]{1,6}", word) for word in words):
            raise Refused(f"Type the number that the {self.bare} shows, in digits.", code="roll_not_a_number")
        numbers = tuple(int(word) for word in words)
        if self.bare == D100 and numbers == (0,):
            numbers = (100,)
        if len(numbers) == len(self.sides):
            for face, sides in zip(numbers, self.bare.sides, strict=True):
                if not 1 <= face <= sides:
                    raise Refused(f"A d{sides} shows 1 to {sides}, not {face}.", code="roll_out_of_range")
            faces = iter(numbers)
            return Roll(self.roll(lambda sides: next(faces)).total, numbers, typed=True)
        signs = {1 if sides > 0 else -1 for sides in self.sides}
        if len(numbers) > 1 or len(signs) != 1:
            raise Refused(
                f"For {self.bare}, type {len(self.sides)} number{'s' if len(self.sides) != 1 else ''}.",
                code="wrong_number_of_dice",
            )
        if not self.bare.lowest <= numbers[0] <= self.bare.highest:
            raise Refused(
                f"{self.bare} shows {self.bare.lowest} to {self.bare.highest}, not {numbers[0]}.",
                code="roll_out_of_range",
            )
        return Roll(signs.pop() * numbers[0] + self.flat, typed=True)


@lru_cache(maxsize=512)
def parse(text: str) -> Dice:
    """Read an expression, or refuse it with the reason."""
    if len(text) > MOST_CHARACTERS:
        raise Refused(f"Dice can be at most {MOST_CHARACTERS} characters long.", code="dice_too_long")
    plain = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower().translate(_DASHES))
    signed = plain if plain.startswith(("+", "-")) else f"+{plain}"
    if _PART.sub("", signed):
        raise Refused(f"“{text.strip()}” is not dice. Write them like 2d6+3 or d100.", code="not_dice")
    sides: list[int] = []
    flat = 0
    for sign, count, faces, number in _PART.findall(signed):
        if number:
            flat += int(sign + number)
            continue
        size = 100 if faces == "%" else int(faces)
        if not 2 <= size <= MOST_SIDES:
            raise Refused(f"A die has 2 to {MOST_SIDES:,} sides.", code="sides_out_of_range")
        if not 1 <= int(count or 1) <= MOST_DICE - len(sides):
            raise Refused(f"Roll 1 to {MOST_DICE} dice at a time.", code="dice_count_out_of_range")
        sides += [size if sign == "+" else -size] * int(count or 1)
    if abs(flat) > MOST_FLAT:
        raise Refused(f"Add or take away at most {MOST_FLAT:,}.", code="modifier_too_large")
    return Dice(tuple(sides), flat)


D20 = Dice((20,))
D100 = Dice((100,))
