"""Reading purses, livelihoods, loans and hirelings. Like the party's sheets, they are open to the whole table."""

from collections import defaultdict
from collections.abc import Callable, Collection
from decimal import Decimal
from hashlib import sha256
from typing import Any

import msgspec
from django.core.cache import cache
from django.db import connection
from django.db.models import QuerySet, Sum

from campaign.economics.models import Entry, Hireling, Living, Loan
from campaign.groups.models import Campaign
from rules.money import ZERO, Livelihood

SUMMED_AFRESH = 1000

# In SQL because the ORM takes far longer to build it than Postgres to run it. For BETWEEN, see ``newest_first``.
_LANDMARKS = """
    SELECT latest.id, coalesce(settled.id, 0), settled.written_in
    FROM (SELECT id FROM economics_entry WHERE campaign_id BETWEEN %(campaign)s AND %(campaign)s
        ORDER BY campaign_id, id DESC LIMIT 1) latest
    LEFT JOIN LATERAL (SELECT id, xmin::text AS written_in FROM economics_entry
        WHERE campaign_id BETWEEN %(campaign)s AND %(campaign)s AND id <= latest.id / %(step)s * %(step)s
        ORDER BY campaign_id, id DESC LIMIT 1) settled ON true
"""
"""The ids of the last entry and of the last before a round id, and the transaction that wrote that one."""


class Sums:
    """Adds up a long ledger without going over all of it each time.

    Entries are only ever appended, by an undo too, and behind the campaign's lock. So the sums up to any one entry hold
    for good. Those up to the last entry before a round id are cached, and only the few after it are read again.
    """

    def __init__(self, campaign: Campaign) -> None:
        entries = Entry.objects.filter(campaign=campaign)
        with connection.cursor() as cursor:
            cursor.execute(_LANDMARKS, {"campaign": campaign.pk, "step": SUMMED_AFRESH})
            found = cursor.fetchone()
        last, settled, written_in = found or (0, 0, None)
        self._written_in: str | None = written_in
        self._older, self._newer = entries.filter(id__lte=settled), entries.filter(id__gt=settled, id__lte=last)

    def rows(self, grouped: Callable[[QuerySet[Entry]], QuerySet[Entry, Any]]) -> list[Any]:
        """A group may come twice, once for older entries and once for newer."""
        older = grouped(self._older)
        # The query names its last entry by id. A restore gives ids out again, so the key has its transaction too.
        key = sha256(repr((self._written_in, older.query.sql_with_params())).encode()).hexdigest()
        if (cached := cache.get(key)) is None:
            cache.set(key, cached := list(older), timeout=None)
        return [*cached, *grouped(self._newer)]

    def balances(self) -> dict[str, Decimal]:
        held: dict[str, Decimal] = defaultdict(lambda: ZERO)
        flows = self.rows(lambda some: some.values_list("source", "target").annotate(total=Sum("amount")))
        for source, target, total in flows:
            held[source] -= total
            held[target] += total
        return held


def balances(campaign: Campaign, accounts: Collection[str] | None = None) -> dict[str, Decimal]:
    """What each account holds, or in one query only these. An account with no entries reads as zero."""
    if accounts is None:
        return Sums(campaign).balances()
    return Entry.objects.balances(campaign, accounts)


def balance(campaign: Campaign, account: str) -> Decimal:
    return balances(campaign, [account])[account]


def livelihoods(campaign: Campaign) -> dict[str, Livelihood]:
    """By character key. Someone who has not chosen reads as the usual one."""
    rows = Living.objects.filter(campaign=campaign, archived=False).values_list("key", "data")
    return defaultdict(Livelihood, {key: msgspec.convert(data, Livelihood) for key, data in rows})


def hirelings(campaign: Campaign) -> list[Hireling]:
    """Those in service. Each is owed ``hire.wage`` from ``hire.purse`` for every day that the calendar advances."""
    return list(Hireling.objects.filter(campaign=campaign, archived=False).order_by("id"))


def open_loans(campaign: Campaign) -> list[Loan]:
    return list(Loan.objects.filter(campaign=campaign, archived=False).exclude(data__owed="0.00").order_by("id"))
