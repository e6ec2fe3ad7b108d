"""A fight with its fighters' sheets: who stands where, who can do what, and whose turn it is."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from msgspec import structs

from rules.brandonquest.chance import HALF, Chance, Modifier
from rules.brandonquest.checks import DARKNESS, Light, skill_chance
from rules.brandonquest.combat.state import ACTIONS_A_ROUND, Fight, Fighter, Posture, Situation, ThisRound
from rules.brandonquest.figure import Figure
from rules.brandonquest.sheet import Effect
from rules.events import EVERYONE, GM_ALONE
from rules.field import Point, crosses, side_of, whole_units
from rules.refusal import Refused
from rules.sides import Side, next_mark, opposed

LIT_METRES = 10
REACH = 2
"""Metres within which two fighters are in contact."""


@dataclass(eq=False)
class Combatant(Figure):
    fighter: Fighter = field(kw_only=True)
    scene: "Scene" = field(kw_only=True)

    @property
    def this_round(self) -> ThisRound:
        return self.fighter.this_round

    @property
    def standing_in(self) -> bool:
        """Whether he is still a force in the fight."""
        return not (self.fighter.status or self.helpless)

    @property
    def actions_left(self) -> int:
        if self.this_round.floored or not self.standing_in:
            return 0
        lost = self.this_round.lost + ("weakened" in self.states) + bool(self.fighter.surprise)
        return max(0, ACTIONS_A_ROUND - self.this_round.spent - lost)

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
        return (posture, "kneeling", "sitting")[self.legs_out]

    @property
    def situation(self) -> Situation:
        own, common = self.fighter.situation, self.scene.fight.situation
        return Situation(
            own.light or common.light,
            own.room or common.room,
            own.water or common.water,
            own.modifier + common.modifier,
        )

    @property
    def light(self) -> Light:
        light = self.situation.light or "light"
        near = (c for c in self.scene.around(self) if self.metres_to(c) <= LIT_METRES)
        return "light" if light == "light" or self.under("light") or any(c.under("light") for c in near) else light

    @property
    def peering_over_shield(self) -> bool:
        """Head and chest both behind the shield, so that he cannot see ahead."""
        return {"head", "chest"} <= set(self.fighter.cover) and any(self.covers(item.weapon) for item in self.held)

    def covers(self, weapon_key: str) -> int:
        weapon = self.rules.catalogue.weapons.get(weapon_key)
        return weapon.covers if weapon else 0

    def chance(self, skill: str) -> Chance:
        """A skill, with all that bears on any skill of his in this fight."""
        blind = self.peering_over_shield and self.rules.catalogue.skill(skill).sight
        chance = skill_chance(self, skill, "light" if blind else self.light)
        if blind:
            chance = chance.modified(
                Modifier("Behind the shield", "defence.shield-cover", times=DARKNESS["pitch"].times)
            )
        if self.this_round.stumbling:
            chance = chance.modified(Modifier("Stumbling", "attack.fumble-table", times=HALF))
        return chance.modified(Modifier("The GM's modifier", "roll.modifiers", add=self.situation.modifier))

    def as_he_swung(self) -> "Combatant":
        """Himself, or as he was before the blow that landed at the same moment as his own."""
        if (swing := self.this_round.swing) is None:
            return self
        this_round = structs.replace(self.this_round, floored=False, swing=None)
        fighter = structs.replace(self.fighter, posture=swing.posture, at=swing.at, this_round=this_round)
        return replace(self, sheet=swing.sheet, fighter=fighter)

    def metres_to(self, other: "Combatant") -> int:
        return whole_units(self.fighter.at.distance(other.fighter.at))

    def opposes(self, other: "Combatant") -> bool:
        return opposed(self.fighter.side, other.fighter.side)


class Scene:
    def __init__(self, fight: Fight, figures: Iterable[Figure]) -> None:
        """A fighter with no figure, such as one whose character was archived, takes no part."""
        self.fight = fight
        self.figures = {figure.key: figure for figure in figures}
        self.cast: dict[str, Combatant] = {}
        for fighter in fight.fighters:
            if fighter.key in self.figures:
                self.enter(fighter)

    def enter(self, fighter: Fighter) -> Combatant:
        figure = self.figures[fighter.key]
        seen_by = GM_ALONE if fighter.hidden else EVERYONE
        combatant = self.cast[fighter.key] = Combatant(
            figure.key,
            figure.name,
            figure.sheet,
            figure.rules,
            figure.now,
            figure.numbers,
            seen_by,
            fighter=fighter,
            scene=self,
        )
        return combatant

    def as_players_see_it(self) -> "Scene":
        """The same fight as if its hidden fighters did not exist."""
        return Scene(self.fight, (c for c in self.cast.values() if not c.fighter.hidden))

    def __getitem__(self, key: str) -> Combatant:
        if key not in self.cast:
            raise Refused("That fighter is not in the fight.")
        return self.cast[key]

    def around(self, actor: Combatant) -> list[Combatant]:
        """Everyone else on the field that he can see, nearest first."""
        others = (c for c in self.cast.values() if c.key != actor.key and not c.fighter.hidden)
        present = (c for c in others if c.fighter.status != "fled")
        return sorted(present, key=lambda other: actor.fighter.at.distance(other.fighter.at))

    def target(self, actor: Combatant, key: str) -> Combatant:
        """A hidden fighter gets the same answer as one who does not exist."""
        other = self.cast.get(key)
        if other is None or other.key == actor.key or other.fighter.hidden or other.fighter.status == "fled":
            raise Refused("Pick a target who is on the field.")
        return other

    def enemies(self, actor: Combatant) -> list[Combatant]:
        return [other for other in self.around(actor) if actor.opposes(other) and other.standing_in]

    def in_melee(self, actor: Combatant) -> bool:
        return any(actor.metres_to(enemy) <= REACH and not enemy.is_spirit for enemy in self.enemies(actor))

    def walls(self) -> list[tuple[Combatant, Effect, tuple[Point, Point]]]:
        return [(c, effect, effect.wall) for c in self.cast.values() for effect in c.effects if effect.wall]

    def wall_between(self, looker: Combatant, other: Combatant) -> tuple[str, str] | None:
        """The name and rule of a wall that keeps one from seeing the other. A Lightwall is clear from its own side."""
        for bearer, effect, ends in self.walls():
            spell, at = bearer.spell(effect), looker.fighter.at
            if crosses(ends, (at, other.fighter.at)) and not (spell.state == "lightwall" and side_of(ends, at) == 1):
                return spell.name, bearer.rules.catalogue.spell_rule(effect.spell)
        return None

    def mount_of(self, rider: Combatant) -> Combatant | None:
        return self.cast.get(rider.fighter.mount)

    def rider_of(self, mount: Combatant) -> Combatant | None:
        return next((c for c in self.cast.values() if c.fighter.mount == mount.key), None)

    def holder_of(self, held: Combatant) -> Combatant | None:
        holder = self.cast.get(held.fighter.held_by)
        return holder if holder and holder.standing_in and holder.metres_to(held) <= REACH else None

    def order(self) -> list[Combatant]:
        """Those who have yet to act in this round, the next one first."""
        if self.fight.stage != "rounds":
            return []
        due = [(c.this_round.due, index, c) for index, c in enumerate(self.cast.values()) if self._has_a_turn(c)]
        return [combatant for *_, combatant in sorted(due)]

    @property
    def turn(self) -> Combatant | None:
        order = self.order()
        return order[0] if order and not self.is_over else None

    def _has_a_turn(self, actor: Combatant) -> bool:
        this_round = actor.this_round
        if this_round.due is None or self.rider_of(actor) or self._only_grazes(actor):
            return False
        only_the_minor_action = not (this_round.acted or this_round.floored or this_round.spent)
        return bool(this_round.swing or actor.actions_left or (only_the_minor_action and actor.standing_in))

    def _only_grazes(self, actor: Combatant) -> bool:
        """Someone's riderless mount holds up no round, unless it is given a plan."""
        if not actor.species.mount or actor.fighter.plan.action or actor.this_round.swing:
            return False
        team = (c for c in self.cast.values() if c.fighter.side == actor.fighter.side and not c.fighter.hidden)
        return not all(c.species.mount for c in team)

    def sides(self) -> dict[Side, bool]:
        """Each side that came to fight, and whether it still can. Mounts count only on a side that has nothing else."""
        members: dict[Side, list[Combatant]] = {}
        for combatant in self.cast.values():
            if combatant.fighter.side != "neutral":
                members.setdefault(combatant.fighter.side, []).append(combatant)
        return {
            side: any(c.standing_in or c.this_round.swing for c in [c for c in team if not c.species.mount] or team)
            for side, team in members.items()
        }

    @property
    def is_decided(self) -> bool:
        sides = self.sides()
        return len(sides) > 1 and sum(sides.values()) < 2

    @property
    def is_over(self) -> bool:
        return self.fight.stage == "rounds" and self.is_decided and not self.fight.playing_on

    def with_partner(self, combatant: Combatant) -> list[Combatant]:
        """A rider and his mount move, hide and flee as one."""
        partner = self.mount_of(combatant) or self.rider_of(combatant)
        return [combatant, partner] if partner else [combatant]

    def hide(self, combatant: Combatant) -> None:
        for each in self.with_partner(combatant):
            if not each.is_foe:
                raise Refused("Players’ characters cannot be hidden from the players.")
            each.fighter.hidden, each.seen_by = True, GM_ALONE

    def reveal(self, combatant: Combatant) -> None:
        for each in self.with_partner(combatant):
            self._show(each)

    def _show(self, combatant: Combatant) -> None:
        fighter = combatant.fighter
        fighter.hidden, combatant.seen_by = False, EVERYONE
        taken = {other.mark for other in self.fight.fighters}
        fighter.mark = fighter.mark or next_mark(combatant.name, taken, is_foe=combatant.is_foe)
