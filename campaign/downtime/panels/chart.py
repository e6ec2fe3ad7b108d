"""The purses through a season, drawn under the same days as the plans."""

from dataclasses import dataclass
from itertools import count
from math import ceil, floor

from campaign.downtime.outlook import Outlook
from rules.money import figures

WIDTH, HEIGHT = 1382, 220
# The shares of the width that the table above gives to its names and its last column.
LEFT, RIGHT = round(WIDTH * 0.12, 1), round(WIDTH * 0.96, 1)
TOP, BOTTOM = 16, 208
ROOM_FOR_A_LABEL = 20
MOST_STEPS = 5
DASHES = 4


@dataclass(frozen=True)
class Line:
    name: str
    points: str
    classes: str
    last: str
    label_y: float


@dataclass(frozen=True)
class Alarm:
    x: float
    y: float
    words: str
    words_y: float
    anchor: str


@dataclass(frozen=True)
class Chart:
    left: float
    right: float
    zero: float
    debt_width: float
    debt_height: float
    weeks: list[float]
    levels: list[tuple[float, str]]
    lines: list[Line]
    alarms: list[Alarm]


def chart(outlook: Outlook) -> Chart | None:
    coming, season = outlook.coming, outlook.season
    if not (coming and outlook.world.party):
        return None
    nights = slice(coming.start - outlook.today, coming.stop - outlook.today + 1)
    diaries = outlook.ahead.diaries
    series = {key: list(map(float, diary.worth[nights])) for key, diary in diaries.items()}
    amounts = [amount for worth in series.values() for amount in worth]
    least, most = min(0.0, *amounts), max(1.0, *amounts)
    step = next(
        s for power in count() for s in (10**power, 2 * 10**power, 5 * 10**power) if most - least <= s * MOST_STEPS
    )

    def x(day: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (day - season.start) / len(season), 1)

    def y(amount: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (amount - least) / (most - least), 1)

    across = [str(x(day)) for day in range(coming.start, coming.stop + 1)]
    labels = _spread({key: y(worth[-1]) for key, worth in series.items()})
    lines: list[Line] = []
    alarms: list[Alarm] = []
    for number, (key, worth) in enumerate(series.items()):
        name, short_on = outlook.world.party[key].name, diaries[key].short_on
        points = " ".join(f"{night},{y(amount)}" for night, amount in zip(across, worth, strict=True))
        classes = f"is-dash-{number % DASHES}"
        if short_on is not None and short_on in coming:
            classes += " is-short"
            at = y(worth[short_on - coming.start])
            words = f"{name.split()[0]} runs short on {outlook.when(short_on)}"
            words_y = max(TOP, at - 10 - 16 * len(alarms))
            alarms.append(Alarm(x(short_on), at, words, words_y, "end" if x(short_on) > RIGHT - 220 else "start"))
        last = diaries[key].worth[nights][-1]
        lines.append(Line(name, points, classes, figures(round(last)), labels[key]))
    marks = range(ceil(least / step) * step, floor(most) + 1, step)
    levels = [(y(mark), outlook.world.currency.show(mark)) for mark in marks]
    weeks = [x(days.start) for _, days in outlook.calendar.weeks(season.start) if days.start > coming.start]
    left, zero = x(coming.start), y(0)
    return Chart(
        left, RIGHT, zero, round(RIGHT - left, 1), round(BOTTOM - zero, 1), [left, *weeks, RIGHT], levels, lines, alarms
    )


def _spread(heights: dict[str, float]) -> dict[str, float]:
    """Move labels apart, keeping their order."""
    room, keys = min(ROOM_FOR_A_LABEL, (BOTTOM - TOP) / len(heights)), sorted(heights, key=heights.__getitem__)
    above = TOP - room
    for place, key in enumerate(keys):
        above = heights[key] = round(min(max(heights[key], above + room), BOTTOM - room * (len(keys) - 1 - place)), 1)
    return heights
