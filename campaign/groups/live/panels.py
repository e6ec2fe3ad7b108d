"""What a live page is made of, and how a view makes its page live.

A page names one function that draws its panels for a viewer. The page's own view puts them in its template, and its
stream view hands the function to ``watch``. After each Change it is called again, and what differs is pushed.
"""

from collections.abc import Awaitable, Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.groups.access import Viewer

T = TypeVar("T")

SCOPE_KEY = "tallystick.watch"


@dataclass(frozen=True)
class Panel:
    """``html`` is one element with this id. It holds no CSRF token, and nothing else that differs each time."""

    id: str
    html: SafeString

    @classmethod
    def draw(cls, id: str, template: str, context: dict[str, Any]) -> "Panel":
        return cls(id, render_to_string(template, context))


@dataclass(frozen=True)
class Feed:
    """The newest entries of the list with this id. New ones are added on top; the rest are left alone."""

    id: str
    entries: list[Panel]

    @property
    def html(self) -> SafeString:
        return format_html_join("", "{}", ((entry.html,) for entry in self.entries))


class Moved(Exception):
    """Raised while drawing: the page is no longer the right one, and its browser should go to ``url``."""

    def __init__(self, url: str) -> None:
        self.url = url


class Shared:
    """Work that all the pages of one push have in common. Put the audience in the key of anything that is drawn."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._results:
            self._results[key] = work()
        result: T = self._results[key]
        return result


Draw = Callable[[Viewer, Shared], Iterable[Panel | Feed]]

ON_EVERY_PAGE: list[Callable[[HttpRequest], Draw]] = []
"""The panels of the frame around a page, which the apps above add when they are ready."""

Say = Callable[[str, str], Awaitable[None]]
"""Sends the page an event of this name, with this data."""

Errand = Callable[[Say], Awaitable[None]]
"""Work for one page. It starts when the stream opens, and is cancelled when the stream ends."""


@dataclass(eq=False)
class Watch:
    """One open page, and what it has been sent."""

    campaign_id: int
    membership_id: int
    session_key: str
    draw: Draw
    errand: Errand | None = None
    sent: dict[str, int] = field(default_factory=dict)

    def news(self, viewer: Viewer, shared: Shared) -> str:
        """The markup that brings the page up to date: all of it the first time, then only what changed."""
        known, self.sent = self.sent, {}
        swaps = []
        for part in self.draw(viewer, shared):
            panels = part.entries if isinstance(part, Feed) else [part]
            self.sent |= {panel.id: hash(panel.html) for panel in panels}
            if isinstance(part, Feed):
                self.sent[part.id] = 0
                if part.id not in known:
                    swaps.append((part.id, "innerMorph", part.html))
                    continue
                if fresh := [entry for entry in panels if entry.id not in known]:
                    swaps.append((part.id, "afterbegin", Feed(part.id, fresh).html))
                panels = [entry for entry in panels if entry.id in known]
            swaps += [(p.id, "outerMorph", p.html) for p in panels if known.get(p.id) != self.sent[p.id]]
        return "".join(format_html('<hx-partial hx-target="#{}" hx-swap="{}">{}</hx-partial>', *swap) for swap in swaps)


def by_id(parts: Iterable[Panel | Feed]) -> dict[str, SafeString]:
    """Panels for a page's template: the one with id ``turn-panel`` is ``{{ panels.turn_panel }}``."""
    return {part.id.replace("-", "_"): part.html for part in parts}


def watch(
    request: HttpRequest, viewer: Viewer, draw: Draw, errand: Errand | None = None, *, in_dialog: bool = False
) -> HttpResponse:
    """Answer with a stream. The ASGI wrapper takes over from here, so that no thread or connection is held."""
    draws = [draw] if in_dialog else [draw, *(make(request) for make in ON_EVERY_PAGE)]

    def whole(viewer: Viewer, shared: Shared) -> Iterable[Panel | Feed]:
        return (part for each in draws for part in each(viewer, shared))

    scope = getattr(request, "scope", {})
    scope[SCOPE_KEY] = Watch(viewer.campaign.pk, viewer.membership.pk, request.session.session_key or "", whole, errand)
    return HttpResponse(status=204)
