"""Working a derived value out once, until what it follows from changes.

A fight asks the same things of each fighter thousands of times. So a fighter remembers them, and any rule that can
change a sheet during a fight says which part with ``figure.changed``. A figure outside a fight remembers nothing.

What is remembered is shared between callers, and must not be altered.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, ClassVar, Generic, Literal, TypeVar, TypeVarTuple, get_args

Part = Literal["build", "wounds", "state", "gear", "load"]
"""What can change of a figure.

- build: characteristics, skills, armour, running spells and surroundings. All the rest depends on it.
- wounds: the damage to each area.
- state: fatigue, and whether he is alive and awake.
- gear: his items, and where they are.
- load: only how much they weigh.
"""

PARTS: tuple[Part, ...] = get_args(Part)

T = TypeVar("T")
Args = TypeVarTuple("Args")
Who = TypeVar("Who", bound="Remembering")


class Remembering:
    __slots__ = ("__dict__", "_answers", "_attributes", "_by_spells")  # quicker to read than a changing dict

    remembers: ClassVar[bool] = False

    def __post_init__(self) -> None:
        self._attributes: dict[Part, list[str]] = {part: [] for part in PARTS}
        self._answers: dict[Part, dict[Hashable, Any]] = {part: {} for part in PARTS}
        self._by_spells: dict[Hashable, dict[Hashable, Any]] = {}  # his build's answers under each set of spells

    def _forget(self, *parts: Part) -> None:
        for part in parts:
            for name in self._attributes[part]:
                delattr(self, name)
            self._attributes[part].clear()
            self._answers[part] = {}  # not cleared, since a twin may share it


class _Attribute(Generic[T]):
    """Like ``functools.cached_property``: once it is set on a figure, reading it runs no code."""

    def __init__(self, part: Part, work_out: Callable[[Any], T]) -> None:
        self.part, self.work_out, self.name = part, work_out, work_out.__name__

    def __get__(self, figure: Remembering, owner: type | None = None) -> T:
        if figure is None:
            return self
        value = self.work_out(figure)
        if figure.remembers:
            setattr(figure, self.name, value)
            figure._attributes[self.part].append(self.name)
        return value


def remembered_property(part: Part) -> Callable[[Callable[[Any], T]], _Attribute[T]]:
    return lambda work_out: _Attribute(part, work_out)


def remembered(part: Part) -> Callable[[Callable[[Who, *Args], T]], Callable[[Who, *Args], T]]:
    """For a function of a figure. Whatever else its answer depends on must be among its arguments."""

    def decorate(work_out: Callable[[Who, *Args], T]) -> Callable[[Who, *Args], T]:
        @wraps(work_out)
        def recall(figure: Who, /, *args: *Args) -> T:
            answers, question = figure._answers[part], (work_out, args)
            answer: T = answers.get(question, _UNKNOWN)
            if answer is _UNKNOWN:
                answer = work_out(figure, *args)
                if figure.remembers:
                    answers[question] = answer
            return answer

        return recall

    return decorate


_UNKNOWN = object()
