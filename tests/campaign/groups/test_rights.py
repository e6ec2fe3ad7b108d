"""Who may use each route of a campaign."""

import pytest

from campaign.groups.models import Membership
from campaign.groups.urls import in_campaign
from tests.campaign.groups.helpers import at, invited

GM_ONLY = {
    "rename-campaign": "get post",
    "members": "get",
    "members-stream": "get",
    "member-role": "get post",
    "member-away": "post",
    "member-remove": "get post",
    "member-invite": "post",
    "invite": "post",
    "invitation": "get",
    "invitation-stream": "get",
    "invitation-revoke": "post",
}
ANY_MEMBER = {"dice-habit"}
VALID = {"name": "New", "role": "gm", "away": "1", "kind": "table"}


def test_every_route_is_listed():
    assert {route.name for route in in_campaign} == {*GM_ONLY, *ANY_MEMBER}


@pytest.mark.parametrize("name", GM_ONLY)
def test_only_the_gm_gets_in(name, campaign, gm, owner, outsider, stranger):
    seat = Membership.objects.create(campaign=campaign, name="Unclaimed")
    rows = {"member": [seat], "invitation": [invited(gm)[0]]}.get(name.split("-")[0], [])
    path = at(name, campaign, *rows)
    for method in GM_ONLY[name].split():
        statuses = [getattr(person, method)(path, VALID).status_code for person in (owner, outsider, stranger)]
        assert statuses == [403, 404, 302]
        assert campaign.changes.count() == 1
        assert getattr(gm, method)(path, VALID).status_code in (200, 204)
    if rows:
        foreign = at(name, outsider.membership.campaign, *rows)
        assert getattr(outsider, method)(foreign, VALID).status_code == 404
    if GM_ONLY[name] == "post":
        assert gm.get(path).status_code == 405
