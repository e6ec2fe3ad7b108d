"""Casting in a fight, moving a wall, spirit combat, and sending a bound spirit out."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import structs

from rules.asking import Option, Table
from rules.brandonquest.chance import Chance, Level, percent_reaching
from rules.brandonquest.checks import gm_modifier
from rules.brandonquest.combat import chances, moving
from rules.brandonquest.combat.actions.base import ACTION, Action, Cost, foes_first, step_in, take_step
from rules.brandonquest.combat.scene import Combatant, Scene
from rules.brandonquest.combat.state import FIRST, QUICK_POINTS, Deed, Fighter, Slot, ThisRound
from rules.brandonquest.figure import Figure
from rules.brandonquest.magic import attempt, casting, running, spirits
from rules.brandonquest.magic.attempt import Attempt, Casting
from rules.brandonquest.sheet import Condition, Effect, Sheet, Store
from rules.brandonquest.spellbook import Kind
from rules.events import EVERYONE, Name, Words, counted
from rules.field import UNIT, Point
from rules.refusal import Refused

WALL_METRES = 10
WALL_PACE = 5
BOUND_SPECIES = "ghost"


def casting_of(deed: Deed) -> Casting:
    return Casting(deed.using, deed.points, deed.target, deed.subject, deed.source, deed.note, deed.slyly)


def company(scene: Scene, actor: Combatant) -> dict[str, Combatant]:
    return {other.key: other for other in (actor, *scene.around(actor))}


class Cast(Action):
    """Spirit magic. ``using`` is the spell. A wall's target is the fighter that it is set against."""

    key, group, rule, button, die = "cast", "Magic", "round.long-actions", "Cast", "casting"
    fields = ("points", "subject", "source", "note", "slyly")
    kind: ClassVar[Kind] = "spirit"

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        spells = {entry.spell: spell for _, entry, spell in attempt.castable(actor, company(scene, actor))}
        return ((key, f"Cast {spell.name}") for key, spell in spells.items() if spell.kind == self.kind)

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        spell = actor.rules.catalogue.spells.get(deed.using)
        if spell is None or spell.on == "self":
            return []
        others = foes_first(scene, actor)
        if spell.attack or spell.on in ("wall", "spirit"):
            quarry = chances.quarry(scene, actor)
            return [*sorted(others, key=lambda other: other is not quarry), *[actor] * (spell.on != "wall")]
        return [actor, *sorted(others, key=actor.opposes)]

    def complete(self, scene: Scene, actor: Combatant, deed: Deed) -> Deed:
        targets = self.targets(scene, actor, deed)
        kept = [target for target in targets if target.key == deed.target]
        allowed = QUICK_POINTS - actor.this_round.quick_points if self.kind == "spirit" else 0
        filled = attempt.complete(casting_of(deed), actor, company(scene, actor), kept or targets, allowed)
        return structs.replace(deed, target=filled.target, points=filled.points, subject=filled.subject)

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        points = self._attempt(scene, actor, deed).points
        if self.kind == "divine":
            return ACTION
        if points > QUICK_POINTS:
            if not deed.takes_both_actions:
                raise Refused(f"A spell of over {QUICK_POINTS} points takes both actions, and must be planned.")
            return Cost(2)
        if points > (left := QUICK_POINTS - actor.this_round.quick_points):
            raise Refused(
                f"One-action spells come to {QUICK_POINTS} points a round at most. {actor.name} has {left} left."
            )
        return ACTION

    def chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance | None:
        return self._attempt(scene, actor, deed).chance

    def perform(self, table: Table, scene: Scene, actor: Combatant, deed: Deed) -> None:
        tried = self._attempt(scene, actor, deed)
        target, unseen = scene[tried.target.key], casting.goes_unseen(table, tried)
        if actor.fighter.hidden and not unseen:
            scene.reveal(actor)
        if self.kind == "spirit":
            actor.this_round.quick_points += tried.points
        if (actor.fighter.plan.action, actor.fighter.plan.using) == (deed.action, deed.using):
            actor.fighter.plan = Deed()
        before, dex, rank = target.hit_points, target.score("DEX"), target.dex_rank
        states = casting.cast(table, tried, unseen=unseen)
        moving.follow_up(table, scene, target, states, hurt=target.hit_points < before)
        if (due := target.this_round.due) and target is not actor:
            target.this_round.due = Slot(
                due.wave, due.rank + target.dex_rank - rank, due.slowness + dex - target.score("DEX")
            )
        if tried.spell.state == "controlled" and target.under("controlled"):
            target.fighter.side, target.fighter.plan, target.condition.overcome = actor.fighter.side, Deed(), False
        table.tell_consequences(target.seen_by, [target.named, "’s rider keeps the saddle."], target.seen_by)

    def _attempt(self, scene: Scene, actor: Combatant, deed: Deed) -> Attempt:
        others = company(scene, actor)
        target = others.get(deed.target, actor)
        tried = attempt.prepare(casting_of(deed), actor, others, allied=target.fighter.side == actor.fighter.side)
        spell, metres = tried.spell, actor.metres_to(target)
        if spell.kind != self.kind:
            raise Refused(f"{spell.name} is not {self.kind} magic.")
        if spell.on == "wall":
            return structs.replace(tried, wall=_wall(actor.fighter.at, target.fighter.at, spell.reach))
        if tried.target is not actor and metres > spell.reach:
            raise Refused(f"{target.name} is {metres} m away, and {spell.name} reaches {spell.reach}.")
        if tried.target is not actor and (wall := scene.wall_between(actor, target)):
            raise Refused(f"{actor.name} cannot see {target.name} through the {wall[0]}.")
        return tried


class Invoke(Cast):
    """Divine magic."""

    key, rule, die, kind = "invoke", "magic.casting", "", "divine"


def _wall(caster: Point, against: Point, reach: int) -> tuple[Point, Point]:
    """Square across the line between the two, half way along it."""
    against = against if against.distance(caster) >= UNIT else Point(caster.x + 4 * UNIT, caster.y)
    middle = caster.toward(against, min(caster.distance(against) // 2, reach * UNIT))
    along = Point(middle.x - (against.y - caster.y), middle.y + (against.x - caster.x))
    half = WALL_METRES * UNIT // 2
    return middle.toward(along, -half), middle.toward(along, half)


class MoveWall(Action):
    key, group, rule, button = "move-wall", "Magic", "spell.darkwall", "Move it"

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        return ((e.key, f"Move the {actor.spell(e).name} {WALL_PACE} m toward") for e in actor.effects if e.wall)

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        return [*foes_first(scene, actor), actor]

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        self._moved(scene, actor, deed)
        return ACTION

    def perform(self, table: Table, scene: Scene, actor: Combatant, deed: Deed) -> None:
        effect, ends = self._moved(scene, actor, deed)
        effect.wall = ends
        table.tell([actor.named, f" moves the {actor.spell(effect).name} {WALL_PACE} m."], actor.seen_by)

    def _moved(self, scene: Scene, actor: Combatant, deed: Deed) -> tuple[Effect, tuple[Point, Point]]:
        goal = actor if deed.target == actor.key else scene.target(actor, deed.target)
        for effect in actor.effects:
            if effect.key == deed.using and effect.wall:
                one, other = effect.wall
                middle = Point((one.x + other.x) // 2, (one.y + other.y) // 2)
                moved = middle.toward(goal.fighter.at, WALL_PACE * UNIT)
                x, y = moved.x - middle.x, moved.y - middle.y
                return effect, (Point(one.x + x, one.y + y), Point(other.x + x, other.y + y))
        raise Refused(f"{actor.name} has no such wall to move.")


class SpiritAttack(Action):
    """One of the two must be a spirit."""

    key, group, rule, button, die = "spirit-attack", "Attack", "spirit.exchange", "Roll the attack", "attack"
    fields = ("modifier",)
    stands = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        if self.targets(scene, actor, Deed()):
            yield "", "Attack in spirit combat"

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        others = (other for other in foes_first(scene, actor) if actor.is_spirit or other.is_spirit)
        return [other for other in others if "POW" in other.scores and not other.helpless]

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        target = scene.target(actor, deed.target)
        if target not in self.targets(scene, actor, deed):
            raise Refused(f"{actor.name} cannot meet {target.name} in spirit combat.")
        if not actor.magic_points:
            raise Refused(f"{actor.name} has no magic points to attack with.")
        return ACTION + step_in(scene, actor, target)

    def chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance:
        return spirits.attack_chance(actor).modified(gm_modifier(deed.modifier))

    def perform(self, table: Table, scene: Scene, actor: Combatant, deed: Deed) -> None:
        target, chance = scene.target(actor, deed.target), self.chance(scene, actor, deed)
        take_step(table, scene, actor, target)
        natural = spirits.roll(table, actor, "attack", "Spirit attack", chance)
        first = chance.target().level(natural)
        defence = _spirit_defence(table, actor, target, first) if first >= Level.NORMAL else None
        level = spirits.read(table, actor, "Spirit attack", chance, defence, natural)
        running.provoke(table, target)
        if level is Level.FUMBLE:
            spirits.fumble(table, actor)
            actor.fighter.next_lost += 1
        if defence is None or level < Level.NORMAL:
            ending = " and fumbles." if level is Level.FUMBLE else " and finds no hold."
            table.tell([actor.named, " reaches for ", target.named, ending], target.seen_by)
            return
        answer = spirits.roll(table, target, "defence-die", "Spirit defence", defence)
        effect = level.against(spirits.read(table, target, "Spirit defence", defence, chance, answer))
        if effect is Level.MISS:
            table.tell([actor.named, " reaches for ", target.named, ", who holds firm."], target.seen_by)
            return
        sentence, fate = spirits.strike(table, actor, target, effect)
        if fate in ("possess", "afflict"):
            actor.fighter.status = "fled"
        moving.follow_up(table, scene, target, set(), hurt=False)
        table.tell(sentence, target.seen_by)


def can_guard_spirit(defender: Combatant) -> bool:
    fixed = defender.this_round.fixed
    has_action = defender.actions_left > 0 and not (fixed and fixed.takes_both_actions)
    return has_action or "spirit" in defender.this_round.guards


def _spirit_defence(table: Table, attacker: Combatant, target: Combatant, level: Level) -> Chance:
    """Like a parry, one action covers the round."""
    active, passive = (spirits.defence_chance(target, active=active) for active in (True, False))
    if "spirit" in target.this_round.guards or not can_guard_spirit(target):
        return active if can_guard_spirit(target) else passive
    options = [
        Option("active", "Defend", (f"{active.label}; takes an action",), percent_reaching(active.target(), level)),
        Option("passive", "Only endure", (f"{passive.label}; no action",), percent_reaching(passive.target(), level)),
    ]
    note: Words = ["It will be a ", Name(f"{level.word} hit"), " unless it is stopped."]
    if (
        table.choose(target.key, "defence", options, f"{attacker.name} reaches for {target.name}", note=note)
        == "passive"
    ):
        return passive
    target.this_round.spent += 1
    target.this_round.guards.append("spirit")
    return active


class SendSpirit(Action):
    """The spirit becomes a fighter of its own, on his side, until the fight is closed."""

    key, group, rule, button = "send-spirit", "Magic", "spirit.bound", "Send it"

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        return ((store.key, f"Send {store.name} into the fight") for store in self._bound(actor))

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        if deed.using not in [store.key for store in self._bound(actor)]:
            raise Refused(f"{actor.name} has no such spirit to send.")
        return ACTION

    def perform(self, table: Table, scene: Scene, actor: Combatant, deed: Deed) -> None:
        store = next(store for store in self._bound(actor) if store.key == deed.using)
        store.sent = key = table.new_key()
        sheet = Sheet(BOUND_SPECIES, {"POW": store.power}, condition=Condition(magic_spent=store.spent))
        scene.figures[key] = Figure(key, store.name, sheet, actor.rules, actor.now)
        at = Point(actor.fighter.at.x, actor.fighter.at.y - moving.SWORD_LENGTH)
        scene.fight.fighters.append(Fighter(key, actor.fighter.side, at, ThisRound(due=Slot(FIRST, 1, 0))))
        spirit = scene.enter(scene.fight.fighters[-1])
        scene.reveal(spirit)
        table.line("Bound spirit", self.rule, counted(store.points, "magic point"), seen_by=actor.numbers)
        table.tell([actor.named, " sends ", spirit.named, " into the fight."], EVERYONE)

    def _bound(self, actor: Combatant) -> list[Store]:
        return [store for store in actor.sheet.stores if store.kind == "spirit" and not store.sent]


def recall_spirits(scene: Scene, leaving: list[Combatant]) -> None:
    """Bound spirits go home, with the magic points that they have left, when they or their masters leave."""
    for master in scene.cast.values():
        for store in master.sheet.stores:
            spirit = scene.cast.get(store.sent)
            if store.sent and (master in leaving or spirit in leaving):
                store.sent, store.spent = "", spirit.condition.magic_spent if spirit else store.spent
                if spirit:
                    spirit.fighter.status = "fled"
