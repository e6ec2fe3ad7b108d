"""Who is disposed to help a character, and how that grows and fades. The rules propose, and the GM decides."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Literal

from msgspec import Struct

from rules.events import counted
from rules.refusal import Refused

DAYS_A_WEEK = 7
STARTING_POINTS = 4
DEVOUT_YEARS = 3

Standing = Literal["", "initiate", "priest"]
"""What a character is to a contact that is his cult. An acolyte stands as an initiate, a rune lord as a priest."""


class Level(IntEnum):
    STRANGER = 0
    ASSOCIATE = 1
    FRIEND = 2
    ALLY = 3

    @property
    def word(self) -> str:
        return self.name.lower()


POINTS = {Level.ASSOCIATE: 1, Level.FRIEND: 2, Level.ALLY: 4}
PACKAGES: dict[str, tuple[Level, ...]] = {
    "Four associates": (Level.ASSOCIATE,) * 4,
    "A friend and two associates": (Level.FRIEND, Level.ASSOCIATE, Level.ASSOCIATE),
    "Two friends": (Level.FRIEND,) * 2,
    "One ally": (Level.ALLY,),
}


class Settings(Struct, frozen=True):
    price_break: int = 10  # per cent
    associate_days: int = 7
    friend_days: int = 28
    ally_days: int = 84
    neglect_weeks: int = 8

    def days_to(self, level: Level) -> int:
        """How many days it takes to reach a level from the one below."""
        return (self.associate_days, self.friend_days, self.ally_days)[level - 1]


class Bond(Struct):
    """What lies between one character and one contact."""

    level: Level = Level.STRANGER
    days: int = 0  # of socialising and help, toward the next level
    idle: int = 0  # days since he last kept in touch
    grievance: str = ""  # why a drop is proposed
    owed: int = 0  # favours that the contact owes him
    owes: int = 0
    last_seen: int | None = None
    starting: bool = False  # part of his starting package
    devout: int = 0  # days as an initiate who keeps in touch
    lapsed: bool = False  # a priest who has left his duties


class Proposal(Struct, frozen=True):
    now: Level
    to: Level
    why: str
    rule: str

    @property
    def is_rise(self) -> bool:
        return self.to > self.now


def check_package(levels: Iterable[Level]) -> None:
    if (points := sum(POINTS[level] for level in levels)) > STARTING_POINTS:
        raise Refused(
            f"Those contacts come to {points} points, and a character starts with {STARTING_POINTS}: "
            "an associate is 1, a friend 2 and an ally 4.",
            code="too_many_contact_points",
        )


def level_of(bond: Bond, standing: Standing = "") -> Level:
    if standing == "priest" and not bond.lapsed:
        return Level.ALLY
    return max(bond.level, Level.ASSOCIATE) if standing else bond.level


def price_break(level: Level, settings: Settings) -> int:
    return settings.price_break if level else 0


def can_drop(bond: Bond, standing: Standing = "") -> bool:
    return level_of(bond, standing) > (Level.ASSOCIATE if standing else Level.STRANGER)


def proposal(bond: Bond, settings: Settings, standing: Standing, year_length: int) -> Proposal | None:
    """What waits for the GM. A grievance is settled before any rise."""
    level = level_of(bond, standing)
    if bond.grievance and can_drop(bond, standing):
        return Proposal(level, Level(level - 1), bond.grievance, "contact.neglect")
    if standing and level == Level.ASSOCIATE and bond.devout >= DEVOUT_YEARS * year_length:
        return Proposal(level, Level.FRIEND, f"{DEVOUT_YEARS} devout years", "contact.cult")
    if level < Level.ALLY and bond.days >= settings.days_to(Level(level + 1)):
        return Proposal(level, Level(level + 1), f"{counted(bond.days, 'day')} of company and help", "contact.growth")
    return None


def pass_day(
    bond: Bond, settings: Settings, day: int, standing: Standing, *, weekly: bool, visited: bool, duty: bool
) -> None:
    """One day at home. ``visited`` is socialising with this contact, past the weekly day."""
    bond.days += visited
    is_known = bool(standing or bond.level)
    if standing == "priest":
        in_touch, missed = duty, "without the cult’s duties"
        bond.lapsed = bond.lapsed and not duty
    else:
        in_touch, missed = visited or ((weekly or duty) and is_known), "without the weekly day"
    if in_touch or visited:
        bond.last_seen = day
    if not is_known:
        return
    bond.idle = 0 if in_touch else bond.idle + 1
    if bond.idle >= settings.neglect_weeks * DAYS_A_WEEK:
        bond.devout = 0
        if can_drop(bond, standing):
            bond.grievance = bond.grievance or f"{counted(settings.neglect_weeks, 'week')} {missed}"
    elif standing:
        bond.devout += 1


def decide(bond: Bond, proposed: Proposal, settings: Settings, standing: Standing, *, agreed: bool) -> None:
    """Either way the count that raised it starts again. Days to spare count toward the level after."""
    if not proposed.is_rise:
        bond.grievance, bond.idle = "", 0
        if agreed:
            set_level(bond, proposed.to, standing)
    elif proposed.rule == "contact.cult":
        bond.level, bond.devout = proposed.to if agreed else bond.level, 0
    elif agreed:
        bond.level, bond.days = proposed.to, bond.days - settings.days_to(proposed.to)
    else:
        bond.days = 0


def set_level(bond: Bond, level: Level, standing: Standing = "") -> None:
    if level == level_of(bond, standing):
        return
    if standing and not level:
        raise Refused(
            "A character’s own cult is at least an associate. Take the cult off the sheet instead.", code="own_cult"
        )
    bond.level, bond.days, bond.idle, bond.devout, bond.grievance = level, 0, 0, 0, ""
    bond.lapsed = standing == "priest" and level < Level.ALLY
