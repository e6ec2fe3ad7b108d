"""The field as one fighter sees it on his turn."""

from collections.abc import Callable

from rules.brandonquest.combat import looks, targeting
from rules.brandonquest.combat.combatant import OUT_OF_REACH_SQUARED, Combatant
from rules.brandonquest.combat.scene import Scene, nearest_first
from rules.brandonquest.combat.state import Deed
from rules.sides import HOSTILE
from rules.tactics import USUAL

Idea = tuple[Deed, str | Callable[[], str]]
"""A deed, and the reason for it. One that takes working out is left as a function, which a rehearsal never calls."""


class View:
    """The hidden are in none of its lists, and loose mounts only among ``enemies``."""

    has_a_dazed_friend = False

    def __init__(self, scene: Scene, actor: Combatant) -> None:
        self.scene, self.actor, self.conduct = scene, actor, actor.sheet.conduct or USUAL
        self.is_told = actor.fighter.plan.action == "attack"  # by a person: a default never becomes a plan to attack
        self.friends: list[Combatant] = []  # who still fight
        self.fallen: list[Combatant] = []  # friends who are down, or have given up
        self.crippled = [actor] if actor.columns else []  # of his side: those with an area out of action
        self.enemies: list[Combatant] = []  # who are still a force
        self.dazed: list[Combatant] = []  # enemies who are none while they are left alone
        self.pressing: list[Combatant] = []  # the enemies of flesh who are within his reach
        side, here = actor.fighter.side, actor.fighter.at
        hostile = HOSTILE[side]
        for other in scene.cast.values():
            his = other.fighter
            if his.hidden:
                continue
            if his.side in hostile:
                if his.status or other.helpless:
                    continue
                if other.looks_dazed:
                    self.dazed.append(other)
                    continue
                self.enemies.append(other)
                east, north = his.at.x - here.x, his.at.y - here.y
                is_near = east * east + north * north < OUT_OF_REACH_SQUARED and not other.is_spirit
                if is_near and (not scene.site or actor.touches(other)):
                    self.pressing.append(other)
            elif his.side == side and other is not actor and not other.species.mount:
                is_out = his.status or other.helpless or his.is_fleeing
                if other.columns:
                    self.crippled.append(other)
                (self.fallen if is_out else self.friends).append(other)
                if other.looks_dazed:
                    self.has_a_dazed_friend = True

    def quarry(self) -> Combatant | None:
        if self.dazed:
            return targeting.quarry(self.scene, self.actor)
        return targeting.quarry_among(self.scene, self.actor, self.enemies, self.pressing)

    def of_flesh(self) -> list[Combatant]:
        """The enemies that a weapon is for, the nearest first."""
        return nearest_first(self.actor, [e for e in self.enemies if not (e.is_spirit or e.species.mount)])

    def is_engaged(self, enemy: Combatant) -> bool:
        """Whether a friend is at blows with him."""
        return any(friend.touches(enemy) and not friend.is_spirit for friend in self.friends)

    def is_under_fire(self) -> bool:
        """Whether someone could shoot him, or has attacked him and keeps his distance."""
        actor = self.actor
        for enemy in self.enemies:
            strikes_from_afar = enemy.key in actor.fighter.attacked_by and not enemy.is_spirit
            if (strikes_from_afar or looks.shoots(enemy)) and not actor.touches(enemy) and actor.has_clear_line(enemy):
                return True
        return False
