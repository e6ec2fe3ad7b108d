"""Where things are carried, and moving them about."""

from msgspec import Struct, structs

from rules.brandonquest.catalogue import Use, Weapon
from rules.brandonquest.figure import Figure
from rules.brandonquest.remembering import remembered
from rules.brandonquest.sheet import IN_HAND, NOT_CARRIED, Item, Place
from rules.field import Point

PLACES: dict[Place, str] = {
    "right": "In the right hand",
    "left": "In the left hand",
    "both": "In both hands",
    "belt": "On the belt",
    "back": "On the back",
    "pack": "In the pack",
    "stored": "Not carried",
    "ground": "Dropped",
    "stuck": "Stuck in a foe",
}


class Arm(Struct, frozen=True):
    """A weapon in one of its uses. A natural weapon has no item."""

    key: str
    weapon_key: str
    weapon: Weapon
    use: Use
    name: str
    item: Item | None = None

    @property
    def item_key(self) -> str:
        """What a spell on it is kept under."""
        return self.item.key if self.item else ""


@remembered("gear")
def arms(figure: Figure) -> list[Arm]:
    """Every use of every weapon that he owns or was born with."""
    weapons, found = figure.rules.catalogue.weapons, []
    for item in figure.sheet.items:
        if weapon := weapons.get(item.weapon):
            for use in weapon.uses:
                found.append(Arm(f"{item.key}~{use.key}", item.weapon, weapon, use, item.name or weapon.name, item))
    for key in figure.species.natural_weapons:
        for use in weapons[key].uses:
            found.append(Arm(f"{key}~{use.key}", key, weapons[key], use, weapons[key].name))
    return found


def carried(figure: Figure) -> list[Item]:
    return [item for item in figure.sheet.items if item.count and item.place not in NOT_CARRIED]


def has_what_it_needs(figure: Figure, use: Use) -> bool:
    """Some uses need a second thing, as a javelin needs an atlatl."""
    return not use.needs or any(item.weapon == use.needs for item in carried(figure))


def ammunition(figure: Figure, use: Use) -> Item | None:
    """The best that he has for this weapon."""
    return _best_shot(figure, use.shoots) if use.shoots else None


@remembered("gear")
def _best_shot(figure: Figure, kind: str) -> Item | None:
    kinds = [(item, weapon) for item in carried(figure) if (weapon := figure.weapon(item))]
    fitting = [(item, weapon) for item, weapon in kinds if weapon.ammunition == kind]
    return max(fitting, key=lambda pair: pair[1].extra_damage)[0] if fitting else None


def stowed_place(weapon: Weapon | None) -> Place:
    return "pack" if weapon is None else "belt" if weapon.belt else "back"


def grip_for(figure: Figure, weapon: Weapon, hands: int = 0) -> Place | None:
    """Where he would take a weapon with his hands as they are, or None if there is no room."""
    free = figure.free_hands
    if (hands or min((use.hands for use in weapon.uses), default=1)) == 2:
        return "both" if len(free) == 2 else None
    return None if not free else free[-1] if weapon.covers else free[0]


def give(figure: Figure, key: str, weapon_key: str, count: int = 1) -> Item:
    """Add a weapon to a sheet: in hand if there is room for it, otherwise where it is carried."""
    weapon = figure.rules.catalogue.weapons[weapon_key]
    place = (grip_for(figure, weapon) if weapon.uses else None) or stowed_place(weapon)
    item = Item(key, weapon_key, count=count, place=place)
    figure.sheet.items.append(item)
    figure.changed("gear")
    return item


def part_with(figure: Figure, item: Item, new_key: str, at: Point | None) -> Item:
    """Let one of something fall to the ground. The rest of a bundle goes back to where it is carried."""
    if item.count > 1:
        item.count -= 1
        item.place = stowed_place(figure.weapon(item))
        item = structs.replace(item, key=new_key, count=1)
        figure.sheet.items.append(item)
    item.place, item.lies_at, item.loading = "ground", at, 0
    figure.changed("gear")
    return item


def gather(figure: Figure) -> None:
    """After a fight: pick up what was dropped or thrown, and strap loose armour on again."""
    figure.sheet.loose_armour.clear()
    figure.changed()
    for item in [item for item in figure.sheet.items if item.place in ("ground", "stuck")]:
        item.lies_at, item.stuck_in, item.stuck_by, item.strapless = None, "", 0, False
        weapon = figure.weapon(item)
        alike = (item.weapon, item.name, item.enc, item.broken)
        if bundle := next((i for i in carried(figure) if (i.weapon, i.name, i.enc, i.broken) == alike), None):
            bundle.count += item.count
            figure.sheet.items.remove(item)
        else:
            grip = grip_for(figure, weapon) if weapon and not item.broken else None
            clear = all(other.place != grip for other in figure.sheet.items if other.place in IN_HAND)
            item.place = grip if grip and clear else stowed_place(weapon)
        figure.changed("gear")
