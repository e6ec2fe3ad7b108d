"""What one fighter can tell of another by looking at him. Where he cannot tell, he goes by ``typical``.

The tactics judge others only by these, so a player's defaults give away no secret.
"""

from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.site import is_between
from rules.events import EVERYONE
from rules.field import Point

UNHURT, SCRATCHED, HURT, BADLY_HURT = range(4)
FITNESS = (1, 0.9, 0.7, 0.4)
"""How much of a fighter is left, at each of those."""

LAMENESS = (1, 3, 10)
"""What divides his pace, by the legs that are out of action."""


def health(other: Combatant) -> int:
    """In the four steps that a player is told."""
    left, whole = other.hit_points, other.max_hit_points
    if left >= whole:
        return UNHURT
    if 4 * left > 3 * whole:
        return SCRATCHED
    return HURT if 2 * left > whole else BADLY_HURT


def pace(other: Combatant) -> int:
    """The metres that he looks able to go for an action."""
    legs = other.scene.mount_of(other) or other
    return legs.typical.move // LAMENESS[legs.legs_out]


def shoots(other: Combatant) -> bool:
    """Whether he has a bow, a sling or a crossbow in his hands."""
    weapons = other.equipment.weapons
    return any(
        use.kind == "fired" for item in other.held if item.weapon in weapons for use in weapons[item.weapon].uses
    )


def confides_in(other: Combatant, actor: Combatant) -> bool:
    """Friends know each other's wounds and spells, unless the GM keeps those from the players."""
    return other.fighter.side == actor.fighter.side and other.numbers in (EVERYONE, actor.numbers)


def in_line_of_fire(actor: Combatant, target: Combatant, at: Point) -> Combatant | None:
    """A friend whom a shot from that place would have to pass."""
    there, side, own = target.fighter.at, actor.fighter.side, (actor.key, actor.fighter.mount)
    for other in actor.scene.cast.values():
        his = other.fighter
        if his.side != side or his.hidden or his.status or other.helpless or other.is_spirit or other.key in own:
            continue
        if is_between(other, his.at, at, there):
            return other
    return None
