"""A campaign shows nothing of the other rule set, and the other's routes do not exist in it."""

import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from campaign.groups.models import Campaign, Membership
from campaign.rulebook.editions import edition
from tests.support.characters import text, url
from tests.support.citations import linked_rules

OF_BRANDONQUEST = re.compile(
    r"BrandonQuest|RuneQuest|\blunars?\b|\d\sL\b|\bPOW\b|\bSIZ\b|\bENC\b|\b[Cc]ults?\b|[Ss]trike rank|Freezeday|\bTrain"
    r"|\b[Ss]kills?\b"
)
OF_PERRIN = re.compile(r"Perrin Conventions|D&D|[Aa]rmour class|[Hh]it dice|gold piece")
LINK = re.compile(r'(?:href|hx-get)="(/(?:campaigns/[^/"]+|rules)/[^"#]*)')


def arrive_from(person, campaign):
    """Open the rulebook by the campaign's link."""
    return person.get(
        reverse("rulebook"), headers={"Referer": f"http://testserver{campaign.get_absolute_url()}", "HX-Request": ""}
    )


@pytest.mark.slow
@pytest.mark.parametrize("role", ["gm", "owner"])
def test_no_page_that_can_be_reached_speaks_of_the_other(request, role, campaign, odile, troll):
    person = request.getfixturevalue(role)
    arrive_from(person, campaign)
    waiting, seen, found = [campaign.get_absolute_url()], set(), []
    while waiting and len(seen) < 1200:
        answer = person.get(address := waiting.pop(), headers={"HX-Request": ""}, follow=True)
        words = text(answer) if "html" in answer["Content-Type"] else ""
        if answer.status_code not in (200, 409, 422) or (slip := OF_BRANDONQUEST.search(words)):
            found.append((address, answer.status_code if answer.status_code != 200 else slip[0]))
        for link in map(unescape, LINK.findall(answer.text if words else "")):
            if link.endswith("/tables/change/"):  # Its button sends the picked table along.
                continue
            if (shape := re.sub(r"\d+", "", link) if "?" in link else link) not in seen:
                seen.add(shape)
                waiting.append(link)
    assert not found, "\n".join(map(str, found))
    assert waiting == []
    assert {url("money", campaign), url("planner", campaign), reverse("rule", args=["dnd.saves"])} <= seen


@pytest.mark.parametrize(("rule_set", "foreign"), [("perrin", OF_BRANDONQUEST), ("brandonquest", OF_PERRIN)])
def test_each_edition_of_the_book_keeps_to_itself(rule_set, foreign):
    rules = edition(rule_set).rules
    texts = {key: " ".join([rule.title, rule.summary, rule.source, *rule.prose]) for key, rule in rules.items()}
    assert {key: slip[0] for key, words in texts.items() if (slip := foreign.search(words))} == {}
    assert {link for words in texts.values() for link in linked_rules(words)} <= rules.keys()


def test_the_rulebook_and_its_search_follow_the_campaign(owner, campaign):
    def found(person):
        return set(re.findall(r'href="/rules/([a-z]+)\.', person.get(reverse("rulebook"), {"q": "armour"}).text))

    assert {"dnd", "rq"} <= found(Client())
    assert "Classes, levels and armour" in text(arrive_from(owner, campaign))
    assert found(owner) == {"dnd", "perrin", "treasure"}
    assert "2 gp for lodging" in text(owner.get(reverse("rule", args=["money.upkeep"])))
    assert "Under Gallows Hill" not in text(owner.get(reverse("rule", args=["roll.levels"])))
    marches = Campaign.objects.create(name="The Heron Marches")
    Membership.objects.create(campaign=marches, user=owner.user, name="Owner")
    assert "Classes, levels and armour" not in text(arrive_from(owner, marches))
    assert found(owner).isdisjoint({"dnd", "perrin"})


def test_brandonquests_routes_are_not_in_a_perrin_campaign(gm, campaign, odile):
    routes = [(name, odile.key) for name in ("sheet-tick", "sheet-experience", "intervention")]
    routes += [("sheet-edit", odile.key, "skills"), ("pow-roll", odile.key), ("skill-history", odile.key)]
    routes += [
        ("new-character", "skills"),
        ("catalogue", "species"),
        ("catalogue-add", "skills"),
        ("market-new-goods",),
    ]
    for name, *parts in routes:
        statuses = {method(url(name, campaign, *parts)).status_code for method in (gm.get, gm.post)}
        assert statuses - {405} == {404}, name


def test_perrins_routes_are_not_in_a_brandonquest_campaign(gm, campaign, make_character):
    Campaign.objects.filter(pk=campaign.pk).update(rule_set="brandonquest")
    yrsa = make_character("Yrsa").key
    routes = [("sheet-next-level", yrsa), ("sheet-use-spell", yrsa, "sleep"), ("sheet-edit", yrsa, "level")]
    for name, *parts in [*routes, ("catalogue-add", "monsters")]:
        assert gm.post(url(name, campaign, *parts)).status_code == 404, name


@pytest.mark.rule("dnd.downtime")
def test_it_has_plain_months_and_counts_in_gold(gm, campaign, odile):
    gm.post(url("pass-time", campaign), {"amount": 59, "unit": "days"})
    assert "Thursday, March 1, 977" in text(gm.get(url("home", campaign)))
    assert "0 gp" in text(gm.get(odile.get_absolute_url()))
