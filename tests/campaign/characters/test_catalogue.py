import pytest

from campaign.characters.catalogue_kinds import entries_of
from campaign.characters.models import CatalogueEntry
from campaign.rulesets.brandonquest.catalogue.soundness import faults
from campaign.rulesets.brandonquest.queries import house_rules
from rules.brandonquest.catalogue import SHIPPED, Taint
from rules.brandonquest.sheet import Sheet
from tests.support.characters import figure, latest, text, url
from tests.support.sheets import FORMS, as_drawn, entry_form


@pytest.fixture
def current(campaign):
    return lambda: house_rules(campaign).catalogue


@pytest.fixture
def save(campaign, gm, current):
    def save(kind, key, changes, *, as_copy=False):
        address = (
            f"{url('catalogue-add', campaign, kind)}?like={key}"
            if as_copy
            else url("catalogue-entry", campaign, kind, key)
        )
        return gm.post(address, dict(as_drawn(current(), kind, key).lists()) | changes)

    return save


@pytest.mark.slow
@pytest.mark.parametrize("kind", FORMS)
def test_every_shipped_entry_comes_through_its_form_unchanged(kind):
    for key, entry in entries_of(SHIPPED, kind).items():
        form = entry_form(as_drawn(SHIPPED, kind, key), SHIPPED, kind, key)
        assert form.is_valid(), (key, form.errors)
        assert form.entry() == entry
    assert list(faults(SHIPPED)) == []


@pytest.mark.parametrize("kind", FORMS)
def test_each_kind_is_listed_and_has_its_pages(campaign, gm, kind):
    key, entry = next(iter(entries_of(SHIPPED, kind).items()))
    assert entry.name in text(gm.get(url("catalogue", campaign, kind)))
    assert entry.name in text(gm.get(url("catalogue-entry", campaign, kind, key)))
    assert "New " in text(gm.get(url("catalogue-add", campaign, kind)))


def test_a_change_reaches_sheets_and_a_reset_takes_it_away(campaign, gm, yrsa, save):
    before = figure(yrsa).skill("climb")
    save("skills", "climb", {"base": 50})
    assert figure(yrsa).skill("climb") == before + 10
    gm.post(url("catalogue-reset", campaign, "skills", "climb"))
    assert figure(yrsa).skill("climb") == before
    assert CatalogueEntry.objects.get().archived
    save("skills", "climb", {"base": 45})
    assert figure(yrsa).skill("climb") == before + 5


def test_uses_are_changed_added_and_taken_away(save, current):
    thrown = {"kind": "thrown", "skill": "thrown-axe-attack", "point_blank": 2, "normal_range": 4, "longest_range": 8}
    save(
        "weapons",
        "battleaxe",
        {"use-1h-damage": "d8+1", "use-2h-kind": ""} | {f"use-new-{k}": v for k, v in thrown.items()},
    )
    kept, added = current().weapons["battleaxe"].uses
    assert (kept.key, kept.damage, added.kind, added.ranges) == ("1h", "d8+1", "thrown", (2, 4, 8))


def test_an_addition_is_offered_until_it_is_retired_or_undone(campaign, gm, owner, save, current):
    def is_offered():
        return "Дак" in text(owner.get(url("new-character", campaign)))

    save("species", "human", {"name": "Дак", "SIZ": "d6+2"}, as_copy=True)
    (key,) = current().species.keys() - SHIPPED.species.keys()
    assert is_offered()
    gm.post(url("undo", campaign, latest(campaign).key))
    assert (is_offered(), current().species[key].dice["SIZ"]) == (False, "d6+2")
    gm.post(url("catalogue-retire", campaign, "species", key), {"back": "on"})
    assert is_offered()
    gm.post(url("catalogue-retire", campaign, "species", key))
    assert not is_offered()


@pytest.mark.parametrize(
    ("kind", "key", "changes", "why"),
    [
        ("weapons", "broadsword", {"use-1h-damage": "lots"}, "is not dice"),
        ("weapons", "broadsword", {"use-1h-damage": "0"}, "highest damage"),
        ("weapons", "broadsword", {"use-1h-skill": "juggling"}, "not one of the available"),
        ("weapons", "broadsword", {"use-1h-hands": 0}, "without hands"),
        ("weapons", "broadsword", {"name": "dagger"}, "Dagger is in the catalogue already"),
        ("weapons", "broadsword", {"enc": "NaN"}, "Type a number"),
        ("weapons", "shortbow", {"use-fired-normal_range": 500}, "each at least the one before"),
        ("weapons", "shortbow", {"use-fired-shoots": ""}, "Say what it shoots"),
        ("weapons", "arrows", {"ammunition": ""}, "no ammunition of the kind “arrow”"),
        ("weapons", "small-shield", {"covers": 0}, "covers at least one"),
        ("weapons", "bite", {"use-natural-kind": ""}, "needs a use"),
        ("skills", "boat", {"main": "row"}, "no subskill itself"),
        ("skills", "boat", {"main": "boat"}, "must be another skill"),
        ("skills", "boat", {"main": "swim"}, "Row cannot be a subskill of Boat"),
        ("species", "elf", {"STR": "d6-1"}, "gives 0 to 5"),
        ("species", "elf", {"SIZ": ""}, "A body needs SIZ"),
        ("species", "elf", {"natural_weapons": "spear"}, "not one of the available"),
        ("armour", "plate", {"ap": -1}, "The least is 0"),
    ],
)
def test_an_entry_that_would_break_something_is_refused(save, kind, key, changes, why):
    assert why in text(save(kind, key, changes))
    assert not CatalogueEntry.objects.exists()


@pytest.mark.rule("ruin.taint")
def test_any_species_can_be_made_undead_or_venomous(save, current):
    assert "needs a potency" in text(save("species", "wolf", {"taint_condition": "poisoned"}))
    save("species", "wolf", {"undead": "bones", "taint_condition": "poisoned", "taint_potency": 9})
    save("species", "giant-scorpion", {"hide": 5})
    wolf, scorpion = current().species["wolf"], current().species["giant-scorpion"]
    assert (wolf.undead, wolf.taint) == ("bones", Taint("poisoned", 9))
    assert (scorpion.hide, scorpion.taint) == (5, Taint("envenomed", 13, "sting"))


def test_a_body_plan_in_use_cannot_change_by_any_road(campaign, gm, make_character, save, current):
    save("species", "elf", {"body": "winged"})
    change = latest(campaign)
    make_character("Leaf", sheet=Sheet("elf", {"SIZ": 9, "CON": 9}))

    for response in (
        save("species", "elf", {"body": "serpent"}),
        gm.post(url("catalogue-reset", campaign, "species", "elf")),
        gm.post(url("undo", campaign, change.key)),
    ):
        assert "The body plan of Elf cannot change: Leaf’s" in text(response)
    assert current().species["elf"].body == "winged"
