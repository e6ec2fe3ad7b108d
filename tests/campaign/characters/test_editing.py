import pytest
from django.urls import reverse

from rules.brandonquest.catalogue import SHIPPED
from rules.brandonquest.sheet import Item, Sheet, Wound
from tests.support.characters import figure, text
from tests.support.sheets import Tab, edit, last_change, page, url_of

CRAFT = "craft--" + b"Thatching".hex()


def test_derived_values_follow_a_characteristic_and_a_revert(yrsa, owner):
    edit(owner, yrsa, "characteristics", STR="14")
    change = last_change(yrsa)
    assert (change.label, change.secret, change.by) == ("Yrsa: STR 12 → 14", False, owner.membership)
    assert "STR + SIZ = 26+d4" in page(owner, yrsa)

    undo = reverse("undo", args=[yrsa.campaign.key, change.key])
    assert undo in owner.get(url_of("sheet", yrsa)).text
    owner.post(undo)
    assert "STR + SIZ = 24none" in page(owner, yrsa)
    assert undo not in owner.get(url_of("sheet-history", yrsa)).text


@pytest.mark.parametrize("typed", ["strong", "", "0", "1000", "12.5", "1\0"])
def test_a_bad_value_is_named_at_its_field_and_nothing_typed_is_lost(yrsa, owner, typed):
    tab = Tab(owner, yrsa, "characteristics")
    assert tab.save(STR=typed, DEX="15") == {"STR": "Type a whole number from 1 to 999."}
    assert (tab.values["STR"], tab.values["DEX"], figure(yrsa).score("DEX")) == (typed, "15", 12)
    assert tab.save(STR="13") == {}
    assert last_change(yrsa).label == "Yrsa: STR 12 → 13, DEX 12 → 15"


def test_two_tabs_keep_both_changes_and_a_clash_loses_neither(yrsa, owner, gm):
    first, second = Tab(owner, yrsa, "characteristics"), Tab(gm, yrsa, "characteristics")
    assert first.save(STR="14") == second.save(DEX="16") == {}
    assert (figure(yrsa).score("STR"), figure(yrsa).score("DEX")) == (14, 16)

    first, second = Tab(owner, yrsa, "characteristics"), Tab(gm, yrsa, "characteristics")
    first.save(STR="15", CON="9")
    assert "This was changed to “15” while you had it open." in second.save(STR="17")["STR"]
    assert (figure(yrsa).score("STR"), second.values["STR"], second.values["CON"]) == (15, "17", "9")
    assert second.save() == {}
    assert last_change(yrsa).label == "Yrsa: STR 15 → 17"


def test_giving_way_on_one_skill_keeps_all_the_others_typed_and_does_not_answer_for_them(yrsa, owner, gm):
    mine = Tab(owner, yrsa, "skills")
    edit(gm, yrsa, "skills", swim="61", climb="62")
    assert mine.save(swim="71", climb="72", jump="73").keys() == {"swim", "climb"}

    mine.values["keep"] = "swim"
    assert mine.save().keys() == {"climb"}
    assert [mine.values[skill] for skill in ("swim", "climb", "jump")] == ["61", "72", "73"]
    assert mine.save() == {}
    assert [figure(yrsa).skill(skill) for skill in ("swim", "climb", "jump")] == [61, 72, 73]


def test_a_clash_of_notes_shows_both_texts(yrsa, owner, gm):
    mine = Tab(owner, yrsa, "notes")
    edit(gm, yrsa, "notes", text="Owes a boat")
    assert "while you had it open" in mine.save(text="Has a dog")["text"]
    assert "Owes a boat" in text(mine.response)
    assert mine.values["text"] == "Has a dog"


def test_typing_for_something_that_has_gone_is_not_dropped_in_silence(yrsa, owner, gm):
    edit(owner, yrsa, "skills", new_kind="craft", new_subject="Thatching")
    tab = Tab(owner, yrsa, "skills")
    edit(gm, yrsa, "skills", **{f"remove_{CRAFT}": True})
    assert "“55”" in tab.save({CRAFT: "55"}, swim="40")[None]
    assert tab.save() == {}
    assert figure(yrsa).skill("swim") == 40


@pytest.mark.slow
@pytest.mark.parametrize("species", SHIPPED.species)
def test_every_species_has_a_sheet_whose_editors_change_nothing_unasked(make_character, gm, species):
    sheet = Sheet(species, dict.fromkeys(SHIPPED.species[species].dice, 12), items=[Item("i", "spear")])
    foe = make_character("Foe", is_foe=True, sheet=sheet)
    assert all(location.name in page(gm, foe) for location in figure(foe).body.locations[:1])
    for part in ("details", "characteristics", "condition", "armour", "weapon-skills"):
        edit(gm, foe, part)
    edit(gm, foe, "item", "i")
    assert last_change(foe).label == "Added Foe"


def test_a_foe_is_corrected_in_secret(make_character, gm):
    wolf = make_character("Wolf", is_foe=True, sheet=Sheet("wolf", {"STR": 12, "CON": 12, "SIZ": 8, "POW": 9}))
    edit(gm, wolf, "overrides", hide="5", move="0")
    edit(gm, wolf, "characteristics", POW="", INT="4")
    assert (figure(wolf).hide, figure(wolf).move, sorted(figure(wolf).scores)) == (5, 0, ["CON", "INT", "SIZ", "STR"])
    assert not wolf.campaign.changes.filter(secret=False).exists()
    edit(gm, wolf, "overrides", hide="", move="")
    assert (figure(wolf).hide, figure(wolf).move) == (2, 35)


def test_a_new_body_keeps_the_cost_of_wounds_that_it_has_no_place_for(make_character, gm):
    sheet = Sheet(characteristics={"CON": 12, "SIZ": 12}, armour={"head": "plate", "chest": "plate"})
    sheet.items = [Item("i", "dagger", place="right")]
    sheet.condition.wounds = [Wound("a", "left-arm", 3, 3), Wound("b", "head", 1, 1)]
    shifter = make_character("Shifter", sheet=sheet)
    edit(gm, shifter, "details", species="wolf")
    wolf = figure(shifter)
    assert (wolf.hit_points, wolf.condition.general_loss, [w.key for w in wolf.condition.wounds]) == (8, 3, ["b"])
    assert (wolf.sheet.armour, wolf.sheet.items[0].place) == ({"head": "plate"}, "belt")


def test_a_skill_is_typed_as_its_total_and_stored_as_gains(yrsa, owner):
    edit(owner, yrsa, "skills", climb="60")
    edit(owner, yrsa, "weapon-skills", **{"bow-attack": "50"})
    # Agility: DEX +2, STR +1, SIZ −2. Manipulation: INT +2, DEX +2, STR +1.
    assert figure(yrsa).sheet.skills == {"climb": 60 - 40 - 1, "bow-attack": 50 - 5 - 5}
    assert last_change(yrsa).label == "Yrsa: Bow Attack 10 → 50"


@pytest.mark.rule("skill.subskills")
def test_a_total_that_its_family_does_not_allow_is_explained(yrsa, owner):
    edit(owner, yrsa, "skills", hide="81")
    assert figure(yrsa).skill("stealth") == (81 + 11) // 2
    edit(owner, yrsa, "skills", stealth="60")
    assert [figure(yrsa).skill(key) for key in ("stealth", "hide", "sneak")] == [60, 81, 40]

    assert "Stealth, holds it at 40" in Tab(owner, yrsa, "skills").save(sneak="20")["sneak"]
    assert "subskills hold it at 46" in Tab(owner, yrsa, "skills").save(stealth="20")["stealth"]
    edit(owner, yrsa, "skills", stealth="20", hide="20", sneak="20")
    assert figure(yrsa).skill("stealth") == 20


def test_skills_by_name_come_and_go(yrsa, owner, gm):
    edit(owner, yrsa, "skills", new_kind="craft", new_subject=" Thatching ", new_total="54")
    assert "Craft (Thatching) 54%" in page(owner, yrsa)
    assert "already" in Tab(owner, yrsa, "skills").save(new_subject="thatching")["new_subject"]
    assert "Name what" in Tab(owner, yrsa, "skills").save(new_total="5")["new_subject"]

    edit(gm, yrsa, "checks", free_checks="1")
    owner.post(url_of("sheet-tick", yrsa), {"tick": "1:craft:Thatching"})
    assert figure(yrsa).sheet.checks == {"craft:Thatching": 1}
    edit(owner, yrsa, "skills", **{f"remove_{CRAFT}": True})
    sheet = figure(yrsa).sheet
    assert (sheet.skills, sheet.checks, sheet.free_checks) == ({}, {}, 1)
