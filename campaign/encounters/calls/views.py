"""The bar under the masthead. ``static/js/calls.js`` copies its title to the tab."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from campaign.encounters.calls.queries import summons_for
from campaign.groups.access import Viewer, viewer_of
from campaign.groups.live.panels import Draw, Panel, Shared, watch

HOME = ("home", "home-stream")
FIGHT = ("fight-page", "fight-stream")


def bar_for(request: HttpRequest) -> Draw:
    """The home page and the running fight's own say it in their own way, so there the bar only holds the title."""
    page = request.resolver_match
    at_home = page is not None and page.url_name in HOME
    at_fight = page.kwargs["fight"] if page and page.url_name in FIGHT else ""

    def draw(viewer: Viewer, shared: Shared) -> list[Panel]:
        summons = summons_for(viewer, shared)
        shown = summons is not None and not at_home and summons.key != at_fight
        return [Panel.draw("call", "encounters/call.html", {"summons": summons, "shown": shown})]

    return draw


@require_GET
def stream(request: HttpRequest, campaign: str) -> HttpResponse:
    """For a page that has no live panels but the bar."""
    return watch(request, viewer_of(request, campaign), lambda viewer, shared: [])


@require_GET
@never_cache
def title(request: HttpRequest, campaign: str) -> HttpResponse:
    """For a tab in the background, which holds no stream."""
    summons = summons_for(viewer_of(request, campaign), Shared())
    return JsonResponse({"fighting": bool(summons), "title": summons.call.title if summons and summons.call else ""})
