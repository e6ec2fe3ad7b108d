"""The round of the Perrin Conventions."""

from collections.abc import Iterator

from campaign.rulebook.tables.base import Table, table
from rules.perrin.catalogue import SHIPPED
from rules.perrin.combat import shots
from rules.perrin.combat.phases import PHASES


def phases() -> Iterator[Table]:
    rows = ((number, phase.name, phase.seconds) for number, phase in PHASES.items())
    yield table("The phases", ("Phase", "What happens", "When"), rows)


def rates_of_fire() -> Iterator[Table]:
    rows = (
        (
            f"{SHIPPED.weapons[missile].name}, {'aimed' if prepared else 'not aimed'}",
            *(shots.shots(missile, prepared=prepared, moves=moves) for moves in range(3)),
        )
        for missile in shots.BOWS
        for prepared in (True, False)
    )
    yield table("Shots in a round", ("Weapon", "Standing", "One move", "Both moves"), rows)


TABLES = [phases, rates_of_fire]
