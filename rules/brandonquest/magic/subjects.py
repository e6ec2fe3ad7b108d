"""What a spell can be cast on: which of the target's weapons, wounds or running spells."""

from msgspec import Struct

from rules.brandonquest import gear
from rules.brandonquest.bodies import Location
from rules.brandonquest.catalogue import Weapon
from rules.brandonquest.figure import Figure
from rules.brandonquest.magic import running
from rules.brandonquest.sheet import Effect, Item, Wound
from rules.brandonquest.spellbook import ON_AN_ITEM, Spell, Subject
from rules.events import counted
from rules.refusal import Refused

GENERAL, REJOIN = "general", "rejoin-"
REJOIN_POINTS = 6
QUARTERS = ((8, 4), (6, 2), (4, 1))
"""Heals of at least so many points, and how many quarters of a point of general loss they restore."""
NEEDS = {
    "weapon": "weapon in hand",
    "melee": "melee weapon",
    "edged": "weapon with an edge or a point",
    "blunt": "blunt weapon or hammer",
    "missile": "missile weapon",
    "broken": "broken thing",
    "wound": "wound that this would mend",
    "spell": "such spell running",
}


class Choice(Struct, frozen=True):
    """``location`` and ``gain`` are a wound's, for drawing it on the body. One with a ``refusal`` cannot be picked."""

    key: str
    label: str
    location: str = ""
    gain: int = 0
    refusal: Refused | None = None


def dead_or_not(target: Figure) -> Refused:
    """For a spell for the living that is cast on the dead, or the reverse."""
    if target.condition.dead:
        return Refused(f"{target.name} is dead.", code="target_dead")
    return Refused(f"{target.name} is not dead.", code="target_not_dead")


def suits(weapon: Weapon | None, item: Item, on: Subject) -> bool:
    if on == "broken" or item.broken:
        return on == "broken" and item.broken
    uses = [use for use in weapon.uses if use.skill] if weapon else []
    if on == "weapon" or not uses:
        return bool(uses)
    if on == "missile":
        return any(use.is_missile for use in uses)
    melee = [use for use in uses if use.kind == "melee"]
    if on == "melee":
        return bool(melee)
    hammer = any("hammer" in use.skill for use in melee)
    if on == "edged":
        return not hammer and any(use.harms != ("crushing",) for use in uses if use.kind != "fired")
    return hammer or any("crushing" in use.harms for use in melee)


def is_fit_and_in_hand(target: Figure, spell: Spell, key: str) -> bool:
    """Such a weapon is among anyone's ``choices``, so they need not be listed to check it."""
    for item in target.held if spell.on in ON_AN_ITEM else ():
        if item.key == key:
            return suits(target.weapon(item), item, spell.on)
    return False


def heal_gain(hurt: Wound, points: int) -> int:
    """Only the largest spell on a wound counts, so a larger one adds the difference."""
    return max(0, min(hurt.damage, points - hurt.healed_by))


def quarters(points: int) -> int:
    return next((share for least, share in QUARTERS if points >= least), 0)


def choices(caster: Figure, target: Figure, spell: Spell, points: int) -> list[Choice]:
    """The likeliest first. Of a foe, a player's character is offered only what can be seen."""
    knows = caster.is_foe or not target.is_foe
    if spell.on in ON_AN_ITEM:
        held = target.held
        owned = [item for item in target.sheet.items if item.broken] if spell.on == "broken" else gear.carried(target)
        items = sorted(owned if knows else held, key=lambda item: item not in held)
        return [
            Choice(item.key, target.item_name(item)) for item in items if suits(target.weapon(item), item, spell.on)
        ]
    if spell.on == "wound":
        return _wounds(target, spell, points, knows=knows)
    if spell.on != "spell":
        return []
    effects = [effect for effect in target.effects if knows or effect.shown or caster.under("soul sight")]
    if spell.work == "extension":
        return [_running(target, effect) for effect in effects if target.spell(effect).kind == "divine"]
    blind = Choice("", "Whatever it can, defences first")
    if caster is not target:
        return [blind, *(_running(target, effect) for effect in effects)]
    # He cannot name a spell on his own mind until he has realised that it is there, and then it is the likeliest.
    unnoticed = [effect for effect in running.clouding(target) if effect.caster != caster.key]
    noticed = running.realised(target)
    others = (_running(target, effect) for effect in effects if effect not in unnoticed + noticed)
    return [*(_running(target, effect) for effect in noticed), blind, *others]


def _running(target: Figure, effect: Effect) -> Choice:
    spell = target.spell(effect)
    refusal = None if spell.dispellable else Refused("It cannot be dispelled.", code="not_dispellable")
    return Choice(effect.key, spell.title(effect.points), refusal=refusal)


def _wounds(target: Figure, spell: Spell, points: int, *, knows: bool) -> list[Choice]:
    found = []
    for location in target.body.locations:
        for hurt in target.wounds(location):
            if hurt.damage:
                found.append(_healing(location, hurt, points * spell.healing, knows=knows))
            if hurt.maimed and spell.work == "heal":
                found.append(_rejoining(target, location, hurt, points))
    if knows:
        places = {location.key: location for location in target.body.locations}
        found.sort(key=lambda choice: (bool(choice.refusal), -target.column(places[choice.location]), -choice.gain))
    if knows and spell.work == "heal" and target.condition.general_loss:
        label = f"Lost blood and the like, {target.condition.general_loss}: adds {quarters(points)}/4 of a point"
        refusal = None if quarters(points) else Refused("That takes Heal 4 or more.", code="heal_too_small")
        found.append(Choice(GENERAL, label, refusal=refusal))
    return found


def _healing(location: Location, hurt: Wound, points: int, *, knows: bool) -> Choice:
    gain = heal_gain(hurt, points)
    had = f", has had {hurt.healed_by}" if hurt.healed_by else ""
    label = f"{location.name}, {counted(hurt.damage, 'point')}{had}: adds {gain}" if knows else location.name
    refusal = None
    if not gain:
        reason = f"That wound has had a spell of {hurt.healed_by}, and only a larger one adds to it."
        refusal = Refused(reason, code="heal_adds_nothing")
    return Choice(hurt.key, label, location.key, gain, refusal)


def _rejoining(target: Figure, location: Location, hurt: Wound, points: int) -> Choice:
    refusal = None
    if points < REJOIN_POINTS:
        refusal = Refused(f"That takes Heal {REJOIN_POINTS}.", code="heal_too_small")
    elif any(place == location for place, _ in target.bleeding):
        refusal = Refused("The bleeding must be stopped first.", code="still_bleeding")
    label = f"Restore the {hurt.maimed} {location.name.lower()}"
    return Choice(REJOIN + hurt.key, label, location.key, refusal=refusal)
