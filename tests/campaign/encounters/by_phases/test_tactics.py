"""Offered plans and their reasons, on the pages."""

import pytest
from django.http import QueryDict

from campaign.characters.models import Character
from campaign.encounters.operations import direct
from campaign.rulesets.perrin.fight.forms.plans import PlanForm
from rules.asking import QuietResolver
from rules.perrin.combat import commands, plans
from rules.perrin.combat.tactics import choosing
from tests.support.perrin.dungeon import MappedGame, two_rooms
from tests.support.perrin.game import person
from tests.support.perrin.generated import Generated
from tests.support.world import dice


@pytest.mark.rule("perrin.tactics")
def test_a_reason_is_shown_to_the_gm_and_to_the_fighters_own_player(prepared, owner, other):
    for name in ("Ann", "Cid"):
        prepared.post(prepared.about(name) + "remove/")
    for character, x in zip(Character.objects.filter(is_foe=False).order_by("name"), (-200, -260), strict=True):
        prepared.bring(character, x, side="party")
    assert "Why: Ann is nearest" in prepared.enter().page().text
    prepared.enter()
    hers, his = prepared.page(owner).text, prepared.page(other).text
    assert ("Why: Should stop Brute" in hers, "Why: Waits for Brute to come in range" in his) == (True, True)
    assert ("Should stop" in his, "is nearest" in hers + his) == (False, False)
    assert prepared.page(owner).press().status_code == 204
    assert (prepared["Ann"].plan.careful, prepared["Ann"].fighter.last_plan) == (True, None)


def sent_back(scene, actor, plan):
    """What the declaration's form makes of a plan that nobody has touched."""
    sent = QueryDict(mutable=True)
    for field in PlanForm.showing(scene, actor, plan, plan, "x"):
        value = field.field.widget.format_value(field.value())
        if field.value():
            sent.setlist(field.name, value if isinstance(value, list) else [value or "on"])
    return PlanForm(sent).plan(scene, actor)


def test_every_offered_plan_can_be_declared_as_it_stands():
    foes = {key: (person(), 70, y) for key, y in (("bob", 5), ("cid", 12), ("dot", 20))}
    doorway = MappedGame(two_rooms("open"), {"ann": (person(), 15, 12.5)}, foes).begin().scene
    seen = set()
    for scene in (doorway, *(Generated(seed).scene for seed in range(8))):
        resolver = QuietResolver(dice())
        while not scene.is_over and scene.fight.round < 4:
            for actor in (c for c in scene.cast.values() if c.must_declare and scene.fight.phase <= 2):
                plan = choosing.usual(scene, actor)
                assert (plans.refusal(scene, actor, plan), sent_back(scene, actor, plan)) == ("", plan), plan
                seen.add((plan.action, plan.move))
            commands.usual(scene).perform(resolver, scene)
    assert seen >= {("strike", "to"), ("strike", "close"), ("cast", ""), ("shoot", "")}


@pytest.mark.rule("perrin.first-strike")
def test_the_table_tosses_for_ties_as_a_rehearsal_does(prepared, monkeypatch):
    monkeypatch.setattr("campaign.encounters.ties.choice", lambda sides: sides[1])
    assert [c.name for c in prepared.enter().scene.cast.values()] == ["Brute", "Ann", "Cid"]
    prepared.undo()
    assert [c.name for c in prepared.scene.cast.values()] == ["Ann", "Cid", "Brute"]


def test_a_player_is_warned_before_enter_makes_him_flee(prepared, owner, other):
    direct(prepared.gm.viewer, prepared.fight, commands.Intend(prepared["Ann"].key, plans.FLEE))
    prepared.enter().enter()
    assert "Ann is about to flee." in prepared.page(owner).text
    assert "about to flee" not in prepared.page(other).text
