"""What holds for every route, found from the URL configuration so that a new one is tried without being listed."""

import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

OPEN = ("healthz", "demo/", "rules/", "sign-in/", "sign-out/", "first-account/", "join/", "password/<")
"""The only addresses that answer without sign-in."""


def routes(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry.url_patterns, route) if isinstance(entry, URLResolver) else [route]


ROUTES = sorted(set(routes(get_resolver().url_patterns)))


def address(route, **keys):
    return "/" + re.sub(r"<(?:(\w+):)?(\w+)>", lambda m: keys.get(m[2], "1" if m[1] == "int" else "x"), route)


def test_a_stranger_is_sent_to_sign_in(campaign):
    closed = [address(route, campaign=campaign.key) for route in ROUTES if not route.startswith(OPEN)]
    answers = {url: Client().get(url).get("Location", "") for url in closed}
    assert len(answers) > 50
    assert [url for url, to in answers.items() if not to.startswith("/sign-in/")] == []


@pytest.mark.parametrize("who", ["outsider", "removed"])
def test_a_campaign_does_not_exist_for_those_outside_it(campaign, yrsa, other, outsider, who):
    other.membership.archived = True
    other.membership.save()
    person = outsider if who == "outsider" else other
    inside = [address(route, campaign=campaign.key, character=yrsa.key) for route in ROUTES if ":campaign>" in route]
    statuses = {url: {person.get(url).status_code, person.post(url).status_code} - {405} for url in inside}
    assert len(statuses) > 50
    assert {url: found for url, found in statuses.items() if found != {404}} == {}
