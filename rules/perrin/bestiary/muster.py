"""Bringing foes on at the size that their templates give them."""

from rules.asking import Table
from rules.perrin.combat.rulings import Join
from rules.perrin.combat.scene import Scene
from rules.perrin.combat.state import Size


class Muster(Join, frozen=True):
    sizes: dict[str, Size] = {}

    def carry_out(self, table: Table, scene: Scene) -> None:
        super().carry_out(table, scene)
        for key, size in self.sizes.items():
            scene[key].fighter.size = size
