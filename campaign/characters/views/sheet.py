from collections.abc import Iterable
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.characters import editing, panels, queries
from campaign.characters.forms.sheet import RollForm
from campaign.characters.panels import sheet_context, sheet_template
from campaign.groups.access import Viewer, viewer_of
from campaign.groups.clashes import merged
from campaign.groups.notices import Area
from campaign.groups.pictures import PortraitForm, picture_response
from campaign.lib.responses import done, form_page, form_view, posted
from campaign.live.panels import Moved, Panel, Shared, Source, by_id, watch
from campaign.table.checks.queries import often_rolled
from rules.events import Event

CHANGES_A_PAGE = 50


@require_safe
def sheet(request: HttpRequest, campaign: str, character: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    subject = editing.sheets_of(viewer).subject_of(viewer, character)
    roller = viewer.campaign.rules.characters.roller
    drawer, shared = panels.Drawer(often_rolled(subject.character)), Shared()
    context = {
        "panels": by_id([*drawer.draw(subject, shared), panels.roll_log(viewer, shared)]),
        "roller": roller(subject) if roller else None,
        "roller_template": sheet_template(viewer.campaign, "roller"),
        "stream": reverse("sheet-stream", args=[campaign, character]),
        "section": "sheet" if subject.is_played and not subject.viewer.is_gm else "party",
    }
    return render(request, sheet_template(viewer.campaign, "sheet"), sheet_context(subject) | context)


@require_safe
def stream(request: HttpRequest, campaign: str, character: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    opened = queries.character_for(viewer, character)
    drawer = panels.Drawer(often_rolled(opened))

    def draw(viewer: Viewer, shared: Shared) -> Iterable[Panel]:
        try:
            subject = editing.sheets_of(viewer).subject_of(viewer, character)
        except Http404:
            raise Moved(viewer.campaign.get_absolute_url()) from None
        return drawer.draw(subject, shared)

    reads = Area.CHARACTERS | Area.MONEY | Area.CONTACTS | Area.FIGHTS | Area.WORLD
    reads |= Area.FIGHTERS if opened.is_foe else Area.WOUNDS
    return watch(request, viewer, Source(draw, reads), panels.roll_log_source())


@form_view
def edit(request: HttpRequest, campaign: str, character: str, part: str, thing: str = "") -> HttpResponse:
    viewer = viewer_of(request, campaign)
    if (editor := viewer.campaign.rules.characters.editors.get(part)) is None:
        raise Http404
    slot = f"edit-{part}-{thing}".rstrip("-")
    if request.method == "GET":
        subject = editing.sheets_of(viewer).played_by(viewer, character)
        form = merged(request, partial(editor, subject, slot, thing))
    else:
        # The form is made behind the lock, so that it compares with the sheet as it stands.
        with editing.sheets_of(viewer).revising(viewer, character) as revision:
            form = merged(request, partial(editor, revision, slot, thing))
            if form.is_valid():
                form.save(revision)
                revision.change.secret |= form.changes_only_secrets
                return done(request)
    template = sheet_template(viewer.campaign, f"editors/{editor.layout}")
    return form_page(request, template, form, slot=slot, **sheet_context(form.subject))


@require_POST
def roll(request: HttpRequest, campaign: str, character: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    if (roller := viewer.campaign.rules.characters.roller) is None:
        raise Http404
    subject = editing.sheets_of(viewer).played_by(viewer, character)
    form = roller(subject, request.POST)
    if form.is_valid() and not form.opens:
        return rolled(request, roller(subject), form.roll())
    template = sheet_template(viewer.campaign, "roller")
    return form_page(request, template, form, roller=form, pending=form.pending_roll(), **sheet_context(subject))


def rolled(request: HttpRequest, roller: RollForm[Any], events: list[Event]) -> HttpResponse:
    """The answer to a roll from a sheet: an empty roller, and what was rolled."""
    subject = roller.subject
    eyes = queries.eyes_of(subject.viewer, [subject.character])
    context = {"roller": roller, "results": [seen for event in events if (seen := event.seen_with(eyes))]}
    return render(request, sheet_template(subject.viewer.campaign, "roller"), sheet_context(subject) | context)


@form_view
def change_portrait(request: HttpRequest, campaign: str, character: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    subject = editing.sheets_of(viewer).played_by(viewer, character)
    form = PortraitForm(posted(request), request.FILES or None, has_one=subject.character.portrait_id is not None)
    if form.is_valid():
        editing.set_portrait(subject.viewer, character, form.cleaned_data["picture"])
        return done(request)
    return form_page(request, "dialog.html", form, title=f"{subject.character}’s portrait")


@require_safe
def portrait(request: HttpRequest, campaign: str, character: str) -> HttpResponse:
    """Browsers keep it for good, so a page adds the picture's key as the address's query."""
    found = queries.character_for(viewer_of(request, campaign), character).portrait
    if found is None:
        raise Http404
    return picture_response(found)


@form_view
def archive(request: HttpRequest, campaign: str, character: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    subject = editing.sheets_of(viewer).played_by(viewer, character)
    if request.method == "POST":
        editing.archive(subject.viewer, character)
        messages.success(request, f"{subject.character} is archived.")
        return done(request, subject.viewer.campaign.get_absolute_url())
    note = "Nothing is deleted: the game master can bring the sheet back from the campaign’s history."
    context = {"title": f"Archive {subject.character}?", "note": note, "button": "Archive", "form": ""}
    return render(request, "dialog.html", context)


@require_safe
def history(request: HttpRequest, campaign: str, character: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    subject = editing.sheets_of(viewer).subject_of(viewer, character)
    changes = panels.changes_to(subject)
    # One pass over the ids serves to count and to skip. Only the page's own rows are then read whole.
    page = Paginator(list(changes.values_list("id", flat=True)), CHANGES_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "changes": panels.history_lines(subject, changes.filter(id__in=list(page)), Shared())}
    return render(request, "characters/sheet/history.html", sheet_context(subject) | context)
