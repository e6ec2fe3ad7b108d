"""Spells that are running: how they read, what they let their bearer see, and how they end."""

from collections.abc import Mapping

from rules.asking import Resolver
from rules.brandonquest import parts, wounds
from rules.brandonquest.chance import Level
from rules.brandonquest.checks import characteristic_chance, check
from rules.brandonquest.figure import Figure
from rules.brandonquest.sheet import Effect
from rules.clock import MINUTE, ROUND, span
from rules.events import EVERYONE, Audience, counted, minus
from rules.parts import Influence

AURAS = ((0, "no aura"), (7, "a faint aura"), (14, "a middling aura"), (21, "a strong aura"))
CLOUDED = ("befuddled", "demoralized", "fanatic")


def reading(bearer: Figure, effect: Effect) -> str:
    text = bearer.spell(effect).reading(effect.points) or bearer.spell(effect).state.capitalize() or "It is running"
    return f"{text} ({effect.note})" if effect.note else text


def time_left(bearer: Figure, effect: Effect) -> str:
    seconds = effect.end - bearer.now
    if seconds <= 15 * MINUTE:
        return counted(-(-seconds // ROUND), "round")
    return span(seconds // MINUTE * MINUTE)


def known_to(bearer: Figure, effect: Effect) -> Audience:
    return bearer.seen_by if effect.shown else bearer.numbers


def show(resolver: Resolver, bearer: Figure, effect: Effect | Influence) -> None:
    """A spell has done something, so onlookers learn of it. Whatever is no spell stays as secret as it was."""
    if isinstance(effect, Influence):
        return
    # One blow may show the same spell twice, so the sheet is asked whether it is still as it was.
    if not effect.shown and bearer.seen_by == EVERYONE and effect in bearer.condition.effects:
        bearer.condition.update_effect(effect, shown=True)
        resolver.also([bearer.named, f"’s {bearer.spell(effect).name} shows itself."])


def aura(seer: Figure, other: Figure) -> str:
    """What Second Sight or Soul Sight shows him of another, if he has either."""
    if not (seer.effects and seer.has_in_sight(other)):
        return ""
    power = other.score("POW")
    if seer.under("soul sight"):
        spells = [other.spell(effect).title(effect.points) for effect in other.effects]
        return ", ".join([f"POW {power}", counted(other.magic_points, "magic point"), *spells])
    if seer.under("second sight"):
        return next((words for top, words in AURAS if power <= top), "a mighty aura")
    return ""


def look_around(resolver: Resolver, seer: Figure, present: Mapping[str, Figure], state: str) -> None:
    if state in ("second sight", "soul sight"):
        rule = "spell.second-sight" if state == "second sight" else "spell.soul-sight"
        if site := seer.site:
            others = [other for other, _ in site.present() if not site.is_hidden(other)]
        else:
            others = [other for other in present.values() if other.seen_by]
        for other in others:
            if other is not seer and not other.condition.dead and (seen := aura(seer, other)):
                resolver.line(other.name, rule, seen, seen_by=seer.numbers)


def end(resolver: Resolver, bearer: Figure, effect: Effect, hit_points: int | None = None) -> None:
    """The damage stays when Vigor goes, so he may find himself in shock. ``hit_points`` is what he had with it."""
    before = bearer.hit_points if hit_points is None else hit_points
    bearer.condition.remove_effect(effect)
    if bearer.hit_points < before:
        working = f"{minus(before)} with the spell"
        resolver.line("Hit points", "spell.vigor", f"{minus(bearer.hit_points)} left", working, bearer.numbers)
        wounds.shock(resolver, bearer, before)


def run_out(resolver: Resolver, bearer: Figure, hit_points: int) -> int:
    """For when his ``now`` has just moved on. Returns his hit points as they stood after the last that ran out."""
    for effect in [effect for effect in bearer.condition.effects if effect.end <= bearer.now]:
        spell, audience = bearer.spell(effect), known_to(bearer, effect)
        resolver.line(spell.name, "magic.duration", "Ends", f"After {span(effect.end - effect.start)}", bearer.numbers)
        end(resolver, bearer, effect, hit_points)
        resolver.also([bearer.named, f"’s {spell.name} runs out."], audience)
        hit_points = bearer.hit_points
    return hit_points


def provoke(resolver: Resolver, bearer: Figure) -> None:
    """An attack on the befuddled ends the confusion."""
    if "befuddled" not in bearer.running.states:
        return
    parts.end_state(resolver, bearer, "befuddled", "The attack settles who the enemy is")
    for effect in [effect for effect in bearer.effects if bearer.spell(effect).state == "befuddled"]:
        bearer.condition.remove_effect(effect)
        resolver.line("Befuddle", "spell.befuddle", "Ends", "The attack settles who the enemy is", bearer.seen_by)
        resolver.also([bearer.named, " is no longer befuddled."])


def clouding(bearer: Figure) -> list[Effect]:
    """The spells on his mind that he has yet to notice."""
    if bearer.helpless or bearer.running.states.isdisjoint(CLOUDED):
        return []
    return [effect for effect in bearer.effects if bearer.spell(effect).state in CLOUDED and not effect.realised]


def realised(bearer: Figure) -> list[Effect]:
    """The spells on his mind that he has noticed."""
    return [effect for effect in bearer.effects if effect.realised]


def roll_to_realise(resolver: Resolver, bearer: Figure) -> None:
    for effect in clouding(bearer):
        rule, state = bearer.spell_rule(effect), bearer.spell(effect).state
        level = check(resolver, bearer, characteristic_chance(bearer, "INT", 1), "Realising", rule, routine=True)
        sentence = f" is {state}, and does not realise it."
        if level >= Level.NORMAL:
            bearer.condition.update_effect(effect, realised=True)
            sentence = f" realises, but is still {state}."
            resolver.line("Realised", rule, "May dispel it, call for help or back away", seen_by=bearer.numbers)
        resolver.also([bearer.named, sentence], bearer.numbers, about=f"realising {bearer.key} {effect.key}")
