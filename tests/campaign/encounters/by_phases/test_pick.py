import pytest
from django import forms
from pytest_django.asserts import assertHTMLEqual

from campaign.rulesets.perrin.fight.forms.pick import Pick

CHOICES = [("", "None"), ("Foes & <others>", [('"a"', "<b>Grub</b>, 5 ft"), ("b", "O’Hara & son")])]


@pytest.mark.parametrize("value", [None, "", '"a"', "b", "gone"])
def test_a_plans_list_box_is_drawn_as_djangos_own_would_be(value):
    ours, djangos = Pick({"data-door": True}), forms.Select({"data-door": True}, CHOICES)
    ours.choices = CHOICES
    assertHTMLEqual(*(widget.render("target", value, {"id": "plan-target"}) for widget in (ours, djangos)))
