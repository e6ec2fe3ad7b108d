import pytest

from campaign.contacts import operations
from campaign.contacts.models import Contact
from campaign.contacts.relations import Relations
from campaign.contacts.urls import urlpatterns
from campaign.groups.changes import changing
from campaign.groups.undo import undo
from rules.brandonquest.sheet import CHARACTERISTICS, Sheet
from rules.contacts import Level
from tests.support.characters import latest, text, url
from tests.support.refusals import refused

RECORD = {"level": 0, "owed": 0, "owes": 0, "last_seen_season": 0, "last_seen_day": "", "last_seen_year": 1621}


def relation(character, contact):
    return Relations(character.campaign).relation(character.key, contact.key)


def levels(character):
    return {each.contact.name: each.level.word for each in Relations(character.campaign).relations_of(character.key)}


def pass_days(gm, character, days, **how):
    with changing(gm.viewer, "Days") as change:
        relations = Relations(character.campaign)
        raised = [each.proposal.to for day in days for each in relations.pass_day(character.key, day, **how)]
        relations.save(change)
    return raised


# What the GM, the character's owner, another player and an outsider get. 422 is a form that was let in, empty.
RIGHTS = {
    "contacts": ("get", 200, 200, 200),
    "contacts-stream": ("get", 204, 204, 204),
    "contact": ("get", 200, 200, 200),
    "contact-stream": ("get", 204, 204, 204),
    "contact-add": ("post", 422, 422, 422),
    "contact-edit": ("post", 422, 422, 422),
    "contact-settings": ("post", 422, 403, 403),
    "contact-teaching": ("post", 422, 403, 403),
    "contact-package": ("post", 204, 204, 403),
    "contact-relation": ("post", 422, 422, 403),
    "contact-archive": ("post", 200, 403, 403),
    "contact-bring-back": ("post", 404, 403, 403),
    "contact-decide": ("post", 204, 403, 403),
}


def address(route, campaign, contact, character):
    parts = {"contact": contact.key, "character": character.key, "to": 1, "verdict": "agree"}
    return url(route.name, campaign, *(parts[name] for name in route.pattern.converters))


@pytest.mark.parametrize("route", urlpatterns, ids=lambda route: route.name)
def test_who_may_use_each_route(route, campaign, gm, owner, other, outsider, yrsa, haldis, informant):
    operations.record(gm.viewer, yrsa.key, haldis.key, helped=7)
    method, *expected = RIGHTS[route.name]
    path = address(route, campaign, haldis, yrsa)
    statuses = [getattr(person, method)(path).status_code for person in (outsider, other, owner, gm)]
    assert statuses == [404, *reversed(expected)]
    if "contact" in route.pattern.converters:
        hidden, missing = (address(route, campaign, each, yrsa) for each in (informant, Contact()))
        assert getattr(owner, method)(hidden).status_code == getattr(owner, method)(missing).status_code


def test_a_player_cannot_set_what_is_the_gms(campaign, gm, owner, yrsa, haldis):
    operations.edit(gm.viewer, haldis.key, gm_notes="A spy")
    sent = {"name": "Haldis <i>", "kind": "person", "gm_notes": "", "is_secret": "on"}
    assert owner.post(url("contact-edit", campaign, haldis.key), sent).status_code == 204
    haldis.refresh_from_db()
    assert (haldis.name, haldis.gm_notes, haldis.is_secret) == ("Haldis <i>", "A spy", False)
    assert "Haldis <i>" not in owner.get(url("contacts", campaign)).text
    sent = RECORD | {"level": 3, "helped": 50, "owed": 2, "last_seen_day": 1}
    owner.post(url("contact-relation", campaign, haldis.key, yrsa.key), sent)
    page = text(owner.get(haldis.get_absolute_url()))
    assert all(words in page for words in ("Yrsa stranger", "Is owed 2 favours", "Last seen Sea 1, 1621"))
    assert relation(yrsa, haldis).bond.days == 0


@pytest.mark.parametrize(("day", "message"), [(57, "Sea season has days 1 to 56."), (2, "That day has not come yet.")])
def test_a_bad_last_meeting_is_explained(day, message, campaign, owner, yrsa, haldis):
    response = owner.post(url("contact-relation", campaign, haldis.key, yrsa.key), RECORD | {"last_seen_day": day})
    assert message in text(response)
    assert f'value="{day}"' in response.text


@pytest.mark.rule("contact.growth", "contact.levels")
def test_socialising_and_help_bring_a_rise_that_waits_for_the_gm(campaign, gm, owner, yrsa, haldis):
    gm.post(url("contact-relation", campaign, haldis.key, yrsa.key), RECORD | {"helped": 3})
    assert pass_days(gm, yrsa, range(6), visiting=haldis.key) == [Level.ASSOCIATE]
    assert "stranger → associate 9 days of company and help The GM decides" in text(
        owner.get(url("contacts", campaign))
    )
    assert Relations(campaign).price_break(yrsa.key, haldis.key) == 0
    agree = url("contact-decide", campaign, haldis.key, yrsa.key, 1, "agree")
    assert gm.post(agree).status_code == 204
    assert "no longer waiting" in gm.post(agree).text
    assert "10% off prices · 2 of 28 days to friend" in text(owner.get(haldis.get_absolute_url()))
    assert "Haldis and Yrsa: stranger → associate." in text(owner.get(url("home", campaign)))
    pace = {"price_break": 25, "associate_days": 7, "friend_days": 28, "ally_days": 84, "neglect_weeks": 8}
    gm.post(url("contact-settings", campaign), pace)
    assert Relations(campaign).price_break(yrsa.key, haldis.key) == 25


@pytest.mark.rule("contact.neglect")
def test_abuse_proposes_a_drop(campaign, gm, yrsa, haldis):
    gm.post(url("contact-relation", campaign, haldis.key, yrsa.key), RECORD | {"level": 2, "abuse": "Stole her boat"})
    assert "friend → associate Abuse: Stole her boat" in text(gm.get(url("contacts", campaign)))
    gm.post(url("contact-decide", campaign, haldis.key, yrsa.key, 1, "agree"))
    assert levels(yrsa) == {"Haldis": "associate"}


def test_days_come_to_the_same_at_once_or_apart(gm, yrsa, haldis, make_character):
    twin = make_character("Twin")
    for each in (yrsa, twin):
        operations.record(gm.viewer, each.key, haldis.key, level=Level.FRIEND)
    assert pass_days(gm, yrsa, range(60)) == [Level.ASSOCIATE]
    for start in range(0, 60, 5):
        pass_days(gm, twin, range(start, start + 5))
    assert relation(yrsa, haldis).bond == relation(twin, haldis).bond


def test_undoing_a_first_meeting(campaign, gm, yrsa, haldis):
    pass_days(gm, yrsa, range(7), visiting=haldis.key)
    met = latest(campaign)
    operations.decide(gm.viewer, yrsa.key, haldis.key, 1, agreed=True)
    with refused("later_change", "Haldis: stranger → associate"):
        undo(gm.viewer, met)
    undo(gm.viewer, latest(campaign))
    undo(gm.viewer, met)
    assert levels(yrsa) == {}
    pass_days(gm, yrsa, range(2), visiting=haldis.key)
    assert relation(yrsa, haldis).bond.days == 2


@pytest.mark.rule("contact.starting")
def test_a_package_is_taken_once(campaign, owner, yrsa, haldis, informant):
    path = url("contact-package", campaign, yrsa.key)
    sent = {"package": "2", "friend-1": "haldis", "associate-1": "Veiled Informant", "ally-1": "Not in it"}
    assert "Name the associate" in text(owner.post(path, sent))
    assert "named above" in text(owner.post(path, sent | {"associate-2": "HALDIS"}))
    assert owner.post(path, sent | {"associate-2": "Osk"}).status_code == 204
    assert levels(yrsa) == {"Haldis": "friend", "Veiled Informant": "associate", "Osk": "associate"}
    assert relation(yrsa, informant).is_blank
    assert "chosen starting contacts already" in owner.post(path, {"package": "4", "ally-1": "More"}).text
    assert "Choose starting contacts" not in text(owner.get(yrsa.get_absolute_url()))


def test_what_a_contact_teaches(campaign, gm, haldis):
    path = url("contact-teaching", campaign, haldis.key)
    sent = {"instruct": 50, "skill-0": "craft", "value-0": 80, "skill-1": "dodge", "characteristics": ["STR"]}
    assert all(words in text(gm.post(path, sent)) for words in ("Say which Craft.", "Say how good."))
    gm.post(path, sent | {"subject-0": "Nets", "value-1": 65, "spells": ["heal"]})
    assert "Craft (Nets) 80%, Dodge 65%, STR, Heal Instruct 50%" in text(gm.get(haldis.get_absolute_url()))
    assert Relations(campaign).teachers("craft:Nets") == Relations(campaign).teachers("STR") == [haldis]


def test_two_contacts_know_each_other_whichever_is_edited(campaign, gm, haldis, informant):
    operations.edit(gm.viewer, haldis.key, knows=[informant.key])
    page = gm.get(url("contacts", campaign))
    assert all(words in text(page) for words in ("Knows Haldis", "Knows Veiled Informant"))
    assert page.text.count("is-between") == 2  # the link, and the key beneath the web
    operations.edit(gm.viewer, informant.key, knows=[])
    assert "Knows" not in text(gm.get(url("contacts", campaign)))


def test_an_archived_contact_comes_back_with_its_ties(campaign, gm, yrsa, haldis):
    operations.record(gm.viewer, yrsa.key, haldis.key, level=Level.ALLY)
    gm.post(url("contact-archive", campaign, haldis.key))
    assert levels(yrsa) == {}
    gm.post(url("contact-bring-back", campaign, haldis.key))
    assert levels(yrsa) == {"Haldis": "ally"}


@pytest.mark.rule("contact.cult")
def test_a_cult_is_a_contact_by_the_sheet_alone(campaign, gm, make_character):
    ranks = {"initiate": "associate", "acolyte": "associate", "priest": "ally", "rune-lord": "ally"}
    for rank, level in ranks.items():
        sheet = Sheet(characteristics=dict.fromkeys(CHARACTERISTICS, 12), cult="river-mother", rank=rank)
        member = make_character(rank, sheet=sheet)
        assert levels(member) == {"The River Mother": level}
    assert "stays a contact" in gm.post(url("contact-archive", campaign, "cult-river-mother")).text
    assert pass_days(gm, member, range(56), weekly=True) == [Level.FRIEND]
    undo(gm.viewer, latest(campaign))
    assert levels(member) == {"The River Mother": "ally"}
    operations.edit(gm.viewer, "cult-river-mother", place="The ford shrine")
    assert "The ford shrine" in text(gm.get(url("contact", campaign, "cult-river-mother")))


def test_a_sheet_keeps_its_tie_to_anothers_cult_whose_first_edit_is_undone(campaign, gm, yrsa, make_character):
    sheet = Sheet(characteristics=dict.fromkeys(CHARACTERISTICS, 12), cult="river-mother", rank="initiate")
    make_character("Eyvind", sheet=sheet)
    operations.edit(gm.viewer, "cult-river-mother", place="The ford shrine")
    edit = latest(campaign)
    pass_days(gm, yrsa, range(3), visiting="cult-river-mother")
    undo(gm.viewer, edit)
    [tie] = Relations.of_one(gm.viewer, yrsa).relations_of(yrsa.key)
    assert (tie.contact.name, tie.bond.days) == ("The River Mother", 3)
