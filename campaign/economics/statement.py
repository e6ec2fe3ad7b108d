"""The ledger as someone asks to read it: filtered, in pages, totalled, or as a spreadsheet."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.db.models import Count, F, Q, QuerySet, Sum
from django.http import QueryDict

from campaign.contacts.queries import veil_for
from campaign.contacts.relations import Relations
from campaign.economics import queries
from campaign.economics.forms import FilterForm
from campaign.economics.models import WORLD, Entry, Kind
from campaign.economics.purses import Purses
from rules.money import ZERO


@dataclass(frozen=True)
class Line:
    entry: Entry
    date: str
    source: str
    target: str
    memo: str
    note: str
    sign: str  # whether the money came in or went out; empty if it passed between purses
    rule: str


@dataclass(frozen=True)
class Total:
    kind: str
    received: Decimal
    paid: Decimal


def _note(entry: Entry) -> str:
    if entry.turn % 2:
        return "Reversal"
    if entry.turn:
        return "Brought back"
    return "Undone" if entry.posting.archived else ""


class Statement:
    """A filter that is not understood is shown with its error, and not applied."""

    def __init__(self, purses: Purses, query: QueryDict) -> None:
        self.purses, self.campaign = purses, purses.viewer.campaign
        self.form = FilterForm(query, purses)
        self.form.is_valid()
        self.asked = {name: value for name, value in self.form.cleaned_data.items() if value}
        self.purse: str = self.asked.get("purse", "")
        self.sums, self.veil = queries.Sums(self.campaign), veil_for(purses.viewer)

    @property
    def days(self) -> range | None:
        if "when" not in self.asked:
            return None
        first, last = map(int, self.asked["when"].split("-"))
        return range(first, last + 1)

    def _filtered(self, found: QuerySet[Entry]) -> QuerySet[Entry]:
        if self.purse:
            found = found.filter(Q(source=self.purse) | Q(target=self.purse))
        if "kind" in self.asked:
            found = found.filter(kind=self.asked["kind"])
        if days := self.days:
            found = found.filter(day__range=(days[0], days[-1]))
        if "words" in self.asked:
            found = found.filter(self._with_words)
        return found

    @cached_property
    def _with_words(self) -> Q:
        """Memos are searched as the viewer reads them, or a search would confirm a hidden name."""
        words = self.asked["words"]
        if not self.veil:
            return Q(memo__icontains=words)
        naming = Entry.objects.filter(campaign=self.campaign, memo__regex=self.veil.pattern)
        memos = list(naming.values_list("memo", flat=True).distinct())
        fitting = [memo for memo in memos if words.casefold() in self.veil.text(memo).casefold()]
        return Q(memo__in=fitting) | (Q(memo__icontains=words) & ~Q(memo__in=memos))

    def listed(self) -> QuerySet[Entry]:
        """Without the undone, what is left adds up to the same: a reversal and its original cancel."""
        found = Entry.objects.filter(campaign=self.campaign)
        if "undone" not in self.asked:
            found = found.filter(turn=0, posting__archived=False)
        return self._filtered(found).select_related("posting").order_by("-day", "-id")

    def page(self, start: int, size: int) -> list[Line]:
        """Postgres walks past every entry that it skips, so a page in the older half is counted from the oldest."""
        stop, count = min(start + size, self.count()), self.count()
        if start <= count - stop:
            entries = list(self.listed()[start : start + size])
        else:
            entries = list(self.listed().reverse()[count - stop : count - start])[::-1]
        return list(self.lines(entries, {entry.contact for entry in entries if entry.contact}))

    def lines(self, entries: Iterable[Entry], contacts: Collection[str] | None = None) -> Iterator[Line]:
        """``contacts`` are the keys of those that the entries name, where these are known beforehand."""
        known = Relations.names_for(self.purses.viewer, only=contacts)
        calendar, rules = self.campaign.calendar, self.campaign.rules.money.ledger_rules
        for entry in entries:
            source, target = (
                (side == WORLD and known.get(entry.contact)) or self.purses.name(side)
                for side in (entry.source, entry.target)
            )
            came, went = (entry.target, entry.source) if self.purse else (entry.source, entry.target)
            sign = {came: "+", went: "−"}.get(self.purse or WORLD, "")
            rule = rules.get(entry.kind, "")
            date, memo = calendar.date(entry.day).short, self.veil.text(entry.memo)
            yield Line(entry, date, source, target, memo, _note(entry), sign, rule)

    def count(self) -> int:
        """Of the entries that are listed."""
        reversal = 1 if "undone" in self.asked else -1
        return sum(count * (reversal if reverses else 1) for _, reverses, _, _, count in self._by_kind)

    def totals(self) -> list[Total]:
        """What came in and went out, by kind. For all purses together, what passed between them is neither."""
        came, went = dict.fromkeys(Kind.values, ZERO), dict.fromkeys(Kind.values, ZERO)
        for kind, reverses, inward, outward, _ in self._by_kind:
            came[kind] += -outward if reverses else inward
            went[kind] += -inward if reverses else outward
        return [Total(label, came[kind], went[kind]) for kind, label in Kind.choices if came[kind] or went[kind]]

    @cached_property
    def _by_kind(self) -> list[tuple[str, int, Decimal, Decimal, int]]:
        """With reversals apart, to be set against what they reverse."""
        inward = Q(target=self.purse) if self.purse else Q(source=WORLD)
        outward = Q(source=self.purse) if self.purse else Q(target=WORLD)
        sums = {
            "came": Sum("amount", filter=inward, default=ZERO),
            "went": Sum("amount", filter=outward, default=ZERO),
            "count": Count("*"),
        }
        return self.sums.rows(
            lambda some: self._filtered(some).annotate(odd=F("turn") % 2).values_list("kind", "odd").annotate(**sums)
        )

    def as_rows(self) -> Iterator[tuple[object, ...]]:
        symbol, kinds = self.campaign.rules.money.currency.symbol, dict(Kind.choices)
        yield "Day", "Date", "From", "To", f"Amount ({symbol})", "Kind", "What for", "Note"
        for line in self.lines(self.listed().reverse().iterator()):
            entry = line.entry
            cells = (line.date, line.source, line.target, entry.amount, kinds[entry.kind], line.memo, line.note)
            yield entry.day + 1, *cells
