"""What a template may hold under either rule set. Each check yields what is wrong, in a GM's words."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from rules.bestiary.draws import MOST_WEIGHT, Span, Weighted
from rules.dice import parse
from rules.refusal import Refused

LONGEST_NAME = 40
LONGEST_TEXT = 2000
MOST_OPTIONS = 40
MOST_WEAPONS = 8


def naming(name: str, plural: str, text: str) -> Iterator[str]:
    if not any(map(str.isalpha, name)):
        yield "A template needs a name with a letter in it."
    if max(len(name), len(plural)) > LONGEST_NAME:
        yield f"A template’s name has at most {LONGEST_NAME} characters."
    if len(text) > LONGEST_TEXT:
        yield f"A description has at most {LONGEST_TEXT:,} characters."


def spanning(what: str, span: Span | None, least: int, most: int) -> Iterator[str]:
    if span and not (least <= min(span) and max(span) <= most):
        yield f"{what} must be from {least} to {most}."
    elif span and span[0] > span[1]:
        yield f"{what}: put the lower figure first."


def bounded(what: str, figure: int | None, least: int, most: int) -> Iterator[str]:
    return spanning(what, None if figure is None else (figure, figure), least, most)


def rolling(dice: Mapping[str, str], names: Collection[str], most: int) -> Iterator[str]:
    yield from listed("characteristic", dice, names)
    for name, text in dice.items():
        try:
            if not 1 <= parse(text).highest <= most:
                yield f"{name} must come to between 1 and {most}, and {text} can come to {parse(text).highest}."
        except Refused as reason:
            yield f"{name}: {reason}"


def listed(what: str, keys: Iterable[str], known: Collection[str]) -> Iterator[str]:
    return (f"There is no {what} “{key}”." for key in keys if key not in known)


def weighted(what: str, options: Sequence[Weighted]) -> Iterator[str]:
    if len(options) > MOST_OPTIONS:
        yield f"A template has at most {MOST_OPTIONS} lines of {what}."
    for option in options:
        yield from bounded("A weight", option.weight, 1, MOST_WEIGHT)


def armed(sets: Iterable[Sequence[str]], known: Collection[str]) -> Iterator[str]:
    for weapons in sets:
        yield from listed("weapon", weapons, known)
        if len(weapons) > MOST_WEAPONS:
            yield f"A foe carries at most {MOST_WEAPONS} weapons from one line."


def once_each(what: str, names: Sequence[str]) -> Iterator[str]:
    return (f"The {what} {name} is listed twice." for index, name in enumerate(names) if name in names[:index])
