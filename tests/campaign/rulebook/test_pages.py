import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import escape

from campaign.groups.models import Campaign
from campaign.rulebook import book

HERE = "http://testserver"
WHOLE_PAGE = {"HX-Request": ""}


def read(person, rule, came_from=""):
    return person.get(reverse("rule", args=[rule]), headers=WHOLE_PAGE | {"Referer": came_from}).text


@pytest.mark.slow
def test_every_rule_is_listed_and_opens_without_signing_in(client):
    contents = client.get("/rules/").text
    for rule in book.rules().values():
        assert f'href="/rules/{rule.id}/"' in contents
        page = client.get(f"/rules/{rule.id}/")
        assert page.status_code == 200
        assert f"<h1>{escape(rule.title)}</h1>" in page.text
        assert not page.cookies


def test_the_authors_are_credited(client):
    contents = client.get("/rules/").text
    assert all(words in contents for words in ("Brandon Brylawski", "Steve Perrin", "Chaosium", "unofficial"))


def test_a_rule_marks_what_is_not_printed(client):
    page = read(client, "damage.knockback")
    assert all(words in page for words in ("Our reading", "The GM’s call", "On (the default) · Off", "In Tallystick"))
    assert '<a href="/rules/wound.posture/">on the ground</a>' in page
    assert "on thin evidence" in read(client, "rq.first-aid")
    assert "80 (the default) · 21 to 210" in read(client, "rq.creation")


def test_a_switch_says_how_the_readers_campaign_has_it(campaign, gm, owner):
    Campaign.objects.filter(pk=campaign.pk).update(switches={"knockback": "off"})
    pages = [read(who, "damage.knockback", HERE + reverse("fight", args=[campaign.key])) for who in (gm, owner)]
    assert all("In The Heron Marches: <b>Off</b>" in page for page in pages)
    assert ["Change it" in page for page in pages] == [True, False]


def test_an_unknown_rule_suggests_the_nearest(db, client):
    page = client.get("/rules/damage.nockback/")
    assert page.status_code == 404
    assert 'href="/rules/damage.knockback/"' in page.text


def test_a_search_is_kept_as_text(db, client):
    page = client.get("/rules/", {"q": "<b>flail"}).text
    assert 'href="/rules/attack.flail/"' in page
    assert 'value="&lt;b&gt;flail"' in page
    assert "<b>flail" not in page


def test_too_long_a_search_is_told_the_limit(client):
    page = client.get("/rules/", {"q": "x" * 101})
    assert page.status_code == 400
    assert "at most 100 characters" in page.text
    assert "x" * 101 in page.text


def test_the_way_back_lasts_through_further_reading(campaign, owner):
    fight = reverse("fight", args=[campaign.key])
    read(owner, "damage.normal", HERE + fight)
    page = read(owner, "rq.armour", f"{HERE}/rules/damage.normal/")
    assert f'button-primary" href="{fight}"' in page
    assert "Back to the fight" in page


def test_the_way_back_is_to_the_page_last_left(campaign, owner):
    read(owner, "damage.normal", HERE + reverse("fight", args=[campaign.key]))
    assert "Back to the sheet" in read(owner, "rq.armour", HERE + reverse("my-sheet", args=[campaign.key]))
    assert "Back to the campaign" in read(owner, "rq.armour", HERE + reverse("home", args=[campaign.key]))
    assert "Back to" not in read(owner, "rq.armour", HERE + reverse("campaigns"))


@pytest.mark.parametrize("origin", ["http://elsewhere.example{}", "http://[{}", "http://testserver/nowhere{}", ""])
def test_no_way_back_is_made_of_another_address(campaign, owner, origin):
    assert "Back to" not in read(owner, "rq.armour", origin.format(reverse("fight", args=[campaign.key])))


def test_an_outsider_learns_nothing_of_a_campaign(campaign, outsider):
    for person in (outsider, Client()):
        page = read(person, "damage.knockback", HERE + reverse("fight", args=[campaign.key]))
        assert "Knockback" in page
        assert campaign.name not in page
        assert campaign.key not in page
