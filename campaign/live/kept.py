"""What a campaign's open pages were last drawn from, kept so that the next step and its push need not load it again.

It is used only at the version of the campaign that it was read at, so a write by another process, an undo or a
rolled-back Change simply leaves it unused. One thread has it at a time: another that wants it loads its own.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TypeVar

from campaign.groups.changes import row_name
from campaign.groups.models import Change
from campaign.groups.versions import Version

T = TypeVar("T")

MEMBERS = "members"


class Bulky(ABC):
    """A kept value with parts that are cheaper to work out again than to hold until the next step."""

    @abstractmethod
    def shed(self) -> None: ...


@dataclass
class Kept:
    version: Version | None = None
    values: dict[Hashable, Any] = field(default_factory=dict)
    step: Change | None = None
    """The campaign's newest Change, if that was a step which handed this on, until it has been pushed."""
    before_step: Version | None = None
    steady: dict[Hashable, Any] = field(default_factory=dict)
    """Values that outlast a step of exploring, which writes only the party's sheets, the clock and what is on a map."""

    def once(self, key: Hashable, load: Callable[[], T]) -> T:
        return _once(self.values, key, load)

    def steadily(self, key: Hashable, load: Callable[[], T]) -> T:
        return _once(self.steady, key, load)

    def shed(self) -> None:
        """Let go of what only the push needed."""
        self.step = None
        for value in self.values.values():
            if isinstance(value, Bulky):
                value.shed()

    def after(self, step: Change, current: dict[Hashable, Any]) -> "Kept":
        """What holds after a step that left the members alone, and that kept the ``current`` values up to date."""
        assert self.version is not None
        # Each member comes with the campaign's row, whose clock the step may have moved.
        keeps_members = MEMBERS in self.values and row_name(step.campaign) not in step.rows
        members = {MEMBERS: self.values[MEMBERS]} if keeps_members else {}
        return Kept(self.version._replace(change=step.key), members | current, step, self.version)


def _once(values: dict[Hashable, Any], key: Hashable, load: Callable[[], T]) -> T:
    if key not in values:
        values[key] = load()
    value: T = values[key]
    return value


class Store:
    """It keeps nothing for a campaign that has no page open in this process."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._kept: dict[int, Kept | None] = {}

    def open(self, campaign_id: int) -> None:
        with self._lock:
            self._kept.setdefault(campaign_id, None)

    def close(self, campaign_id: int) -> None:
        with self._lock:
            del self._kept[campaign_id]

    def take(self, campaign_id: int, version: Version) -> Kept:
        """Empty if nothing is kept of this version."""
        with self._lock:
            if kept := self._kept.get(campaign_id):
                self._kept[campaign_id] = None
        return kept if kept and kept.version == version else Kept(version)

    def put(self, campaign_id: int, kept: Kept, *, replace: bool) -> None:
        with self._lock:
            if campaign_id in self._kept and (replace or self._kept[campaign_id] is None):
                self._kept[campaign_id] = kept


store = Store()
