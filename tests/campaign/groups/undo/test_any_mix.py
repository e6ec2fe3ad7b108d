"""After any mix of edits, fights, corrections and undos by several members, a campaign is sound and can be imported."""

import secrets
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from itertools import product
from random import Random

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.characters import editing, rolls, roster
from campaign.characters.models import Character
from campaign.characters.queries import party, plays
from campaign.contacts import operations as contacts
from campaign.contacts.relations import Relations
from campaign.downtime import advancing
from campaign.downtime import operations as plans
from campaign.economics import operations as money
from campaign.economics.models import PARTY, WORLD, Living
from campaign.economics.queries import balances
from campaign.encounters import operations as fights
from campaign.encounters.queries import running_fight
from campaign.groups.models import Membership, new_key
from rules.brandonquest import sheet as brandonquest
from rules.dice import parse
from rules.downtime.plans import Task
from rules.perrin import sheet as perrin
from rules.refusal import Refused
from tests.support.characters import figure, latest, text, url
from tests.support.exports import exported, unpacked
from tests.support.fights import Game, overrule, whims
from tests.support.sheets import Tab
from tests.support.undoing import altered, dated_ahead, made, reopened, undo


def new_sheet(rule_set):
    if rule_set == "perrin":
        items = [perrin.Item(key, key) for key in ("mace", "dagger", "spear")]
        return perrin.Sheet(abilities=dict.fromkeys(perrin.ABILITIES, 12), hit_rolls=[4], items=items)
    items = [brandonquest.Item(key, key) for key in ("broadsword", "dagger", "maul")]
    return brandonquest.Sheet(characteristics=dict.fromkeys(brandonquest.CHARACTERISTICS, 12), items=items)


def brandonquest_edits(random, now):
    """Each is an editor, its thing, and what is typed. Few values are drawn on, so that edits often meet."""
    pick, sheet = random.choice, now.sheet
    place, item = pick(now.body.locations).key, pick(sheet.items).key
    edits = [
        ("details", None, {"species": pick(["human", "centaur"])}),
        ("condition", None, {"new_location": place, "new_damage": "1"}),
        ("armour", None, {place: pick(["", "cuirbouilli"])}),
        ("item", item, {"place": "belt"}),
        ("item", item, {"place": pick(["right", "both"])}),
        ("new-spell", None, {"spell": pick(["heal", "protection", "bladesharp"]), "points": pick("56")}),
        ("faith", None, pick([{"cult": pick(["", *now.rules.catalogue.cults])}, {"rank": pick(["", "initiate"])}])),
    ]
    edits += [("spell", each.key, {"remove": True}) for each in sheet.spells]
    return edits + [("wound", each.key, {"remove": True}) for each in sheet.condition.wounds[:1]]


def perrin_edits(random, now):
    pick, item = random.choice, random.choice(now.sheet.items).key
    return [
        ("item", item, {"place": "carried"}),
        ("item", item, {"place": pick(["main", "second"])}),
        ("level", None, {"level": pick("123")}),
        ("overrides", None, {"hit_points": pick(["", "12"])}),
        ("characteristics", None, {"CON": pick(["5", "16"])}),
        ("condition", None, {"hp_left": pick("12")}),
        ("spells", None, pick([{"points_full": pick("26")}, {"points_left": "0"}])),
    ]


def assert_sound(character, *, has_fought):
    """Said here apart from the product's own statement, which it tests."""
    now = figure(character)
    sheet, places = now.sheet, Counter(item.place for item in now.sheet.items)
    if isinstance(sheet, perrin.Sheet):
        assert max(places["main"], places["second"]) <= 1
        assert sheet.condition.spent <= now.max_spell_points
        assert sheet.hit_points or len(sheet.hit_rolls) >= sheet.level
        assert now.hit_points > 0 or has_fought  # as no edit here kills
    else:
        assert places["right"] + places["both"] <= 1
        body = {location.key for location in now.body.locations}
        assert body >= {*sheet.armour, *(wound.location for wound in sheet.condition.wounds)}
        assert sum(spell.points for spell in sheet.spells) <= 12
        assert len({spell.spell for spell in sheet.spells}) == len(sheet.spells)
        assert sheet.cult or not sheet.rank
    assert not character.sheet_row.archived
    assert not Living.objects.get(campaign=character.campaign, key=character.key).archived


class Evening:
    has_fights = False

    def __init__(self, random, gm, players):
        self.random, self.gm, self.people = random, gm, [gm, *players]
        self.undone = 0

    @property
    def campaign(self):
        return self.gm.viewer.campaign

    def act(self):
        pick, roll = self.random.choice, self.random.random()
        if not (present := list(party(self.campaign))):
            made(self.people[1], new_key(), new_sheet(self.campaign.rule_set))
            return
        character = pick([present[0], *present])
        person = pick([each for each in self.people if plays(each.viewer, character)])
        if roll < 0.45:
            edits = perrin_edits if self.campaign.rule_set == "perrin" else brandonquest_edits
            part, thing, typed = pick(edits(self.random, figure(character)))
            Tab(person, character, part, thing).save(typed)
        elif roll < 0.65:
            with suppress(Refused, PermissionDenied, Http404):
                pick(self.doings(person, character))()
        else:
            self.undo(pick([self.gm, self.gm, person]))

    def doings(self, person, character):
        gm, viewer, campaign, pick = self.gm, person.viewer, self.campaign, self.random.choice
        hours = {"amount": 30, "unit": "hours", "activity": "rest"}
        return [
            lambda: made(pick(self.people[1:]), new_key(), new_sheet(campaign.rule_set)),
            lambda: [roster.bring_back(gm.viewer, each) for each in roster.archived(gm.viewer)[:1]],
            lambda: Tab(gm, character, "details").save(owner=pick(self.people[1:]).membership.key),
            lambda: altered(gm, "weapons", "dagger", name=pick(["Sticker", "Pricker"])),
            lambda: money.pay(viewer, character.key, pick([PARTY, WORLD]), Decimal(30)),
            lambda: money.pay(gm.viewer, WORLD, character.key, Decimal(20)),
            lambda: contacts.record(
                viewer, character.key, pick([*Relations(campaign).contacts, ""]), owed=pick([1, 2])
            ),
            lambda: plans.add_task(viewer, character.key, Task(new_key(), "work", days=2)),
            lambda: rolls.roll_dice(viewer, parse("d6")),
            lambda: advancing.advance(gm.viewer, advancing.Order(2), campaign.today),
            lambda: gm.post(url("pass-time", campaign), hours),
        ]

    def undo(self, person):
        changes = self.campaign.changes.filter(undone=False).order_by("-id")
        if not person.viewer.is_gm:
            changes = changes.filter(by=person.membership)
        if recent := list(changes.filter(topic="")[:12]):
            self.take_back(person, self.random.choice(recent))

    def take_back(self, person, change):
        """By the history's button, or for a step by its fight's. Returns the refusal."""
        before = latest(self.campaign)
        if change.topic:
            response = person.post(url("fight-undo", self.campaign, change.topic), {"last": change.key})
            refusal = text(response) if response.status_code != 404 else "The fight is gone."
        else:
            refusal = undo(person, change)
        assert bool(refusal) == (latest(self.campaign) == before)
        self.undone += not refusal
        return refusal


class FightingEvening(Evening):
    """Most of it is a fight's steps, the GM's corrections and the undoing of both. The rest goes on beside them."""

    has_fights = True
    steps_undone = 0

    def act(self):
        roll, fight = self.random.random(), running_fight(self.campaign)
        if roll < 0.35 or not party(self.campaign).exists():
            super().act()
        elif roll < 0.5:
            self.undo_a_step()
        elif fight is None:
            self.start_a_fight()
        elif roll < 0.62:
            self.correct(Game(self.gm, fight))
        elif roll < 0.65:
            self.gm.post(f"{fight.get_absolute_url()}end/")
        else:
            self.play(Game(self.gm, fight))

    def doings(self, person, character):
        return [*super().doings(person, character), lambda: editing.archive(self.gm.viewer, character.key)]

    def start_a_fight(self):
        game = Game(self.gm, fights.create(self.gm.viewer, "Brawl", [each.key for each in party(self.campaign)]))
        self.gm.post(f"{game.url}foes/", {"order": "two bandits"})
        self.play(game)

    def play(self, game):
        """A whim may be refused, but the page's own default must always go on."""
        page = game.page()
        if page.press(**whims(page, self.random, 0.2)).status_code != 204:
            game.enter()

    def correct(self, game):
        if fighters := game.fight.state["fighters"]:
            address = f"{game.url}fighters/{self.random.choice(fighters)['key']}/"
            if self.gm.get(address).status_code == 200:
                ruling = self.random.choice(["remove/", "hide/", "move/", "", "", "", ""])
                assert overrule(game, address, ruling, self.random).status_code in (204, 409, 422)

    def undo_a_step(self):
        if step := self.campaign.changes.filter(undone=False, undoes=None).exclude(topic="").order_by("id").last():
            refusal = self.take_back(self.gm, step)
            assert not refusal or "“" in refusal, refusal
            self.steps_undone += not refusal


RUNS = [
    ("brandonquest", Evening, 0),
    pytest.param("perrin", FightingEvening, 0, marks=pytest.mark.slow),
    pytest.param("brandonquest", FightingEvening, 0, marks=pytest.mark.slow),
    pytest.param("perrin", Evening, 0, marks=pytest.mark.slow),
    *(
        pytest.param(*each, marks=pytest.mark.exhaustive)
        for each in product(["brandonquest", "perrin"], [Evening, FightingEvening], range(1, 4))
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(("rule_set", "kind", "seed"), RUNS)
def test_any_mix_leaves_a_sound_campaign(campaign, gm, owner, other, monkeypatch, rule_set, kind, seed):
    monkeypatch.setattr(secrets, "randbelow", Random(seed).randrange)
    monkeypatch.setattr(secrets, "choice", Random(seed).choice)
    campaign.rule_set, campaign.key = rule_set, "mix"  # Downtime's dice follow from the key.
    campaign.save()
    Membership.objects.filter(pk=owner.membership.pk).update(dice="own")  # So that some actions wait.
    evening = kind(Random(seed), gm, [owner, other])
    for _ in range(120 if seed else 40):
        evening.act()
        for character in party(campaign):
            assert_sound(character, has_fought=evening.has_fights)
        assert dated_ahead(campaign) == []
        unmade = Character.objects.filter(campaign=campaign, sheet_row__archived=True)
        assert not any(balances(campaign, [each.key for each in unmade]).values())
    assert evening.undone > 2
    assert not evening.has_fights or evening.steps_undone
    copy = reopened(gm)
    assert unpacked(exported(copy))["economics.entry"] == unpacked(exported(campaign))["economics.entry"]

    # No dead end: whatever stands can be undone, once what its refusal names has been.
    newest_first = campaign.changes.filter(undone=False).order_by("-id")
    while standing := list(newest_first.filter(undoes=None)):
        if any(evening.take_back(gm, change) == "" for change in standing):
            continue
        # Only undos are left in the way, and they are undone like any other change.
        undos = list(newest_first.exclude(undoes=None).filter(id__gt=standing[0].pk))
        while refusal := evening.take_back(gm, standing[0]):
            named = [each for each in undos if f"“{text(each.label)}”" in refusal]
            assert any(evening.take_back(gm, each) == "" for each in named), refusal
    assert not party(campaign).exists()
