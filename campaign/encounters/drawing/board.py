"""The field as a picture. ``static/js/board.js`` moves its tokens."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

from django.utils.safestring import SafeString

from campaign.encounters.battle import Battle
from campaign.encounters.drawing import tokens
from campaign.groups.access import Viewer
from rules.brandonquest.combat import chances, moving
from rules.brandonquest.combat.actions.attacking import ready_arms
from rules.brandonquest.combat.scene import REACH, Combatant
from rules.field import UNIT, Point

WIDTH, HEIGHT, MARGIN = 490, 290, 40
PIXELS_A_METRE = (24, 18, 12, 8, 6, 4, 3, 2, 1, 0.5, 0.2, 0.05)
MOST_DISTANCES = 4
MOST_NAMED = 14
SADDLE = 9


@dataclass(frozen=True)
class Token:
    key: str
    name: str
    caption: str
    caption_y: int
    classes: str
    shape: SafeString
    x: int
    y: int
    at: Point
    is_focus: bool
    movable: bool
    reach: int | None  # metres that its player may move it now


class Board:
    """Fitted to the fighters, in steps, so that it does not shift at every pace."""

    def __init__(self, places: list[Point]) -> None:
        xs, ys = [p.x for p in places] or [0], [p.y for p in places] or [0]
        step = 2 * UNIT
        self.middle = Point(round((min(xs) + max(xs)) / 2 / step) * step, round((min(ys) + max(ys)) / 2 / step) * step)
        across = max(abs(x - self.middle.x) for x in xs) / UNIT
        down = max(abs(y - self.middle.y) for y in ys) / UNIT
        fits = (s for s in PIXELS_A_METRE if across * s <= WIDTH / 2 - MARGIN and down * s <= HEIGHT / 2 - MARGIN)
        self.scale = next(fits, PIXELS_A_METRE[-1])

    def at(self, place: Point) -> tuple[int, int]:
        return self.length((place.x - self.middle.x) / UNIT), self.length((place.y - self.middle.y) / UNIT)

    def length(self, metres: float) -> int:
        return round(metres * self.scale)


def board(battle: Battle, viewer: Viewer, focus: Combatant | None) -> dict[str, Any]:
    """``focus`` is whose distances and range bands are drawn."""
    scene = battle.scene_for(viewer)
    present = [c for c in scene.cast.values() if c.fighter.status != "fled"]
    frame = Board([c.fighter.at for c in present])
    fighting = [c for c in present if c.standing_in and not c.fighter.hidden]
    contacts = [(a, b) for a, b in combinations(fighting, 2) if a.opposes(b) and a.metres_to(b) <= REACH]
    bar = next(metres for metres in (2, 5, 10, 20, 50, 100, 200, 500, 2000) if frame.length(metres) >= 60)
    context: dict[str, Any] = {
        "scale": frame.scale,
        "origin": frame.at(Point()),
        "grid": frame.length(bar if bar > 5 else 2),
        "bar": (bar, frame.length(bar)),
        "contacts": [(*frame.at(a.fighter.at), *frame.at(b.fighter.at)) for a, b in contacts],
        "tokens": [
            _token(battle, viewer, frame, c, focus, named=len(present) <= MOST_NAMED)
            for c in sorted(present, key=lambda c: (c.standing_in, bool(c.fighter.mount)))
        ],
    }
    if focus:
        far = [enemy for enemy in scene.enemies(focus) if focus.metres_to(enemy) > REACH][:MOST_DISTANCES]
        missile = next((arm for arm in reversed(ready_arms(focus)) if arm.use.is_missile), None)
        x, y = context["centre"] = frame.at(focus.fighter.at)
        ends = [(frame.at(enemy.fighter.at), focus.metres_to(enemy)) for enemy in far]
        context["distances"] = [(ex, ey, (x + ex) // 2, (y + ey) // 2, metres) for (ex, ey), metres in ends]
        limits = dict(zip(missile.use.ranges, chances.BANDS, strict=True)) if missile else {}
        context["bands"] = [(frame.length(metres), x + frame.length(metres), band) for metres, band in limits.items()]
    if picture := battle.fight.map:
        width = frame.length(battle.fight.map_width)
        height, (x, y) = width * picture.height // picture.width, frame.at(Point())
        context["map"] = {
            "key": picture.key,
            "x": x - width // 2,
            "y": y - height // 2,
            "width": width,
            "height": height,
        }
    return context


def _token(
    battle: Battle, viewer: Viewer, frame: Board, c: Combatant, focus: Combatant | None, *, named: bool
) -> Token:
    scene = battle.scene_for(viewer)
    x, y = frame.at(c.fighter.at)
    own = not viewer.is_gm and battle.runs(viewer, c.key)
    ridden = scene.rider_of(c) is not None
    return Token(
        c.key,
        c.name,
        tokens.short_name(c) if (named or not c.is_foe) and not ridden else "",
        -17
        if any(o.fighter.at.y - c.fighter.at.y > 0 and c.metres_to(o) <= REACH for o in scene.around(c)[:3])
        else 27,
        tokens.classes(c),
        tokens.shape(c),
        x + SADDLE * ridden,
        y + SADDLE * ridden,
        c.fighter.at,
        c is focus,
        movable=(viewer.is_gm or own) and battle.fight.stage != "closed",
        reach=moving.pace(scene, c) * c.actions_left if own and scene.turn is c else None,
    )
