import pytest

from rules.asking import Resolver
from rules.events import EVERYONE, GM_ALONE
from rules.roll_tables.reading import read_rows
from rules.roll_tables.rolling import Rolling
from rules.roll_tables.table import Table

pytestmark = pytest.mark.rule("tables.rolling")


def table(name, text, dice="", **more):
    reading = read_rows(text, dice)
    assert not reading.faults
    return Table(name, reading.dice, reading.rows, **more)


def rolled(first, *faces, modifier=0, others=()):
    faces = list(faces)
    rolling = Rolling(Resolver(lambda sides: faces.pop(0)), {each.name: each for each in (first, *others)})
    parts = [str(part) for part in rolling.roll(first, modifier)]
    assert not faces
    return parts, rolling


@pytest.mark.parametrize(
    ("row", "faces", "parts"),
    [
        ("2d6+1 crows on door D1", [3, 4], ["8 crows on door D1"]),
        ("2d4×1,000gp, and a `1d8` sword", [1, 2], ["3000 gp, and a 1d8 sword"]),
        ("Bones. Foes: 1d4-2 ghouls; condition: Dazed", [1], ["Bones.", "foes: 1 ghouls", "condition: Dazed"]),
        ("Tracks of [[beasts]] and [[Nowhere]]", [1], ["Tracks of a bear and Nowhere"]),
        ("treasure: 5 L, 1d4 × [[Beasts]]", [2, 1, 2], ["treasure: 5 L, a bear, a fox", "condition: Held"]),
        ("2 x [[Beasts]]", [1, 1], ["a bear", "a bear"]),
    ],
)
def test_what_a_row_gives(row, faces, parts):
    beasts = table("Beasts", "a bear\na fox; condition: Held")
    assert rolled(table("One", f"1: {row}"), *faces, others=[beasts])[0] == parts


def test_a_table_of_one_row_shows_no_dice():
    assert rolled(table("One", "1: Bells"))[1].lines[0].working == ("its only row",)


def test_modifiers_and_rolling_again():
    mood = table("Mood", "1-3 Sour\n4-5 Calm\n6 Rain, and roll twice more\n7+ Glad", "d6")
    assert rolled(mood, 2, modifier=-9)[0] == ["Sour"]
    assert rolled(mood, 6, modifier=30)[0] == ["Glad"]
    assert rolled(mood, 5, 3, 4, modifier=1)[0] == ["Rain", "Sour", "Calm"]
    halves = table("Halves", "11-36 Low\n41 Next\n42-66 High")
    assert rolled(halves, 3, 6)[0] == ["Low"]
    assert rolled(halves, 3, 6, modifier=1)[0] == ["Next"]


@pytest.mark.parametrize("row", ["[[Loop]]", "Roll five more times", "9999 × [[Loop]] and 100d6 × [[Loop]]"])
def test_a_loop_is_cut_short(row):
    loop = table("Loop", f"1: {row}")
    rolling = Rolling(Resolver(lambda sides: 1), {"loop": loop})
    rolling.roll(loop)
    assert rolling.was_cut_short
    assert 9 <= sum(line.title == "Loop" for line in rolling.lines) <= 51


def test_the_working_of_a_secret_table_is_the_gms_alone():
    outer = table("Outer", "[[Inner]]", is_open=True)
    _, rolling = rolled(outer, 4, others=[table("Inner", "1d6 bats; [[Unwritten]]")])
    assert [line.seen_by for line in rolling.lines] == [EVERYONE, GM_ALONE, GM_ALONE, GM_ALONE]
