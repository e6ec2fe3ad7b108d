"""The GM previews an advance, makes it, or takes it back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.downtime import advancing
from campaign.downtime.forms.orders import AdvanceForm, ConfirmForm
from campaign.downtime.models import Advance
from campaign.downtime.outlook import Outlook
from campaign.downtime.reports import reports
from campaign.downtime.setbacks import Setbacks
from campaign.downtime.views.pages import day_asked
from campaign.downtime.world import World
from campaign.encounters.queries import require_clock
from campaign.groups.access import Viewer, gm_of
from campaign.lib.responses import done, form_page
from campaign.transfer.saves.imported_history import checking_imported_history
from campaign.world.people.homes import Homes
from rules.clock import DAY
from rules.downtime import naming
from rules.downtime.people import Interlude
from rules.refusal import Refused


@require_safe
def preview(request: HttpRequest, campaign: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    outlook = Outlook(World(viewer.campaign), day_asked(request))
    stops = outlook.stops(viewer, only=request.GET.get("until", ""))
    form, world = AdvanceForm(request.GET, stops), outlook.world
    if not form.is_valid():
        return form_page(request, "downtime/preview.html", AdvanceForm(request.GET, outlook.stops(viewer)))
    require_clock(viewer.campaign)
    advancing.require_safety(world)
    downtime = world.preview()
    setbacks = Setbacks(world, downtime, Homes(viewer).absences(world.contacts.values()))
    before = {key: person.body.hit_points for key, person in world.party.items()}
    reason = advancing.carry_out(viewer, world, downtime, form.order)
    after = {key: person.body.hit_points for key, person in world.party.items()}
    to_do = {key: [naming.title(each, task) for task in each.plan.tasks] for key, each in world.party.items()}
    context = {
        "order": form.order,
        "first": downtime.first,
        "days": downtime.day - downtime.first,
        "date": world.calendar.date(downtime.day),
        "reason": reason,
        "trains": viewer.campaign.rules.downtime.trains,
        "currency": world.currency,
        "reports": [
            (each, setbacks.of(each.key), to_do.get(each.key), before.get(each.key), after.get(each.key))
            for each in reports(downtime)
        ],
    }
    return form_page(request, "downtime/preview.html", form, **context)


@require_POST
def advance(request: HttpRequest, campaign: str) -> HttpResponse:
    viewer, form = gm_of(request, campaign), ConfirmForm(request.POST, {})
    if not form.is_valid():
        raise Refused("That is no advance that was previewed. Preview it again.", code="malformed")
    return _advance(request, viewer, form.order, form.cleaned_data["first"])


def pass_days(request: HttpRequest, viewer: Viewer, seconds: int, interlude: Interlude) -> HttpResponse:
    """What "Pass time" does with a day or more: an advance through which the plans wait."""
    days, left_over = divmod(seconds, DAY)
    return _advance(request, viewer, advancing.Order(days, interlude=interlude, seconds=left_over))


def _advance(request: HttpRequest, viewer: Viewer, order: advancing.Order, first: int | None = None) -> HttpResponse:
    record, reason = advancing.advance(viewer, order, first)
    if reason:
        messages.error(request, f"The advance stopped at {reason}.")
    return done(request, record.get_absolute_url())


@require_POST
def undo(request: HttpRequest, campaign: str, advance: str) -> HttpResponse:
    viewer = gm_of(request, campaign)
    record = get_object_or_404(Advance, campaign=viewer.campaign, key=advance)
    with checking_imported_history(viewer):
        advancing.undo(viewer, record)
    messages.success(request, f"Undone. It is {viewer.campaign.calendar.date(viewer.campaign.today)} again.")
    return done(request, reverse("planner", args=[campaign]))
