"""Being knocked back, and knocked down."""

from collections.abc import Callable
from typing import Literal

from rules.asking import Resolver
from rules.dice import D100
from rules.events import Die, Words, percentile, secret
from rules.field import UNIT
from rules.perrin.checks import dex_roll
from rules.perrin.combat import bodies
from rules.perrin.combat.scene import Combatant, Scene

Knock = Literal["none", "back", "down"]

PUSHED = 4
"""Feet that the field shows him driven. He is still in the melee."""


def is_tested(hit_points: int, left: int) -> bool:
    return left > 0 and 10 * (hit_points - left) > hit_points


def percent_left(hit_points: int, left: int) -> int:
    """Rounded down, which for a whole d100 is the same as comparing exactly."""
    return 100 * left // hit_points


def knock(hit_points: int, left: int, roll: Callable[[], int]) -> Knock:
    """What comes of damage that leaves him so many. ``roll`` is called for each d100 that is needed."""
    if not is_tested(hit_points, left):
        return "none"
    chance = percent_left(hit_points, left)
    if 2 * left <= hit_points and roll() > chance:
        return "down"
    return "back" if roll() > chance else "none"


def _health(resolver: Resolver, actor: Combatant) -> tuple[int, int]:
    """His hit points when whole and now, for the dice that follow."""
    return resolver.as_rolled(actor.key, "footing", (actor.max_hit_points, actor.hit_points), tuple[int, int])


def _percentage_roll(
    resolver: Resolver, actor: Combatant, whole: int, left: int, title: str, rule: str, *, routine: bool = False
) -> int:
    chance = percent_left(whole, left)
    note = secret(f"{chance} or under succeeds", actor.numbers) if resolver.listening else ()
    prompt = f"{title}: {actor.name}"
    roll = resolver.roll(actor.key, "footing", D100, prompt, note=note, routine=routine, steps=(chance,)).total
    if resolver.listening:
        working: Words = [f"{left} of {whole} left, so {chance}%: rolled ", Die(percentile(roll))]
        resolver.line(title, rule, "Success" if roll <= chance else "Failure", working, actor.numbers)
    return roll


def makes_percentage(resolver: Resolver, actor: Combatant, title: str, *, routine: bool = False) -> bool:
    whole, left = _health(resolver, actor)
    roll = _percentage_roll(resolver, actor, whole, left, title, "perrin.knocked-down", routine=routine)
    return roll <= percent_left(whole, left)


def after_damage(resolver: Resolver, scene: Scene, victim: Combatant, source: Combatant | None) -> None:
    if victim.helpless:
        return
    fighter, this_round = victim.fighter, victim.this_round
    whole, left = _health(resolver, victim)
    result = knock(whole, left, lambda: _percentage_roll(resolver, victim, whole, left, "Footing", "perrin.knock-test"))
    if result == "down":
        fighter.knocked_down = victim.fight.round
        resolver.line("Knock", "perrin.knocked-down", "Knocked down", "Half or more is lost", victim.numbers)
        resolver.also([victim.named, " is knocked down."], victim.seen_by)
    elif result == "back":
        fighter.knocked_back = victim.fight.round
        if source and source is not victim and not (victim.is_down or this_round.passing):
            behind = fighter.at.toward(source.fighter.at, -PUSHED * UNIT)
            if scene.on_map:
                bodies.push(scene, victim, behind)
            else:
                fighter.at = behind
        resolver.line("Knock", "perrin.knocked-back", "Knocked back", seen_by=victim.seen_by)
        if not (this_round.struck or this_round.swinging):
            this_round.staggered = True
        elif not dex_roll(resolver, victim, "Keeping first strike", "perrin.knocked-back"):
            fighter.loses_first_strike = True
        resolver.also([victim.named, " is knocked back."], victim.seen_by)
