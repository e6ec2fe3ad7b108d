"""The areas that eyes see and that lights fall on. ``screens`` are whatever stops sight besides the walls."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from typing import cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules.field import Point
from rules.maps import rays
from rules.maps.rays import Circle
from rules.maps.walls import Barrier, Bounds, Walls

SQUARES_IN_SIGHT = 60
"""How far anyone sees on a map, in any light."""
SQUARES_TO_STAGES = (9, 20)
"""A long view is worked out to each of these distances in turn."""


class _Viewpoint:
    """Its view stays good until a door or screen near the view comes or goes."""

    def __init__(self, circle: Circle) -> None:
        self.circle = circle
        self._latest: tuple[Barrier, Bounds, bytes, BaseGeometry] | None = None

    def view(self, screens: Barrier) -> BaseGeometry | None:
        """None if it must be cast."""
        if self._latest is None:
            return None
        old_screens, bounds, touching, view = self._latest
        if old_screens is not screens and screens.within(bounds).tobytes() != touching:
            return None
        self._latest = screens, bounds, touching, view
        return view

    def keep(self, screens: Barrier, view: BaseGeometry) -> None:
        at, _ = self.circle
        left, top, right, bottom = (at.x, at.y) * 2 if view.is_empty else view.bounds
        bounds = left - 2, top - 2, right + 2, bottom + 2
        self._latest = screens, bounds, screens.within(bounds).tobytes(), view


@lru_cache(maxsize=512)
def _viewpoint(walls: Walls, circle: Circle) -> _Viewpoint:
    return _Viewpoint(circle)


def views(walls: Walls, screens: Barrier, circles: Sequence[Circle]) -> list[BaseGeometry]:
    """All of each circle that is in line of sight of its middle."""
    viewpoints = [_viewpoint(walls, circle) for circle in circles]
    found = {each: view for each in viewpoints if (view := each.view(screens)) is not None}
    if stale := [each for each in viewpoints if each not in found]:
        stages = [squares * walls.layout.square for squares in SQUARES_TO_STAGES]
        fresh = rays.unblocked([each.circle for each in stale], [walls.barrier, screens], stages)
        for each, view in zip(stale, fresh, strict=True):
            each.keep(screens, view)
            found[each] = view
    return [found[each] for each in viewpoints]


def long_views(walls: Walls, screens: Barrier, places: Iterable[Point]) -> list[BaseGeometry]:
    return views(walls, screens, [(at, SQUARES_IN_SIGHT * walls.layout.square) for at in places])


@lru_cache(maxsize=32)
def seen(walls: Walls, screens: Barrier, looks: tuple[Circle, ...], glows: tuple[Circle, ...]) -> BaseGeometry:
    """It is kept, since a step and then its push ask for the same. A look's radius is how far it needs no light."""
    area = joined(tuple(long_views(walls, screens, (at for at, _ in looks))))
    if walls.layout.ambient != "dark" or not looks:
        return area
    shown = lit(walls, screens, area, glows)
    circles = _as_array(looks)
    is_lit = shapely.contains_xy(shown, circles[:, 0], circles[:, 1])
    feels_more = ~is_lit | shapely.dwithin(shown.boundary, shapely.points(circles[:, :2]), circles[:, 2])
    felt = views(walls, screens, list(compress(looks, np.asarray(feels_more))))
    return without_slivers(shapely.union_all([shown, *felt])) if felt else shown


def lit(walls: Walls, screens: Barrier, area: BaseGeometry, glows: tuple[Circle, ...]) -> BaseGeometry:
    return without_slivers(area & joined(falling(walls, screens, area, glows)))


def falling(walls: Walls, screens: Barrier, area: BaseGeometry, glows: tuple[Circle, ...]) -> tuple[BaseGeometry, ...]:
    """The views of the lights that fall on the area."""
    circles = _as_array(glows)
    shapely.prepare(area)
    is_near = np.asarray(shapely.dwithin(area, shapely.points(circles[:, :2]), circles[:, 2]))
    near = views(walls, screens, list(compress(glows, is_near)))
    is_within = shapely.contains_xy(area, circles[is_near, 0], circles[is_near, 1])
    # Most lights that are near are behind a wall, and only touch the area.
    return tuple(
        view
        for view, is_in_it in zip(near, is_within, strict=True)
        if is_in_it or (area.intersects(view) and area.intersects(_inside(view)))
    )


def _as_array(circles: Sequence[Circle]) -> rays.Numbers:
    return np.array([(at.x, at.y, radius) for at, radius in circles], dtype=float).reshape(-1, 3)


@lru_cache(maxsize=512)
def _inside(view: BaseGeometry) -> BaseGeometry:
    return view.buffer(-0.5, join_style="mitre")


@lru_cache(maxsize=32)
def joined(areas: tuple[BaseGeometry, ...]) -> BaseGeometry:
    return areas[0] if len(areas) == 1 else shapely.union_all(areas)


def without_slivers(shape: BaseGeometry) -> BaseGeometry:
    """Without the lines and slivers where a light behind a wall touches the view of its near side."""
    parts = shapely.get_parts(shape)
    kept = parts[shapely.area(parts) > shapely.length(parts)]
    return cast(BaseGeometry, shapely.multipolygons(kept))
