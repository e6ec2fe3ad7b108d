"""The spells that he can afford just now."""

from msgspec import Struct

from rules.brandonquest import injury
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.magic import attempt, lore, power
from rules.brandonquest.sheet import KnownSpell
from rules.brandonquest.spellbook import Spell
from rules.tactics import USUAL

KEPT_POINTS = max(power.DRAINED_AT) + 1
"""The magic points that he keeps, whatever his reserve, so that casting does not tire him."""


class Purse(Struct, frozen=True):
    """The magic points that he is willing to spend, and the crystal or spirit that he draws on first."""

    points: int
    source: str = ""


def purse(actor: Combatant, *, for_a_life: bool = False) -> Purse:
    """To save a life he will tire himself, though never so far that he drops."""
    can_bear_it = for_a_life and actor.fatigue_level + len(power.DRAINED_AT) < injury.PROSTRATE
    kept = max(1 if can_bear_it else KEPT_POINTS, (actor.sheet.conduct or USUAL).reserve)
    lent, source = 0, ""
    for store in actor.sheet.stores:
        if not store.sent and (points := store.points) > lent:
            lent, source = points, store.key
    return Purse(max(0, actor.magic_points - kept) + lent, source)


def within(actor: Combatant, known: KnownSpell, spell: Spell, magic_points: int, *, for_a_life: bool = False) -> int:
    """The most points that he could cast it with. Divine magic that does not simply come back is kept for a life."""
    if spell.kind == "divine":
        is_precious = lore.access(actor, known.spell) != "reusable"
        if (is_precious and not for_a_life) or lore.ready(known) < max(1, spell.points):
            return 0
        return magic_points if spell.takes_magic_points else attempt.most_points(spell, known)
    if spell.points:
        return spell.points if spell.points <= magic_points else 0
    return min(known.points, magic_points)


def casting(spell: Spell, key: str, points: int, target: Combatant, subject: str, paid_from: Purse) -> Deed:
    action = "cast" if spell.kind == "spirit" else "invoke"
    source = paid_from.source if spell.takes_magic_points else ""
    return Deed(action, key, target.key, "act", points=points, subject=subject, source=source)
