"""What is stored of a character. Nothing here is derived: ``Figure`` works out the rest."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct, field

from rules.brandonquest.catalogue import Harm
from rules.field import Point

CHARACTERISTICS = ("STR", "CON", "SIZ", "INT", "POW", "DEX", "APP")

Place = Literal["right", "left", "both", "belt", "back", "pack", "stored", "ground", "stuck"]
IN_HAND: tuple[Place, ...] = ("right", "left", "both")
NOT_CARRIED: tuple[Place, ...] = ("stored", "ground", "stuck")


class Item(Struct):
    """A weapon of the catalogue, or plain gear. ``name`` and ``enc`` (of one), when set, overrule the catalogue's."""

    key: str
    weapon: str = ""
    name: str = ""
    count: int = 1
    enc: Decimal | None = None
    place: Place = "pack"
    broken: bool = False
    loading: int = 0  # actions spent on loading it
    lies_at: Point | None = None
    stuck_in: str = ""
    stuck_by: int = 0  # the damage that drove it in


class Wound(Struct):
    key: str
    location: str
    damage: int  # what the area still suffers
    loss: int  # what total hit points still suffer
    harm: Harm = "slashing"
    cause: str = ""
    maimed: Literal["", "severed", "crushed"] = ""
    grave: bool = False  # it needs care to recover
    treated: bool = False  # First Aid has had its one try


class Bleed(Struct):
    """Its key is its location's. It stays after it has clotted, since only a higher level bleeds anew."""

    key: str
    level: int
    left: int
    wait: int  # round ends until the next loss
    shift: int = 0  # what the kind of blow added to the table's level
    internal: bool = False


class Fatigue(Struct):
    """Levels lost, by what it takes to win them back."""

    short: int = 0
    long: int = 0
    hunger: int = 0
    thirst: int = 0
    short_rest: int = 0  # seconds toward the next level
    long_rest: int = 0
    armour_day: int = -1  # the last day on which armour called for its rolls


class Condition(Struct):
    wounds: list[Wound] = []
    bleeds: list[Bleed] = []
    general_loss: int = 0
    fatigue: Fatigue = field(default_factory=Fatigue)
    shock_row: int = 0  # how many rows of the shock table have been paid for
    lowest: int = 0  # the lowest total below 0 that has not yet been rolled for
    unconscious: bool = False
    rounds_out: int = 0
    heals_poorly: bool = False
    dead: bool = False


class Sheet(Struct):
    species: str = "human"
    characteristics: dict[str, int] = {}  # a creature may lack some
    skills: dict[str, int] = {}  # gains, over base and category modifier
    items: list[Item] = []
    armour: dict[str, str] = {}  # by location
    loose_armour: list[str] = []  # locations whose straps have broken
    hide: int | None = None  # these two overrule the species' own
    move: int | None = None
    free_checks: int = 0  # experience checks handed out and not yet assigned
    checks: dict[str, int] = {}
    condition: Condition = field(default_factory=Condition)
