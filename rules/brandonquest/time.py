"""The passing of time. Fights and the GM's clock both go through ``pass_time``."""

from collections.abc import Sequence
from functools import partial

from msgspec import UNSET

from rules import conditions
from rules.asking import Resolver
from rules.brandonquest import bleeding, fatigue, injury, parts, wounds
from rules.brandonquest.checks import plain_roll
from rules.brandonquest.fatigue import Activity
from rules.brandonquest.figure import Figure
from rules.brandonquest.magic import power, running
from rules.clock import ROUND
from rules.events import Die, Words, minus, percentile, secret

ROUNDS_BETWEEN_WAKING_ROLLS = 6


def pass_time(
    resolver: Resolver,
    figures: Sequence[Figure],
    seconds: int,
    activity: Activity = "active",
    *,
    fed: bool = True,
) -> None:
    """Live through a stretch of time, each on his own. Every figure's ``now`` moves on by ``seconds``."""
    lives = []
    for figure in figures:
        if activity == "active" and not resolver.listening and _is_untouched_by_time(figure, seconds):
            figure.now += seconds
            if not figure.condition.dead:
                power.regain(figure, seconds)
        else:
            lives.append(partial(_live, resolver, figure, seconds, activity, fed))
    resolver.together(lives)


def _is_untouched_by_time(figure: Figure, seconds: int) -> bool:
    """Whether he has nothing to lose while he is active, and only magic points to regain. Most fighters are so."""
    condition = figure.condition
    if condition.applied:
        return False
    if not condition.dead and (figure.helpless or figure.sheet.flame or (condition.bleeds and figure.bleeding)):
        return False
    for effect in condition.effects:
        if effect.end <= figure.now + seconds:
            return False
    return not (condition.effects and running.clouding(figure))


def in_danger(figure: Figure) -> bool:
    """Whether he will lose hit points if time passes."""
    return figure.helpless == "dying" or bool(figure.bleeding)


def _live(resolver: Resolver, figure: Figure, seconds: int, activity: Activity, fed: bool) -> None:
    end, lost, bled = figure.now + seconds, 0, resolver.listening and bool(figure.bleeding)
    condition = figure.condition
    # Round by round only while something hangs on it.
    while figure.now < end and not condition.dead:
        by_rounds = _hangs_on_rounds(figure)
        stop = min(end, figure.now + ROUND - figure.now % ROUND) if by_rounds else end
        for effect in figure.effects:
            stop = min(stop, effect.end)
        for applied in conditions.on(figure) if condition.applied else ():
            stop = min(stop, applied.end or stop)
        step = stop - figure.now
        # A spell still counts in the round that it ends with.
        if by_rounds and (figure.now + step) % ROUND == 0:
            lost += _round_end(resolver, figure)
            if condition.applied:
                parts.round_end(resolver, figure, stop)
        if condition.effects or condition.applied:
            hit_points = figure.hit_points
            figure.now += step
            hit_points = running.run_out(resolver, figure, hit_points)
            if condition.applied:
                parts.run_out(resolver, figure, hit_points)
        else:
            figure.now += step
        power.regain(figure, step)
        fatigue.recover(resolver, figure, step, activity, fed=fed)
    if figure.now < end:
        figure.now = end
    if (flame := figure.sheet.flame) is not UNSET and flame.until <= end:
        figure.sheet.flame = UNSET
        resolver.line(flame.name, "map.flames", "Burns out", seen_by=figure.seen_by)
        resolver.also([figure.named, f"’s {flame.name.lower()} burns out."], figure.seen_by)
    # On the dead they run out untold.
    effects = condition.effects
    if effects and condition.dead and any(effect.end <= end for effect in effects):
        condition.effects = [effect for effect in effects if effect.end > end]
    for applied in conditions.run_out(figure) if condition.applied else ():
        conditions.remove(figure, applied)
    if not resolver.listening:
        return
    if lost:
        amount = secret(f"{'' if bled else ' by'} {lost}, down to {minus(figure.hit_points)}", figure.numbers)
        resolver.tell([figure.named, " bleeds" if bled else " sinks", amount, "."], figure.seen_by)
    else:
        resolver.tell_consequences(figure.seen_by, [figure.named, " is still unconscious."], figure.numbers)


def _hangs_on_rounds(figure: Figure) -> bool:
    if figure.condition.applied and conditions.recurs(figure):
        return True
    if not (figure.helpless or figure.effects or figure.condition.bleeds):
        return False
    return _may_wake(figure) or in_danger(figure) or bool(running.clouding(figure))


def _round_end(resolver: Resolver, figure: Figure) -> int:
    was_out = _may_wake(figure)
    lost = bleeding.flow(resolver, figure) if figure.condition.bleeds else 0
    if figure.helpless == "dying":
        resolver.line("Dying", "wound.states", "1 lost", "Each round, until healed", figure.numbers)
        lost += 1
    wounds.lose(resolver, figure, lost)
    if figure.effects:
        running.roll_to_realise(resolver, figure)
    if was_out and _may_wake(figure):
        figure.condition.rounds_out += 1
        if figure.condition.rounds_out >= ROUNDS_BETWEEN_WAKING_ROLLS:
            _roll_to_wake(resolver, figure)
    return lost


def _may_wake(figure: Figure) -> bool:
    out_cold = figure.condition.unconscious and figure.helpless == "unconscious"
    return out_cold and figure.fatigue_level < injury.PASSED_OUT and figure.score("CON") > 0


def _roll_to_wake(resolver: Resolver, figure: Figure) -> None:
    con = resolver.as_rolled(figure.key, "waking", figure.score("CON"))
    roll = plain_roll(resolver, figure, "Waking")
    figure.condition.rounds_out, figure.condition.unconscious = 0, roll > con
    working: Words = [f"CON {con} × 1: rolled ", Die(percentile(roll))]
    resolver.line("Waking", "wound.states", "Still out" if roll > con else "Wakes", working, figure.numbers)
    if roll <= con:
        resolver.also([figure.named, " comes round."])
