"""A character as the rules see him: his sheet, and everything that follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from operator import floordiv
from typing import TYPE_CHECKING

from rules.brandonquest import derived, health, injury
from rules.brandonquest.bodies import Hand, Location
from rules.brandonquest.boosts import Boost, RunningSpells, rule_of, spell_as_known, still_running
from rules.brandonquest.build import Build, body_of, species_of
from rules.brandonquest.catalogue import Armour, Category, Weapon
from rules.brandonquest.chance import Modifier
from rules.brandonquest.derived import Scores
from rules.brandonquest.equipment import Equipment, item_influences
from rules.brandonquest.house_rules import HouseRules
from rules.brandonquest.sheet import Bleed, Condition, Effect, Item, Sheet, Wound
from rules.brandonquest.spellbook import Spell
from rules.caching import Derived, Pool, Watcher
from rules.clock import DAY
from rules.conditions import influences
from rules.dice import Dice
from rules.events import EVERYONE, GM_ALONE, Audience, Name
from rules.field import UNIT, Point
from rules.maps.senses import Eye
from rules.parts import Influence

if TYPE_CHECKING:
    from rules.brandonquest.site import Site


def protected(worn: int, protection: int) -> int:
    """Worn armour with Protection: one of the two counts half, whichever is better."""
    return max(worn + (protection + 1) // 2, protection + (worn + 1) // 2)


@dataclass(eq=False, slots=True)
class Figure(Watcher):
    """``numbers`` is who may know his figures, and ``seen_by`` who may know that he is there at all."""

    key: str
    name: str
    sheet: Sheet
    rules: HouseRules
    now: int = 0
    numbers: Audience = GM_ALONE
    seen_by: Audience = GM_ALONE
    pool: Pool = field(default_factory=Pool, repr=False)
    site: "Site | None" = field(default=None, repr=False)
    """The map that he is on, where a rule needs it."""

    named = Derived("name", by=Name)
    condition = Derived[Condition]("sheet.condition", is_alterable=True)
    species = Derived("rules", "sheet.species", "sheet.own_species", by=species_of)
    body = Derived("species", by=body_of)
    is_spirit = Derived("body", by=lambda body: not body.locations)

    @property
    def is_foe(self) -> bool:
        return self.numbers != EVERYONE

    @property
    def is_manifest(self) -> bool:
        """Whether he is in the world, to be seen and to meet the living. A spirit from outside it needs Visibility."""
        return not self.species.otherworldly or self.under("manifest") is not None

    # What a fight adds

    @property
    def is_mounted(self) -> bool:
        return False

    @property
    def has_acted(self) -> bool:
        """Whether he has had his turn in the round that is under way."""
        return False

    def eye(self, at: Point) -> Eye | None:
        return None if self.helpless or self.is_blind else Eye(at, self.species.dark_sight * UNIT)

    def has_in_sight(self, other: "Figure") -> bool:
        return self.site is None or self.site.sees(self, other)

    def surroundings(self, skill: str) -> list[Modifier]:
        """What bears on a skill from outside his sheet, such as darkness or the GM's modifier."""
        return []

    # Running spells and conditions

    effects = Derived("sheet.condition.effects", "now", by=still_running, seldom_changes=True, sifts=True)
    conditions = Derived("sheet.condition.applied", "now", "key", by=influences, seldom_changes=True, sifts=True)
    from_items = Derived("sheet.items", by=item_influences, seldom_changes=True)
    running = Derived("rules.catalogue", "effects", "conditions", "from_items", by=RunningSpells)
    is_affected = Derived[bool]("running.is_affected")
    is_blind = Derived("running.states", by=lambda states: "blind" in states)

    def spell(self, effect: Effect) -> Spell:
        return spell_as_known(self.rules.catalogue, effect)

    def spell_rule(self, effect: Effect) -> str:
        return rule_of(self.rules.catalogue, effect)

    def under(self, state: str, item: str | None = None, *, missile: bool = False) -> Effect | Influence | None:
        """The spell or the condition that puts him, or a weapon of his, in a state."""
        running = self.running
        return running.cause_of(state, item, missile) if state in running.states else None

    def under_spell(self, state: str, item: str | None = None, *, missile: bool = False) -> Effect | None:
        """The same, for a state that only a spell can bring. It is the largest of them."""
        running = self.running
        return running.spell_causing(state, item, missile) if state in running.states else None

    def bonuses(self, to: str, item: str | None = None, *, missile: bool = False) -> Sequence[Boost]:
        running = self.running
        return running.boosts(to, item, missile) if to in running.boosted else []

    def bonus(self, to: str) -> int:
        return self.running.bonus(to)

    @property
    def magic_points(self) -> int:
        return max(0, (self.score("POW") * DAY - self.condition.magic_spent) // DAY)

    # Characteristics and skills

    build = Derived(
        "pool",
        "rules",
        "species",
        "sheet.characteristics",
        "sheet.skills",
        "sheet.armour",
        "sheet.loose_armour",
        "sheet.move",
        "running",
        by=Build.pooled,
    )
    scores = Derived[Scores]("build.scores")
    damage_bonus = Derived[Dice]("build.damage_bonus")
    dex_rank = Derived[int]("build.dex_rank")
    melee_rank = Derived[int]("build.melee_rank")
    max_hit_points = Derived[int]("build.max_hit_points")
    radius = Derived("scores", by=derived.radius)
    unladen_move = Derived[int]("build.unladen_move")
    armour_enc = Derived[Decimal]("build.armour_enc")

    def score(self, characteristic: str) -> int:
        return self.scores.get(characteristic, 0)

    def category_modifier(self, category: Category) -> int:
        return self.build.category_modifier(category)

    def skill(self, key: str) -> int:
        return self.build.skill(key)

    def own_skill(self, key: str) -> int:
        return self.build.own_skill(key)

    def untrained(self, key: str) -> int:
        return self.build.untrained(key)

    # Gear

    equipment = Derived("pool", "build", "sheet.items", "hands", by=Equipment.pooled)
    held = Derived[Sequence[Item]]("equipment.held")
    free_hands = Derived[tuple[Hand, ...]]("equipment.free_hands")
    enc = Derived[Decimal]("equipment.enc")
    load_steps = Derived[int]("equipment.load_steps")

    def weapon(self, item: Item) -> Weapon | None:
        return self.rules.catalogue.weapons.get(item.weapon)

    def item(self, key: str) -> Item | None:
        return next((item for item in self.sheet.items if item.key == key), None)

    def item_name(self, item: Item) -> str:
        weapon = self.weapon(item)
        return item.name or (weapon.name if weapon else "Gear")

    def item_enc(self, item: Item) -> Decimal:
        return self.equipment.item_enc(item)

    def worn(self, location: Location) -> Armour | None:
        return self.build.worn(location)

    hide = Derived[int]("species", "sheet.hide", by=lambda species, own: species.hide if own is None else own)

    def armour_points(self, location: Location, most_worn: int | None = None) -> int:
        worn = armour.ap if (armour := self.worn(location)) else 0
        if not self.is_affected and most_worn is None:
            return self.hide + worn
        protection = max(0, self.bonus("protection"))
        if most_worn is None:
            return self.hide + protected(worn, protection)
        # Against a fall, where worn armour counts for little, Protection counts in full.
        return self.hide + min(worn, most_worn) + protection

    move = Derived[int]("equipment.fresh_move", "fatigue.move_divisor", by=floordiv)

    # Wounds and fatigue

    columns = Derived("body", "build", "sheet.condition.wounds", by=health.columns, seldom_changes=True)
    states = Derived("body", "columns", "species", by=health.states)
    hands = Derived("body", "columns", by=health.usable_hands)
    legs_out = Derived("body", "columns", "states", by=health.legs_out)
    fatigue_level = Derived("sheet.condition.fatigue", by=health.fatigue_level, seldom_changes=True)
    fatigue = Derived[injury.FatigueRow]("fatigue_level", by=lambda level: injury.FATIGUE_TABLE[level])
    helpless = Derived(
        "states",
        "fatigue_level",
        "sheet.condition.dead",
        "sheet.condition.unconscious",
        "sheet.condition.possessed_by",
        "sheet.condition.overcome",
        "running.states",
        by=health.helpless,
    )

    hit_points = Derived(
        "max_hit_points", "sheet.condition.general_loss", "sheet.condition.wounds", by=health.hit_points
    )

    def area_hit_points(self, location: Location) -> int:
        return location.hit_points(self.max_hit_points)

    def wounds(self, location: Location) -> list[Wound]:
        return [wound for wound in self.condition.wounds if wound.location == location.key]

    def damage(self, location: Location) -> int:
        total = 0
        for wound in self.condition.wounds:
            if wound.location == location.key:
                total += wound.damage
        return total

    def maimed(self, location: Location) -> str:
        return health.maiming(self.condition.wounds, location)

    def column(self, location: Location) -> int:
        """The column of the wound table that a location has reached."""
        return self.columns.get(location.key, 0)

    def column_at(self, location: Location, damage: int) -> int:
        """The column that so much damage would put a location in."""
        return health.column_at(self.build, self.condition.wounds, location, damage)

    def bleed(self, location: Location) -> Bleed | None:
        for bleed in self.condition.bleeds:
            if bleed.key == location.key:
                return bleed
        return None

    @property
    def bleeding(self) -> list[tuple[Location, Bleed]]:
        """What is still flowing, worst first."""
        condition, flowing = self.sheet.condition, []
        for bleed in () if condition.dead else condition.bleeds:
            if bleed.level and bleed.left and (location := self.body.find(bleed.key)):
                flowing.append((location, bleed))
        if len(flowing) > 1:
            flowing.sort(key=lambda pair: -pair[1].level)
        return flowing
