"""Drawing what a campaign's open pages are to be sent, each for its member as he is now."""

import logging
from collections.abc import Iterator
from itertools import pairwise

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.groups.access import Viewer
from campaign.groups.models import Membership
from campaign.groups.notices import Area
from campaign.groups.versions import read_version
from campaign.lib.failures import is_database_gone
from campaign.live.kept import MEMBERS, store
from campaign.live.panels import Moved, Shared, Watch

logger = logging.getLogger(__name__)

Message = tuple[str, str]
"""The name of an event, and its data."""

END: Message = ("end", "")
NOTHING_NEW: Message = ("panels", "")
SENT_AWAY: Message = ("go", "/")

_OPEN_SESSIONS = """
    ARRAY(SELECT session_key FROM django_session WHERE session_key = ANY(%(sessions)s) AND expire_date > now())
"""


def messages(campaign_id: int, watches: list[Watch], touched: Area) -> Iterator[tuple[Watch, Message]]:
    """Each page's news, as soon as it is drawn: the urgent first. A GM's takes longest, so it follows the players'."""
    version, [sessions] = read_version(campaign_id, _OPEN_SESSIONS, sessions=[watch.session_key for watch in watches])
    shared = Shared(store.take(campaign_id, version), touched)
    members = shared.kept.once(MEMBERS, lambda: _members(campaign_id))
    gms = {id for id, member in members.items() if member.role == Membership.Role.GM}
    for watch in sorted(watches, key=lambda watch: (not watch.urgent, watch.membership_id in gms)):
        member = members.get(watch.membership_id)
        if member is None or member.user is None:
            yield watch, SENT_AWAY
        elif watch.session_key not in sessions or watch.account != (member.user.pk, member.user.password):
            # The browser may hold a newer session. It connects again, and is sent away then if it does not.
            yield watch, END
        elif (message := _news(watch, Viewer(member), shared, touched)) != NOTHING_NEW:
            yield watch, message
    shared.kept.shed()
    # A step may have left a newer one meanwhile.
    store.put(campaign_id, shared.kept, replace=False)


def _members(campaign_id: int) -> dict[int, Membership]:
    members = Membership.objects.filter(campaign=campaign_id, archived=False, user__is_active=True)
    found = members.select_related("campaign", "user").in_bulk()
    # They are kept, and one copy of the campaign serves them all.
    for earlier, member in pairwise(found.values()):
        member.campaign = earlier.campaign
    return found


def _news(watch: Watch, viewer: Viewer, shared: Shared, touched: Area) -> Message:
    try:
        return ("panels", watch.news(viewer, shared, touched))
    except Moved as moved:
        return ("go", moved.url)
    except (Http404, PermissionDenied):
        return ("go", viewer.campaign.get_absolute_url())
    except Exception as error:
        # One broken page must not take the rest of the table offline.
        if not is_database_gone(error):
            logger.exception("Could not draw a live page")
        return END
