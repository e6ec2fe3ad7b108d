"""Making a monster in one line."""

from collections.abc import Sequence

from rules.dice import Roller, parse
from rules.perrin.classes import HitDice
from rules.perrin.house_rules import HouseRules
from rules.perrin.sheet import Item, Sheet


def make_monster(monster: str, rules: HouseRules, roller: Roller, weapons: Sequence[str] = ()) -> Sheet:
    """Its DEX and hit dice are rolled. The first of any ``weapons`` is in its hand."""
    dex = parse("3d6").roll(roller).total
    faces = HitDice.read(rules.catalogue.monsters[monster].hit_dice).dice.roll(roller).faces
    items = [Item(key, key, place="carried" if index else "main") for index, key in enumerate(dict.fromkeys(weapons))]
    return Sheet(monster=monster, abilities={"DEX": dex}, hit_rolls=list(faces), items=items)
