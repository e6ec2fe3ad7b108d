"""What a fight adds to the live map, and the blank one that a fight without a map is drawn on."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from campaign.encounters.loading import LoadedFight
from campaign.encounters.marks import Marks
from campaign.live.panels import Part
from campaign.maps.panels.live import group
from campaign.maps.panels.things import Things
from campaign.maps.queries import MapView, TokenView, portrait_of
from campaign.maps.survey import State
from rules.field import Point, whole_units
from rules.maps.fog import Fog

if TYPE_CHECKING:
    from campaign.rulesets.base.fights import AnyCombatant, AnyScene

MOST_DISTANCES = 3
LABELS_TO_A_LINE = 12
PERCENT_ALONG = (50, 65, 80, 35, 20)
"""Where a distance may be written on its line, the best first."""


def blank_view(loaded: LoadedFight[Any], scene: "AnyScene", *, is_gm: bool) -> MapView:
    """An open field by day, with the fighters of this scene on it."""
    square = loaded.fight.campaign.rules.maps.square
    present = [c for c in scene.cast.values() if c.fighter.status != "fled"]
    return MapView(
        key="",
        name="",
        is_gm=is_gm,
        square=square,
        ambient="bright",
        is_held=False,
        fog=Fog({}, square),
        sight=None,
        bright=(),
        doors=(),
        lights=(),
        stairs=(),
        features=(),
        tokens=tuple(_token(loaded, c) for c in present),
        pins=(),
        unseen=frozenset(c.key for c in present if c.fighter.hidden),
    )


def _token(loaded: LoadedFight[Any], c: "AnyCombatant") -> TokenView:
    campaign = loaded.fight.campaign
    state: State = ""
    if not c.standing_in:
        state = "dead" if campaign.rules.characters.is_dead(c) else "down"
    portrait = portrait_of(campaign, loaded.characters[c.key])
    radius = campaign.rules.maps.radius(c)
    return TokenView(c.key, c.name, c.fighter.mark, c.fighter.at, radius, c.is_foe, portrait, state)


def roles(scene: "AnyScene", marks: Marks) -> dict[str, list[str]]:
    def of(c: "AnyCombatant") -> list[str]:
        held = {"acting": c.key in marks.acting, "ridden": c.key in marks.ridden, "ally": c.fighter.side == "party"}
        return ["fighting", *(role for role, applies in held.items() if applies)]

    return {key: of(c) for key, c in scene.cast.items()}


def underlays(things: Things, scene: "AnyScene", marks: Marks) -> Iterator[Part]:
    def at(key: str) -> tuple[int, int]:
        place = scene.cast[key].fighter.at
        return place.x, place.y

    yield group(things, "effects", [things.feature(each) for each in marks.features])
    yield things.row("contacts", "contacts", lines=tuple((*at(a), *at(b)) for a, b in marks.contacts))


def measures(things: Things, scene: "AnyScene", marks: Marks, unit: str) -> Part:
    """They go over the tokens, which grow past their true size on a small screen."""
    if not marks.focus:
        return things.row("measures", "measures")
    start = scene.cast[marks.focus].fighter.at
    lines: list[tuple[int, int, int, int, str]] = []
    ends = [scene.cast[key].fighter.at for key in marks.far[:MOST_DISTANCES]]
    # The wider the fight, the more ground a label hides once all of it is in view.
    gap = max([things.view.square, *(start.distance(end) // LABELS_TO_A_LINE for end in ends)])
    tokens = [c.fighter.at for c in scene.cast.values() if c.fighter.status != "fled"]
    taken = [*tokens]
    for end in ends:
        length = start.distance(end)
        label = _clearest([start.toward(end, length * part // 100) for part in PERCENT_ALONG], taken, gap)
        # Beside someone else, it would read as the distance to him.
        if any(label.distance(other) < things.view.square // 2 for other in tokens if other not in (start, end)):
            continue
        # One label over another reads as a single, wrong number.
        if not any(abs(label.x - x) < 2 * gap and abs(label.y - y) < gap * 2 // 3 for _, _, x, y, _ in lines):
            lines.append((end.x, end.y, label.x, label.y, f"{whole_units(length)} {unit}"))
            taken.append(label)
    bands = [(limit, _clearest(start.four_ways(limit), taken, gap), name) for limit, name in marks.bands.items()]
    return things.row(
        "measures",
        "measures",
        x=start.x,
        y=start.y,
        reach=marks.reach,
        bands=tuple((limit, label.x, label.y, name) for limit, label, name in bands),
        lines=tuple(lines),
        goal=(marks.goal.x, marks.goal.y) if marks.goal else None,
        clip=f"{things.prefix}-shade-sight" if things.view.sight else "",
    )


def _clearest(places: Sequence[Point], taken: Sequence[Point], gap: int) -> Point:
    """The first place for a label that is well clear of tokens and other labels, or else the one with most room."""
    room: dict[Point, int] = {}
    for place in places:
        x, y = place.x, place.y
        # Words are wider than they are tall.
        near = [other for other in taken if -gap < other.y - y < gap and -2 * gap < other.x - x < 2 * gap]
        if not near:
            return place
        room[place] = min(max(abs(other.x - x) // 2, abs(other.y - y)) for other in near)
    return max(room, key=room.__getitem__)
