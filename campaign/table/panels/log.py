"""The log, and Undo: all that is said and done at the table, with a fight's steps while one is shown."""

from collections.abc import Iterator
from typing import Any

from django.urls import reverse

from campaign.characters.queries import eyes_of
from campaign.encounters.loading import LoadedFight
from campaign.encounters.panels import page as fighting
from campaign.groups.access import Viewer
from campaign.groups.models import Change
from campaign.live import log
from campaign.live.panels import Feed, Part, Section, Shared
from campaign.live.pieces import Plain
from campaign.table.exploring.undoing import last_move
from campaign.table.kept import LAST_TO_UNDO
from campaign.table.queries import closing_steps, last_to_undo
from campaign.table.shown import Shown, eyes_in
from campaign.table.talk.following import LiveLog
from campaign.table.talk.reading import Stretch, page_of

LOG = "table/log.html"
NO_UNDO = Section("undo", "table/no_undo.html")


def draw(shown: Shown, viewer: Viewer, shared: Shared) -> Iterator[Part]:
    return _of_the_fight(shown.fight, viewer, shared) if shown.fight else _of_the_table(shown, viewer, shared)


def _of_the_fight(loaded: LoadedFight[Any], viewer: Viewer, shared: Shared) -> Iterator[Part]:
    fight = loaded.fight
    is_over = fight.stage == "closed"
    lines: Part
    if is_over:
        entries = page_of(viewer, Stretch.of_fight(fight), skip=0, most=log.LATEST, fight=fight.key)
        lines = Feed("fight-log", [log.drawn(entry) for entry in entries])
    else:
        lines = LiveLog("fight-log", viewer, shared, eyes_of(viewer, loaded.characters.values()), fight.key)
    yield from _log(viewer, lines, fight.key, is_over=is_over)
    yield _undo(viewer, fighting.last_step(loaded, shared), fight.name) if viewer.is_gm else NO_UNDO


def _of_the_table(shown: Shown, viewer: Viewer, shared: Shared) -> Iterator[Part]:
    lines = LiveLog("table-log", viewer, shared, eyes_in(viewer, shared), closing=_closing(viewer, shared))
    yield from _log(viewer, lines)
    if viewer.is_gm:
        yield _undo(viewer, last_in(viewer, shared))
    elif shown.map and last_move(viewer, shown.map, shared.kept):
        url = reverse("map-undo-move", args=[viewer.campaign.key, shown.map.key])
        yield Section("undo", f"{LOG}#undo", {"url": url, "label": "my move"})
    else:
        yield NO_UNDO


def _log(viewer: Viewer, lines: Part, fight_key: str = "", *, is_over: bool = False) -> Iterator[Part]:
    """An open log only grows, so it is sent afresh for another fight, and when one is closed or opened again."""
    of: dict[str, Plain] = {"campaign_key": viewer.campaign.key, "fight_key": fight_key, "is_over": is_over}
    yield Section("current-log", f"{LOG}#lines", of, {"lines": [lines]})
    yield Section("log-more", f"{LOG}#more", of)


def _closing(viewer: Viewer, shared: Shared) -> tuple[int, ...]:
    return shared.kept.steadily("closing steps", lambda: tuple(closing_steps(viewer.campaign)))


def last_in(viewer: Viewer, shared: Shared) -> Change | None:
    return shared.kept.once(LAST_TO_UNDO, lambda: last_to_undo(viewer.campaign, _closing(viewer, shared)))


def _undo(viewer: Viewer, last: Change | None, fight_name: str = "") -> Section:
    if last is None:
        return Section("undo", f"{LOG}#undo")
    route, key = ("fight-undo", last.topic) if last.topic else ("undo", last.key)
    label = last.label.removeprefix(f"{fight_name}: ")
    if last.topic and not fight_name:
        label = label.rpartition(": ")[2]  # The name of the fight that it closed would fill the button.
    values = {"url": reverse(route, args=[viewer.campaign.key, key]), "last": last.key, "label": label}
    return Section("undo", f"{LOG}#undo", values)
