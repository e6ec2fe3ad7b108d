"""Reading characters, and the rules that their campaign plays by."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaign.characters.models import Character
from campaign.groups.access import Viewer
from campaign.groups.models import Campaign
from rules.events import Eyes


def rules_of(campaign: Campaign) -> Any:
    """Its switches and catalogue, as its rule set types them."""
    return campaign.rules.characters.house_rules(campaign)


def characters(campaign: Campaign) -> QuerySet[Character]:
    """Everyone in the campaign, foes included, with their sheets and players."""
    everyone = Character.objects.filter(campaign=campaign, archived=False).order_by("id")
    return everyone.select_related("sheet_row", "owner", "lent_to", "campaign")


def party(campaign: Campaign) -> QuerySet[Character]:
    return characters(campaign).filter(is_foe=False)


def visible_to(viewer: Viewer) -> QuerySet[Character]:
    """The one gate to sheets: players may read the party's, and only a GM a foe's."""
    return characters(viewer.campaign) if viewer.is_gm else party(viewer.campaign)


def character_for(viewer: Viewer, key: str) -> Character:
    return get_object_or_404(visible_to(viewer), key=key)


def plays(viewer: Viewer, character: Character) -> bool:
    """Whether the viewer may act for a character and edit his sheet."""
    return viewer.is_gm or viewer.membership in (character.owner, character.player)


def eyes_of(viewer: Viewer, among: Iterable[Character] | None = None) -> Eyes:
    if viewer.is_gm:
        return None
    if among is None:
        his = party(viewer.campaign).filter(Q(owner=viewer.membership) | Q(lent_to=viewer.membership))
        among = his.select_related(None).select_related("owner", "lent_to")  # with no sheets
    seat, seat_id = viewer.membership, viewer.membership.pk
    # By ids first, as a push asks this of every fighter many times.
    own = (each for each in among if seat_id in (each.owner_id, each.lent_to_id) and plays(viewer, each))
    return frozenset([seat.key, *(character.key for character in own)])


def living(campaign: Campaign, among: Iterable[Character]) -> list[str]:
    """The keys of those who are not dead."""
    part = campaign.rules.characters
    rules = part.house_rules(campaign)
    return [each.key for each in among if not part.is_dead(part.figure_of(each, rules, campaign.clock))]
