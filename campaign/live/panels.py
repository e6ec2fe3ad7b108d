"""What a live page is made of, and how a view makes its page live.

A page names the functions that draw its panels for a viewer. The page's own view puts the panels in its template.
Its stream view hands each function to ``watch`` as a ``Source``, with the areas that it reads. After a Change to one
of those it is called again, and what differs is pushed.
"""

from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import groupby
from typing import Any, Protocol, TypeVar

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from campaign.groups.access import Viewer, user_of
from campaign.groups.notices import ANYTHING, THE_GAME, Area
from campaign.live.kept import Kept
from campaign.live.pieces import Plain, joined, rendered, require_plain

T = TypeVar("T")

SCOPE_KEY = "tallystick.watch"


Swap = tuple[str, str, SafeString]
"""The id of an element, the way that htmx is to swap it, and the new markup."""

Notes = dict[str, Any]
"""What a page has been sent, by id, in whatever form each part of it needs."""


def _digest(*values: object) -> int:
    """A page keeps this in place of what it was drawn from. Their own hashes would not do: -1 and -2 have the same."""
    return hash(repr(values))


class Part(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def html(self) -> SafeString: ...

    def swaps(self, before: Notes, after: Notes) -> list[Swap]:
        """What brings a page up to date. ``after`` is filled in, and comes back as ``before`` at the next push."""


@dataclass(frozen=True)
class Panel:
    """``html`` is one element with this id. It holds no CSRF token, and nothing else that differs each time."""

    id: str
    html: SafeString

    @classmethod
    def draw(cls, id: str, template: str, context: dict[str, Any]) -> "Panel":
        return cls(id, render_to_string(template, context))

    def swaps(self, before: Notes, after: Notes) -> list[Swap]:
        after[self.id] = hash(self.html)
        return [] if before.get(self.id) == after[self.id] else [(self.id, "outerMorph", self.html)]


@dataclass(frozen=True)
class Section:
    """A panel whose template is rendered only if its ``values`` have changed, or the order of its ``rows``.

    The template is given the values, and ``rows``: lists of the panels inside it. One of those is sent by itself.
    """

    id: str
    template: str
    values: Mapping[str, Plain] = field(default_factory=dict)
    rows: Mapping[str, Sequence[Part]] = field(default_factory=dict)

    @cached_property
    def html(self) -> SafeString:
        require_plain(self.values.values())
        return rendered(self.template, {**self.values, "rows": self.rows})

    def swaps(self, before: Notes, after: Notes) -> list[Swap]:
        after[self.id] = _digest(self.values, [(name, [row.id for row in rows]) for name, rows in self.rows.items()])
        inside = [swap for rows in self.rows.values() for row in rows for swap in row.swaps(before, after)]
        return inside if before.get(self.id) == after[self.id] else [(self.id, "outerMorph", self.html)]


class Listing(Section):
    """A section whose element holds its rows and nothing else. A row that is added is sent without the others."""

    def swaps(self, before: Notes, after: Notes) -> list[Swap]:
        rows = [row for rows in self.rows.values() for row in rows]
        values = _digest(self.values)
        after[self.id] = (values, tuple(row.id for row in rows))
        old_values, had = before.get(self.id, (None, ()))
        changed = {row.id: row.swaps(before, after) for row in rows}
        known = set(had)
        if values != old_values or had != tuple(row.id for row in rows if row.id in known):
            return [(self.id, "outerMorph", self.html)]
        swaps: list[Swap] = []
        place = self.id, "afterbegin"
        for is_known, run in groupby(rows, lambda row: row.id in known):
            if is_known:
                for row in run:
                    swaps += changed[row.id]
                    place = row.id, "afterend"
            else:
                swaps.append((*place, joined(row.html for row in run)))
        return swaps


@dataclass(frozen=True)
class Feed:
    """The newest entries of the list with this id. New ones are added on top; the rest are left alone."""

    id: str
    entries: list[Panel]

    @property
    def html(self) -> SafeString:
        return joined(entry.html for entry in self.entries)

    def swaps(self, before: Notes, after: Notes) -> list[Swap]:
        after[self.id] = None
        mended = [swap for entry in self.entries for swap in entry.swaps(before, after) if entry.id in before]
        if self.id not in before:
            return [(self.id, "innerMorph", self.html)]
        fresh = joined(entry.html for entry in self.entries if entry.id not in before)
        return [(self.id, "afterbegin", fresh), *mended] if fresh else mended


class Moved(Exception):
    """Raised while drawing: the page is no longer the right one, and its browser should go to ``url``."""

    def __init__(self, url: str) -> None:
        self.url = url


class Shared:
    """Work that all the pages of one push have in common. Put the audience in the key of anything that is drawn."""

    def __init__(self, kept: Kept | None = None, touched: Area = ANYTHING) -> None:
        self.kept = kept or Kept()
        self.touched = touched
        self._results: dict[Hashable, Any] = {}

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._results:
            self._results[key] = work()
        result: T = self._results[key]
        return result


Draw = Callable[[Viewer, Shared], Iterable[Part]]

Say = Callable[[str, str], Awaitable[None]]
"""Sends the page an event of this name, with this data."""

StreamTask = Callable[[Say], Awaitable[None]]
"""Work for one page. It starts when the stream opens, and is cancelled when the stream ends."""


@dataclass(eq=False, slots=True)
class Source:
    """Some of an open page's panels, the areas that they read, and what the page has been sent of them."""

    draw: Draw
    reads: Area = THE_GAME
    sent: Notes | None = None

    def __post_init__(self) -> None:
        self.reads |= Area.CAMPAIGN

    def is_stale(self, touched: Area) -> bool:
        return self.sent is None or bool(touched.value & self.reads.value)

    def swaps(self, viewer: Viewer, shared: Shared) -> list[Swap]:
        before, after = self.sent or {}, Notes()
        swaps = [swap for part in self.draw(viewer, shared) for swap in part.swaps(before, after)]
        self.sent = after
        return swaps


@dataclass(eq=False)
class Watch:
    """One open page."""

    sources: list[Source]
    campaign_id: int = 0
    membership_id: int = 0
    session_key: str = ""
    account: tuple[int, str] = (0, "")
    """The id of the user who opened it, and the hash of his password then."""
    task: StreamTask | None = None
    urgent: bool = False

    def is_stale(self, touched: Area) -> bool:
        return any(source.is_stale(touched) for source in self.sources)

    def holds(self, part: Part) -> bool:
        return any(part.id in (source.sent or ()) for source in self.sources)

    def news(self, viewer: Viewer, shared: Shared, touched: Area = ANYTHING) -> str:
        """The markup that brings the page up to date: all of it the first time, then only what changed."""
        swaps = [swap for source in self.sources if source.is_stale(touched) for swap in source.swaps(viewer, shared)]
        return "".join(
            f'<hx-partial hx-target="#{escape(id)}" hx-swap="{style}">{html}</hx-partial>' for id, style, html in swaps
        )


class Stream(HttpResponse):
    """The answer of a stream view. A middleware may add sources to its ``watch``."""

    def __init__(self, watch: Watch, *, in_dialog: bool) -> None:
        super().__init__(status=204)
        self.watch = watch
        self.in_dialog = in_dialog


def by_id(parts: Iterable[Part]) -> dict[str, SafeString]:
    """Panels for a page's template: the one with id ``turn-panel`` is ``{{ panels.turn_panel }}``."""
    return {part.id.replace("-", "_"): part.html for part in parts}


def draw_all(sources: Iterable[Source], viewer: Viewer) -> dict[str, SafeString]:
    """The same, from the sources that will keep them live."""
    shared = Shared()
    return by_id(part for source in sources for part in source.draw(viewer, shared))


def watch(
    request: HttpRequest,
    viewer: Viewer,
    *sources: Source,
    task: StreamTask | None = None,
    in_dialog: bool = False,
    urgent: bool = False,
) -> Stream:
    """Answer with a stream. The ASGI wrapper takes over from here, so that no thread or connection is held.

    ``urgent`` pages are sent their news before the campaign's other pages are drawn.
    """
    user = user_of(request)
    page = Watch(
        list(sources),
        campaign_id=viewer.campaign.pk,
        membership_id=viewer.membership.pk,
        session_key=request.session.session_key or "",
        account=(user.pk, user.password),
        task=task,
        urgent=urgent,
    )
    getattr(request, "scope", {})[SCOPE_KEY] = page
    return Stream(page, in_dialog=in_dialog)
