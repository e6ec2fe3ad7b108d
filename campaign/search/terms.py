"""What each word of a query may stand for, whatever its case, accents and small slips."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.postgres.aggregates import StringAgg
from django.db.models import BooleanField, F, FloatField, Func, IntegerField, Q, QuerySet, Value
from django.db.models.expressions import RawSQL

from campaign.groups.models import Campaign
from campaign.search.models import Listing, Word
from campaign.search.words import words_in
from rules import spelling

LONGEST_QUERY = 100
MOST_TERMS = 12
LETTERS_FOR_A_SLIP = (4, 7)  # for one, and for two
FILLER = frozenset(re.findall(r"\w+", "a an and are can do does for how i in is it my of on the to what when with"))

# What a word counts for, by where it stands and by how closely it matches.
TITLE, SUBJECT, BODY = 8, 4, 1
EXACT, NEAR = 4, 3
NAMED = 1000  # for being called just what was typed

# The ORM would take longer to build these than Postgres takes to answer them.
IS_NAMED = f"CASE WHEN %s = ANY(names) THEN {NAMED} ELSE 0 END"
TERM_MERIT = f"""CASE
    WHEN title @@ %s::tsquery THEN {TITLE * EXACT} WHEN title @@ %s::tsquery THEN {TITLE * NEAR}
    WHEN subject @@ %s::tsquery THEN {SUBJECT * EXACT} WHEN subject @@ %s::tsquery THEN {SUBJECT * NEAR}
    ELSE {BODY * NEAR} END"""


def tsquery(text: str) -> Func:
    # In a subquery, the planner cannot tell that a word is common. It would then unpack every listing to look for it.
    return Func(Value(text), template="(SELECT %(expressions)s::tsquery)")


def matches(column: str, query: str) -> Func:
    return Func(F(column), tsquery(query), template="(%(expressions)s)", arg_joiner=" @@ ", output_field=BooleanField())


@dataclass(frozen=True)
class Term:
    """It stands for itself, for the words that begin with its ``stem``, and for its ``slips``."""

    word: str
    stem: str = ""
    slips: tuple[str, ...] = ()

    @classmethod
    def of(cls, word: str, *, shortest_stem: int = 2) -> "Term":
        stem = word.removesuffix("s") if len(word) > 3 else word
        return cls(word, stem if len(stem) >= shortest_stem else "")

    @property
    def query(self) -> str:
        own = f"'{self.stem}':*" if self.stem else f"'{self.word}'"
        slips = "".join(f" | '{slip}'" for slip in self.slips)
        return f"({own}{slips})"

    @property
    def pattern(self) -> str:
        """Finds it in plain text."""
        own = rf"{self.stem}[^\W_]*" if self.stem else self.word
        return rf"(?<![^\W_])(?:{'|'.join([own, *self.slips])})(?![^\W_])"


def terms_of(query: str, *, shortest_stem: int = 2) -> list[Term]:
    words = words_in(query[:LONGEST_QUERY])
    telling = dict.fromkeys([word for word in words if word not in FILLER] or words)
    return [Term.of(word, shortest_stem=shortest_stem) for word in list(telling)[:MOST_TERMS]]


def all_of(terms: Iterable[Term]) -> str:
    return " & ".join(term.query for term in terms)


def any_of(terms: Iterable[Term]) -> str:
    return " | ".join(term.query for term in terms)


def merit(terms: list[Term], name: str) -> RawSQL:
    """Of a listing that is known to have the terms. Its text is left unread, as that is slow to unpack."""
    queries = [query for term in terms for query in (f"'{term.word}'", term.query) * 2]
    return RawSQL(" + ".join([IS_NAMED, *[TERM_MERIT] * len(terms)]), [name, *queries], IntegerField())


def frequency(terms: list[Term]) -> Func:
    """How often a listing uses them, as typed above all. It rests on no other listing."""
    query = " | ".join([any_of(terms), *(f"'{term.word}'" for term in terms)])
    return Func(F("words"), tsquery(query), function="ts_rank", output_field=FloatField())


def corrected(terms: list[Term], among: QuerySet[Listing], column: str, campaign: Campaign | None) -> list[Term]:
    """With slips for each term that none of these listings has. Or else "spear" would find every "speak"."""
    long_enough = [term for term in terms if len(term.word) >= LETTERS_FOR_A_SLIP[0]]
    # A lone term is corrected only once it has found nothing.
    missing = [term for term in long_enough if len(terms) == 1 or not _is_among(term, among, column)]
    if not missing:
        return terms
    vocabulary = _vocabulary(campaign, {length for term in missing for length in _lengths(term)})
    return [Term(term.word, term.stem, _slips(term, vocabulary)) if term in missing else term for term in terms]


def _is_among(term: Term, among: QuerySet[Listing], column: str) -> bool:
    # Not exists(): with a limit, the planner would sooner read the table than the index.
    return among.filter(matches(column, term.query)).count() > 0


def _most_slips(term: Term) -> int:
    return len([letters for letters in LETTERS_FOR_A_SLIP if len(term.word) >= letters])


def _lengths(term: Term) -> range:
    return range(len(term.word) - _most_slips(term), len(term.word) + _most_slips(term) + 1)


def _vocabulary(campaign: Campaign | None, lengths: set[int]) -> list[str]:
    words = Word.objects.filter(Q(campaign=campaign) | Q(campaign=None), length__in=lengths)
    joined: str = words.aggregate(all=StringAgg("text", " "))["all"] or ""
    return joined.split()


def _slips(term: Term, vocabulary: list[str]) -> tuple[str, ...]:
    """All of them. Were only the nearest kept, a secret word could crowd out one that the searcher may see."""
    near = spelling.within(_most_slips(term), term.word, vocabulary)
    return tuple(sorted({word for word, _ in near}))
