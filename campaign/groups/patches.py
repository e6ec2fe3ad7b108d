"""The differences between two JSON values, as edits that can be applied, checked and reversed.

A path goes into objects by name, and into lists of objects by each one's ``key``. So edits to two skills, or to two
wounds, do not stand in each other's way.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET, Struct, json


class Edit(Struct, frozen=True, omit_defaults=True):
    """``UNSET`` stands for a value that is not there. ``index`` is its place, if it enters or leaves a list."""

    path: tuple[str, ...]
    before: Any = UNSET
    after: Any = UNSET
    index: int = 0

    def reversed(self) -> "Edit":
        return Edit(self.path, self.after, self.before, self.index)

    def overlaps(self, other: "Edit") -> bool:
        return all(mine == theirs for mine, theirs in zip(self.path, other.path, strict=False))


def differences(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Edit]:
    if _same(before, after):
        return
    old, new = _members(before), _members(after)
    if old is None or new is None or type(before) is not type(after) or _reordered(before, old, new):
        yield Edit(path, before, after)
        return
    in_list = isinstance(before, list)
    # Removals from the end, then additions from the front: each index is right when its edit is applied or reversed.
    for index, key in reversed(list(enumerate(old))):
        if key not in new:
            yield Edit((*path, key), before=old[key], index=index if in_list else 0)
    for index, key in enumerate(new):
        if key in old:
            yield from differences(old[key], new[key], (*path, key))
        else:
            yield Edit((*path, key), after=new[key], index=index if in_list else 0)


def value_at(document: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        document = (_members(document) or {}).get(key, UNSET)
    return document


def stands(document: Any, edit: Edit) -> bool:
    """Whether the document is still as the edit left it."""
    return _members(value_at(document, edit.path[:-1])) is not None and value_at(document, edit.path) == edit.after


def patched(document: dict[str, Any], edits: list[Edit]) -> dict[str, Any]:
    """A copy of the document with the edits made. An edit to something that is no longer there is passed over."""
    document = _copy(document)
    for edit in edits:
        parent, key = value_at(document, edit.path[:-1]), edit.path[-1]
        if isinstance(parent, list):
            parent[:] = [member for member in parent if member["key"] != key]
            if edit.after is not UNSET:
                parent.insert(edit.index, _copy(edit.after))
        elif isinstance(parent, dict) and edit.after is UNSET:
            parent.pop(key, None)
        elif isinstance(parent, dict):
            parent[key] = _copy(edit.after)
    return document


def _copy(value: Any) -> Any:
    """Many times quicker than ``deepcopy``."""
    return json.decode(json.encode(value))


def _same(one: Any, other: Any) -> bool:
    # To Python True is 1, but a reader of the JSON would tell them apart.
    return bool(one == other) and json.encode(one, order="sorted") == json.encode(other, order="sorted")


def _members(value: Any) -> dict[str, Any] | None:
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and all(isinstance(each, dict) and isinstance(each.get("key"), str) for each in value):
        members = {member["key"]: member for member in value}
        return members if len(members) == len(value) else None
    return None


def _reordered(before: Any, old: dict[str, Any], new: dict[str, Any]) -> bool:
    return isinstance(before, list) and [key for key in old if key in new] != [key for key in new if key in old]
