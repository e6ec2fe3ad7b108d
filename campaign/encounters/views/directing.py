"""The GM's dialogs: preparing a fight, adding to it, and ruling on it."""

from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST
from msgspec import structs

from campaign.characters.queries import house_rules, party
from campaign.encounters import operations
from campaign.encounters.battle import Battle
from campaign.encounters.drawing.page import frame
from campaign.encounters.forms.preparing import AddCharactersForm, AddFoesForm, NewFightForm, SettingsForm
from campaign.encounters.forms.rulings import FighterForm, SituationForm, SkipForm
from campaign.encounters.queries import fight_for
from campaign.groups.access import gm_of
from campaign.groups.responses import INVALID, done
from rules.brandonquest.combat import aftermath, commands
from rules.brandonquest.combat.scene import Scene
from rules.refusal import Refused

dialog_view = require_http_methods(["GET", "POST"])


def _sent(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _dialog(
    request: HttpRequest, form: BaseForm, template: str = "encounters/dialog.html", **context: Any
) -> HttpResponse:
    return render(request, template, context | {"form": form}, status=INVALID if form.is_bound else 200)


@dialog_view
def new(request: HttpRequest, campaign: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    form = NewFightForm(_sent(request), party=list(party(viewer.campaign)))
    if not form.is_valid():
        return _dialog(request, form, "dialog.html", title="Prepare a fight", button="Prepare it")
    fight = operations.create(viewer, form.cleaned_data["name"], form.cleaned_data.get("party", []))
    return done(request, fight.get_absolute_url())


@dialog_view
def add_foes(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    row = fight_for(viewer, fight)
    form = AddFoesForm(_sent(request), catalogue=house_rules(viewer.campaign).catalogue)
    if not form.is_valid():
        return _dialog(request, form, title="Add foes", button="Add them")
    arrival = {name: form.cleaned_data[name] for name in ("side", "hidden", "metres")}
    operations.add_foes(viewer, row, form.foe_name, form.cleaned_data["count"], form.kit, **arrival)
    return done(request)


@dialog_view
def add_characters(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    row = fight_for(viewer, fight)
    absent = list(party(viewer.campaign).exclude(key__in=[fighter["key"] for fighter in row.state["fighters"]]))
    if not absent:
        raise Refused("Every character of the party is in this fight already.")
    form = AddCharactersForm(_sent(request), absent=absent)
    if not form.is_valid():
        return _dialog(request, form, "dialog.html", title="Add characters", button="Add them")
    sent = form.cleaned_data
    operations.add_characters(viewer, row, commands.Join(tuple(sent["keys"]), sent["side"], metres=sent["metres"]))
    return done(request)


@dialog_view
def settings(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    row = fight_for(viewer, fight)
    form = SettingsForm(_sent(request), request.FILES or None, instance=fight_for(viewer, fight))
    if not form.is_valid():
        return _dialog(request, form, "dialog.html", title="Name and map")
    values = {name: form.cleaned_data[name] for name in form.Meta.fields}
    if form.cleaned_data.get("no_map"):
        values["map"] = None
    operations.configure(viewer, row, form.cleaned_data["picture"], **values)
    return done(request)


@dialog_view
def situation(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    battle = Battle(fight_for(viewer, fight))
    form = SituationForm(_sent(request), situation=battle.scene.fight.situation)
    if not form.is_valid():
        return _dialog(
            request, form, title="The situation", note="For everyone. Pick a fighter’s name to set one’s own."
        )
    operations.direct(viewer, battle.fight, lambda scene: [form.command])
    return done(request)


@dialog_view
def skip(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    row, form = fight_for(viewer, fight), SkipForm(_sent(request))
    if not form.is_valid():
        note = "This round ends where it stands. Bleeding and dying go on through the rest."
        return _dialog(request, form, "dialog.html", title="Skip rounds", note=note, button="Skip them")
    operations.direct(viewer, row, lambda scene: [commands.EndRound(form.cleaned_data["rounds"])])
    return done(request)


@dialog_view
def correct(request: HttpRequest, campaign: str, fight: str, fighter: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    battle = Battle(fight_for(viewer, fight))
    form = FighterForm(_sent(request), scene=battle.scene, patient=battle.scene[fighter])
    if not form.is_valid():
        character = battle.characters[fighter]
        return _dialog(request, form, "encounters/fighter.html", character=character, **frame(battle, viewer))
    operations.direct(viewer, battle.fight, form.commands)
    return done(request)


@require_POST
def hide(request: HttpRequest, campaign: str, fight: str, fighter: str) -> HttpResponse:
    viewer = gm_of(request, campaign)

    def orders(scene: Scene) -> list[commands.Command]:
        return [commands.Correct(structs.replace(scene[fighter].fighter, hidden=request.POST.get("hidden") == "1"))]

    operations.direct(viewer, fight_for(viewer, fight), orders)
    return done(request)


@require_POST
def remove(request: HttpRequest, campaign: str, fight: str, fighter: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    operations.direct(viewer, fight_for(viewer, fight), lambda scene: [commands.Leave(fighter)])
    return done(request)


@require_POST
def end(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    operations.direct(viewer, fight_for(viewer, fight), lambda scene: [aftermath.EndFight()])
    return done(request)


@require_POST
def discard(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    operations.discard(viewer, fight_for(viewer, fight))
    return done(request, reverse("fights", args=[campaign]))
