"""Two people have one form open, and both save."""

import pytest
from msgspec import structs

from campaign.characters.queries import house_rules
from campaign.contacts import operations as contacts
from campaign.contacts.models import Contact
from campaign.groups.models import Campaign
from rules.brandonquest.catalogue import SHIPPED
from rules.brandonquest.house_rules import Switches
from tests.campaign.pages.helpers import hidden, text, url
from tests.campaign.pages.test_catalogue import as_drawn

SAVED = (200, 204)  # going on to another page, and staying


def rules(campaign):
    return house_rules(Campaign.objects.get(pk=campaign.pk))


@pytest.fixture(params=["house rules", "catalogue", "weapon's use", "contact", "teaching"])
def editor(request, campaign, gm):
    """A form's address, its values, one of its fields, and how to read that field as it is stored."""
    if request.param == "house rules":
        values = structs.asdict(Switches())
        return url("house-rules", campaign), values, "skill_cap", lambda: rules(campaign).switches.skill_cap
    if request.param == "catalogue":
        address, values = url("catalogue-entry", campaign, "skills", "climb"), as_drawn(SHIPPED, "skills", "climb")
        return address, values.dict(), "base", lambda: rules(campaign).catalogue.skills["climb"].base
    if request.param == "weapon's use":
        values = dict(as_drawn(SHIPPED, "weapons", "broadsword").lists())
        field = next(name for name in values if name.endswith("-attack"))
        address = url("catalogue-entry", campaign, "weapons", "broadsword")
        return address, values, field, lambda: rules(campaign).catalogue.weapons["broadsword"].uses[0].attack
    haldis = contacts.add(gm.viewer, name="Haldis")
    if request.param == "contact":
        values = {"name": "Haldis", "kind": haldis.kind}
        return url("contact-edit", campaign, haldis), values, "place", lambda: int(Contact.objects.get().place)
    return url("contact-teaching", campaign, haldis), {}, "instruct", lambda: Contact.objects.get().instruct


def test_the_second_to_save_is_warned_once_and_loses_nothing_that_he_typed(gm, editor):
    address, values, field, stored = editor
    opened = values | hidden(gm.get(address))
    assert gm.post(address, opened | {field: 41}).status_code in SAVED

    warned = gm.post(address, opened | {field: 47})
    assert (warned.status_code, stored()) == (422, 41)
    assert "while you had this open" in text(warned)
    assert 'value="47"' in warned.text

    assert gm.post(address, values | hidden(warned) | {field: 47}).status_code in SAVED
    assert stored() == 47


def test_the_warning_names_the_field_and_outlasts_a_slip(campaign, gm):
    address, values = url("house-rules", campaign), structs.asdict(Switches())
    page = gm.get(address)
    gm.post(address, values | {"skill_cap": 90})
    slipped = gm.post(address, values | hidden(page) | {"most_bought": "many"})
    warned = gm.post(address, values | hidden(slipped))
    assert f"Someone changed “{page.context['form']['skill_cap'].label}” while" in text(warned)


def test_those_who_agree_are_not_warned(campaign, gm):
    address = url("house-rules", campaign)
    sent = structs.asdict(Switches()) | hidden(gm.get(address)) | {"skill_cap": 90}
    assert all(gm.post(address, sent).status_code in SAVED for _ in range(2))
