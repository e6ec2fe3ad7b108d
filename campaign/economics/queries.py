"""Reading purses, livelihoods, loans and hirelings. Like the party's sheets, they are open to the whole table."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from decimal import Decimal
from typing import TypeVar

import msgspec
from django.db.models import Sum

from campaign.characters.models import Character
from campaign.economics.models import PARTY, WORLD, Entry, Hireling, Living, Loan
from campaign.groups.memo import Memo
from campaign.groups.models import Campaign
from rules.money import GOLD, LUNARS, ZERO, Currency, Livelihood

T = TypeVar("T")


def currency_of(campaign: Campaign) -> Currency:
    return LUNARS if campaign.rule_set == Campaign.RuleSet.BRANDONQUEST else GOLD


class Sums:
    """Keeps what is worked out from the whole ledger until it next changes.

    Entries are only ever appended, by an undo too, and behind the campaign's lock. So the last names its whole state.
    """

    _kept = Memo(most=128)

    def __init__(self, campaign: Campaign) -> None:
        last = Entry.objects.filter(campaign=campaign).order_by("-id").values_list("id", flat=True).first()
        self._campaign, self._state = campaign, (campaign.key, last)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """``key`` holds whatever else the work depends on."""
        return self._kept.once((self._state, key), work)

    def balances(self) -> dict[str, Decimal]:
        """What each account holds. One with no entries reads as zero."""
        return defaultdict(lambda: ZERO, self.once("balances", lambda: _summed(self._campaign, None)))


def balances(campaign: Campaign, accounts: Collection[str] | None = None) -> dict[str, Decimal]:
    """What each account holds, or only these. An account with no entries reads as zero."""
    return Sums(campaign).balances() if accounts is None else _summed(campaign, accounts)


def _summed(campaign: Campaign, accounts: Collection[str] | None) -> dict[str, Decimal]:
    entries = Entry.objects.filter(campaign=campaign)
    received = entries if accounts is None else entries.filter(target__in=accounts)
    paid = entries if accounts is None else entries.filter(source__in=accounts)
    sides = received.values_list("target").annotate(total=Sum("amount"))
    held: dict[str, Decimal] = defaultdict(lambda: ZERO)
    for account, total in sides.union(paid.values_list("source").annotate(total=-Sum("amount")), all=True):
        held[account] += total
    return held


def balance(campaign: Campaign, account: str) -> Decimal:
    return balances(campaign, [account])[account]


def dated_ahead(campaign: Campaign) -> int:
    """How many standing entries are dated after today, as they are once the advance before them is undone."""
    return Entry.objects.filter(campaign=campaign, day__gt=campaign.today, turn=0, posting__archived=False).count()


def account_names(campaign: Campaign) -> dict[str, str]:
    """Archived characters are here too, since their entries stay. Foes have no purses."""
    names = dict(Character.objects.filter(campaign=campaign, is_foe=False).values_list("key", "name"))
    return defaultdict(lambda: "someone", names | {PARTY: "the party", WORLD: "the world"})


def livelihoods(campaign: Campaign) -> dict[str, Livelihood]:
    """By character key. Someone who has not chosen reads as the usual one."""
    rows = Living.objects.filter(campaign=campaign, archived=False).values_list("key", "data")
    return defaultdict(Livelihood, {key: msgspec.convert(data, Livelihood) for key, data in rows})


def hirelings(campaign: Campaign) -> list[Hireling]:
    """Those in service. Each is owed ``hire.wage`` from ``hire.purse`` for every day that the calendar advances."""
    return list(Hireling.objects.filter(campaign=campaign, archived=False).order_by("id"))


def open_loans(campaign: Campaign) -> list[Loan]:
    return list(Loan.objects.filter(campaign=campaign, archived=False).exclude(data__owed="0.00").order_by("id"))
