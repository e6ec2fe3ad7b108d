"""Values that are worked out once, and cannot go stale.

What they rest on cannot be altered in place: it is a tuple, a ``FrozenDict`` or a frozen struct. It can only be
replaced, by assigning to a field of a ``Watched`` struct. That assignment drops the values that rest on the field.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from functools import cache, wraps
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NoReturn, Self, TypeVar, TypeVarTuple, get_origin
from weakref import ref

from msgspec import Struct, structs

T = TypeVar("T")
Args = TypeVarTuple("Args")
Entry = TypeVar("Entry", bound=Struct)


class FrozenDict(dict[str, T]):
    """msgspec encodes it as any other dict, which it cannot do with a ``MappingProxyType``."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("This part of a sheet cannot be altered in place. Assign a new mapping to its field.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


_FROZEN_TYPES: dict[object, type] = {Sequence: tuple, Mapping: FrozenDict}
_set_field = Struct.__setattr__  # with nothing reported


class Watched(Struct, dict=True):
    """A struct that reports each assignment to its watchers.

    A field that is declared as a ``Sequence`` or a ``Mapping`` holds a frozen copy of what it is given. One that
    holds a struct must hold a frozen or a watched one.
    """

    _frozen: ClassVar[dict[str, type]] = {}
    _nested: ClassVar[tuple[str, ...]] = ()
    _alterable: ClassVar[tuple[str, ...]] = ()
    _watchers: ClassVar[Sequence[tuple["ref[Watcher]", dict[str, str]]]] = ()  # until an instance has its own

    def __init_subclass__(cls) -> None:
        fields = cls.__annotations__
        cls._nested = tuple(name for name, kind in fields.items() if kind in Watched.__subclasses__())
        origins: dict[str, object] = {name: get_origin(kind) for name, kind in fields.items()}
        cls._frozen = {name: _FROZEN_TYPES[origin] for name, origin in origins.items() if origin in _FROZEN_TYPES}
        cls._alterable = tuple(name for name, origin in origins.items() if origin in (list, dict))

    def __post_init__(self) -> None:
        for name, kind in self._frozen.items():
            value = getattr(self, name)
            if type(value) is not kind:
                _set_field(self, name, kind(value))

    def _watch(self, watcher: "Watcher", path: str) -> None:
        """``path`` leads from the watcher to this struct."""
        alive = [each for each in self._watchers if each[0]() is not None]
        vars(self)["_watchers"] = [
            *alive,
            (ref(watcher), _paths_followed(watcher.follows, self.__struct_fields__, path)),
        ]
        for name in self._nested:
            getattr(self, name)._watch(watcher, f"{path}.{name}")

    if not TYPE_CHECKING:  # or mypy would allow any attribute to be set

        def __setattr__(self, name: str, value: object) -> None:
            if name in self._frozen and type(value) is not self._frozen[name]:
                value = self._frozen[name](value)
            _set_field(self, name, value)
            for reference, paths in self._watchers:
                if name in paths and (watcher := reference()) is not None:
                    if name in self._nested:
                        value._watch(watcher, paths[name])
                    if watcher.__dict__:
                        watcher.replaced(paths[name])

    def __deepcopy__(self, memo: object) -> Self:
        """The frozen parts are shared. A list or dict of a sheet holds only flat values, so one level is enough."""
        twin = copy(self)
        for name in self._nested:
            _set_field(twin, name, getattr(self, name).__deepcopy__(memo))
        for name in self._alterable:
            value = getattr(self, name)
            _set_field(twin, name, list(map(copy, value)) if value and isinstance(value, list) else value.copy())
        return twin


@cache
def _paths_followed(follows: Callable[[str], bool], fields: tuple[str, ...], path: str) -> dict[str, str]:
    """The path to each field whose assignment a watcher must hear of."""
    return {name: f"{path}.{name}" for name in fields if follows(f"{path}.{name}")}


class Watcher:
    """Its ``__dict__`` holds cached values and nothing else, so a subclass keeps its fields in slots."""

    __slots__ = ("__dict__", "__weakref__")

    _dependents: ClassVar[dict[str, list["Derived[Any]"]]]
    _resting_on: ClassVar[dict[str, set[str]]]  # by a cached value: all those that rest on it, however indirectly
    _own_sources: ClassVar[set[str]]
    _shared: ClassVar[list[str]]

    def __init_subclass__(cls) -> None:
        cls._dependents = {}
        attributes = {name: value for base in reversed(cls.__mro__) for name, value in vars(base).items()}
        for derived in attributes.values():
            if isinstance(derived, Derived):
                for source in derived.sources:
                    cls._dependents.setdefault(source, []).append(derived)
        cls._resting_on = {name: cls._all_resting_on(name) for name in attributes}
        cls._own_sources = set(filter(cls.follows, attributes))
        cls._shared = [name for name, each in attributes.items() if isinstance(each, Derived) and not each.is_alterable]

    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: object) -> None:
            object.__setattr__(self, name, value)
            if name == "sheet":
                value._watch(self, name)
                self.__dict__.clear()
            elif name in self._own_sources and self.__dict__:
                self.replaced(name)

        def __getstate__(self) -> tuple[None, dict[str, object]]:
            """A pickle or a copy takes the fields, and nothing that is cached."""
            _, fields = super().__getstate__()
            return None, fields

    @classmethod
    def follows(cls, path: str) -> bool:
        """Whether any cached value rests on this field."""
        return path in cls._dependents

    def take_over(self, original: Self) -> None:
        """For a new copy, whose fields equal the original's. What follows from them is then worked out only once."""
        self.__dict__.update(zip(self._shared, attrgetter(*self._shared)(original), strict=True))

    def replaced(self, path: str) -> None:
        """Called by the assignment to a field, such as ``now`` or ``sheet.condition.wounds``."""
        cache = self.__dict__
        for derived in self._dependents.get(path, ()):
            if derived.name in cache:
                if derived.sifts and not (cache[derived.name] or derived.sifts(self)):
                    continue
                before = cache.pop(derived.name)
                if not (derived.seldom_changes and derived.__get__(self) == before):
                    for name in self._resting_on[derived.name] & cache.keys():
                        del cache[name]

    @classmethod
    def _all_resting_on(cls, name: str) -> set[str]:
        direct = {derived.name for derived in cls._dependents.get(name, ())}
        return direct.union(*map(cls._all_resting_on, direct))


class Derived(Generic[T]):
    """A cached attribute of a ``Watcher``: what ``by`` makes of the values at ``paths``, or else the one value itself.

    ``by`` is given those values and nothing else, so it cannot rest on anything that is not named. A value that
    ``seldom_changes`` is worked out again at once, and what rests on it is kept if it comes out the same. One that
    ``is_alterable`` is a watched part of the sheet, which copies cannot share. One that ``sifts`` the first value is
    empty as long as that is.
    """

    def __init__(
        self,
        *paths: str,
        by: Callable[..., T] | None = None,
        seldom_changes: bool = False,
        is_alterable: bool = False,
        sifts: bool = False,
    ) -> None:
        self.read, self.by = attrgetter(*paths), by
        self.sifts = attrgetter(paths[0]) if sifts else None
        self.seldom_changes, self.is_alterable = seldom_changes, is_alterable
        self.reads_several = len(paths) > 1
        steps = [path.split(".") for path in paths]
        self.sources = {".".join(names[:length]) for names in steps for length in range(1, len(names) + 1)}

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, watcher: Watcher, owner: type | None = None) -> T:
        if watcher is None:
            return self
        value: Any = self.read(watcher)
        if self.by:
            value = self.by(*value) if self.reads_several else self.by(value)
        watcher.__dict__[self.name] = value
        return value  # type: ignore[no-any-return]


class Part:
    """Something that never changes once it is made, so that whatever follows from it alone can be kept on it."""

    def __init__(self) -> None:
        self.answers: dict[Hashable, Any] = {}


P = TypeVar("P", bound=Part)


def cached(function: Callable[[P, *Args], T]) -> Callable[[P, *Args], T]:
    """Like ``functools.cache``, but the answers are kept on the first argument, and go when it does."""

    @wraps(function)
    def recall(part: P, /, *args: *Args) -> T:
        try:
            answer: T = part.answers[function, args]
        except KeyError:
            answer = part.answers[function, args] = function(part, *args)
        return answer

    return recall


class Pool:
    """The parts that the copies of one figure have made. A rehearsal meets the same few in fight after fight."""

    MOST = 300

    def __init__(self) -> None:
        self._parts: dict[Hashable, Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """It is pickled empty, since its keys hold ids that mean nothing to another process."""
        return Pool, ()

    def find(self, key: Hashable, make: Callable[[], P]) -> P:
        part: P | None = self._parts.get(key)
        if part is None:
            if len(self._parts) >= self.MOST:
                self._parts.clear()
            part = self._parts[key] = make()
        return part


def index_of(entries: Sequence[Any], entry: Any) -> int:
    """Where an entry of a sheet is. If it has been replaced since it was read, that is where its key is now."""
    if entry in entries:
        return entries.index(entry)
    return [each.key for each in entries].index(entry.key)


def without(entries: Sequence[Entry], entry: Entry) -> tuple[Entry, ...]:
    index = index_of(entries, entry)
    return (*entries[:index], *entries[index + 1 :])


def updated(entries: Sequence[Entry], entry: Entry, changes: Mapping[str, object]) -> tuple[Sequence[Entry], Entry]:
    """The entries with some fields of one of them changed, and that one as it now is."""
    index = index_of(entries, entry)
    new = structs.replace(entries[index], **changes)
    return (*entries[:index], new, *entries[index + 1 :]), new
