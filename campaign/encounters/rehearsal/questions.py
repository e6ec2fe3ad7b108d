"""What a rehearsal can be asked. Each question plays the fights that it needs, and holds its answer so far."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field

from campaign.encounters.rehearsal.pool import Pool
from campaign.encounters.rehearsal.scores import FIGHTS_A_FIT, Scores
from rules.events import Event
from rules.luck import Luck
from rules.rehearsal import MOST_FIGHTS, Outcome, Tally, next_to_try, typical


@dataclass
class Odds:
    """How is the fight likely to go?"""

    tally: Tally
    scores: Scores
    outcomes: list[Outcome] = field(default_factory=list)
    typical: tuple[Outcome, list[Event]] | None = None

    @property
    def fights(self) -> int:
        return self.tally.fights

    async def play(self, pool: Pool) -> AsyncGenerator[None]:
        """It yields after each fight but the last."""
        async with aclosing(pool.outcomes(range(MOST_FIGHTS))) as outcomes:
            async for outcome, luck in outcomes:
                self.add(outcome, luck)
                if self.tally.is_settled:
                    return
                yield

    def add(self, outcome: Outcome, luck: Luck) -> None:
        self.outcomes.append(outcome)
        self.scores.add(outcome, luck)
        self.tally.add(outcome)
        if self.fights % FIGHTS_A_FIT == 0:
            self.tally = self.scores.tally(self.outcomes, self.tally.party)

    async def conclude(self, pool: Pool) -> None:
        if self.outcomes:
            outcome, events = await pool.replay(typical(self.outcomes, self.tally.party))
            if events and events[-1].heading:
                events.pop()  # a round that was announced, but not fought
            self.typical = outcome, events


@dataclass
class FairCount:
    """How many of these make a fair fight?"""

    party: frozenset[str]
    foes: list[str]  # the keys of those in the fight, and then of all who might join them
    present: int
    tried: dict[int, Tally] = field(default_factory=dict)

    @property
    def fights(self) -> int:
        return sum(tally.fights for tally in self.tried.values())

    async def play(self, pool: Pool) -> AsyncGenerator[None]:
        while trial := next_to_try(self.tried, self.present, len(self.foes)):
            count, fights = trial
            tally = self.tried.get(count) or Tally(self.party)
            async with aclosing(pool.outcomes(range(tally.fights, fights), frozenset(self.foes[count:]))) as outcomes:
                async for outcome, _ in outcomes:
                    tally.add(outcome)
                    self.tried[count] = tally
                    yield

    async def conclude(self, pool: Pool) -> None:
        """The tallies are the whole answer."""
