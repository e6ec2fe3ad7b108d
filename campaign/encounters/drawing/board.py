"""The field as a picture. ``static/js/board.js`` moves its tokens."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString

from campaign.encounters.battle import Battle
from campaign.encounters.drawing import tokens
from campaign.encounters.shapes import AnyCombatant, AnyScene
from campaign.groups.access import Viewer
from rules.field import UNIT, Point, whole_units

WIDTH, HEIGHT, MARGIN = 490, 290, 26
SCALES = (28, 24, 20, 17, 14, 12, 10, 8, 6, 5, 4, 3, 2.5, 2, 1.5, 1, 0.5, 0.2, 0.05)  # pixels to the field’s unit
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
    reach: int | None  # how far its player may move it now


class Board:
    """Fitted to the fighters, in steps, so that it does not shift at every pace."""

    def __init__(
        self, battle: Battle[Any], viewer: Viewer, focus: AnyCombatant | None, closest: float = SCALES[0]
    ) -> None:
        """``focus`` is whose distances and range bands are drawn."""
        scene: AnyScene = battle.scene_for(viewer)
        self.battle, self.viewer, self.focus = battle, viewer, focus
        self.present = [c for c in scene.cast.values() if c.fighter.status != "fled"]
        places = [c.fighter.at for c in self.present]
        xs, ys = [p.x for p in places] or [0], [p.y for p in places] or [0]
        step = 2 * UNIT
        self.middle = Point(round((min(xs) + max(xs)) / 2 / step) * step, round((min(ys) + max(ys)) / 2 / step) * step)
        across = max(abs(x - self.middle.x) for x in xs) / UNIT
        down = max(abs(y - self.middle.y) for y in ys) / UNIT
        fits = (s for s in SCALES if across * s <= WIDTH / 2 - MARGIN and down * s <= HEIGHT / 2 - MARGIN)
        self.scale = min(closest, next(fits, SCALES[-1]))
        self._taken = [(*self.at(place), TOKEN, TOKEN) for place in places]

    def claim(self, x: int, y: int, text: str) -> bool:
        """Take room for a text centred here, unless it is off the field or a token or another text has it."""
        width = LETTER * len(text) + 4
        if 2 * abs(x) + width > WIDTH or 2 * abs(y) + LINE > HEIGHT:
            return False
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

    def length(self, units: float) -> int:
        return round(units * self.scale)

    def drawn(
        self,
        contacts: Iterable[tuple[AnyCombatant, AnyCombatant]],
        ridden: Collection[str] = (),
        reaches: Mapping[str, int] | None = None,
    ) -> dict[str, Any]:
        """The ground and the tokens. The ``ridden`` are drawn under their riders."""
        bar = next(units for units in (2, 5, 10, 20, 50, 100, 200, 500, 2000) if self.length(units) >= 60)
        lowest_first = sorted(self.present, key=lambda c: (c.standing_in, c.key not in ridden))
        context: dict[str, Any] = {
            "unit": self.battle.unit,
            "scale": self.scale,
            "origin": self.at(Point()),
            "grid": self.length(bar if bar > 5 else 2),
            "bar": (bar, self.length(bar)),
            "contacts": [(*self.at(a.fighter.at), *self.at(b.fighter.at)) for a, b in contacts],
            "tokens": [self._token(c, (reaches or {}).get(c.key), ridden=c.key in ridden) for c in lowest_first],
        }
        if picture := self.battle.fight.map:
            width = self.length(self.battle.fight.map_width)
            height, (x, y) = width * picture.height // picture.width, self.at(Point())
            context["map"] = {
                "key": picture.key,
                "x": x - width // 2,
                "y": y - height // 2,
                "width": width,
                "height": height,
            }
        return context

    def measures(self, far: Sequence[AnyCombatant], bands: Mapping[int, str]) -> dict[str, Any]:
        """Lines from the focus to the first few of ``far``, and rings at the limits of his range bands."""
        assert self.focus
        start, lines = self.focus.fighter.at, []
        x, y = self.at(start)
        for other in far[:MOST_DISTANCES]:
            (ex, ey), apart = self.at(other.fighter.at), whole_units(start.distance(other.fighter.at))
            lines.append((ex, ey, (x + ex) // 2, (y + ey) // 2, f"{apart} {self.battle.unit}"))
        rings = [(self.length(limit), band) for limit, band in bands.items()]
        return {
            "centre": (x, y),
            "distances": [line for line in lines if self.claim(*line[2:])],
            "bands": [(r, x + r, band if self.claim(x + r, y - 18, band) else "") for r, band in rings],
        }

    def _token(self, c: AnyCombatant, reach: int | None, *, ridden: bool) -> Token:
        x, y = self.at(c.fighter.at)
        return Token(
            c.key,
            c.name,
            self.caption(c.fighter.at, tokens.short_name(c)) if c.standing_in and not ridden else None,
            tokens.classes(c),
            tokens.shape(c),
            x + SADDLE * ridden,
            y + SADDLE * ridden,
            c.fighter.at,
            c is self.focus,
            movable=self.battle.runs(self.viewer, c.key) and self.battle.fight.stage != "closed",
            reach=reach,
        )
