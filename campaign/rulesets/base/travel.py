from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rules.asking import Resolver
from rules.travel import MARCH, in_units


class TravelPart:
    """Journeys between places. Distances are in tenths of its ``unit``. As it stands, they tire nobody."""

    unit: str = "km"
    rule: str = "travel.journey"
    """The id of the page that gives a day's distance."""
    grounds: Mapping[str, str] = {"open": "open country"}
    """Each as it follows "14 km of". The first is the usual one."""
    paces: Mapping[str, str] = {"foot": "on foot"}
    """Each as it follows "The party travels". The first is the usual one."""

    def daily(self, ground: str, pace: str) -> Fraction:
        """How far a whole day takes the party."""
        return Fraction(300)

    def time_a_day(self, pace: str) -> int:
        """The seconds that a whole day's distance takes."""
        return MARCH

    def march(self, resolver: Resolver, figure: Any, distance: Fraction, ground: str, pace: str, seconds: int) -> None:
        """What one day's march does to someone, apart from the time that it takes."""

    def tell_weariness(self, resolver: Resolver, figure: Any) -> None:
        """Add how the marches have left him, if that is worth saying, to the event that ends the leg."""

    def toll(self, marches: list[Fraction], ground: str) -> str:
        """What these marches will ask of each traveller, in a sentence, or nothing."""
        return ""

    def show(self, distance: int | Fraction) -> str:
        return f"{in_units(distance)} {self.unit}"

    def known_ground(self, ground: str) -> str:
        """An edited file may hold any."""
        return ground if ground in self.grounds else next(iter(self.grounds))

    def known_pace(self, pace: str) -> str:
        return pace if pace in self.paces else next(iter(self.paces))

    def stretch(self, distance: int, ground: str) -> str:
        """Such as "14 km of marsh"."""
        return f"{self.show(distance)} of {self.grounds[self.known_ground(ground)]}"
