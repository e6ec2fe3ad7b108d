"""Allowing for the luck of the dice, so that fewer fights tell the chance of winning as closely (control variates).

A fight's luck is how far each side's attack rolls, damage rolls and so on fell from the mean of their dice. Each fight
counts as 1 for a win or 0, less what its luck was worth by a regression on the fights *before* it. Luck averages
exactly nothing, so these scores average the true chance however poor the regression is. If it is good they vary less.
"""

from collections.abc import Mapping
from itertools import cycle, islice

import numpy as np

from rules.dice import Luck
from rules.rehearsal import Outcome, Tally
from rules.sides import Side

MOST_KINDS = 80
"""Of roll. The commonest are met first."""
CAUTION = 200
"""The ridge penalty. It keeps a kind of roll from counting for much until many such dice have been seen."""
FIGHTS_A_FIT = 20
LEAST_OF_EACH = 50
"""With fewer wins or losses, the scores' spread is too ill known, and the plain count is used."""


class Scores:
    def __init__(self, sides: Mapping[str, Side]) -> None:
        self._sides = sides
        self._columns: dict[tuple[str, str], int] = {}
        self._products = CAUTION * np.identity(MOST_KINDS)
        self._with_wins = np.zeros(MOST_KINDS)
        self._total_luck = np.zeros(MOST_KINDS)
        self._weights: np.ndarray = np.zeros(MOST_KINDS)
        self._wins = 0
        self._scores: list[float] = []

    def add(self, outcome: Outcome, luck: Luck) -> None:
        row, won = self._row(luck), outcome.winner == "party"
        self._scores.append(won - float(self._weights @ row))
        self._wins += won
        self._products += np.outer(row, row)
        self._with_wins += won * row
        self._total_luck += row
        if len(self._scores) % FIGHTS_A_FIT == 0:
            share = self._wins / len(self._scores)
            self._weights = np.linalg.solve(self._products, self._with_wins - share * self._total_luck)

    def tally(self, outcomes: list[Outcome], party: frozenset[str]) -> Tally:
        """The fights that were added, with a few wins swapped for losses or the reverse, so that all figures agree."""
        won = [outcome for outcome in outcomes if outcome.winner == "party"]
        lost = [outcome for outcome in outcomes if outcome.winner != "party"]
        tally, fights = Tally(party), len(outcomes)
        if min(len(won), len(lost)) >= LEAST_OF_EACH:
            wins = round(sum(self._scores))
            worth = wins * (fights - wins) / fights**2 / float(np.var(self._scores, ddof=1))
            if worth > 1:
                outcomes = [*islice(cycle(won), wins), *islice(cycle(lost), fights - wins)]
                tally.worth = worth
        for outcome in outcomes:
            tally.add(outcome)
        return tally

    def _row(self, luck: Luck) -> np.ndarray:
        row = np.zeros(MOST_KINDS)
        for (who, name), amount in luck.items():
            column = self._columns.setdefault((self._sides.get(who, who), name), len(self._columns))
            if column < MOST_KINDS:
                row[column] += amount
        return row
