"""What follows from a figure's species, characteristics, skills, armour and running spells."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property

from rules.brandonquest import derived
from rules.brandonquest.bodies import BODIES, BodyPlan, Location
from rules.brandonquest.boosts import RunningSpells
from rules.brandonquest.catalogue import Armour, Category, Species
from rules.brandonquest.house_rules import HouseRules
from rules.caching import Part, Pool, cached
from rules.dice import Dice


def species_of(rules: HouseRules, key: str, own: Species | None) -> Species:
    return own or rules.catalogue.species[key]


def body_of(species: Species) -> BodyPlan:
    return BODIES[species.body]


class Build(Part):
    def __init__(
        self,
        rules: HouseRules,
        species: Species,
        characteristics: Mapping[str, int],
        gains: Mapping[str, int],
        armour: Mapping[str, str],
        loose_armour: Sequence[str],
        own_move: int | None,
        spells: RunningSpells,
    ) -> None:
        super().__init__()
        self.rules, self.species = rules, species
        self._characteristics, self._gains = characteristics, gains
        self._armour, self._loose_armour = armour, loose_armour
        self._own_move, self.spells = own_move, spells

    @classmethod
    def pooled(
        cls,
        pool: Pool,
        rules: HouseRules,
        species: Species,
        characteristics: Mapping[str, int],
        gains: Mapping[str, int],
        armour: Mapping[str, str],
        loose_armour: Sequence[str],
        own_move: int | None,
        spells: RunningSpells,
    ) -> "Build":
        """What cannot be hashed is known by its identity. The build keeps it alive, so no other can take its id.

        A build's ``spells`` may be those of an earlier casting. Read of their effects only what is in ``magic``.
        """
        unhashable = (rules, species, characteristics, gains, armour)
        magic = [(effect.spell, effect.points, effect.item, effect.is_unknown) for effect in spells.effects]
        key = (*map(id, unhashable), loose_armour, own_move, spells.influences, *magic)
        return pool.find(key, lambda: cls(*unhashable, loose_armour, own_move, spells))

    # Characteristics

    @cached_property
    def scores(self) -> derived.Scores:
        """His characteristics as they are now. Magic can at most double one, and leaves at least 1."""
        own = self._characteristics
        if self.spells.boosted.isdisjoint(own):
            return own
        boosted = {name: min(score + self.spells.bonus(name), 2 * score) for name, score in own.items()}
        return {name: max(score, min(own[name], 1)) for name, score in boosted.items()}

    @cached
    def category_modifier(self, category: Category) -> int:
        return derived.category_modifier(category, self.scores)

    @cached_property
    def damage_bonus(self) -> Dice:
        return derived.damage_bonus(self.scores)

    @cached_property
    def dex_rank(self) -> int:
        return derived.dex_rank(self.scores)

    @cached_property
    def melee_rank(self) -> int:
        """His strike rank before the weapon's."""
        return self.dex_rank + derived.siz_rank(self.scores)

    @cached_property
    def max_hit_points(self) -> int:
        return derived.hit_points(self.scores)

    # Skills

    @cached
    def skill(self, key: str) -> int:
        """A subskill is at least its main skill; a main skill is at least the average of its subskills."""
        catalogue, own = self.rules.catalogue, self.own_skill(key)
        if main := catalogue.skill(key).main:
            return max(own, self.own_skill(main))
        known = [sub for sub in self._named_skills if catalogue.skill(sub).main == key]
        known += catalogue.subskills.get(key, ())
        return sum(max(own, self.own_skill(sub)) for sub in known) // len(known) if known else own

    @cached_property
    def _named_skills(self) -> Sequence[str]:
        return [key for key in self._gains if ":" in key]

    def own_skill(self, key: str) -> int:
        if key not in self._gains and not self.rules.catalogue.skill(key).base:
            return 0
        return max(0, self.untrained(key) + self._gains.get(key, 0))

    def untrained(self, key: str) -> int:
        """Base and category modifier: what gains are counted from."""
        skill = self.rules.catalogue.skill(key)
        return skill.base + self.category_modifier(skill.category)

    # Armour and movement

    def worn(self, location: Location) -> Armour | None:
        if location.key in self._loose_armour:
            return None
        return self.rules.catalogue.armour.get(self._armour.get(location.key, ""))

    @cached_property
    def _pieces_worn(self) -> Sequence[tuple[Location, Armour]]:
        return [(place, armour) for place in body_of(self.species).locations if (armour := self.worn(place))]

    @cached_property
    def mean_armour(self) -> int:
        """What he wears, over all his locations."""
        return sum(armour.ap for _, armour in self._pieces_worn) // max(1, len(body_of(self.species).locations))

    @cached_property
    def burdens(self) -> Sequence[str]:
        """What he wears that calls for a fatigue roll of its own."""
        found = []
        if any(armour.heavy for place, armour in self._pieces_worn if place.area != "head"):
            found.append("heavy armour")
        if any(place.area == "head" for place, _ in self._pieces_worn):
            found.append("helmet")
        return found

    @cached_property
    def armour_enc(self) -> Decimal:
        size = self.scores.get("SIZ", 0)
        return sum((armour.enc(place.area, size) for place, armour in self._pieces_worn), Decimal(0))

    @cached_property
    def unladen_move(self) -> int:
        own = self.species.move if self._own_move is None else self._own_move
        return derived.unladen_move(self.scores, self.skill("maneuver")) if own is None else own

    def laden_move(self, load_steps: int) -> int:
        return max(0, derived.laden_move(self.unladen_move, load_steps) + self.spells.bonus("move"))
