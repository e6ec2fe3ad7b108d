from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaign.characters.editing import sheets_of
from campaign.characters.queries import party, plays
from campaign.groups.access import gm_of, viewer_of
from campaign.lib.responses import done, form_page, form_view, posted
from campaign.table.checks import operations, queries
from campaign.table.checks.forms import AskForm, TellForm
from campaign.table.exploring.gm import do_deed
from campaign.table.talk.operations import send
from rules.events import listed
from rules.refusal import Refused


@form_view
def ask(request: HttpRequest, campaign: str) -> HttpResponse:
    """``?what=…&who=…`` fills it in."""
    gm = gm_of(request, campaign)
    given = {"what": request.GET.get("what"), "who": request.GET.getlist("who")}
    form = AskForm(gm, posted(request), initial={name: value for name, value in given.items() if value})
    if not form.is_valid():
        return form_page(request, "table/checks/ask.html", form, title="Ask for a roll")
    check, who = form.cleaned_data["check"], form.cleaned_data["who"]
    if form.cleaned_data["openly"]:
        operations.ask(gm, check, who)
    else:
        operations.roll_in_secret(gm, check, who)
    return done(request)


@require_POST
def answer(request: HttpRequest, campaign: str, asked: str, character: str) -> HttpResponse:
    operations.answer(viewer_of(request, campaign), asked, character, request.POST.get("typed", "").strip())
    return done(request)


@require_POST
def roll_the_rest(request: HttpRequest, campaign: str, asked: str) -> HttpResponse:
    operations.roll_the_rest(gm_of(request, campaign), asked)
    return done(request)


@require_POST
def call_off(request: HttpRequest, campaign: str, asked: str) -> HttpResponse:
    operations.call_off(gm_of(request, campaign), asked)
    return done(request)


@form_view
def tell(request: HttpRequest, campaign: str, asked: str) -> HttpResponse:
    """Words for the players of those who made it."""
    gm = gm_of(request, campaign)
    results = queries.asked_roll_for(gm, asked).rolled
    winners = queries.named(gm.campaign, [key for key, result in results.items() if result.made])
    seats = {each: seat for each in winners if (seat := queries.hearer_of(each))}
    if not seats:
        raise Refused("Nobody who made that roll has a player to tell.", code="nobody_to_tell")
    form = TellForm(posted(request))
    if form.is_valid():
        send(gm, form.cleaned_data["text"], to={seat.key for seat in seats.values()})
        return done(request)
    note = f"Only {listed(list(dict.fromkeys(seat.name for seat in seats.values())))} will read it."
    title = f"Tell {listed([each.name for each in seats])}"
    return form_page(request, "dialog.html", form, title=title, note=note, button="Send")


@require_POST
def deed(request: HttpRequest, campaign: str, map: str, deed: str, key: str, offer: str) -> HttpResponse:
    do_deed(gm_of(request, campaign), map, deed, key, offer)
    return done(request)


@require_GET
def party_table(request: HttpRequest, campaign: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    rules = viewer.campaign.rules
    everyone = sheets_of(viewer).figures(viewer.campaign, party(viewer.campaign))
    living = {character: figure for character, figure in everyone if not rules.characters.is_dead(figure)}
    for character, figure in living.items():
        if not plays(viewer, character):
            rules.conditions.hide_secrets(figure)
    context = {
        "title": f"The party’s {rules.checks.compared}",
        "viewer": viewer,
        "characters": list(living),
        "lines": rules.checks.compare(list(living.values())) if living else [],
    }
    return render(request, "table/checks/party.html", context)
