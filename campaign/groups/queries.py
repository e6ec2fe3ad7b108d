from typing import TypeVar

from django.db.models import Count, Model, OuterRef, QuerySet, Subquery
from django.db.models.functions import Lower
from django.utils import timezone

from campaign.groups.links import digest
from campaign.groups.models import Campaign, Invitation, Membership, User

M = TypeVar("M", bound=Model)


def newest_first(rows: QuerySet[M], campaign: Campaign) -> QuerySet[M]:
    """A campaign's own, by their index on campaign and id.

    Told that the campaign is equal to one, Postgres would rather walk back through every other campaign's newer rows.
    """
    return rows.filter(campaign__gte=campaign, campaign__lte=campaign).order_by("campaign_id", "-id")


def seats_of(user: User) -> QuerySet[Membership]:
    """A person's seats, each with its campaign."""
    seats = Membership.objects.filter(user=user, archived=False).select_related("campaign")
    return seats.filter(campaign__is_demo=True) if user.is_demo else seats


def campaign_list(user: User) -> QuerySet[Membership]:
    """A person's seats by their campaigns' names, each with the ``size`` of its table."""
    table = Membership.objects.filter(campaign=OuterRef("campaign"), archived=False).values("campaign")
    size = Subquery(table.annotate(size=Count("pk")).values("size"))
    return seats_of(user).annotate(size=size).order_by(Lower("campaign__name"), "pk")


def seats_at(campaign: Campaign) -> QuerySet[Membership]:
    """Every seat, removed ones too: GMs first, then by name."""
    return Membership.objects.filter(campaign=campaign).order_by("role", Lower("name"), "pk")


def invitations() -> QuerySet[Invitation]:
    return Invitation.objects.select_related("campaign", "by", "seat__user")


def open_invitations(campaign: Campaign) -> list[Invitation]:
    recent = invitations().filter(campaign=campaign, archived=False, expires__gt=timezone.now())
    return [invitation for invitation in recent.order_by("-pk") if not invitation.why_closed]


def invitation_with(token: str) -> Invitation | None:
    return invitations().filter(digest=digest(token)).first()


def links_known_to(seat: Membership) -> list[Invitation]:
    """The open links that a member could come back through: a GM has seen them all, a player the whole table's."""
    is_gm = seat.role == Membership.Role.GM
    return [invitation for invitation in open_invitations(seat.campaign) if is_gm or invitation.places > 1]
