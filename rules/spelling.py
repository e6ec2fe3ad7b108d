"""How alike two spellings are. rapidfuzz holds 4 MB, and play never needs it, so it is loaded when first asked."""

from collections.abc import Sequence


def likeness(one: str, other: str) -> float:
    """Out of 100."""
    from rapidfuzz import fuzz

    return fuzz.ratio(one, other)


def within(slips: int, word: str, among: Sequence[str]) -> list[tuple[str, int]]:
    """Each with its slips, the nearest first. A slip adds, drops or changes a letter, or swaps two."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    found = process.extract(word, among, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [(spelling, distance) for spelling, distance, _ in found]
