import re

import pytest
from django.utils.html import format_html

from campaign.groups.models import Campaign
from campaign.live.panels import Feed, Panel, Section, Shared, Source, Watch
from campaign.live.pieces import piece


def panel(id, text=""):
    return Panel(id, format_html('<p id="{}">{}</p>', id, text))


def pushes(*states):
    """What a page is sent as it goes through these states: the target, the swap and the ids inside, for each part."""
    remaining = iter(states)
    watch = Watch([Source(lambda viewer, shared: next(remaining))])
    part = re.compile(r'<hx-partial hx-target="#(.+?)" hx-swap="(\w+)">(.*?)</hx-partial>', re.DOTALL)
    return [
        [(id, swap, re.findall(r'id="(\w+)"', html)) for id, swap, html in part.findall(watch.news(None, Shared()))]
        for _ in states
    ]


def test_everything_first_and_then_only_what_changed():
    assert pushes([panel("a"), panel("b")], [panel("a"), panel("b", "new")], [panel("a"), panel("b", "new")]) == [
        [("a", "outerMorph", ["a"]), ("b", "outerMorph", ["b"])],
        [("b", "outerMorph", ["b"])],
        [],
    ]


def test_a_feed_gains_entries_on_top_and_redraws_only_those_that_changed():
    assert pushes(
        [Feed("log", [panel("b"), panel("a")])],
        [Feed("log", [panel("d"), panel("c"), panel("b")])],
        [Feed("log", [panel("d", "undone"), panel("c"), panel("b")])],
    ) == [[("log", "innerMorph", ["b", "a"])], [("log", "afterbegin", ["d", "c"])], [("d", "outerMorph", ["d"])]]


def listing(title, *rows):
    return Section("party", "encounters/party.html", {"title": title}, {"mine": rows})


def test_a_row_is_sent_alone_unless_the_rest_of_its_panel_or_the_order_has_changed():
    assert pushes(
        [listing("", panel("a"), panel("b"))],
        [listing("", panel("a"), panel("b", "hurt"))],
        [listing("", panel("b", "hurt"), panel("a"))],
        [listing("New", panel("b", "hurt"), panel("a"))],
        [listing("New", panel("b", "hurt"))],
    ) == [
        [("party", "outerMorph", ["party", "a", "b"])],
        [("b", "outerMorph", ["b"])],
        [("party", "outerMorph", ["party", "b", "a"])],
        [("party", "outerMorph", ["party", "b", "a"])],
        [("party", "outerMorph", ["party", "b"])],
    ]


def test_values_that_python_hashes_alike_are_told_apart():
    _, second = pushes([listing(-1)], [listing(-2)])
    assert second == [("party", "outerMorph", ["party"])]


def test_a_piece_is_not_drawn_from_anything_that_could_change_unseen():
    with pytest.raises(TypeError, match="not from Campaign"):
        piece("encounters/undo.html", last=("a", (Campaign(pk=1),)))


def test_shared_work_is_done_once_a_key():
    shared, counter = Shared(), iter(range(9))
    assert [shared.once(key, counter.__next__) for key in ("gm", "player", "gm")] == [0, 1, 0]
