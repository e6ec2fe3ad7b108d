"""How far rays get before they meet a segment.

Numpy's time goes on its calls more than on their numbers, so the rays of many origins are cast together. A ray is the
complex number ``origin + angle * 1j``, with its origin's place in the list: those sort by origin, and then by angle.
"""

from collections.abc import Sequence
from math import pi, tau

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from rules.field import Point
from rules.maps.walls import Barrier, Indices, Segments

RAYS_ROUND_A_CIRCLE = 96
ASIDE = 1e-5
"""In radians. A ray passes each side of a wall's end, to find both the wall and what lies behind it."""
ALL_BUT_A_HAIR = 1 - 1e-9
"""How much of a view is kept. Shapely takes twice as long to join views whose edges lie on the very same wall."""
FIRST = -pi + 100 * ASIDE
LAST = FIRST + tau
"""The two angles of the ray that begins and ends a circle. It is off the axes, along which walls on a grid run."""

Circle = tuple[Point, int]
Numbers = NDArray[np.float64]
Rays = NDArray[np.complex128]
Flags = NDArray[np.bool_]

_ROUND_ABOUT = np.linspace(FIRST, LAST, RAYS_ROUND_A_CIRCLE + 1)


def length(origin: Point, way: Numbers, segments: Segments, farthest: float) -> float:
    """Of the one ray that goes this way."""
    ray = (1j * _from_first(_angles(way[None]))).astype(np.complex128)
    reach = _lengths(ray, np.zeros(len(segments), dtype=np.intp), segments - (origin.x, origin.y))
    return min(float(reach[0]), farthest)


def unblocked(circles: Sequence[Circle], barriers: Sequence[Barrier], stages: Sequence[int] = ()) -> list[BaseGeometry]:
    """For each circle, all of it that a straight line from its middle reaches.

    Most rays end at nearby walls. So only those that get as far as one of the ``stages`` are tried to the next.
    """
    middles = np.array([(at.x, at.y) for at, _ in circles], dtype=float)
    radii = np.array([radius for _, radius in circles], dtype=float)
    rays = np.add.outer(np.arange(len(circles)), 1j * _ROUND_ABOUT).ravel()
    reach, so_far = np.zeros(len(rays)), 0
    for stage in (*stages, max(radius for _, radius in circles)):
        is_open = (reach >= so_far) & (radii[_origins(rays)] > so_far)
        if not is_open.any():
            break
        limits = np.minimum(radii, stage)
        origins, ends = _in_the_way(rays, is_open, middles, limits, barriers)
        added = _past_each_end(origins, ends)
        after = rays.searchsorted(added, "right")
        onward = np.sort(np.concatenate([rays[is_open], added[is_open[after - 1] | is_open[after]]]))
        rays = np.concatenate([rays[~is_open], onward])
        reach = np.concatenate([reach[~is_open], np.minimum(_lengths(onward, origins, ends), limits[_origins(onward)])])
        order, so_far = rays.argsort(kind="stable"), stage
        rays, reach = rays[order], reach[order]
    # Two rays at one corner would each seem to lie on a straight wall, and the corner would be lost.
    is_kept = np.append(rays.imag[1:] - rays.imag[:-1] > ASIDE / 1000, False)
    rays, reach = rays[is_kept], reach[is_kept]
    return _polygons(_origins(rays), _places(rays, reach * ALL_BUT_A_HAIR, middles))


def _origins(rays: Rays) -> Indices:
    return rays.real.astype(np.intp)


def _angles(offsets: Numbers) -> Numbers:
    return np.arctan2(offsets[..., 1], offsets[..., 0])


def _from_first(angles: Numbers) -> Numbers:
    return np.where(angles < FIRST, angles + tau, angles)


def _places(rays: Rays, reach: Numbers, middles: Numbers) -> Numbers:
    places: Numbers = middles[_origins(rays)] + (reach * [np.cos(rays.imag), np.sin(rays.imag)]).T
    return places


def _past_each_end(origins: Indices, ends: Segments) -> Rays:
    angles = _from_first(np.add.outer(_angles(ends), [-ASIDE, ASIDE]))
    rays: Rays = origins.repeat(4) + 1j * angles.ravel()
    return rays[rays.imag < LAST]


def _in_the_way(
    rays: Rays, is_open: Flags, middles: Numbers, limits: Numbers, barriers: Sequence[Barrier]
) -> tuple[Indices, Segments]:
    """The segments that an open ray points at or just beside, each with an origin and as offsets from it."""
    is_beside = np.convolve(is_open, [True, True, True], "same")
    boxes = _boxes(rays[is_beside], middles, limits)
    origins, segments = map(np.concatenate, zip(*(barrier.within_each(boxes) for barrier in barriers), strict=True))
    ends = segments - middles[origins, None]
    if not is_open.all():
        numbers, lows, highs = _fans(origins, ends)
        opened = np.append(0, is_open.cumsum())
        may_stop = opened[rays.searchsorted(highs) + 1] > opened[rays.searchsorted(lows, "right") - 1]
        chosen = np.unique(numbers[may_stop])
        origins, ends = origins[chosen], ends[chosen]
    return _clipped(origins, ends, limits[origins])


def _boxes(rays: Rays, middles: Numbers, limits: Numbers) -> Numbers:
    """About each origin and these rays of it. They are a little long, for the curve of the rim between them."""
    origins = _origins(rays)
    tips, lows, highs = _places(rays, 1.01 * limits[origins], middles), middles - 1, middles + 1
    for axis in (0, 1):
        np.minimum.at(lows[:, axis], origins, tips[:, axis])
        np.maximum.at(highs[:, axis], origins, tips[:, axis])
    return np.concatenate([lows, highs], axis=1)


def _fans(origins: Indices, ends: Segments) -> tuple[Indices, Rays, Rays]:
    """Each segment's number, with the rays to its ends. One that the first ray meets has a fan to each side of that."""
    one, other = _angles(ends).T
    is_onward = (one < other) == (np.abs(one - other) <= pi)
    low, high = _from_first(np.where(is_onward, [one, other], [other, one]))
    wraps = low > high
    numbers = np.concatenate([np.arange(len(ends)), wraps.nonzero()[0]])
    lows = np.concatenate([np.where(wraps, FIRST, low), low[wraps]])
    highs = np.concatenate([high, np.full(len(numbers) - len(ends), LAST)])
    return numbers, origins[numbers] + 1j * lows, origins[numbers] + 1j * highs


def _lengths(rays: Rays, origins: Indices, ends: Segments) -> Numbers:
    """Each segment is tried only against the rays that point at it."""
    numbers, lows, highs = _fans(origins, ends)
    first = rays.searchsorted(lows)
    counts = rays.searchsorted(highs, "right") - first
    segment = numbers.repeat(counts)
    ray = np.arange(len(segment)) + (first - counts.cumsum() + counts).repeat(counts)
    (x, y), (east, south) = ends[:, 0].T, (ends[:, 1] - ends[:, 0]).T
    across = np.cos(rays.imag)[ray] * south[segment] - np.sin(rays.imag)[ray] * east[segment]
    with np.errstate(divide="ignore", invalid="ignore"):
        reach = (x * south - y * east)[segment] / across
    found = np.full(len(rays), np.inf)
    # A ray that runs along a segment gives no number, and fmin passes over that.
    np.fmin.at(found, ray, np.abs(reach))
    return found


def _clipped(origins: Indices, ends: Segments, radii: Numbers) -> tuple[Indices, Segments]:
    """As much of each as is within its radius, so that no wall beyond that leaves a mark on the rim."""
    (x, y), (east, south) = ends[:, 0].T, (ends[:, 1] - ends[:, 0]).T
    squared = east * east + south * south
    nearest = -(x * east + y * south) / squared
    half = np.sqrt(np.maximum(nearest * nearest - (x * x + y * y - radii * radii) / squared, 0))
    enters, leaves = np.maximum(nearest - half, 0), np.minimum(nearest + half, 1)
    parts = np.array([x + east * enters, y + south * enters, x + east * leaves, y + south * leaves])
    is_inside = enters < leaves
    return origins[is_inside], parts.T[is_inside].reshape(-1, 2, 2)


def _polygons(origins: Indices, places: Numbers) -> list[BaseGeometry]:
    # Most rays end along the same few walls, and shapely is slow over so many points.
    counts = np.bincount(origins)
    lasts = counts.cumsum() - 1
    firsts = lasts - counts + 1
    before, after = np.arange(-1, len(places) - 1), np.arange(1, len(places) + 1)
    before[firsts], after[lasts] = lasts, firsts
    (x, y), (east, south) = (places - places[before]).T, (places[after] - places[before]).T
    bends = np.abs(east * y - south * x) > 1e-7 * np.hypot(east, south)
    bends &= (np.bincount(origins, bends) >= 3)[origins]
    rings = np.full(len(counts), shapely.LinearRing())
    shapely.linearrings(places[bends], indices=origins[bends], out=rings)
    views = np.asarray(shapely.polygons(rings))
    for number in np.flatnonzero(~shapely.is_valid(views)):
        views[number] = shapely.make_valid(views[number], method="structure", keep_collapsed=False)
    # Simplifying drops the points that walls out of sight put on the rim, so that the shape tells nothing of them.
    return list(shapely.simplify(views, 0.05, preserve_topology=False))
