"""One figure in a fight: what he can still do, and what bears on him where he stands."""

from dataclasses import dataclass, field, replace
from operator import add
from typing import TYPE_CHECKING

from msgspec import structs

from rules.brandonquest import health
from rules.brandonquest.chance import Chance, Modifier
from rules.brandonquest.checks import Light
from rules.brandonquest.combat.state import (
    ACTIONS_A_ROUND,
    QUICK_POINTS,
    Deed,
    Fighter,
    Posture,
    Situation,
    ThisRound,
)
from rules.brandonquest.combat.surroundings import AS_FOR_ALL, Circumstances, chance_in, combined
from rules.brandonquest.combat.typical import typical_of
from rules.brandonquest.figure import Figure
from rules.brandonquest.lights import LIT_METRES
from rules.caching import Derived
from rules.field import UNIT, whole_units
from rules.sides import HOSTILE

if TYPE_CHECKING:
    from rules.brandonquest.combat.scene import Scene

REACH = 2
"""Metres within which two fighters are in contact."""

OUT_OF_REACH = REACH * UNIT + UNIT // 2  # the least distance that rounds to more
OUT_OF_REACH_SQUARED = OUT_OF_REACH**2


@dataclass(eq=False, slots=True)
class Combatant(Figure):
    fighter: Fighter = field(kw_only=True)
    scene: "Scene" = field(kw_only=True)

    typical = Derived("rules", "sheet.species", "species", by=typical_of)
    usual_armour = Derived[int]("hide", "build.mean_armour", by=add)
    crippling_wounds = Derived(
        "body", "max_hit_points", "columns", "sheet.condition.wounds", by=health.crippling_wounds
    )
    looks_dazed = Derived("running", by=lambda running: running.is_seen_to_be("befuddled"))

    @property
    def this_round(self) -> ThisRound:
        """What runs at every turn reads it from the fighter, which spares a call."""
        return self.fighter.this_round

    def start_round(self) -> None:
        fighter = self.fighter
        fighter.this_round = ThisRound(lost=fighter.next_lost, stumbling=fighter.next_stumbling)
        fighter.next_lost, fighter.next_stumbling = 0, False

    @property
    def standing_in(self) -> bool:
        """Whether he is still a force in the fight."""
        return not (self.fighter.status or self.helpless)

    @property
    def actions_left(self) -> int:
        fighter = self.fighter
        this_round = fighter.this_round
        if this_round.floored or fighter.status or self.helpless:
            return 0
        left = ACTIONS_A_ROUND - this_round.spent - this_round.lost
        if "weakened" in self.states:
            left -= 1
        if fighter.surprise:
            left -= 1
        return left if left > 0 else 0

    @property
    def has_action_to_defend(self) -> bool:
        fixed = self.fighter.this_round.fixed
        return self.actions_left > 0 and not (fixed and self.takes_both_actions(fixed))

    @property
    def quick_points_left(self) -> int:
        """The magic points that one-action spells may still take in this round."""
        return max(0, QUICK_POINTS - self.fighter.this_round.quick_points)

    def takes_both_actions(self, deed: Deed) -> bool:
        if deed.points > QUICK_POINTS and (spell := self.rules.catalogue.spells.get(deed.using)):
            return spell.takes_magic_points
        return bool(deed.all_out) or deed.action == "sprint"

    def actions_for(self, deed: Deed) -> int:
        return ACTIONS_A_ROUND if self.takes_both_actions(deed) else 1

    def must_plan(self, deed: Deed) -> bool:
        """Whether a deed is fixed when the round starts."""
        if not (deed.all_out or deed.location or deed.points or deed.action == "sprint"):
            return False
        return deed.comes_last or self.takes_both_actions(deed)

    @property
    def has_acted(self) -> bool:
        return self.scene.fight.stage == "rounds" and self.this_round.acted and self.this_round.due is None

    @property
    def is_mounted(self) -> bool:
        return bool(self.fighter.mount)

    @property
    def posture(self) -> Posture:
        """The posture that he fights in: the lame fight kneeling, and the legless sitting."""
        posture = self.fighter.posture
        if self.is_spirit:
            return "standing"
        if self.helpless or posture == "ground":
            return "ground"
        if self.fighter.mount:
            return "standing"
        if not self.legs_out:
            return posture
        return "kneeling" if self.legs_out == 1 else "sitting"

    @property
    def situation(self) -> Situation:
        own, common = self.fighter.situation, self.scene.fight.situation
        return common if own == AS_FOR_ALL else combined(own, common)

    @property
    def is_under_water(self) -> bool:
        """So that he cannot slash."""
        return (self.fighter.situation.water or self.scene.fight.situation.water) == "under"

    @property
    def light(self) -> Light:
        return self.light_on(self)

    def light_on(self, other: "Combatant") -> Light:
        """How well he sees another. On a map that goes by the light where the other stands, unless the GM has ruled."""
        if (light := self.situation.light) is None:
            return self.site.light_for(self, self.fighter.at, other.fighter.at) if self.site else "light"
        if light == "light" or self.under("light"):
            return "light"
        near = (c for c in self.scene.others(self) if c.under("light") and self.metres_to(c) <= LIT_METRES)
        return "light" if any(map(self.has_clear_line, near)) else light

    @property
    def is_cramped(self) -> bool:
        """Whether the place is too narrow for a long weapon."""
        if (room := self.situation.room) is None and self.site:
            return self.site.is_narrow(self.fighter.at)
        return room == "narrow"

    def has_clear_line(self, other: "Combatant") -> bool:
        """Whether no wall and no shut door is between them."""
        return self.site is None or self.site.ground.is_clear(self.fighter.at, other.fighter.at)

    def has_in_sight(self, other: Figure) -> bool:
        if self.is_blind:
            return other is self
        if self.site is None:
            return not (isinstance(other, Combatant) and self.scene.wall_between(self, other))
        return self.site.sees(self, other)

    @property
    def peering_over_shield(self) -> bool:
        """Head and chest both behind the shield, so that he cannot see ahead."""
        cover = self.fighter.cover
        return "head" in cover and "chest" in cover and any(self.covers(item.weapon) for item in self.held)

    def covers(self, weapon_key: str) -> int:
        weapon = self.rules.catalogue.weapons.get(weapon_key)
        return weapon.covers if weapon else 0

    def circumstances(self, facing: "Combatant | None" = None) -> Circumstances:
        """``facing`` is the one whom he strikes at, or defends against."""
        situation, fighter = self.situation, self.fighter
        return Circumstances(
            self.fatigue_level,
            self.light_on(facing or self) if situation.light or self.site else "light",
            bool(fighter.cover) and self.peering_over_shield,
            fighter.this_round.stumbling,
            situation.modifier,
            self.is_blind,
        )

    def chance(self, skill: str, facing: "Combatant | None" = None) -> Chance:
        """A skill, with all that bears on any skill of his in this fight."""
        return chance_in(self.build, self.circumstances(facing), skill)

    def surroundings(self, skill: str) -> list[Modifier]:
        return self.circumstances().modifiers(skill, self.rules)

    def as_he_swung(self) -> "Combatant":
        """Himself, or as he was before the blow that landed at the same moment as his own."""
        if (swing := self.fighter.this_round.swing) is None:
            return self
        this_round = structs.replace(self.this_round, floored=False, swing=None)
        fighter = structs.replace(self.fighter, posture=swing.posture, at=swing.at, this_round=this_round)
        return replace(self, sheet=swing.sheet, fighter=fighter)

    def metres_to(self, other: "Combatant") -> int:
        return whole_units(self.fighter.at.distance(other.fighter.at))

    def touches(self, other: "Combatant") -> bool:
        """Whether ``metres_to`` him is within ``REACH``, with nothing in between."""
        here, there = self.fighter.at, other.fighter.at
        east, north = there.x - here.x, there.y - here.y
        if east * east + north * north >= OUT_OF_REACH_SQUARED:
            return False
        return self.scene.site is None or self.scene.site.can_strike(self, here, other)

    def opposes(self, other: "Combatant") -> bool:
        return other.fighter.side in HOSTILE[self.fighter.side]

    def note_attacker(self, attacker: "Combatant") -> None:
        if attacker.key not in self.fighter.attacked_by:
            self.fighter.attacked_by.append(attacker.key)

    def dares_attack(self, other: "Combatant") -> bool:
        """The demoralized start no fight."""
        return not self.under("demoralized") or other.key in self.fighter.attacked_by or self.touches(other)
