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

WIDTH, HEIGHT, MARGIN = 490, 290, 26
PIXELS_A_METRE = (28, 24, 20, 17, 14, 12, 10, 8, 6, 4, 3, 2, 1, 0.5, 0.2, 0.05)
MOST_DISTANCES = 4
LETTER, LINE, TOKEN = 6, 13, 24
SADDLE = 9


@dataclass(frozen=True)
class Token:
    key: str
    name: str
    caption: tuple[str, int, int] | None  # its text, and where that sits beside the token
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
        self._taken = [(*self.at(place), TOKEN, TOKEN) for place in places]

    def claim(self, x: int, y: int, text: str) -> bool:
        """Take room for a text centred here, unless a token or another text has it."""
        width = LETTER * len(text) + 4
        if any(2 * abs(x - tx) < width + w and 2 * abs(y - ty) < LINE + h for tx, ty, w, h in self._taken):
            return False
        self._taken.append((x, y, width, LINE))
        return True

    def caption(self, place: Point, text: str) -> tuple[str, int, int] | None:
        (x, y), aside = self.at(place), LETTER * len(text) // 2 + 18
        sides = ((0, 22), (0, -22), (aside, 0), (-aside, 0))
        return next(((text, dx, dy + 4) for dx, dy in sides if self.claim(x + dx, y + dy, text)), None)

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
        "walls": [(*frame.at(a), *frame.at(b), c.spell(effect).state) for c, effect, (a, b) in scene.walls()],
        "tokens": [
            _token(battle, viewer, frame, c, focus)
            for c in sorted(present, key=lambda c: (c.standing_in, bool(c.fighter.mount)))
        ],
    }
    if focus:
        far = [enemy for enemy in scene.enemies(focus) if focus.metres_to(enemy) > REACH][:MOST_DISTANCES]
        missile = next((arm for arm in reversed(ready_arms(focus)) if arm.use.is_missile), None)
        x, y = context["centre"] = frame.at(focus.fighter.at)
        ends = [(frame.at(enemy.fighter.at), focus.metres_to(enemy)) for enemy in far]
        lines = ((ex, ey, (x + ex) // 2, (y + ey) // 2, f"{metres} m") for (ex, ey), metres in ends)
        context["distances"] = [line for line in lines if frame.claim(*line[2:])]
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


def _token(battle: Battle, viewer: Viewer, frame: Board, c: Combatant, focus: Combatant | None) -> Token:
    scene = battle.scene_for(viewer)
    x, y = frame.at(c.fighter.at)
    own = not viewer.is_gm and battle.runs(viewer, c.key)
    ridden = scene.rider_of(c) is not None
    return Token(
        c.key,
        c.name,
        frame.caption(c.fighter.at, tokens.short_name(c)) if c.standing_in and not ridden else None,
        tokens.classes(c),
        tokens.shape(c),
        x + SADDLE * ridden,
        y + SADDLE * ridden,
        c.fighter.at,
        c is focus,
        movable=(viewer.is_gm or own) and battle.fight.stage != "closed",
        reach=moving.reach(scene, c) if own and scene.turn is c else None,
    )
