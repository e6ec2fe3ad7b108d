"""A character under the Perrin Conventions, between adventures."""

from rules.asking import Resolver
from rules.clock import DAY
from rules.downtime.people import Body, Interlude, Resolvers, Today
from rules.perrin import time
from rules.perrin.figure import Figure


class Delver(Body):
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        points, days = figure.rules.switches.healing, figure.rules.switches.healing_days
        self.healing = f"{points} HP a day" if days == 1 else f"{points} HP in {days} days"

    @property
    def dead(self) -> bool:
        return self.figure.dead

    @property
    def hit_points(self) -> int:
        return self.figure.hit_points

    @property
    def max_hit_points(self) -> int:
        return self.figure.max_hit_points

    @property
    def helpless(self) -> bool:
        return bool(self.figure.helpless)

    def mends(self, *, nursed: bool) -> bool:
        return bool(self.figure.condition.damage and self.figure.rules.switches.healing)

    def is_uneventful(self, today: Today) -> bool:
        figure, condition = self.figure, self.figure.condition
        if condition.damage or condition.spent or condition.effects or condition.applied:
            return False
        return not (figure.sheet.flame or figure.regenerates)

    def live(self, resolvers: Resolvers, today: Today, *, resting: bool) -> None:
        if not resting and self.is_uneventful(today):
            self.stand_still()
            return
        time.pass_time(resolvers("time"), [self.figure], DAY, resting=resting)
        # A busy day heals nothing, but it still ends in a night's sleep.
        self.figure.condition.spent = 0

    def linger(self, resolver: Resolver, seconds: int, interlude: Interlude) -> None:
        time.pass_time(resolver, [self.figure], seconds, resting=interlude.resting)

    def stand_still(self) -> None:
        self.figure.now += DAY
