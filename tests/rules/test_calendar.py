import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.calendar import Calendar, Season
from rules.clock import DAY, HOUR

pytestmark = pytest.mark.rule("rq.calendar")

MOONS = Calendar((Season("Thaw", 10), Season("Heat", 7, ("Hay", "Corn"))), ("Sun", "Moon", "Star", "Dark"), 12)


@pytest.mark.parametrize(
    ("day", "name"),
    [
        (0, "Freezeday, Disorder week, Sea season 1621"),
        (55, "Godsday, Truth week, Sea season 1621"),
        (63, "Freezeday, Harmony week, Fire season 1621"),
        (127, "Waterday, Death week, Earth season 1621"),
        (191, "Clayday, Fertility week, Dark season 1621"),
        (255, "Windsday, Stasis week, Storm season 1621"),
        (263, "Fireday, Movement week, Storm season 1621"),
        (271, "Wildday, Illusion week, Storm season 1621"),
        (280, "Freezeday, Luck week, Sacred Time 1621"),
        (293, "Godsday, Fate week, Sacred Time 1621"),
        (294, "Freezeday, Disorder week, Sea season 1622"),
        (-1, "Godsday, Fate week, Sacred Time 1620"),
    ],
)
def test_the_usual_year(day, name):
    assert str(Calendar().date(day)) == name


def test_a_moment():
    assert Calendar().moment(63 * DAY + 9 * HOUR + 300, short=True) == "Fire 8, 1621, 09:05"


def test_weekdays_run_on_while_weeks_start_with_their_season():
    assert [str(MOONS.date(day)) for day in (9, 10, 14, 17)] == [
        "Moon, Thaw 10, 12",
        "Star, Hay week, Heat 12",
        "Star, Corn week, Heat 12",
        "Moon, Thaw 1, 13",
    ]
    assert list(MOONS.weeks(3)) == [("Week 1", range(4)), ("Week 2", range(4, 8)), ("Week 3", range(8, 10))]


def test_a_feast_comes_round_whenever_the_campaign_began():
    assert list(Calendar(first_day=63).yearly(60, range(600))) == [291, 585]
    assert list(Calendar(first_day=63).yearly(63, range(294))) == [0]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, 9999), st.integers(-50, 3000), st.integers(0, 1), st.integers(1, 7), st.integers(0, 3))
def test_any_day_can_be_given_any_date(day, year, season, number, weekday):
    calendar = MOONS.dating(day, year, season, number, weekday)
    date = calendar.date(day)
    assert (date.year, date.season, date.day_of_season) == (year, MOONS.seasons[season], number)
    assert date.weekday == MOONS.weekdays[weekday]
    assert calendar.day(year, season, number) == day
