"""What bears on a fighter's skills from outside his sheet."""

from msgspec import Struct

from rules.brandonquest.build import Build
from rules.brandonquest.chance import HALF, Chance, Modifier
from rules.brandonquest.checks import DARKNESS, Light, own_chance
from rules.brandonquest.combat.state import Situation
from rules.brandonquest.house_rules import HouseRules
from rules.caching import cached

AS_FOR_ALL = Situation()


def combined(own: Situation, common: Situation) -> Situation:
    """A fighter's own situation, laid over the whole fight's."""
    return Situation(
        own.light or common.light,
        own.room or common.room,
        own.water or common.water,
        own.modifier + common.modifier,
    )


def crowd_penalty(attackers: int, blow: int) -> int:
    """On a defence against one attacker's ``blow``-th blow in the round."""
    return 0 if attackers == blow == 1 else 10 * attackers * blow


class Circumstances(Struct, frozen=True):
    """All that bears on a fighter's skills in a fight, beside his build. While it holds, so do his chances."""

    fatigue_level: int
    light: Light
    behind_shield: bool
    stumbling: bool
    modifier: int
    is_blind: bool = False

    def modifiers(self, skill: str, rules: HouseRules) -> list[Modifier]:
        needs_sight = rules.catalogue.skill(skill).sight
        modifiers = [Modifier("The GM's modifier", "roll.modifiers", add=self.modifier)]
        if self.is_blind and needs_sight:
            pass  # His own chance has the penalty, and darkness adds nothing to it.
        elif self.behind_shield and needs_sight:
            modifiers.append(Modifier("Behind the shield", "defence.shield-cover", times=DARKNESS["pitch"].times))
        elif needs_sight or rules.switches.darkness == "all":
            modifiers.append(DARKNESS[self.light])
        if self.stumbling:
            modifiers.append(Modifier("Stumbling", "attack.fumble-table", times=HALF))
        return modifiers


@cached
def chance_in(build: Build, circumstances: Circumstances, skill: str) -> Chance:
    chance = own_chance(build, circumstances.fatigue_level, skill)
    return chance.modified(*circumstances.modifiers(skill, build.rules))
