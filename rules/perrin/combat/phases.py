"""The ten phases of a round. Their seconds overlap, and it is their order that governs."""

from msgspec import Struct

from rules.clock import ROUND

MONSTERS, DECLARE, PREPARE, AIMED, FIRST_MOVE, AT_HAND, SECOND_MOVE, MELEE, NEW_FIRE, BOOKKEEPING = range(1, 11)
MOVES = (FIRST_MOVE, SECOND_MOVE)
FIRE = (AIMED, AT_HAND, NEW_FIRE)


class Phase(Struct, frozen=True):
    name: str
    rule: str
    first: int = 0  # of its seconds; 0 if it takes no time
    last: int = 0

    @property
    def seconds(self) -> str:
        if self.first == self.last:
            return f"Second {self.first}" if self.first else "No time"
        return f"All {ROUND} seconds" if self.last - self.first + 1 == ROUND else f"Seconds {self.first}–{self.last}"


PHASES = {
    MONSTERS: Phase("Monsters", "perrin.motivation"),
    DECLARE: Phase("Declare", "perrin.declaration"),
    PREPARE: Phase("Prepare", "perrin.preparation", 1, 10),
    AIMED: Phase("Aimed fire", "perrin.prepared-fire", 2, 2),
    FIRST_MOVE: Phase("First move", "perrin.movement", 2, 5),
    AT_HAND: Phase("At-hand fire", "perrin.at-hand-fire", 6, 6),
    SECOND_MOVE: Phase("Second move", "perrin.movement", 6, 9),
    MELEE: Phase("Melee", "perrin.melee", 4, 9),
    NEW_FIRE: Phase("Spells, new fire", "perrin.new-fire", 7, 10),
    BOOKKEEPING: Phase("Bookkeeping", "perrin.bookkeeping"),
}
