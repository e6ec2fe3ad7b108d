"""A campaign's limits, for the writes that bring things back and so pass none of the forms that add them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaign.characters import roster
from campaign.characters.queries import party
from campaign.contacts import operations as contacts
from campaign.contacts.models import Contact
from campaign.economics import operations as money
from campaign.economics.queries import hirelings, open_loans
from campaign.encounters.bestiary import operations as bestiary
from campaign.encounters.bestiary import queries, recurring, saved
from campaign.groups import dates
from campaign.groups.access import Viewer
from campaign.groups.changes import lock
from campaign.groups.models import Campaign, DatedNote
from campaign.maps.building.operations import MOST_MAPS
from campaign.maps.loading import maps
from campaign.table.handouts.operations import MOST_HANDOUTS
from campaign.table.handouts.queries import handouts
from campaign.treasure.hoards import MOST_HOARDS
from campaign.treasure.operations import MOST_CARRIERS
from campaign.treasure.queries import carriers, hoards
from campaign.world.models.pages import MOST_PAGES
from campaign.world.operations import MOST_TABLES
from campaign.world.pages.queries import shared_pages
from campaign.world.queries import stored
from rules.refusal import Refused


@contextmanager
def within_limits(viewer: Viewer) -> Iterator[None]:
    """Refuses whatever is written inside if it adds to something that the campaign then has too many of."""
    with transaction.atomic():
        lock(viewer)
        before = list(counts(viewer.campaign))
        yield
        for (_, had, _), (things, has, most) in zip(before, counts(viewer.campaign), strict=True):
            if has > max(had, most):
                raise Refused(f"There is no room for that: a campaign holds at most {most:,} {things}.", code="no_room")


def counts(campaign: Campaign) -> Iterator[tuple[str, int, int]]:
    """What is counted, how many there are, and how many there may be."""
    yield "characters, not counting foes", party(campaign).count(), roster.MOST_IN_A_PARTY
    for is_secret in (False, True):
        kept = {"campaign": campaign, "archived": False, "is_secret": is_secret}
        yield "contacts", Contact.objects.filter(**kept).count(), contacts.MOST_CONTACTS
        yield "notes", DatedNote.objects.filter(**kept).count(), dates.MOST_NOTES
    yield "open loans", len(open_loans(campaign)), money.MOST_LOANS
    yield "hirelings", len(hirelings(campaign)), money.MOST_HIRELINGS
    yield from campaign.rules.money.limits(campaign)
    yield "templates of its own", queries.own_templates(campaign).count(), bestiary.MOST_TEMPLATES
    yield "recurring foes", queries.recurring(campaign).count(), recurring.MOST_RECURRING
    yield "roll tables", stored(campaign).count(), MOST_TABLES
    yield "saved fights", queries.saved_fights(campaign).count(), saved.MOST_SAVED
    yield "hoards", hoards(campaign).count(), MOST_HOARDS
    yield "carriers", carriers(campaign).count(), MOST_CARRIERS
    yield "maps", maps(campaign).count(), MOST_MAPS
    yield "handouts", handouts(campaign).count(), MOST_HANDOUTS
    yield "pages", shared_pages(campaign).filter(author__role="gm").count(), MOST_PAGES
