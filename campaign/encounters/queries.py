from collections.abc import Sequence

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.characters.models import Character
from campaign.characters.queries import party
from campaign.encounters.models import RUNNING, Fight
from campaign.groups.access import Viewer
from campaign.groups.dependents import since
from campaign.groups.models import Campaign, Change
from rules.refusal import Refused

FIRST_ROUND = [{"edits": [{"path": ["state", "round"], "before": 0}]}]
"""What the step that started a fight ``touched``."""


def fights(campaign: Campaign) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign, archived=False).select_related("campaign").order_by("-id")


def visible_to(viewer: Viewer) -> QuerySet[Fight]:
    """The one gate to fights: until one has started, it is the GM's secret."""
    return fights(viewer.campaign) if viewer.is_gm else fights(viewer.campaign).filter(state__round__gt=0)


def fight_for(viewer: Viewer, key: str) -> Fight:
    return get_object_or_404(visible_to(viewer), key=key)


def require_visible(viewer: Viewer, fight: Fight) -> None:
    """The same gate, for a fight that is already at hand."""
    if not (viewer.is_gm or fight.started):
        raise Http404


def running_fight(campaign: Campaign) -> Fight | None:
    return fights(campaign).filter(RUNNING).first()


def fight_is_on(campaign: Campaign) -> bool:
    return Fight.objects.filter(RUNNING, campaign=campaign, state__round__gt=0).exists()


def require_clock(campaign: Campaign, *, undoing: Change | None = None) -> None:
    """Time that passed after the fight's last step may be undone, or a reopened fight could not be undone further."""
    fight = running_fight(campaign)
    if fight is None or not fight.started:
        return
    if undoing is None or since(undoing).filter(topic=fight.key, undoes=None).exists():
        raise Refused("A fight is running, and time passes in its rounds. End the fight first.", code="fight_running")


def prepared(viewer: Viewer) -> QuerySet[Fight]:
    return visible_to(viewer).filter(state__stage="setup")


def absent_from(fight: Fight) -> list[Character]:
    """Those of the party who could still be added."""
    if absent := list(party(fight.campaign).exclude(key__in=[fighter["key"] for fighter in fight.state["fighters"]])):
        return absent
    raise Refused("Every character of the party is in this fight already.", code="already_in_fight")


def is_fighting(campaign: Campaign, character: str) -> bool:
    return fights(campaign).filter(RUNNING, state__fighters__contains=[{"key": character}]).exists()


def is_in_started_fight(campaign: Campaign, character: str) -> bool:
    return fight_is_on(campaign) and is_fighting(campaign, character)


def are_fighting(campaign: Campaign, keys: Sequence[str]) -> bool:
    """Whether all of them are in a fight that has started. It refuses if only some are."""
    if not fight_is_on(campaign):
        return False
    fighting = [is_fighting(campaign, key) for key in keys]
    if any(fighting) and not all(fighting):
        raise Refused(
            "Some of them are in the running fight and some are not. Take each group in its turn.",
            code="partly_in_fight",
        )
    return any(fighting)
