"""Casting in a fight, and moving a wall."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import structs

from rules.asking import Resolver
from rules.brandonquest.chance import Chance
from rules.brandonquest.combat import moving, targeting
from rules.brandonquest.combat.actions.base import ACTION, Action, Cost, foes_first, require_daring
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import ACTIONS_A_ROUND, QUICK_POINTS, Deed, Slot
from rules.brandonquest.magic import attempt, casting, placing, running
from rules.brandonquest.magic.attempt import Attempt, Casting
from rules.brandonquest.sheet import Effect, Item
from rules.brandonquest.spellbook import Kind
from rules.events import EVERYONE
from rules.field import UNIT, Point
from rules.refusal import Refused

WALL_PACE = 5


def casting_of(deed: Deed) -> Casting:
    return Casting(deed.using, deed.points, deed.target, deed.subject, deed.source, deed.note, deed.slyly, deed.to)


def fighters_in_sight(scene: Scene, actor: Combatant) -> dict[str, Combatant]:
    """Himself first, then the others from the nearest."""
    return {other.key: other for other in (actor, *scene.around(actor))}


def actions_to_cast(tried: Attempt) -> int:
    return 2 if tried.cost > QUICK_POINTS else 1


def fits_the_round(caster: Combatant, tried: Attempt) -> bool:
    """Whether he has the actions left for it, and the round has room for its magic points."""
    if tried.cost > QUICK_POINTS:
        return caster.actions_left >= ACTIONS_A_ROUND
    return caster.actions_left > 0 and tried.cost <= caster.quick_points_left


def too_many_points(caster: Combatant) -> str:
    left = caster.quick_points_left
    return f"One-action spells come to {QUICK_POINTS} points a round at most. {caster.name} has {left} left."


class _Checked(Cost, frozen=True, kw_only=True):
    """A spell's cost, with the casting that was checked to find it."""

    tried: Attempt


class Cast(Action):
    """Spirit magic. ``using`` is the spell. A wall's target is the fighter that it is set against."""

    key, group, rule, button, die = "cast", "Magic", "round.long-actions", "Cast", "casting"
    fields = ("points", "subject", "source", "note", "slyly", "to")
    kind: ClassVar[Kind] = "spirit"

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        spells = {entry.spell: spell for _, entry, spell in attempt.castable(actor, fighters_in_sight(scene, actor))}
        return ((key, f"Cast {spell.name}") for key, spell in spells.items() if spell.kind == self.kind)

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        spell = actor.rules.catalogue.spells.get(deed.using)
        if spell is None or spell.on == "self" or attempt.place_of(casting_of(deed), actor, spell):
            return []
        if spell.undoes_magic and actor.under("befuddled"):
            return [actor]
        others = foes_first(scene, actor)
        if spell.attack or spell.on in ("wall", "spirit"):
            quarry = targeting.quarry(scene, actor)
            others.sort(key=lambda other: other is not quarry)
            return others if spell.on == "wall" else [*others, actor]
        return [actor, *sorted(others, key=actor.opposes)]

    def complete(self, scene: Scene, actor: Combatant, deed: Deed) -> Deed:
        if deed.to:
            aimed = attempt.on_whoever_is_there(casting_of(deed), actor, fighters_in_sight(scene, actor))
            deed = structs.replace(deed, to=aimed.to, target=aimed.target)
        targets = self.targets(scene, actor, deed)
        kept = [target for target in targets if target.key == deed.target]
        spell = actor.rules.catalogue.spells.get(deed.using)
        likely = kept or (attempt.meant_for(spell, targets, actor.opposes) if spell else targets)
        allowed = actor.quick_points_left if spell and spell.takes_magic_points else 0
        filled = attempt.complete(casting_of(deed), actor, fighters_in_sight(scene, actor), likely, allowed)
        return structs.replace(deed, target=filled.target, points=filled.points, subject=filled.subject)

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        tried = self.prepare(scene, actor, deed)
        if tried.cost > QUICK_POINTS:
            if not actor.takes_both_actions(deed):
                raise Refused(
                    f"A spell of over {QUICK_POINTS} points takes both actions, and must be planned.",
                    code="must_be_planned",
                )
            return _Checked(2, tried=tried)
        if tried.cost > actor.quick_points_left:
            raise Refused(too_many_points(actor), code="too_many_spell_points")
        return _Checked(1, tried=tried)

    def strike_rank(self, actor: Combatant, deed: Deed) -> int:
        if self.kind == "divine":
            return actor.dex_rank
        if deed.points and (spell := actor.rules.catalogue.spells.get(deed.using)):
            return actor.dex_rank + (spell.points or deed.points)
        _, known, spell = attempt.find(actor, fighters_in_sight(actor.scene, actor), deed.using)
        return actor.dex_rank + (spell.points or known.points)

    def suits_the_befuddled(self, actor: Combatant) -> bool:
        """``attempt.prepare`` holds him to dispelling it."""
        return bool(running.realised(actor))

    def chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance | None:
        return self.prepare(scene, actor, deed).chance

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        assert isinstance(cost, _Checked)
        if (actor.fighter.plan.action, actor.fighter.plan.using) == (deed.action, deed.using):
            actor.fighter.plan = Deed()
        self.release(resolver, scene, actor, cost.tried)

    def release(self, resolver: Resolver, scene: Scene, actor: Combatant, tried: Attempt) -> None:
        target, unseen = scene[tried.target.key], casting.goes_unseen(resolver, tried)
        in_view = scene.site is None or not target.fighter.hidden or scene.site.party_sees(actor)
        if actor.fighter.hidden and actor.is_manifest and in_view and not unseen:
            scene.reveal(actor)
            resolver.also([actor.named, " comes out of hiding."])
        if resolver.listening and target is not actor:
            working = f"{actor.metres_to(target)} m, of {tried.spell.reach}"
            resolver.line("Range", "rq.spell-reach", "In reach", working, actor.numbers)
        before, dex, rank = target.hit_points, target.score("DEX"), target.dex_rank
        was_manifest = target.is_manifest
        result = casting.cast(resolver, tried, unseen=unseen)
        actor.fighter.this_round.quick_points += result.paid
        # Demoralize would defeat itself if it gave its target leave to fight the caster.
        if result.was_cast and tried.is_an_attack and tried.spell.state != "demoralized" and not unseen:
            target.note_attacker(actor)
        if target.fighter.hidden and target.is_manifest and not was_manifest:
            scene.reveal(target)
            resolver.tell([target.named, " appears."], EVERYONE)
        moving.follow_up(resolver, scene, target, result.states, hurt=target.hit_points < before)
        if target is not actor and (due := target.this_round.due):
            target.this_round.due = Slot(
                due.wave, due.rank + target.dex_rank - rank, due.slowness + dex - target.score("DEX")
            )
        if tried.spell.state == "controlled" and target.under("controlled"):
            target.fighter.side, target.fighter.plan, target.condition.overcome = actor.fighter.side, Deed(), False
        resolver.tell_consequences(target.seen_by, [target.named, "’s rider keeps the saddle."], target.seen_by)

    def prepare(self, scene: Scene, actor: Combatant, deed: Deed, item: Item | None = None) -> Attempt:
        others = {other.key: other for other in (actor, *scene.others(actor))}
        target = others.get(deed.target, actor)
        allied = target.fighter.side == actor.fighter.side
        tried = attempt.prepare(casting_of(deed), actor, others, allied=allied, item=item)
        spell = tried.spell
        if spell.kind != self.kind:
            raise Refused(f"{spell.name} is not {self.kind} magic.", code="wrong_kind_of_magic")
        if tried.place:
            return tried
        if spell.on == "wall":
            return structs.replace(tried, wall=_wall(actor.fighter.at, target.fighter.at, spell.reach))
        if tried.is_an_attack:
            require_daring(actor, target)
        if tried.target is not actor and (metres := actor.metres_to(target)) > spell.reach:
            raise Refused(
                f"{target.name} is {metres} m away, and {spell.name} reaches {spell.reach}.", code="out_of_range"
            )
        if tried.target is not actor and (wall := scene.wall_between(actor, target)):
            raise Refused(f"{actor.name} cannot see {target.name} through the {wall[0]}.", code="out_of_sight")
        return tried


class Invoke(Cast):
    """Divine magic."""

    key, rule, die, kind = "invoke", "magic.casting", "", "divine"


def _wall(caster: Point, against: Point, reach: int) -> tuple[Point, Point]:
    """Square across the line between the two, half way along it."""
    against = against if against.distance(caster) >= UNIT else Point(caster.x + 4 * UNIT, caster.y)
    middle = caster.toward(against, min(caster.distance(against) // 2, reach * UNIT))
    return placing.wall_along(middle, Point(middle.x - (against.y - caster.y), middle.y + (against.x - caster.x)))


class MoveWall(Action):
    """A wall that was cast before the fight has no place on the field until it is set."""

    key, group, rule, button = "move-wall", "Magic", "spell.darkwall", "Move it"

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        for effect in actor.effects:
            if (spell := actor.spell(effect)).on == "wall":
                moved = f"Move the {spell.name} {WALL_PACE} m toward"
                yield effect.key, moved if placing.wall_of(actor, effect) else f"Set the {spell.name} against"

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        return [*foes_first(scene, actor), actor]

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        self._moved(scene, actor, deed)
        return ACTION

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        effect, ends = self._moved(scene, actor, deed)
        name, was = actor.spell(effect).name, placing.wall_of(actor, effect)
        words = f" moves the {name} {WALL_PACE} m." if was else f" sets the {name} in place."
        if scene.site:
            placing.set_wall(scene.site, actor, effect, placing.middle_of(was) if was else actor.fighter.at, ends)
        else:
            actor.condition.update_effect(effect, wall=ends)
        resolver.tell([actor.named, words], actor.seen_by)

    def _moved(self, scene: Scene, actor: Combatant, deed: Deed) -> tuple[Effect, tuple[Point, Point]]:
        goal = actor if deed.target == actor.key else scene.target(actor, deed.target)
        for effect in actor.effects:
            if effect.key == deed.using and (spell := actor.spell(effect)).on == "wall":
                if (ends := placing.wall_of(actor, effect)) is None:
                    return effect, _wall(actor.fighter.at, goal.fighter.at, spell.reach)
                middle = placing.middle_of(ends)
                # The map's walls may have cut it short where it stood.
                one, other = placing.wall_along(middle, ends[1]) if scene.site else ends
                moved = middle.toward(goal.fighter.at, WALL_PACE * UNIT)
                x, y = moved.x - middle.x, moved.y - middle.y
                return effect, (Point(one.x + x, one.y + y), Point(other.x + x, other.y + y))
        raise Refused(f"{actor.name} has no such wall to move.", code="no_such_wall")
