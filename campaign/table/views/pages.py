"""The table, which follows the play, and a fight's own address, which stays with that fight. They are one page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaign.encounters.kept import fight_in
from campaign.encounters.queries import fight_for, running_fight
from campaign.encounters.views.pages import follow_a_new_fight
from campaign.groups.access import Viewer, viewer_of
from campaign.live.panels import Moved, Shared, draw_all, watch
from campaign.table.panels.page import sources
from campaign.table.shown import Finder, Shown, on_the_table


@require_GET
def table(request: HttpRequest, campaign: str) -> HttpResponse:
    return _page(request, viewer_of(request, campaign), on_the_table, "Table", reverse("table-stream", args=[campaign]))


@require_GET
def table_stream(request: HttpRequest, campaign: str) -> HttpResponse:
    return _stream(request, viewer_of(request, campaign), on_the_table, reverse("table", args=[campaign]))


@require_GET
def fight(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    row = fight_for(viewer, fight)
    shown = Shown(fight=viewer.campaign.rules.fights.load(row))
    running = running_fight(viewer.campaign)
    stream = reverse("fight-stream", args=[campaign, fight], query={"running": running.key if running else ""})
    return _page(request, viewer, lambda viewer, shared: shown, row.name, stream)


@require_GET
def fight_stream(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    opened_by = viewer_of(request, campaign)
    url, known = fight_for(opened_by, fight).get_absolute_url(), request.GET.get("running", "")

    def at(viewer: Viewer, shared: Shared) -> Shown:
        try:
            loaded = fight_in(shared.kept, viewer, fight)
        except Http404:
            raise Moved(reverse("table", args=[campaign])) from None
        if not (loaded.fight.is_running or viewer.is_gm):
            follow_a_new_fight(viewer, shared, known)
        return Shown(fight=loaded)

    return _stream(request, opened_by, at, url)


def _page(request: HttpRequest, viewer: Viewer, at: Finder, title: str, stream: str) -> HttpResponse:
    context = {
        "viewer": viewer,
        "campaign": viewer.campaign,
        "is_gm": viewer.is_gm,
        "title": title,
        "panels": draw_all(sources(at), viewer),
        "section": "table",
        "stream": stream,
    }
    return render(request, [f"rulesets/{viewer.campaign.rule_set}/table.html", "table/page.html"], context)


def _stream(request: HttpRequest, opened_by: Viewer, at: Finder, url: str) -> HttpResponse:
    as_gm = opened_by.is_gm

    def in_the_same_role(viewer: Viewer, shared: Shared) -> Shown:
        shown = shared.once((at, viewer.membership.pk), lambda: at(viewer, shared))
        if viewer.is_gm != as_gm:
            raise Moved(url)
        return shown

    return watch(request, opened_by, *sources(in_the_same_role), urgent=True)
