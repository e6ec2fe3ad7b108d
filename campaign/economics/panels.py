"""The live panels of the money page, and what a sheet shows of a purse."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from django.core.paginator import Paginator
from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from campaign.characters.models import Character
from campaign.economics import queries
from campaign.economics.chart import chart
from campaign.economics.models import PARTY, WORLD, Kind
from campaign.economics.purses import Purses
from campaign.economics.statement import Line, Statement
from campaign.economics.templatetags.money import in_coins
from campaign.groups.access import Viewer
from campaign.groups.changes import row_name
from campaign.groups.models import Campaign, Change
from campaign.groups.undo import may_undo
from campaign.live.panels import Panel, Shared
from campaign.live.pieces import joined, piece
from rules.money import ZERO

Context = dict[str, Any]

A_PAGE = 40


def common(campaign: Campaign) -> Context:
    return {"campaign": campaign.key, "currency": campaign.rules.money.currency}


def draw(query: QueryDict, viewer: Viewer, shared: Shared) -> Iterator[Panel]:
    return panels(Statement(Purses.of(viewer), query), query.get("page", "1"), shared)


def panels(statement: Statement, page: str, shared: Shared) -> Iterator[Panel]:
    purses, viewer = statement.purses, statement.purses.viewer
    asked, totals = urlencode(statement.asked), statement.totals()
    contexts = {
        "purses": _purses(purses, statement.sums.balances()),
        "loans": _loans(purses),
        "hirelings": _hirelings(purses),
        "chart": {"chart": shared.once(("money-chart", asked), lambda: chart(statement))},
        "totals": {
            "totals": totals,
            "received": sum((total.received for total in totals), ZERO),
            "paid": sum((total.paid for total in totals), ZERO),
            "whose": purses.name(statement.purse) if statement.purse else "All purses together",
        },
        "entries": _entries(statement, page) | {"asked": asked, "viewer": viewer},
    }
    for name, context in contexts.items():
        yield Panel.draw(name, f"economics/{name}.html", common(viewer.campaign) | context)


def _purses(purses: Purses, held: dict[str, Decimal]) -> Context:
    campaign = purses.viewer.campaign
    livelihoods, money = queries.livelihoods(campaign), campaign.rules.money
    # Most live alike, and there may be hundreds who have retired.
    show = cache(money.currency.show)

    def row(key: str, character: Character) -> SafeString:
        living = livelihoods[key]
        return piece(
            "economics/purses.html#purse",
            campaign=campaign.key,
            key=key,
            name=character.name,
            archived=character.archived,
            occupation=living.occupation,
            wage=show(living.wage),
            upkeep=show(living.upkeep),
            held=show(held[key]),
            coins=in_coins(held[key], money.currency),
            is_own=not character.archived and purses.may_draw(key),
            market="" if character.archived else money.market_url(campaign, key),
        )

    return {
        "rows": joined(row(key, each) for key, each in purses.characters.items() if held[key] or not each.archived),
        "party": PARTY,
        "party_holds": held[PARTY],
        "total": sum((held[key] for key in purses.characters), held[PARTY]),
        "is_gm": purses.viewer.is_gm,
    }


def _loans(purses: Purses) -> Context:
    rows = [
        {
            "key": loan.key,
            "debt": (debt := loan.debt),
            "lender": purses.in_a_sentence(debt.lender),
            "borrower": purses.in_a_sentence(debt.borrower),
            "may_repay": purses.may_draw(debt.borrower),
            "may_forgive": purses.may_forgive(debt),
        }
        for loan in queries.open_loans(purses.viewer.campaign)
    ]
    return {"loans": rows}


def _hirelings(purses: Purses) -> Context:
    rows = [
        {
            "key": each.key,
            "hire": (hire := each.hire),
            "master": purses.in_a_sentence(hire.purse),
            "is_own": purses.may_draw(hire.purse),
        }
        for each in queries.hirelings(purses.viewer.campaign)
    ]
    return {"hirelings": rows}


def _entries(statement: Statement, number: str) -> Context:
    page = Paginator(range(statement.count()), A_PAGE).get_page(number)
    lines = statement.page((page.number - 1) * A_PAGE, A_PAGE)
    undoable = _undoable(statement, lines)
    # A Change with several entries gets one button, at its first.
    rows = [(line, undoable.pop(row_name(line.entry.posting), None)) for line in lines]
    return {"page": page, "rows": rows}


def _undoable(statement: Statement, lines: list[Line]) -> dict[str, Change]:
    """By posting. Making a character or moving the calendar is far more than its entries, and is not undone here."""
    viewer = statement.purses.viewer
    standing = [line.entry for line in lines if line.entry.kind != Kind.STARTING and not line.note]
    his = [each for each in standing if statement.purses.may_draw(each.target if each.source == WORLD else each.source)]
    postings = [row_name(entry.posting) for entry in his]
    changes = (
        viewer.campaign.changes.filter(rows__overlap=postings, topic="", undone=False, undoes=None)
        .exclude(rows__contains=[row_name(viewer.campaign)])
        .defer("touched", "answers")
    )
    return {
        row: change for change in statement.veil.changes(changes) if may_undo(viewer, change) for row in change.rows
    }


def purse_of(character: Character) -> Context:
    """The context of ``economics/sheet_purse.html``."""
    campaign = character.campaign
    if character.is_foe:
        return {}
    held, debts = queries.balance(campaign, character.key), [loan.debt for loan in queries.open_loans(campaign)]
    return common(campaign) | {
        "held": held,
        "market": campaign.rules.money.market_url(campaign, character.key),
        "living": queries.livelihoods(campaign)[character.key],
        "owes": sum(debt.owed for debt in debts if debt.borrower == character.key),
        "is_owed": sum(debt.owed for debt in debts if debt.lender == character.key),
    }
