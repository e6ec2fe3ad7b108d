import pytest

from campaign.rulesets.brandonquest.sheet.attempts import Attempt
from rules.brandonquest.catalogue import SHIPPED
from rules.brandonquest.sheet import Sheet, Store
from tests.support.casting import running
from tests.support.characters import figure, latest, text
from tests.support.sheets import Tab, edit, page, url_of


@pytest.mark.parametrize(
    ("spell", "points", "panel", "shown"),
    [
        ("strength", 2, "head", "Strength 2: STR +6"),
        ("strength", 5, "head", "Strength 5: STR +12"),  # at most doubled
        ("strength", 2, "derived", "STR + SIZ = 30Strength 2: STR +6+d4"),
        ("strength", 2, "weapons", "Strength 2: attack +3, damage bonus"),
        ("vigor", 2, "body", "Vigor 2: hit points +2"),
        ("coordination", 2, "derived", "Coordination 2: −1"),
        ("coordination", 2, "skills", "Coordination 2: +4"),
        ("mobility", 2, "derived", "Mobility 2: +620 m"),
        ("protection", 3, "armour", "Protection 3: armour +3"),
        ("silence", 1, "skills", "Silence 1: +15"),
        ("shimmer", 2, "weapons", "Shimmer 2: parry +10"),
        ("bladesharp", 4, "weapons", "Bladesharp 4: attack +20, damage +2"),
        ("bladesharp", 4, "weapons", "d8 + 2"),
        ("fireblade", 4, "weapons", "Fireblade: damage 2d6"),
        ("demoralize", 2, "weapons", "Demoralized: attack × ½"),
        ("spirit-screen", 2, "derived", "Spirit Screen 2: +20 80%"),
    ],
)
def test_a_running_spell_is_named_beside_the_number_that_it_changes(owner, mage, spell, points, panel, shown):
    yrsa = mage(condition={"effects": [running(spell, points, item="sword" * ("blade" in spell))]})
    panels = owner.get(url_of("sheet", yrsa)).context["panels"]
    assert shown in text(panels[panel])


@pytest.mark.slow
def test_any_spell_can_be_known_running_and_offered(gm, mage):
    spells = {key: spell.points or 2 for key, spell in SHIPPED.spells.items()}
    effects = [running(key, points) for key, points in spells.items() if SHIPPED.spells[key].duration]
    yrsa = mage(spells, condition={"effects": effects}, rank="priest")
    read = page(gm, yrsa)
    for key, spell in SHIPPED.spells.items():
        assert spell.name in read
        assert f"{spell.name}." in text(gm.get(url_of("cast", yrsa), {"spell": key, "drawn_for": key}))


@pytest.mark.parametrize(
    ("spell", "what", "modifiers"),
    [
        ("bladesharp", "attack:sword~1h", [("Bladesharp 2", "+10")]),
        ("bladesharp", "parry:sword~1h", []),
        ("shimmer", "parry:sword~1h", [("Shimmer 2", "+10")]),
        ("strength", "characteristic:STR", [("Strength 2", "+30")]),
        ("vigor", "fatigue", [("Vigor 2", "+20")]),
        ("fanaticism", "skill:dodge", [("Fanatic", "× ½")]),
        ("spirit-screen", "spirit-defence", [("Spirit Screen 2", "+20")]),
    ],
)
def test_a_roll_from_the_sheet_counts_each_spell_once_by_name(owner, mage, spell, what, modifiers):
    yrsa = mage(condition={"effects": [running(spell, 2, item="sword" * (spell == "bladesharp"))]})
    (_, bare), (_, chance) = Attempt(what).on(figure(mage(name="Plain"))), Attempt(what).on(figure(yrsa))
    assert chance.skill == bare.skill
    assert [(m.label, m.amount) for m in chance.modifiers if m not in bare.modifiers] == modifiers
    rolled = text(owner.post(url_of("sheet-roll", yrsa), {"what": what, "typed": "50"}))
    assert all(f"{label} {amount}" in rolled for label, amount in modifiers)


def test_editors_keep_to_the_unmagicked_numbers(owner, mage):
    yrsa, plain = mage(condition={"effects": [running("glamour", 2), running("silence", 2)]}), mage(name="Plain")
    assert Tab(owner, yrsa, "characteristics").values["APP"] == "12"
    assert Tab(owner, yrsa, "skills").values["sneak"] == Tab(owner, plain, "skills").values["sneak"]


@pytest.mark.rule("magic.memory")
def test_spirit_magic_is_held_to_int(owner, mage):
    yrsa = mage({"heal": 9})
    assert "13 points of spirit magic" in Tab(owner, yrsa, "new-spell").save(spell="fireblade")[None]
    edit(owner, yrsa, "new-spell", spell="befuddle")
    assert "11 of 12 points memorised" in page(owner, yrsa)
    assert "13 points" in Tab(owner, yrsa, "spell", "heal").save(points="11")["points"]
    edit(owner, yrsa, "characteristics", INT="6")
    edit(owner, yrsa, "spell", "heal", points="8")
    assert latest(yrsa.campaign).label == "Yrsa: Heal 9 → 8"
    edit(owner, yrsa, "spell", "heal", remove=True)
    assert "2 of 6 points memorised" in page(owner, yrsa)


@pytest.mark.rule("divine.one-use")
def test_rank_opens_divine_spells_and_only_the_gm_corrects_what_is_spent(gm, owner, mage):
    yrsa = mage({"heal-wound": 3})
    assert "cult" in Tab(owner, yrsa, "faith").save(rank="initiate")
    edit(owner, yrsa, "faith", cult="grey-hearth", rank="initiate")
    assert "The Grey Hearth Kindler High Holy Day: Dark season, day 24" in page(owner, yrsa)
    assert "beyond an initiate" in Tab(owner, yrsa, "new-spell").save(spell="resurrection")[None]
    assert "spent" not in Tab(owner, yrsa, "spell", "heal-wound").values
    assert "spent" in Tab(gm, yrsa, "spell", "heal-wound").save(spent="4")
    edit(gm, yrsa, "spell", "heal-wound", spent="2")
    assert "1 ready, 2 spent" in page(owner, yrsa)


def test_the_gm_refills_a_crystal(gm, owner, mage):
    yrsa = mage(stores=[Store("stone", "Moonstone", "crystal", 8, spent=8 * 86_400)])
    assert "points" not in Tab(owner, yrsa, "store", "stone").values
    assert Tab(gm, yrsa, "store", "stone").save(points="9") == {"points": "It holds at most 8."}
    edit(gm, yrsa, "store", "stone", points="6")
    edit(owner, yrsa, "new-store", name="Old Wolf", kind="spirit", power="9")
    assert [store.points for store in figure(yrsa).sheet.stores] == [6, 9]


@pytest.mark.rule("spirit.overcome")
def test_the_gm_casts_out_a_possessor_and_lifts_an_affliction(gm, owner, mage):
    yrsa = mage(condition={"possessed_by": "Ghost", "afflictions": ["Fever", "Shakes"]})
    assert "Possessed by Ghost FeverAffliction" in page(owner, yrsa)
    assert owner.get(url_of("sheet-edit", yrsa, "soul")).status_code == 403
    edit(gm, yrsa, "soul", possessed_by="", affliction_0="", points="7")
    after = figure(yrsa)
    assert (after.helpless, after.condition.afflictions, after.magic_points) == ("", ["Shakes"], 7)


def test_a_spirit_and_a_creature_without_pow_have_sheets(gm, make_character):
    effects = [running("protection", 2), running("spirit-screen", 1)]
    sheets = Sheet("ghost", {"POW": 14, "INT": 9}), Sheet(characteristics={"STR": 9, "SIZ": 9})
    for sheet in sheets:
        sheet.condition.effects = effects
    ghost, corpse = (make_character("Foe", is_foe=True, sheet=sheet) for sheet in sheets)
    assert "Spirit attack 14 magic points × 5 70%" in page(gm, ghost)
    assert "Spirit attack" not in page(gm, corpse)
