"""Allowing for the luck of the dice, so that fewer fights tell the chance of winning as closely (control variates).

Each fight counts as 1 for a win or 0, less what its luck was worth by a regression on all the *other* fights. Luck
averages exactly nothing, so these scores average the true chance however poor the regression is. If it is good they
vary less.
"""

from collections.abc import Mapping
from itertools import cycle, islice

import numpy as np

from rules.luck import Luck
from rules.rehearsal import Outcome, Tally
from rules.sides import Side

MOST_TOLD_APART = 12
"""Fighters. Each one's luck has weights of its own beside his side's, unless there are more than this."""
CAUTION = 400
"""The ridge penalty. It keeps a kind of roll from counting for much until many such dice have been seen."""
FIGHTS_A_FIT = 20
LEAST_OF_EACH = 50
"""With fewer wins or losses, the scores' spread is too ill known, and the plain count is used."""


class Scores:
    def __init__(self, sides: Mapping[str, Side]) -> None:
        self._sides = sides
        self._columns: dict[tuple[str, str], int] = {}
        self._rows: list[np.ndarray] = []
        self._won: list[bool] = []

    def add(self, outcome: Outcome, luck: Luck) -> None:
        columns, amounts = [], []
        for (who, name), amount in luck.items():
            for whose in self._counted_for(who):
                columns.append(self._columns.setdefault((whose, name), len(self._columns)))
                amounts.append(amount)
        self._rows.append(np.bincount(np.array(columns, dtype=int), amounts))
        self._won.append(outcome.winner == "party")

    def tally(self, outcomes: list[Outcome], party: frozenset[str]) -> Tally:
        """The fights that were added, with a few wins swapped for losses or the reverse, so that all figures agree."""
        won = [outcome for outcome in outcomes if outcome.winner == "party"]
        lost = [outcome for outcome in outcomes if outcome.winner != "party"]
        tally, fights = Tally(party), len(outcomes)
        if min(len(won), len(lost)) >= LEAST_OF_EACH:
            scores = self.scores()
            wins = round(float(scores.sum()))
            worth = wins * (fights - wins) / fights**2 / float(scores.var(ddof=1))
            if worth > 1:
                outcomes = [*islice(cycle(won), wins), *islice(cycle(lost), fights - wins)]
                tally.worth = worth
        for outcome in outcomes:
            tally.add(outcome)
        return tally

    def scores(self) -> np.ndarray:
        """One regression on all the fights gives each one's without it, by the usual leave-one-out identity."""
        won = np.array(self._won, dtype=float)
        table = np.zeros((len(won), len(self._columns) + 1))
        for line, row in zip(table, self._rows, strict=True):
            line[: len(row)] = row
        table[:, -1] = 1  # for the intercept, which is not penalised
        penalty = np.diag([CAUTION] * len(self._columns) + [0])
        pulls = table @ np.linalg.inv(table.T @ table + penalty)
        weights = won @ pulls
        leverages = (pulls * table).sum(axis=1)
        errors_without = (won - table @ weights) / (1 - leverages)
        intercepts_without = weights[-1] - pulls[:, -1] * errors_without
        scores: np.ndarray = intercepts_without + errors_without
        return scores

    def _counted_for(self, who: str) -> list[str]:
        if who not in self._sides:
            return [who]
        if len(self._sides) > MOST_TOLD_APART:
            return [self._sides[who]]
        return [self._sides[who], who]
