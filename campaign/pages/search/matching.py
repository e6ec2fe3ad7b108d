"""How well some text answers a query, whatever their case, accents and small slips."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from campaign.pages.search.thing import Thing
from campaign.rulebook.search import LETTERS_FOR_A_SLIP, words_in

# What a word counts for, by how closely it matches.
EXACT, BEGINNING, SLIP, NONE = 4, 3, 1, 0
IN_THE_NAME = 5
EXCERPT = 140

# These letters have no accent to take off, but people type them so.
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ð": "d", "þ": "th", "ł": "l", "đ": "d", "ı": "i", "_": " "})


@lru_cache(maxsize=4096)
def words_of(text: str) -> frozenset[str]:
    return frozenset(words_in(text.casefold().translate(_PLAIN)))


def closeness(term: str, words: Collection[str]) -> int:
    if term in words:
        return EXACT
    if len(term) > 1 and any(word.startswith(term) for word in words):
        return BEGINNING
    slips = sum(len(term) >= letters for letters in LETTERS_FOR_A_SLIP)
    return SLIP if slips and process.extractOne(term, words, scorer=OSA.distance, score_cutoff=slips) else NONE


def ranked(terms: Collection[str], things: Sequence[Thing]) -> list[tuple[int, Thing]]:
    """Those that have every term, each with its merit."""
    columns = [_scores(term, things) for term in terms]
    return [(sum(scores), thing) for thing, *scores in zip(things, *columns, strict=True) if all(scores)]


def _scores(term: str, things: Sequence[Thing]) -> list[int]:
    """A word that is spelt so somewhere is taken for no slip, or "spear" would find every "speak"."""
    pairs = [(closeness(term, words_of(each.name)), closeness(term, words_of(each.text))) for each in things]
    least = BEGINNING if any(EXACT in pair for pair in pairs) else SLIP
    return [max(IN_THE_NAME * name * (name >= least), text * (text >= least)) for name, text in pairs]


def excerpt(terms: Collection[str], name: str, text: str) -> str:
    """The text round the first term that the name does not account for."""
    missing = sorted(term for term in terms if not closeness(term, words_of(name)))
    if not missing:
        return ""
    text = " ".join(text.split())
    found = max(re.finditer(r"\S+", text), key=lambda word: closeness(missing[0], words_of.__wrapped__(word[0])))
    start = text.rfind(" ", 0, max(0, found.start() - EXCERPT // 3)) + 1
    return "…" * bool(start) + text[start : start + EXCERPT] + "…" * (len(text) > start + EXCERPT)
