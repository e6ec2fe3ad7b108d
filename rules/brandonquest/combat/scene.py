"""A fight with its fighters' sheets: who stands where, who can do what, and whose turn it is."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from operator import attrgetter

from msgspec import msgpack, structs

from rules.brandonquest.combat.combatant import OUT_OF_REACH_SQUARED, REACH, Combatant
from rules.brandonquest.combat.site import FightSite
from rules.brandonquest.combat.state import (
    ACTIONS_A_ROUND,
    Fight,
    Fighter,
)
from rules.brandonquest.figure import Figure
from rules.brandonquest.sheet import Effect, Sheet
from rules.events import EVERYONE, GM_ALONE
from rules.field import Point, crosses, side_of
from rules.maps.terrain import BLANK, Terrain
from rules.refusal import Refused
from rules.sides import HOSTILE, Side, next_mark

_DUE = attrgetter("fighter.this_round.due")
_FIGHT = msgpack.Decoder(Fight)  # many times quicker than deepcopy


class Scene:
    def __init__(self, fight: Fight, figures: Iterable[Figure], terrain: Terrain | None = None) -> None:
        """A fighter with no figure, such as one whose character was archived, takes no part."""
        self.fight = fight
        self.figures = {figure.key: figure for figure in figures}
        self.cast: dict[str, Combatant] = {}
        self.terrain = terrain or Terrain()
        self.site = None if self.terrain.layout == BLANK.layout else FightSite(self)  # None on an open field
        self.onlookers: Callable[[], Mapping[str, Figure]] = dict  # reads those on the map who are not in the fight
        self.has_spirits = False  # or has had: it only spares looking for them
        self.has_mounts = False  # likewise
        for fighter in fight.fighters:
            if fighter.key in self.figures:
                self.enter(fighter)

    def enter(self, fighter: Fighter) -> Combatant:
        figure = self.figures[fighter.key]
        return self._enter(fighter, figure, figure.sheet)

    def _enter(self, fighter: Fighter, figure: Figure, sheet: Sheet) -> Combatant:
        seen_by = GM_ALONE if fighter.hidden else EVERYONE
        combatant = self.cast[fighter.key] = Combatant(
            figure.key,
            figure.name,
            sheet,
            figure.rules,
            figure.now,
            figure.numbers,
            seen_by,
            figure.pool,
            self.site,
            fighter=fighter,
            scene=self,
        )
        self.has_spirits |= combatant.is_spirit
        self.has_mounts |= combatant.species.mount or bool(fighter.mount)
        return combatant

    def copy(self) -> "Scene":
        """The same fight with its own state and sheets, to play on while this one is left as it is."""
        twin = Scene(_FIGHT.decode(msgpack.encode(self.fight)), [], self.terrain.copy())
        for fighter in twin.fight.fighters:
            if original := self.cast.get(fighter.key):
                copy = twin.figures[fighter.key] = twin._enter(fighter, original, deepcopy(original.sheet))
                copy.take_over(original)
        return twin

    def put_first(self, side: Side) -> None:
        """What the rules leave tied goes by the order of the fighters."""
        self.fight.fighters.sort(key=lambda fighter: fighter.side != side)
        self.cast = {each.key: self.cast[each.key] for each in self.fight.fighters if each.key in self.cast}

    def as_players_see_it(self) -> "Scene":
        """The same fight as if its hidden fighters did not exist. Their turns go on until the GM ends it."""
        seen = (c for c in self.cast.values() if not c.fighter.hidden)
        return Scene(structs.replace(self.fight, playing_on=True), seen, self.terrain)

    def __getitem__(self, key: str) -> Combatant:
        if key not in self.cast:
            raise Refused("That fighter is not in the fight.", code="no_such_fighter")
        return self.cast[key]

    def around(self, actor: Combatant) -> list[Combatant]:
        """Everyone else on the field that he can see, nearest first."""
        return nearest_first(actor, self.others(actor))

    def others(self, actor: Combatant) -> list[Combatant]:
        """The same, in no order."""
        return [
            c for c in self.cast.values() if not (c.key == actor.key or c.fighter.hidden or c.fighter.status == "fled")
        ]

    def target(self, actor: Combatant, key: str) -> Combatant:
        """A hidden fighter gets the same answer as one who does not exist."""
        other = self.cast.get(key)
        if other is None or other.key == actor.key or other.fighter.hidden or other.fighter.status == "fled":
            raise Refused("Pick a target who is on the field.", code="no_such_target")
        return other

    def enemies(self, actor: Combatant) -> list[Combatant]:
        """Those against him who are still a force, nearest first."""
        return nearest_first(actor, self.against(actor))

    def pressing(self, actor: Combatant) -> list[Combatant]:
        """The enemies who are within his reach, spirits among them."""
        hostile, here, found = HOSTILE[actor.fighter.side], actor.fighter.at, []
        for other in self.cast.values():
            his = other.fighter
            if his.side in hostile and not (his.status or his.hidden or other.helpless):
                east, north = his.at.x - here.x, his.at.y - here.y  # ``touches``, without a call for each enemy
                if east * east + north * north < OUT_OF_REACH_SQUARED and (not self.site or actor.touches(other)):
                    found.append(other)
        return found

    def in_melee(self, actor: Combatant) -> bool:
        near = self.pressing(actor)
        return any(not other.is_spirit for other in near) if self.has_spirits else bool(near)

    def against(self, actor: Combatant) -> list[Combatant]:
        """His ``enemies``, in no order, which is quicker."""
        hostile = HOSTILE[actor.fighter.side]
        return [
            other
            for other in self.cast.values()
            if (his := other.fighter).side in hostile and not (his.status or his.hidden or other.helpless)
        ]

    def walls(self) -> list[tuple[Combatant, Effect, tuple[Point, Point]]]:
        return [
            (c, effect, effect.wall) for c in self.cast.values() if c.effects for effect in c.effects if effect.wall
        ]

    def wall_between(self, looker: Combatant, other: Combatant) -> tuple[str, str] | None:
        """The name and rule of a wall that keeps one from seeing the other. A Lightwall is clear from its own side."""
        if self.site:
            wall = self.site.screen_between(looker.fighter.at, other.fighter.at)
            return (wall.name, looker.rules.catalogue.spell_rule(wall.data.get("spell", ""))) if wall else None
        for bearer in self.cast.values():
            for effect in bearer.sheet.condition.effects:
                if (
                    effect.wall
                    and effect in bearer.effects
                    and crosses(effect.wall, (looker.fighter.at, other.fighter.at))
                ):
                    spell = bearer.spell(effect)
                    if spell.state != "lightwall" or side_of(effect.wall, looker.fighter.at) != 1:
                        return spell.name, bearer.spell_rule(effect)
        return None

    def mount_of(self, rider: Combatant) -> Combatant | None:
        return self.cast.get(rider.fighter.mount)

    def rider_of(self, mount: Combatant) -> Combatant | None:
        if self.has_mounts:
            for combatant in self.cast.values():
                if combatant.fighter.mount == mount.key:
                    return combatant
        return None

    def holder_of(self, held: Combatant) -> Combatant | None:
        holder = self.cast.get(held.fighter.held_by)
        holds = holder and holder.standing_in and holder.metres_to(held) <= REACH and holder.has_clear_line(held)
        return holder if holds else None

    def order(self) -> list[Combatant]:
        """Those who have yet to act in this round, the next one first."""
        if self.fight.stage != "rounds":
            return []
        due = [(c.fighter.this_round.due, index, c) for index, c in enumerate(self.cast.values()) if self.has_a_turn(c)]
        return [combatant for *_, combatant in sorted(due)]

    @property
    def turn(self) -> Combatant | None:
        if self.fight.stage != "rounds":
            return None
        waiting = []  # a quick sieve, which lets through all for whom ``has_a_turn`` holds
        for each in self.cast.values():
            done = each.fighter.this_round
            if done.due and (done.swing or not (done.spent >= ACTIONS_A_ROUND or done.floored or each.helpless)):
                waiting.append(each)
        waiting.sort(key=_DUE)
        for combatant in waiting:
            if self.has_a_turn(combatant):
                return None if self.is_over else combatant
        return None

    def has_a_turn(self, actor: Combatant) -> bool:
        this_round = actor.fighter.this_round
        if this_round.due is None:
            return False
        if not (this_round.swing or actor.actions_left):
            has_minor_action = not (this_round.acted or this_round.floored or this_round.spent)
            if not (has_minor_action and actor.standing_in):
                return False
        return not (self.has_mounts and (self.rider_of(actor) or (actor.species.mount and self._only_grazes(actor))))

    def _only_grazes(self, mount: Combatant) -> bool:
        """Someone's riderless mount holds up no round, unless it is given a plan."""
        if mount.fighter.plan.action or mount.this_round.swing:
            return False
        team = (c for c in self.cast.values() if c.fighter.side == mount.fighter.side and not c.fighter.hidden)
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
        # Nearly always two sides can still fight, which is quick to see.
        able = None
        for each in self.cast.values():
            side = each.fighter.side
            if side != able and side != "neutral" and not (each.fighter.status or each.helpless or each.species.mount):
                if able:
                    return False
                able = side
        sides = self.sides()
        return len(sides) > 1 and sum(sides.values()) < 2

    @property
    def is_over(self) -> bool:
        return self.fight.stage == "rounds" and self.is_decided and not self.fight.playing_on

    def with_partner(self, combatant: Combatant) -> list[Combatant]:
        """A rider and his mount move, hide and flee as one."""
        partner = self.has_mounts and (self.mount_of(combatant) or self.rider_of(combatant))
        return [combatant, partner] if partner else [combatant]

    def hide(self, combatant: Combatant) -> None:
        for each in self.with_partner(combatant):
            if not each.is_foe:
                raise Refused("Players’ characters cannot be hidden from the players.", code="cannot_hide_player")
            each.fighter.hidden, each.seen_by = True, GM_ALONE

    def reveal(self, combatant: Combatant) -> None:
        for each in self.with_partner(combatant):
            self._show(each)

    def _show(self, combatant: Combatant) -> None:
        fighter = combatant.fighter
        fighter.hidden, combatant.seen_by = False, EVERYONE
        taken = {other.mark for other in self.fight.fighters}
        fighter.mark = fighter.mark or next_mark(combatant.name, taken, is_foe=combatant.is_foe)


def nearest_first(actor: Combatant, others: list[Combatant]) -> list[Combatant]:
    if len(others) > 1:
        distance = actor.fighter.at.distance
        others.sort(key=lambda other: distance(other.fighter.at))
    return others
