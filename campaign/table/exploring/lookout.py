"""What someone sees along his way."""

from collections.abc import Sequence

from shapely.geometry.base import BaseGeometry

from campaign.maps.survey import Occupant, Survey
from campaign.maps.upkeep import on_the_map
from rules.field import Point
from rules.maps.contents import Light
from rules.maps.memory import Memory, within
from rules.maps.senses import Eye
from rules.maps.sight import joined

VIEWS_AT_ONCE = 6
"""Cast together they cost a third as much each, but he may stop before he needs them."""


class Lookout:
    """His looks are taken in only when something hangs on them, since several together cost little more than one.

    They show the same either way, because whatever a light of his falls on is in his sight from where he held it.
    """

    def __init__(self, survey: Survey, walker: Occupant, company: Sequence[Occupant], places: list[Point]) -> None:
        """``places`` are those that he will look from, in order, unless something stops him."""
        self._places, self._views = places, dict[Point, BaseGeometry]()
        self._survey, self._part = survey, survey.row.campaign.rules.maps
        self._walker, self._bearers = walker, {each.key: each for each in (walker, *company)}
        others = [each for each in survey.occupants.values() if each.key not in self._bearers]
        self._others_lights = [light for each in others for light in each.lights]
        met = {foe.key for foe in survey.foes_in_sight()}
        self._unmet = [each for each in others if each.is_foe and not each.state and each.key not in met]
        self.sighted: dict[str, Occupant] = {}
        """The foes who were not in sight when he set out."""
        self.fog, self.memory, self._familiar = survey.fog, survey.memory, _keys(survey.memory)
        self._eyes: list[Eye] = []
        self._lights: list[Light] = []

    def look_from(self, at: Point) -> bool:
        """Returns whether he does."""
        eye = self._part.eye(self._walker.figure, at)
        if eye is None or self._survey.is_by_brush or at not in self._places:
            return False
        if at not in self._views:
            ahead = self._places[self._places.index(at) :][:VIEWS_AT_ONCE]
            self._views |= zip(ahead, self._survey.terrain.long_views(ahead), strict=True)
        carried = [light for each in self._bearers.values() for light in self._part.lights(each.figure, at)]
        self._eyes.append(eye)
        self._lights += carried
        if self._unmet:
            self._look_for_foes(eye, carried)
        return True

    def _look_for_foes(self, eye: Eye, carried: list[Light]) -> None:
        """The light is worked out only if one of them is in line of sight."""
        survey, terrain = self._survey, self._survey.terrain
        in_line = within(self._views[eye.at])
        if foes := [foe for foe in self._unmet if survey.is_in_sight(foe, in_line)]:
            sees = within(terrain.in_sight([eye], [*self._others_lights, *carried]))
            self.sighted |= {foe.key: foe for foe in foes if survey.is_in_sight(foe, sees)}

    def has_seen_a_new_thing(self) -> bool:
        self.take_in()
        return bool(_keys(self.memory) - self._familiar)

    def take_in(self) -> None:
        """Bring the fog and the memory up to date with his looks."""
        if self._eyes and self._may_show_more():
            terrain = self._survey.terrain
            sight = terrain.in_sight(self._eyes, [*self._others_lights, *self._lights])
            self.fog = self.fog.revealing(on_the_map(terrain, sight))
            self.memory = self._survey.noticing(self.memory, within(sight))
        self._eyes, self._lights = [], []

    def _may_show_more(self) -> bool:
        """Not if all that was in line of sight is known as it is. Then the light need not be worked out."""
        terrain = self._survey.terrain
        in_line = joined(tuple(self._views[eye.at] for eye in self._eyes))
        if not self.fog.has_seen_all(on_the_map(terrain, in_line)):
            return True
        return self._survey.noticing(self.memory, within(in_line)) != self.memory


def _keys(memory: Memory) -> set[str]:
    return {thing.key for thing in memory.things}
