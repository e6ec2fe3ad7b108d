"""A fighter's token: round for the party, a lozenge for anyone else, hollow while hidden."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING

from django.utils.html import format_html
from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from campaign.rulesets.base.fights import AnyCombatant


TITLES = ("the", "old", "young", "sir", "lady", "lord", "sister", "brother", "big", "little")


def classes(combatant: "AnyCombatant") -> str:
    fighter = combatant.fighter
    marks = {"is-foe": fighter.side != "party", "is-hidden": fighter.hidden, "is-down": not combatant.standing_in}
    return " ".join(mark for mark, applies in marks.items() if applies)


def shape(combatant: "AnyCombatant") -> SafeString:
    return _shape(combatant.fighter.mark, combatant.fighter.side == "party")


def token(combatant: "AnyCombatant") -> SafeString:
    return _token(classes(combatant), shape(combatant))


def party_token(name: str) -> SafeString:
    """For a character who is in no fight, and so has no mark."""
    return _token("", _shape(name[:1].upper(), is_round=True))


@lru_cache(maxsize=512)
def _shape(mark: str, is_round: bool) -> SafeString:
    outline = '<circle class="token-shape" r="10.5"/>'
    if not is_round:
        outline = '<path class="token-shape" d="M0-12 12 0 0 12-12 0z"/>'
    return format_html(outline + '<text class="token-text" y="4.5">{}</text>', mark or "?")


@lru_cache(maxsize=512)
def _token(classes: str, shape: SafeString) -> SafeString:
    return format_html('<svg class="token {}" viewBox="-12 -12 24 24" aria-hidden="true">{}</svg>', classes, shape)


def plain_tags(words: Iterable[str]) -> SafeString:
    return SafeString(" ".join(f'<span class="tag">{escape(word)}</span>' for word in words))


def short_name(combatant: "AnyCombatant") -> str:
    """For where there is little room: a character's first name, or the start of a foe's."""
    first = combatant.name.split()[0]
    name = combatant.name if combatant.is_foe or first.lower() in TITLES else first
    return name if len(name) <= 16 else f"{name[:15]}…"


def health(left: int, whole: int) -> str:
    """A foe's hit points as a player is told them."""
    if left >= whole:
        return "unhurt"
    if 4 * left > 3 * whole:
        return "scratched"
    return "hurt" if 2 * left > whole else "badly hurt"
