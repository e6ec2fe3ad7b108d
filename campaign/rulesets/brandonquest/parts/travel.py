from fractions import Fraction
from math import ceil
from typing import NamedTuple

from campaign.rulesets.base.travel import TravelPart
from rules.asking import Resolver
from rules.brandonquest import wearying
from rules.brandonquest.figure import Figure
from rules.brandonquest.hardships import METRES_A_ROLL, ROLLS_IN_A_FULL_DAY, Terrain, Travel
from rules.clock import HOUR
from rules.events import counted

METRES_A_TENTH = 100
TERRAINS: dict[str, Terrain] = {
    "road": "road",
    "rough": "rough",
    "hills": "hills",
    "woods": "hills",
    "marsh": "mountains",
    "mountains": "mountains",
}


class Pace(NamedTuple):
    words: str
    stages: int
    hours: int
    is_mounted: bool


PACES = {
    "foot": Pace("on foot", stages=2, hours=8, is_mounted=False),
    "foot-forced": Pace("by forced marches", stages=ROLLS_IN_A_FULL_DAY, hours=16, is_mounted=False),
    "mounted": Pace("mounted", stages=3, hours=9, is_mounted=True),
    "mounted-forced": Pace("by forced rides", stages=ROLLS_IN_A_FULL_DAY, hours=12, is_mounted=True),
}


def _stage(ground: str) -> Fraction:
    return Fraction(METRES_A_ROLL[TERRAINS[ground]], METRES_A_TENTH)


class BrandonQuestTravel(TravelPart):
    rule = "travel.stages"
    grounds = {ground: ground for ground in TERRAINS} | {"rough": "rough ground"}
    paces = {key: pace.words for key, pace in PACES.items()}

    def daily(self, ground: str, pace: str) -> Fraction:
        return _stage(ground) * PACES[pace].stages

    def time_a_day(self, pace: str) -> int:
        return PACES[pace].hours * HOUR

    def march(
        self, resolver: Resolver, figure: Figure, distance: Fraction, ground: str, pace: str, seconds: int
    ) -> None:
        travel = Travel(int(distance * METRES_A_TENTH), TERRAINS[ground], ceil(seconds / HOUR), PACES[pace].is_mounted)
        travel.apply(resolver, figure, {})
        wearying.come_due(resolver, figure, seconds)

    def tell_weariness(self, resolver: Resolver, figure: Figure) -> None:
        if figure.fatigue_level:
            resolver.also([figure.named, f" is {figure.fatigue.name}."], figure.numbers)

    def toll(self, marches: list[Fraction], ground: str) -> str:
        rolls = sum(march // _stage(ground) for march in marches)
        each = f"Each traveller makes {counted(rolls, 'fatigue roll')}, one for every {self.show(_stage(ground))}."
        return f"{each} Heavy armour and a helmet each add one a day, as do 12 hours awake."
