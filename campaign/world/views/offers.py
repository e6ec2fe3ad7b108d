"""The dialogs that the buttons under a roll open."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.characters.queries import characters
from campaign.encounters.bestiary.forms.add_foes import OrderForm
from campaign.encounters.queries import running_fight
from campaign.groups.access import gm_of
from campaign.lib.responses import done, form_page, form_view, posted
from campaign.table.danger import wanderers
from campaign.table.queries import ready_to_start
from campaign.world import offers, taking
from campaign.world.forms import ConditionForm, HoardForm
from campaign.world.meaning import Meanings
from rules.refusal import Refused
from rules.roll_tables.table import name_key

NEAR, NEW = "_near", "_new"


def _closed(request: HttpRequest, offer: offers.Offered) -> HttpResponse:
    return render(request, "world/closed_offer.html", {"offer": offer})


@form_view
def foes(request: HttpRequest, campaign: str, offer: str) -> HttpResponse:
    gm = gm_of(request, campaign)
    offered = offers.offered(gm, "foes", offer)
    if offered.why_closed and request.method == "GET":
        return _closed(request, offered)
    places = []
    if fight := running_fight(gm.campaign):
        places.append((fight.key, f"Into “{fight.name}”"))
    elif wanderers.party_map(gm.campaign):
        places.append((NEAR, "Near the party, out of sight"))
    if not fight:
        places += [(NEW, "Into a new fight"), *((key, f"Into “{name}”") for key, name in ready_to_start(gm))]
    form = OrderForm(posted(request), campaign=gm.campaign, initial={"order": offered.text} | request.GET.dict())
    where = request.POST.get("where", places[0][0])
    if form.is_valid() and where not in dict(places):
        form.add_error(None, "Things have moved on since this was opened. Say again where they come.")
    if not form.is_valid():
        return form_page(request, "world/foes.html", form, places=places)
    bands = form.cleaned_data["order"]
    if where == NEW:
        return done(request, taking.prepare_fight(gm, offer, bands, form.arrival).get_absolute_url())
    if where == NEAR:
        with offers.still_open(gm, "foes", offer):
            wanderers.bring(gm, bands, also=lambda change: offers.mark_taken(gm, change, offered.key))
    else:
        taking.bring_to_fight(gm, offer, where, bands, form.arrival)
    return done(request)


@form_view
def treasure(request: HttpRequest, campaign: str, offer: str) -> HttpResponse:
    gm = gm_of(request, campaign)
    offered = offers.offered(gm, "treasure", offer)
    if offered.why_closed and request.method == "GET":
        return _closed(request, offered)
    form = HoardForm(posted(request), initial={"lines": offered.text.replace("; ", "\n")})
    if form.is_valid():
        try:
            taking.make_hoard(gm, offer, form.cleaned_data["lines"], opened="later" not in request.POST)
            return done(request)
        except Refused as refusal:
            form.add_error("lines", str(refusal))
    return form_page(request, "world/treasure.html", form)


@form_view
def condition(request: HttpRequest, campaign: str, offer: str) -> HttpResponse:
    gm = gm_of(request, campaign)
    offered = offers.offered(gm, "condition", offer)
    if offered.why_closed and request.method == "GET":
        return _closed(request, offered)
    fight = running_fight(gm.campaign)
    fighters = [fighter["key"] for fighter in fight.state["fighters"]] if fight else []
    people = list(characters(gm.campaign).filter(Q(is_foe=False) | Q(key__in=fighters)).order_by("is_foe", "id"))
    meant = Meanings(gm.campaign).conditions.get(name_key(offered.text))
    choices = gm.campaign.rules.conditions.choices(gm.campaign)
    form = ConditionForm(posted(request), choices, people, initial={"condition": meant})
    if not form.is_valid():
        note = "" if meant else f"The catalogue has no condition “{offered.text}”."
        return form_page(request, "dialog.html", form, title="Put on a condition", button="Put it on", note=note)
    sent = form.cleaned_data
    taking.put_condition(gm, offer, sent["condition"], sent["who"], secret=sent["secret"])
    return done(request)
