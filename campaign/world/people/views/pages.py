"""A contact's page, and writing it."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.contacts import operations as contacts
from campaign.contacts.models import Contact
from campaign.contacts.queries import contact_in
from campaign.contacts.relations import Relations
from campaign.groups.access import Viewer, gm_of, viewer_of
from campaign.groups.clashes import behind_lock, merged
from campaign.groups.notices import OUTSIDE_STEPS, Area
from campaign.groups.pictures import PortraitForm, picture_response
from campaign.lib.responses import done, form_page, form_view, posted
from campaign.live.panels import Source, watch
from campaign.world.pages import layout
from campaign.world.people import operations, panels
from campaign.world.people.forms import ContactForm


def contact_for(viewer: Viewer, key: str) -> Contact:
    return contact_in(Relations.seen_by(viewer, only=[key]), key)


def _sources(viewer: Viewer, contact: Contact) -> list[Source]:
    return [
        layout.sidebar(contact.get_absolute_url()),
        layout.mentions(f"contact:{contact.key}"),
        Source(partial(panels.contact, contact.key), OUTSIDE_STEPS),
        Source(
            partial(panels.stat_block, contact.key),
            OUTSIDE_STEPS | Area.FIGHTERS if viewer.is_gm else Area.CONTACTS | Area.CHARACTERS,
        ),
    ]


@require_safe
def contact(request: HttpRequest, campaign: str, contact: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    found, stream = contact_for(viewer, contact), reverse("contact-stream", args=[campaign, contact])
    return layout.page(request, viewer, "contacts/contact.html", _sources(viewer, found), stream, contact=found)


@require_safe
def stream(request: HttpRequest, campaign: str, contact: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    return watch(request, viewer, *_sources(viewer, contact_for(viewer, contact)))


@form_view
def add(request: HttpRequest, campaign: str) -> HttpResponse:
    """The address may give a new page's ``title`` as its name, a ``kind``, ``is_secret`` and the key of a ``home``."""
    viewer = viewer_of(request, campaign)
    form = ContactForm(posted(request), viewer, Relations.seen_by(viewer), Contact())
    if form.is_valid():
        return done(request, contacts.add(viewer, **form.values()).get_absolute_url())
    form.initial.update({name: request.GET[name] for name in ("kind", "is_secret") if name in request.GET})
    form.initial["name"] = request.GET.get("title", "")
    form.initial["place"] = form.homes.labels.get(request.GET.get("home", ""), "")
    return form_page(request, "contacts/form.html", form, title="New person or group", button="Add")


@behind_lock
def edit(request: HttpRequest, campaign: str, contact: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    relations = Relations.seen_by(viewer)
    found = contact_in(relations, contact)
    form = merged(request, lambda data: ContactForm(data, viewer, relations, found))
    if form.is_valid():
        contacts.edit(viewer, contact, **form.values())
        return done(request)
    return form_page(request, "contacts/form.html", form, title=f"Edit {found}")


@require_safe
def portrait(request: HttpRequest, campaign: str, contact: str) -> HttpResponse:
    """Browsers keep it for good, so a page adds the picture's key as the address's query."""
    if (picture := contact_for(viewer_of(request, campaign), contact).portrait) is None:
        raise Http404
    return picture_response(picture)


@form_view
def change_portrait(request: HttpRequest, campaign: str, contact: str) -> HttpResponse:
    viewer = viewer_of(request, campaign)
    found = contact_for(viewer, contact)
    form = PortraitForm(posted(request), request.FILES or None, has_one=found.portrait_id is not None)
    if form.is_valid():
        contacts.edit(viewer, contact, portrait=form.cleaned_data["picture"])
        return done(request)
    return form_page(request, "dialog.html", form, title=f"{found}’s portrait")


@require_POST
def make_place(request: HttpRequest, campaign: str, contact: str) -> HttpResponse:
    return done(request, operations.make_place(gm_of(request, campaign), contact).get_absolute_url())
