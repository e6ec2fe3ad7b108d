"""The book is whole: every rule that is named has a page, and the text agrees with the engine's figures."""

from pathlib import Path

import pytest

from campaign.rulebook import book, markup
from campaign.rulebook.calculators import calculators
from campaign.rulebook.switches import switches
from campaign.rulebook.tables import tables
from rules.brandonquest import fatigue, first_aid, hardships, time
from rules.brandonquest.combat import chances, damage, impact, stalls
from rules.brandonquest.combat.actions.movement import CLEAN_AWAY
from rules.brandonquest.combat.combatant import REACH
from rules.brandonquest.combat.tactics import arms, means
from rules.clock import span
from tests.support.citations import cited_under, linked_rules

ROOT = Path(__file__).parents[3]


def lacking(cited):
    return {rule: path.name for rule, path in cited.items() if rule not in book.rules()}


def test_every_rule_that_the_source_names_is_in_the_book():
    cited = cited_under(ROOT / "rules", ROOT / "campaign", ROOT / "templates")
    assert lacking(cited) == {}
    assert "damage.knockback" in cited_under(ROOT / "rules")


def test_a_rule_that_the_book_lacks_is_caught(tmp_path):
    (tmp_path / "casting.py").write_text(
        'table.line("Cast", "sorcery.no-such-rule", Cited("Half", "roll.levles"), "roll.levels")\n'
        'render("page.html"), import_module("campaign.settings")\n'
    )
    (tmp_path / "spells.toml").write_text('rule = "spell.unwritten"')
    (tmp_path / "page.html").write_text("{% url 'rule' 'wound.gone' %}")
    assert lacking(cited_under(tmp_path)) == {
        "sorcery.no-such-rule": "casting.py",
        "roll.levles": "casting.py",
        "spell.unwritten": "spells.toml",
        "wound.gone": "page.html",
    }


def test_links_switches_and_calculators_lead_to_rules():
    named = {link for rule in book.rules().values() for text in rule.prose for link in linked_rules(text)}
    assert "roll.fumble" in named
    named |= {switch.rule for switch in switches()}
    named |= {rule for calculator in calculators().values() for rule in calculator.rules}
    assert named - set(book.rules()) == set()


def test_no_id_is_in_two_chapters():
    assert [rule.id for chapter in book.chapters() for rule in chapter.rules] == list(book.rules())


def test_every_table_stands_on_a_page():
    assert {name for rule in book.rules().values() for name in rule.tables} == set(tables())


@pytest.mark.parametrize(
    ("rule", "phrase"),
    [
        ("round.field", f"within {REACH} m"),
        ("round.leaving", f"ends {CLEAN_AWAY} m or more"),
        ("rq.mounts", f"riding {damage.CHARGE_METRES} m"),
        ("attack.all-out", f"+{damage.ALL_OUT_DAMAGE} damage"),
        ("damage.impale", f"adds {damage.IMPALING_DAMAGE} to"),
        ("damage.knockback", f"each whole {impact.POINTS_A_METRE} points"),
        ("defence.breakage", f"a {impact.BREAKAGE_A_POINT}% chance"),
        ("situation.underwater", f"{-damage.UNDERWATER_DAMAGE} less damage"),
        ("damage.fall", f"every {hardships.METRES_A_FALL_DIE} m"),
        ("damage.fall", f"no more than {hardships.FALL_ARMOUR} points"),
        ("wound.states", f"Every {time.ROUNDS_BETWEEN_WAKING_ROLLS} rounds"),
        ("rq.first-aid", f"for {first_aid.TREATMENT_ROUNDS} rounds"),
        ("death.roll", f"by {first_aid.NEAR_MISS} or less"),
        ("fatigue.combat", f"Every {fatigue.ROUNDS_OF_EXERTION} rounds"),
        ("fatigue.recovery", f"each {span(fatigue.SHORT_REST)} of rest"),
        ("fatigue.recovery", f"takes {span(fatigue.LONG_REST)} of rest"),
        ("tactics.spells", f"below {means.KEPT_POINTS} magic points"),
        ("tactics.blows", f"is under {arms.WORTH_A_TUG}"),
        ("tactics.blows", f"chance of under {chances.FORLORN}"),
        ("tactics.stall", f"harmed for {stalls.HARMLESS_ROUNDS} rounds"),
    ],
)
def test_figures_in_the_text_are_the_engines(rule, phrase):
    found = book.rules()[rule]
    assert phrase in " ".join([found.summary, *markup.paragraphs(found.text)])


CHAPTER = """
title = "Magic"
about = "Spells."
source = "BrandonQuest"
[rules."magic.casting"]
title = "Casting"
summary = "Roll."
text = "Roll POW × 5."
use = "Press Cast."
"""


def test_a_chapter_is_one_file():
    chapter = book.read_chapter("120-spirit-magic.toml", {"brandonquest": CHAPTER})
    assert chapter.key == "spirit-magic"
    assert [(rule.id, rule.source) for rule in chapter.rules] == [("magic.casting", "BrandonQuest")]


def test_a_rule_set_adds_its_rules_to_a_shared_chapter():
    own = CHAPTER[CHAPTER.index("[rules") :]
    before, after = own.replace("casting", "points") + "first = true\n", own.replace("casting", "resisting")
    chapter = book.read_chapter("120-magic.toml", {"": CHAPTER, "perrin": after + before})
    assert chapter.title == "Magic"
    assert [(rule.id, rule.rule_set) for rule in chapter.rules] == [
        ("magic.points", "perrin"),
        ("magic.casting", ""),
        ("magic.resisting", "perrin"),
    ]


def test_a_misspelt_field_is_named_with_its_file():
    with pytest.raises(ValueError, match=r"120-magic\.toml.*`reading`"):
        book.read_chapter("120-magic.toml", {"brandonquest": CHAPTER + 'reading = ["Ours."]'})
