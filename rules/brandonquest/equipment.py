"""What follows from a figure's items: what he holds, what he can fight with, and what it all weighs."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

from msgspec import Struct

from rules.brandonquest import derived
from rules.brandonquest.bodies import Hand
from rules.brandonquest.build import Build
from rules.brandonquest.catalogue import Use, Weapon
from rules.brandonquest.nature import Nature
from rules.brandonquest.sheet import IN_HAND, NOT_CARRIED, Item
from rules.caching import Part, Pool, cached
from rules.items import influences_of
from rules.parts import Influence

OF_A_WEAPON = ("attack", "damage", "parry")


def item_influences(items: Sequence[Item]) -> tuple[Influence, ...]:
    """What his items do to him, each under the name that he knows it by."""
    found: list[Influence] = []
    for item in items:
        if item.nature and item.count and not item.broken:
            is_in_place = {
                "worn": item.place == "worn",
                "held": item.place in IN_HAND,
                "carried": item.place not in NOT_CARRIED,
            }[item.nature.when]
            name, own = item.name or "An item", OF_A_WEAPON if item.weapon else ()
            found += influences_of(item.key, name, item.nature, is_in_place=is_in_place, own=own)
    return tuple(found)


class Arm(Struct, frozen=True, cache_hash=True):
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


class Equipment(Part):
    """``hands`` are those that he can use."""

    def __init__(self, build: Build, items: Sequence[Item], hands: tuple[Hand, ...]) -> None:
        super().__init__()
        self.build, self.items, self.hands = build, items, hands
        self.weapons = build.rules.catalogue.weapons
        grips = (*hands, "both") if len(hands) == 2 else hands
        self.held: Sequence[Item] = [item for item in items if item.place in grips and item.count]
        taken = {item.place for item in self.held}
        self.free_hands = () if "both" in taken else tuple([hand for hand in hands if hand not in taken])

    @classmethod
    def pooled(cls, pool: Pool, build: Build, items: Sequence[Item], hands: tuple[Hand, ...]) -> "Equipment":
        return pool.find((build, items, hands), lambda: cls(build, items, hands))

    @cached_property
    def carried(self) -> Sequence[Item]:
        return [item for item in self.items if item.count and item.place not in NOT_CARRIED]

    @cached_property
    def slipping(self) -> Sequence[Item]:
        """What is in a hand that he cannot use."""
        return [item for item in self.items if item.place in IN_HAND and item.count and item not in self.held]

    @cached_property
    def natures(self) -> Sequence[tuple[Item, Nature]]:
        """Those of the GM's making that he has with him, whole."""
        return [(item, item.nature) for item in self.carried if item.nature and not item.broken]

    # Weapons

    @cached_property
    def arms(self) -> Sequence[Arm]:
        """Every use of every weapon that he owns or was born with."""
        found = []
        for item in self.items:
            if weapon := self.weapons.get(item.weapon):
                for use in weapon.uses:
                    found.append(Arm(f"{item.key}~{use.key}", item.weapon, weapon, use, item.name or weapon.name, item))
        for key in self.build.species.natural_weapons:
            weapon = self.weapons[key]
            for use in weapon.uses:
                found.append(Arm(f"{key}~{use.key}", key, weapon, use, weapon.name))
        return found

    def in_hand(self, arm: Arm, mounted: bool) -> bool:
        """Whether he holds it as this use needs."""
        item, use = arm.item, arm.use
        if item is not None and item.place not in IN_HAND:
            return False
        if use.mounted not in (None, mounted):
            return False
        if item is None:
            return not (use.holds and use.hands) or bool(self.free_hands)
        two_handed = item.place == "both"
        gripped = use.kind == "thrown" or two_handed == (use.hands == 2)
        return gripped and not item.broken and item in self.held

    @cached
    def ready_arms(self, mounted: bool) -> Sequence[Arm]:
        """What he can attack with as he stands."""
        in_hand = [arm for arm in self.arms if arm.use.skill and self.in_hand(arm, mounted)]
        return [arm for arm in in_hand if self.has_what_it_needs(arm.use)]

    def has_what_it_needs(self, use: Use) -> bool:
        """Some uses need a second thing, as a javelin needs an atlatl."""
        return not use.needs or any(item.weapon == use.needs for item in self.carried)

    def ammunition(self, use: Use) -> Item | None:
        """The best that he has for this weapon."""
        return self._best_shot(use.shoots) if use.shoots else None

    @cached
    def _best_shot(self, kind: str) -> Item | None:
        shots = [item for item in self.carried if (shot := self.weapons.get(item.weapon)) and shot.ammunition == kind]
        return max(shots, key=lambda item: self.weapons[item.weapon].extra_damage, default=None)

    # Load

    def item_enc(self, item: Item) -> Decimal:
        if item.enc is not None:
            return item.enc * item.count
        weapon = self.weapons.get(item.weapon)
        return weapon.enc * item.count if weapon else Decimal(0)

    @cached_property
    def enc(self) -> Decimal:
        loads = (self.item_enc(item) for item in self.items if item.place not in NOT_CARRIED)
        return sum(loads, self.build.armour_enc)

    @cached_property
    def load_steps(self) -> int:
        return derived.load_steps(self.build.scores, self.enc)

    @cached_property
    def fresh_move(self) -> int:
        """His move under this load, before fatigue."""
        return self.build.laden_move(self.load_steps)
