"""Reading the ledger: filters, totals, the chart and the spreadsheet."""

import csv
from decimal import Decimal as D

import pytest
from django.db import connection
from django.http import QueryDict
from django.test.utils import CaptureQueriesContext

from campaign.economics import operations
from campaign.economics.chart import chart
from campaign.economics.ledger import Move, post
from campaign.economics.models import PARTY, WORLD, Kind, Posting
from campaign.economics.purses import Purses
from campaign.economics.statement import Statement, Total
from campaign.groups.changes import changing
from campaign.groups.undo import undo
from rules.clock import DAY
from tests.support.characters import latest, url
from tests.support.money import fund


def live(gm, moves, today):
    viewer = gm.viewer
    with changing(viewer) as change:
        post(change, viewer.campaign, moves)
        change.update(viewer.campaign, clock=today * DAY)


@pytest.fixture
def seasons(campaign, gm, yrsa):
    """It is day 60. Day 56 is the first of Fire season."""
    moves = [
        Move(WORLD, yrsa.key, D(100), Kind.WAGES, "Ferry", day=55),
        Move(yrsa.key, WORLD, D(30), Kind.UPKEEP, "Inn", day=56),
        Move(yrsa.key, PARTY, D(20), Kind.TRANSFER, "Kitty", day=58),
    ]
    live(gm, moves, 60)
    fund(gm, yrsa, 7, "Mistake")
    undo(gm.viewer, latest(campaign))


def statement(person, query=""):
    return Statement(Purses.of(person.viewer), QueryDict(query))


def rows(person, campaign, **query):
    text = person.get(url("money-csv", campaign), query).content.decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines(keepends=True)))


@pytest.mark.parametrize(
    ("query", "memos"),
    [
        ({}, "Ferry Inn Kitty"),
        ({"purse": PARTY}, "Kitty"),
        ({"kind": "upkeep"}, "Inn"),
        ({"when": "0-55"}, "Ferry"),
        ({"when": "56-111", "words": "KIT"}, "Kitty"),
        ({"undone": "on"}, "Ferry Inn Kitty Mistake Mistake"),
        ({"when": "soon", "words": "\0", "page": "x"}, "Ferry Inn Kitty"),
    ],
)
def test_the_page_and_the_spreadsheet_follow_the_filter(campaign, owner, seasons, query, memos):
    assert [row["What for"] for row in rows(owner, campaign, **query)] == memos.split()
    assert owner.get(url("money", campaign), query).text.count('class="entry-what"') == len(memos.split())


def test_totals_leave_out_what_was_undone_and_what_stayed_in_the_party(owner, yrsa, seasons):
    outside = [Total("Wages", 100, 0), Total("Upkeep", 0, 30)]
    assert statement(owner, "undone=on").totals() == outside
    assert statement(owner, f"purse={yrsa.key}").totals() == [*outside, Total("Transfer", 0, 20)]


def test_the_chart_shows_each_days_balance(owner, yrsa, seasons):
    def curves(query):
        return {curve.name: curve.held for curve in chart(statement(owner, query)).curves}

    assert curves("") == {"Yrsa": [100, 70, 70, 50, 50, 50], "Party purse": [0, 0, 0, 20, 20, 20]}
    assert curves(f"purse={yrsa.key}&when=56-111&kind=loot") == {"Yrsa": [70, 70, 50, 50, 50]}
    assert curves("when=0-55")["Yrsa"] == [0] * 55 + [100]


def test_cells_stay_text_and_amounts_stay_numbers(campaign, gm, make_character):
    character = make_character("=Éowyn")
    risky = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "\t=1", " =1", "1/2", "007"]
    plain = ["3 arrows", 'A "fair", price;=1', "<b>x</b>"]
    for memo in risky + plain:
        fund(gm, character, "1250.5", memo)
    found = rows(gm, campaign)
    assert [row["What for"] for row in found] == [f"'{memo}" for memo in risky] + plain
    assert {row["To"] for row in found} == {"'=Éowyn"}
    assert ",1250.50," in gm.get(url("money-csv", campaign)).text
    assert "<b>x</b>" not in gm.get(url("money", campaign)).text


def test_undo_is_offered_for_ones_own_dealings_alone(campaign, gm, owner, yrsa, seasons):
    operations.pay(owner.viewer, yrsa.key, PARTY, D(1))
    fund(gm, yrsa, 1)
    assert [person.get(url("money", campaign)).text.count("/undo/") for person in (owner, gm)] == [1, 2]


@pytest.mark.slow
def test_pages_take_as_many_queries_with_50000_entries(campaign, gm, owner, yrsa):
    def counts():
        found = []
        for path in (url("money", campaign), url("market", campaign, yrsa), yrsa.get_absolute_url()):
            with CaptureQueriesContext(connection) as made:
                page = owner.get(path, {"page": 600})
            assert page.status_code == 200
            found.append(len(made))
        return found

    live(gm, [Move(WORLD, yrsa.key, D(4), Kind.WAGES)], 5000)
    few = counts()
    connection.cursor().execute(
        """INSERT INTO economics_entry (campaign_id, posting_id, turn, day, source, target, amount, kind, memo, contact)
        SELECT %s, %s, 0, n / 10, %s, %s, 0.01, 'wages', '', '' FROM generate_series(1, 50000) n""",
        [campaign.pk, Posting.objects.get().pk, WORLD, yrsa.key],
    )
    assert counts() == few
    (curve,) = chart(statement(owner)).curves
    assert (len(curve.held) <= 120, curve.held[-1]) == (True, 504)


def test_pages_counted_from_either_end_make_up_the_whole_ledger(gm):
    live(gm, [Move(WORLD, PARTY, D(amount), Kind.LOOT, day=amount % 3) for amount in range(1, 12)], today=3)
    statement = Statement(Purses.of(gm.viewer), QueryDict())
    pages = [[line.entry.amount for line in statement.page(start, 3)] for start in range(0, 11, 3)]
    assert pages == [[11, 8, 5], [2, 10, 7], [4, 1, 9], [6, 3]]
