"""A fighter's token: round for the party, a lozenge for anyone else, hollow while hidden."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.encounters.shapes import AnyCombatant

TITLES = ("the", "old", "young", "sir", "lady", "lord", "sister", "brother", "big", "little")


def classes(combatant: AnyCombatant) -> str:
    fighter = combatant.fighter
    marks = {"is-foe": fighter.side != "party", "is-hidden": fighter.hidden, "is-down": not combatant.standing_in}
    return " ".join(name for name, applies in marks.items() if applies)


def shape(combatant: AnyCombatant) -> SafeString:
    outline = '<circle class="token-shape" r="10.5"/>'
    if combatant.fighter.side != "party":
        outline = '<path class="token-shape" d="M0-12 12 0 0 12-12 0z"/>'
    return format_html(outline + '<text class="token-text" y="4.5">{}</text>', combatant.fighter.mark or "?")


def token(combatant: AnyCombatant) -> SafeString:
    svg = '<svg class="token {}" viewBox="-12 -12 24 24" aria-hidden="true">{}</svg>'
    return format_html(svg, classes(combatant), shape(combatant))


def short_name(combatant: AnyCombatant) -> str:
    """For where there is little room: a character's first name, or the start of a foe's."""
    first = combatant.name.split()[0]
    name = combatant.name if combatant.is_foe or first.lower() in TITLES else first
    return name if len(name) <= 16 else f"{name[:15]}…"


def health(left: int, whole: int) -> str:
    """A foe's hit points as a player is told them."""
    if left >= whole:
        return "unhurt"
    return "scratched" if 4 * left > 3 * whole else "hurt" if 2 * left > whole else "badly hurt"
