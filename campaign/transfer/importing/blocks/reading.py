"""What was understood of some stat blocks. Lines count from 1, as ``str.splitlines`` parts the text."""

from collections.abc import Mapping

from msgspec import Struct


class Unread(Struct, frozen=True):
    line: int
    text: str
    why: str = ""


class Question(Struct, frozen=True):
    """``choices`` are values with their labels. The reading stands on ``chosen``: the answer given, or the first."""

    key: str
    line: int
    text: str
    choices: tuple[tuple[str, str], ...]
    chosen: str


class Score(Struct, frozen=True):
    """A characteristic. With dice alone, ``value`` is their average. ``each`` is for a group printed as 9/12/10."""

    line: int
    value: int
    dice: str = ""
    each: tuple[int, ...] = ()


class SkillRead(Struct, frozen=True):
    """At its full figure. One that is ``new`` is not in the catalogue yet, and is offered to it."""

    line: int
    key: str
    name: str
    figure: int
    printed: str
    new: bool = False


class WeaponRead(Struct, frozen=True):
    """Its attack and parry are among the skills as well. Without a ``key`` it is none of ours."""

    line: int
    key: str
    name: str
    printed: str
    use: str = ""
    attack: int | None = None
    parry: int | None = None
    damage: str = ""
    strike_rank: int | None = None
    points: int | None = None


class SpellRead(Struct, frozen=True):
    line: int
    key: str
    name: str
    points: int
    printed: str


class Printed(Struct, frozen=True):
    """Something that our rules work out for themselves, as the block has it."""

    line: int
    text: str


class Points(Struct, frozen=True):
    line: int
    value: int


class Creature(Struct):
    """A block for RuneQuest or a relative. What it does not print is left empty."""

    name: str = ""
    line: int = 0
    last_line: int = 0
    count: int = 1
    species: str = ""  # a key of the catalogue
    body: str = "humanoid"
    characteristics: dict[str, Score] = {}
    missing: list[str] = []  # characteristics
    skills: dict[str, SkillRead] = {}  # by key
    weapons: list[WeaponRead] = []
    spells: list[SpellRead] = []
    hide: Points | None = None
    armour: Points | None = None  # all over
    armour_at: dict[str, Points] = {}  # by location, hide included
    hit_points_at: dict[str, Points] = {}
    printed: dict[str, Printed] = {}  # by label, such as "Hit points"
    notes: list[Printed] = []

    @property
    def rolled(self) -> bool:
        """It describes a kind, with dice, and not one of that kind."""
        return any(score.dice for score in self.characteristics.values())


class MonsterRead(Struct):
    """A monster for the Perrin Conventions. What it does not print is left empty."""

    name: str = ""
    line: int = 0
    last_line: int = 0
    count: int = 1
    armour_class: int | None = None  # descending
    hit_dice: str = ""
    move: int | None = None  # feet a round
    attack: str = ""
    damage: str = ""
    hit_points: list[int] = []
    dex: int | None = None
    missing: list[str] = []
    printed: dict[str, Printed] = {}
    notes: list[Printed] = []


class Reading(Struct):
    creatures: list[Creature] = []
    monsters: list[MonsterRead] = []
    unread: list[Unread] = []
    questions: list[Question] = []


class Difference(Struct, frozen=True):
    line: int
    what: str
    printed: str
    ours: str


class Asker:
    """Collects the questions of one reading. To answer them, read the same text again with the answers."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self.answers = answers
        self.asked: dict[str, Question] = {}

    def __call__(self, about: str, line: int, text: str, choices: Mapping[str, str]) -> str:
        key = f"{line}-{about}"
        answer = self.answers.get(key)
        chosen = answer if answer is not None and answer in choices else next(iter(choices))
        self.asked[key] = Question(key, line, text, tuple(choices.items()), chosen)
        return chosen
