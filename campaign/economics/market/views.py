from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.characters.editing import sheets_of
from campaign.economics.market import panels
from campaign.economics.market.forms import DealForm
from campaign.economics.market.shop import market_of, quote, shop_for, trade
from campaign.economics.panels import common
from campaign.groups.access import Viewer, viewer_of
from campaign.groups.notices import Area
from campaign.lib.responses import done, form_page, posted
from campaign.live.panels import Source, by_id, watch
from rules.refusal import Refused

DEAL_DIALOG = "economics/market/deal.html"


@require_safe
def market(request: HttpRequest, campaign: str, character: str) -> HttpResponse:
    context = {
        "panels": by_id(panels.draw(character, viewer_of(request, campaign))),
        "section": "money",
        "stream": reverse("market-stream", args=[campaign, character]),
    }
    return render(request, "economics/market/market.html", context)


@require_safe
def stream(request: HttpRequest, campaign: str, character: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    market_of(viewer.campaign)
    sheets_of(viewer).played_by(viewer, character)
    reads = Area.MONEY | Area.CONTACTS | Area.CHARACTERS | Area.WOUNDS
    return watch(request, viewer, Source(partial(panels.redraw, character), reads))


def deal(request: HttpRequest, campaign: str, character: str, deal: str, thing: str = "") -> HttpResponse:
    viewer = viewer_of(request, campaign)
    deals = market_of(viewer.campaign).deals
    if deal not in deals:
        raise Http404
    shop = shop_for(sheets_of(viewer).played_by(viewer, character))

    def build(data: QueryDict | None) -> DealForm:
        return deals[deal](data, shop, thing)

    if request.method == "GET" and "quote" in request.GET:
        return render(request, f"{DEAL_DIALOG}#quote", _quoted(viewer, character, build(request.GET)))
    form = build(posted(request))
    if form.is_valid():
        trade(viewer, character, form.deal())
        return done(request)
    quoted = _quoted(viewer, character, form if form.is_bound else build(form.untouched()))
    return form_page(request, DEAL_DIALOG, form, title=form.title, button=form.button, **quoted)


def _quoted(viewer: Viewer, character: str, form: DealForm) -> dict[str, Any]:
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        return {"why_not": f"{form[name].label}: {errors[0]}"}
    try:
        return common(viewer.campaign) | {"quote": quote(viewer, character, form.deal())}
    except Refused as reason:
        return {"why_not": str(reason)}
