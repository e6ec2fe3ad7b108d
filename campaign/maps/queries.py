"""Who may open a map, and the one gate to what is on it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import starmap
from typing import TYPE_CHECKING, Any, TypeVar

import shapely
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from campaign.characters.models import Character
from campaign.characters.queries import characters
from campaign.groups.access import Viewer
from campaign.groups.models import Campaign, Picture
from campaign.live.kept import Kept
from campaign.maps.loading import has_party, maps, traps_on
from campaign.maps.models import Map, Pin
from campaign.maps.survey import Occupant, State, Survey
from campaign.writing.syntax import public
from rules.field import Point
from rules.maps.contents import Door, Feature, Light, Stairs
from rules.maps.fog import Fog
from rules.maps.layout import Brightness
from rules.maps.memory import Fallen
from rules.maps.sight import without_slivers
from rules.maps.traps import PlacedTrap, Trap
from rules.sides import next_mark

if TYPE_CHECKING:
    from campaign.encounters.loading import LoadedFight
    from campaign.live.panels import Shared

T = TypeVar("T")

SURVEY = "survey"

Outline = tuple[tuple[Point, ...], ...]
"""The rings of an area, to be filled by the even-odd rule."""


def visible_to(viewer: Viewer) -> QuerySet[Map]:
    return maps(viewer.campaign) if viewer.is_gm else open_to_players(viewer.campaign)


def open_to_players(campaign: Campaign) -> QuerySet[Map]:
    """A player may open a map that one of the party is on, that the table shows, or that a fight has started on."""
    every = maps(campaign)
    on_the_table = Q(showings__archived=False)
    fought_on = every.filter(fights__archived=False, fights__state__round__gt=0)
    return every.filter(Q(has_party(campaign)) | on_the_table | Q(pk__in=fought_on.values("pk")))


def map_for(viewer: Viewer, key: str, *, archived_too: bool = False) -> Map:
    """An archived map is still drawn under the fights that were fought on it."""
    rows = visible_to(viewer)
    if archived_too:
        fought_on = Q(fights__archived=False) & (Q() if viewer.is_gm else Q(fights__state__round__gt=0))
        every = Map.objects.filter(campaign=viewer.campaign).defer("layout")
        rows = every.filter(Q(pk__in=rows.values("pk")) | Q(pk__in=every.filter(fought_on).values("pk")))
    row = get_object_or_404(rows, key=key)
    row.campaign = viewer.campaign
    return row


@dataclass(frozen=True)
class TokenView:
    key: str
    name: str
    mark: str
    at: Point
    radius: int
    is_foe: bool
    portrait: str = ""
    """An address, if he has one."""
    state: State = ""
    has_light: bool = False
    trail: tuple[Point, ...] = ()
    """The way by which he last came, which ends where he is. Only the party's have one."""
    concealed: bool = False
    """Only the GM's view has a token that is."""


@dataclass(frozen=True)
class PinView:
    key: str
    number: int
    at: Point
    title: str
    read_aloud: str
    notes: str
    """Empty in the party's view."""
    is_shown: bool
    trap: Trap | None = None
    """Only in the GM's view."""


@dataclass(frozen=True, kw_only=True)
class MapView:
    """All that one audience may know of a map. The party has each thing as it last saw it."""

    key: str
    name: str
    is_gm: bool
    square: int
    ambient: Brightness
    is_held: bool
    fog: Fog
    sight: Outline | None
    """What the party sees now. None on a map that is uncovered by brush, where it sees all that is uncovered."""
    bright: Outline
    """Where lights fall brightly, within the party's sight. It is empty on a bright map."""
    is_in_the_dark: bool = False
    """Whether it is dark, and no light falls on anything in the party's sight."""
    doors: tuple[Door, ...]
    lights: tuple[Light, ...]
    stairs: tuple[Stairs, ...]
    features: tuple[Feature, ...]
    tokens: tuple[TokenView, ...]
    pins: tuple[PinView, ...]
    traps: tuple[PlacedTrap, ...] = ()
    """The party has those that it has found: their names, their reach and whether they are armed."""
    unseen: frozenset[str] = frozenset()
    """In the GM's view, the keys of all that the party's view lacks."""


def view_of(
    row: Map, *, is_gm: bool, shared: "Shared | None" = None, fight: "LoadedFight[Any] | None" = None
) -> MapView:
    """With ``shared``, the pages of one push share the work. A ``fight`` on the map says which fighters are hidden."""

    def once(what: str, work: Callable[[], T]) -> T:
        fight_key = fight.fight.key if fight else ""
        return shared.once((what, row.key, fight_key), work) if shared else work()

    kept = shared.kept if shared else Kept()
    survey = once(SURVEY, lambda: _survey(row, fight)) if fight else kept.once((SURVEY, row.key), lambda: Survey(row))
    pins, traps = _pins_in(kept, row), traps_in(kept, row)
    seen = once("party's view", lambda: _party_view(survey, pins, traps))
    return once("GM's view", lambda: _gm_view(survey, pins, traps, seen)) if is_gm else seen


def _pins_in(kept: Kept, row: Map) -> list[Pin]:
    return kept.steadily(("pins", row.key), lambda: list(row.pins.filter(archived=False).order_by("number", "key")))


def traps_in(kept: Kept, row: Map) -> tuple[PlacedTrap, ...]:
    """All of them. It keeps no secrets."""
    return kept.steadily(("traps", row.key), lambda: traps_on(_pins_in(kept, row)))


def _survey(row: Map, fight: "LoadedFight[Any]") -> Survey:
    is_past = fight.fight.stage == "closed"
    return Survey(row, scene=fight.scene, known=fight.characters, rules=fight.rules, is_past=is_past)


def _party_view(survey: Survey, pins: list[Pin], traps: tuple[PlacedTrap, ...]) -> MapView:
    row, layout, memory = survey.row, survey.terrain.layout, survey.memory
    in_sight = [each for each in survey.occupants.values() if survey.is_in_sight(each)]
    present = {each.key for each in in_sight}
    out_of_sight = [each for each in memory.bodies if each.key not in present]
    tokens = [*_tokens(survey, in_sight), *_fallen(survey, out_of_sight)]
    bright = _outline(_brightly_lit(survey))
    return MapView(
        key=row.key,
        name=row.name,
        is_gm=False,
        square=layout.square,
        ambient=layout.ambient,
        is_held=row.is_held,
        fog=survey.fog,
        sight=None if survey.is_by_brush else _outline(survey.sight),
        bright=bright,
        is_in_the_dark=layout.ambient == "dark" and not (bright or survey.terrain.is_lit(survey.sight, survey.carried)),
        doors=memory.doors,
        lights=memory.lights,
        stairs=memory.stairs,
        features=memory.features,
        tokens=_in_order(tokens),
        pins=tuple(
            _pin(pin, public(pin.read_aloud))
            for pin in pins
            if pin.is_shown and survey.fog.is_seen(Point(pin.x, pin.y))
        ),
        traps=tuple(_as_found(each) for each in traps if each.trap.is_found),
    )


def _as_found(placed: PlacedTrap) -> PlacedTrap:
    trap = placed.trap
    return structs.replace(placed, trap=Trap(trap.name, trap.reach, state=trap.state, is_found=True))


def _gm_view(survey: Survey, pins: list[Pin], traps: tuple[PlacedTrap, ...], seen: MapView) -> MapView:
    terrain, trap_of = survey.terrain, {each.key: each.trap for each in traps}
    view = replace(
        seen,
        is_gm=True,
        doors=terrain.contents.doors,
        lights=tuple(structs.replace(light, is_lit=light.shines(terrain.now)) for light in terrain.contents.lights),
        stairs=terrain.contents.stairs,
        features=tuple(terrain.features),
        tokens=_in_order(list(_tokens(survey, list(survey.occupants.values()), is_gm=True))),
        pins=tuple(_pin(pin, pin.read_aloud, pin.notes, trap_of.get(pin.key)) for pin in pins),
        traps=traps,
    )
    return replace(view, unseen=_keys(view) - _keys(seen))


def _keys(view: MapView) -> frozenset[str]:
    lists = view.doors, view.lights, view.stairs, view.features, view.tokens, view.pins
    return frozenset(thing.key for things in lists for thing in things)


def _pin(pin: Pin, read_aloud: str, notes: str = "", trap: Trap | None = None) -> PinView:
    return PinView(pin.key, pin.number, Point(pin.x, pin.y), pin.title, read_aloud, notes, pin.is_shown, trap)


def _in_order(tokens: list[TokenView]) -> tuple[TokenView, ...]:
    """The fallen come first, to be drawn underneath."""
    return tuple(sorted(tokens, key=lambda token: (not token.state, not token.is_foe, token.key)))


def _tokens(survey: Survey, occupants: list[Occupant], *, is_gm: bool = False) -> Iterator[TokenView]:
    initials: list[str] = []
    for each in sorted(occupants, key=lambda each: each.character.pk):
        mark = next_mark(each.character.name, () if each.is_foe else initials, is_foe=False)
        if not each.is_foe:
            initials.append(mark)
        trail = each.token.trail
        yield TokenView(
            each.key,
            each.character.name,
            each.fighter.mark if each.fighter else mark,
            each.at,
            each.radius,
            each.is_foe,
            portrait_of(survey.row.campaign, each.character, survey.row.key),
            each.state,
            has_light=any(light.shines(survey.terrain.now) for light in each.lights),
            trail=trail if not each.is_foe and trail[-1:] == (each.at,) else (),
            concealed=is_gm and each.token.concealed,
        )


def _fallen(survey: Survey, fallen: list[Fallen]) -> Iterator[TokenView]:
    """One may have been taken off the map since, which the party has yet to find out."""
    campaign, foes = survey.row.campaign, dict(survey.characters)
    if gone := [each.key for each in fallen if each.key not in foes]:
        foes |= {foe.key: foe for foe in characters(campaign).filter(key__in=gone)}
    for each in fallen:
        if foe := foes.get(each.key):
            figure = campaign.rules.characters.figure_of(foe, survey.rules, campaign.clock)
            radius = campaign.rules.maps.radius(figure)
            mark, state = next_mark(foe.name, (), is_foe=False), _state(each)
            yield TokenView(
                foe.key,
                foe.name,
                mark,
                each.at,
                radius,
                True,
                portrait_of(survey.row.campaign, foe, survey.row.key),
                state,
            )


def _state(foe: Fallen) -> State:
    return "dead" if foe.is_dead else "down"


def portrait_of(campaign: Campaign, character: Character, map_key: str = "") -> str:
    """An address, or nothing. A player may have a foe's only by way of the map that he is seen on."""
    if character.portrait_id is None or (character.is_foe and not map_key):
        return ""
    picture = _picture_key(campaign.key, character.portrait_id)
    if character.is_foe:
        return f"{reverse('map-portrait', args=[campaign.key, map_key, character.key])}?{picture}"
    return f"{reverse('portrait', args=[campaign.key, character.key])}?{picture}"


@lru_cache(maxsize=256)
def _picture_key(campaign_key: str, picture_id: int) -> str:
    """It never changes, and would cost every step a query for each portrait."""
    return Picture.objects.values_list("key", flat=True).get(pk=picture_id, campaign__key=campaign_key)


def _brightly_lit(survey: Survey) -> BaseGeometry:
    terrain, sight = survey.terrain, survey.sight
    if terrain.layout.ambient == "bright" or sight.is_empty:
        return shapely.Polygon()
    return terrain.lit(sight, survey.carried, is_bright=True)


def _outline(area: BaseGeometry) -> Outline:
    """Simplified, or corners in the middle of a straight wall would show where a secret door is."""
    exact = shapely.get_rings(shapely.get_parts(without_slivers(area).normalize()))
    rings = shapely.simplify(exact, 1.5, preserve_topology=False)
    corners = (shapely.get_coordinates(ring)[:-1].round().astype(int).tolist() for ring in rings)
    return tuple(tuple(starmap(Point, ring)) for ring in corners if len(ring) > 2)
