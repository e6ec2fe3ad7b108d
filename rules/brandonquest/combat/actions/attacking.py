"""Attacking, and loading to shoot."""

from collections.abc import Iterator, Sequence
from typing import NoReturn

from msgspec import structs

from rules.asking import Resolver
from rules.brandonquest import gear
from rules.brandonquest.catalogue import Harm
from rules.brandonquest.chance import Chance
from rules.brandonquest.checks import require_skill
from rules.brandonquest.combat import blows, chances, damage, targeting
from rules.brandonquest.combat.actions.base import (
    ACTION,
    MINOR,
    Action,
    Cost,
    foes_first,
    require_daring,
    step_in,
    take_step,
)
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.damage import Blow
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.equipment import Arm, Equipment
from rules.brandonquest.sheet import Item
from rules.brandonquest.site import walled_off
from rules.caching import cached
from rules.dice import Dice
from rules.events import counted, secret
from rules.refusal import Refused


def arm_named(actor: Combatant, key: str) -> Arm:
    arm, _ = _arm_and_dice(actor.equipment, key) or _refuse_weapon(actor)
    return arm


def ready_arms(actor: Combatant) -> Sequence[Arm]:
    return actor.equipment.ready_arms(bool(actor.fighter.mount))


def _needs_a_hand(actor: Combatant, arm: Arm) -> bool:
    return arm.item is None and arm.use.holds and not actor.equipment.in_hand(arm, actor.is_mounted)


def loading_needed(arm: Arm) -> int:
    return max(0, max(1, arm.use.loading) - arm.item.loading) if arm.item and arm.use.kind == "fired" else 0


def rank_with(actor: Combatant, arm: Arm) -> int:
    return actor.dex_rank if arm.use.is_missile else actor.melee_rank + arm.use.strike_rank


def blow_of(scene: Scene, actor: Combatant, deed: Deed) -> Blow:
    striker = actor.as_he_swung()
    arm, dice = _arm_and_dice(striker.equipment, deed.using) or _refuse_weapon(striker)
    harm = deed.harm or _usual_harm(striker, arm.use.harms)
    return Blow(scene, striker, scene.target(actor, deed.target), arm, deed, dice, harm)


def _usual_harm(striker: Combatant, harms: tuple[Harm, ...]) -> Harm:
    """A weapon that can do either thrusts under water."""
    if harms[0] == "slashing" and striker.is_under_water:
        return next((harm for harm in harms if harm != "slashing"), "slashing")
    return harms[0]


def _refuse_weapon(actor: Combatant) -> NoReturn:
    raise Refused(f"{actor.name} has no such weapon.", code="no_such_weapon")


@cached
def _arm_and_dice(equipment: Equipment, key: str) -> tuple[Arm, Dice] | None:
    for arm in equipment.arms:
        if arm.key == key and arm.use.skill:
            return arm, damage.weapon_dice(equipment, arm)
    return None


class Attack(Action):
    key, group, button, die = "attack", "Attack", "Roll the attack", "attack"
    fields = ("all_out", "location", "harm", "manner", "modifier", "band", "unparryable", "total_surprise")
    exerts = stands = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        striker = actor.as_he_swung()
        # A grapple stays on the list while his hands are full, so that he is told why it cannot be done.
        for arm in [*ready_arms(striker), *(arm for arm in gear.arms(striker) if _needs_a_hand(striker, arm))]:
            verb = {"thrown": "Throw ", "fired": "Shoot "}.get(arm.use.kind, "Attack with " if arm.item else "")
            name = arm.name.lower() if verb else arm.name
            needs = f" with {arm.use.needs}" if arm.use.needs else ""
            yield arm.key, f"{verb}{name}{needs}"

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        likeliest = targeting.quarry(scene, actor)
        others = [other for other in foes_first(scene, actor) if not (other.is_spirit or other.condition.dead)]
        return sorted(others, key=lambda other: other is not likeliest)

    def complete(self, scene: Scene, actor: Combatant, deed: Deed) -> Deed:
        own = scene.cast.get(deed.target)
        will_do = own and own in scene.others(actor) and not (own.is_spirit or own.condition.dead)
        return deed if will_do else super().complete(scene, actor, deed)

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        blow = blow_of(scene, actor, deed)
        striker, arm, target = blow.striker, blow.arm, blow.target
        if arm not in ready_arms(striker):
            if _needs_a_hand(striker, arm):
                raise Refused(f"{actor.name} needs a free hand to {arm.name.lower()}.", code="no_free_hand")
            raise Refused(f"{actor.name} does not have the {arm.name.lower()} ready for that.", code="weapon_not_ready")
        if target.is_spirit:
            raise Refused(f"{target.name} has no body for a weapon to harm.", code="no_body")
        if striker.skill(arm.use.skill) <= 0:
            require_skill(striker, striker.chance(arm.use.skill))
        _check_options(blow)
        if striker.effects:
            require_daring(striker, target)
        cost = Cost(2) if deed.all_out else ACTION
        if not arm.use.is_missile:
            if _reaches(blow):
                return cost
            if actor.this_round.swing and not actor.actions_left:
                raise Refused(
                    f"{actor.name} was struck in mid-swing, and {target.name} is out of reach.", code="out_of_reach"
                )
            return cost + step_in(scene, actor, target)
        if not striker.has_clear_line(target):
            raise walled_off(actor, target)
        if chances.band_of(striker, target, arm, deed) is None:
            metres = actor.metres_to(target)
            raise Refused(
                f"{target.name} is {metres} m away, and the {arm.name.lower()} carries {arm.use.ranges[2]}.",
                code="out_of_range",
            )
        if arm.use.shoots and not gear.ammunition(striker, arm.use):
            raise Refused(f"{actor.name} has nothing left to shoot from the {arm.name.lower()}.", code="no_ammunition")
        if arm.use.loading and (needed := loading_needed(arm)):
            raise Refused(
                f"The {arm.name.lower()} needs {counted(needed, 'more action')} of loading.", code="not_loaded"
            )
        return cost + MINOR if loading_needed(arm) else cost

    def strike_rank(self, actor: Combatant, deed: Deed) -> int:
        striker = actor.as_he_swung()
        return rank_with(striker, arm_named(striker, deed.using))

    def chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance:
        blow = blow_of(scene, actor, deed)
        return chances.attack_chance(blow.striker, blow.target, blow.arm, deed)

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        blow = blow_of(scene, actor, deed)
        arm, target = blow.arm, blow.target
        item = actor.item(arm.item.key) if arm.item and blow.striker is not actor else arm.item
        if not (arm.use.is_missile or _reaches(blow)):
            take_step(resolver, scene, actor, target)
        if resolver.listening and (band := chances.band_of(blow.striker, target, arm, deed)):
            limits = "/".join(map(str, arm.use.ranges))
            working = "The GM's ruling" if deed.band else f"{blow.striker.metres_to(target)} m, against {limits} m"
            resolver.line("Range", "missile.range", band.capitalize(), working, actor.seen_by)
        if deed.unparryable:
            resolver.line("Unparryable", "defence.unparryable", "Only a dodge can meet it", seen_by=actor.seen_by)
        if resolver.listening and chances.is_concealed(actor, arm):
            working = f"The {arm.name.lower()} was out of sight until now"
            resolver.line("Concealed weapon", "situation.surprise", "Total surprise", working, actor.seen_by)
        if item and arm.use.kind == "thrown":
            item = gear.part_with(actor, item, resolver.new_key(), target.fighter.at)
        elif item and arm.use.kind == "fired":
            item = _fire(resolver, actor, arm, item)
        blows.strike(resolver, actor, blow, item)
        if arm.use.is_missile and (actor.effects or blow.striker.effects):
            _spend_missile_magic(resolver, actor, blow, item)
        if arm.weapon.concealable:
            actor.this_round.unseen_weapon, actor.fighter.has_shown_concealed = "", True


def _fire(resolver: Resolver, actor: Combatant, arm: Arm, weapon: Item) -> Item:
    """Unload the weapon and use up a missile. Returns the weapon as it now is."""
    if weapon.loading:
        weapon = actor.sheet.update_item(weapon, loading=0)
    if shot := gear.ammunition(actor, arm.use):
        shot = actor.sheet.update_item(shot, count=shot.count - 1)
        if resolver.listening:
            resolver.line("Ammunition", "missile.loading", f"{shot.count} left", actor.item_name(shot), actor.numbers)
    return weapon


def _spend_missile_magic(resolver: Resolver, actor: Combatant, blow: Blow, missile: Item | None) -> None:
    extra = blow.under("multimissile")
    for _ in range(extra.points if extra else 0):
        if not blow.target.condition.dead:
            blows.strike(resolver, actor, structs.replace(blow, phantom=True), None)
    if blow.under("flaming") and blow.arm.use.kind == "thrown" and missile:
        actor.sheet.remove_item(missile)
    if spent := [e for e in actor.effects if e.item == blow.arm.item_key and actor.spell(e).on == "missile"]:
        actor.condition.effects = [effect for effect in actor.condition.effects if effect not in spent]


def _reaches(blow: Blow) -> bool:
    """From where he swung, or by the GM's ruling."""
    return blow.striker.has_clear_line(blow.target) if blow.deed.band else blow.striker.touches(blow.target)


def _check_options(blow: Blow) -> None:
    arm, deed, target = blow.arm, blow.deed, blow.target
    harm = blow.harm
    if harm not in arm.use.harms:
        raise Refused(f"The {arm.name.lower()} does no {harm} damage.", code="wrong_damage_type")
    if harm == "slashing" and blow.striker.is_under_water:
        raise Refused(
            f"The {arm.name.lower()} cannot slash under water, unless the GM allows it.", code="slash_under_water"
        )
    if deed.location and target.body.find(deed.location) is None:
        raise Refused(f"{target.name} has no such location to aim at.", code="no_such_location")
    if arm.use.is_missile and (deed.all_out or deed.manner):
        raise Refused("A missile cannot be all-out, be pulled, or hold.", code="melee_only")
    if deed.manner == "hold" and not arm.use.holds:
        raise Refused("Only a grapple can hold.", code="not_a_grapple")
    if deed.manner == "hold" and blow.scene.holder_of(target):
        raise Refused(f"{target.name} is held already.", code="already_held")


class Load(Action):
    key, group, rule, button = "load", "Gear", "missile.loading", "Load"
    fields = ("actions",)
    reveals = False

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        return ((arm.key, f"Load {arm.name.lower()}") for arm in ready_arms(actor) if loading_needed(arm))

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        arm = arm_named(actor, deed.using)
        if arm not in ready_arms(actor) or not loading_needed(arm):
            raise Refused(f"The {arm.name.lower()} is not in hand and unloaded.", code="cannot_load")
        if arm.use.shoots and not gear.ammunition(actor, arm.use):
            raise Refused(f"{actor.name} has nothing left to load the {arm.name.lower()} with.", code="no_ammunition")
        if not arm.use.loading:
            return MINOR
        return Cost(self._steps(arm, deed))

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        arm = arm_named(actor, deed.using)
        if arm.item:
            actor.sheet.update_item(arm.item, loading=arm.item.loading + self._steps(arm, deed))
        needed = loading_needed(arm_named(actor, deed.using))
        rest = secret(f": {counted(needed, 'action')} to go", actor.numbers) if needed else ""
        resolver.tell(
            [actor.named, f" {'is loading' if needed else 'loads'} the {arm.name.lower()}", rest, "."], actor.seen_by
        )

    def _steps(self, arm: Arm, deed: Deed) -> int:
        return max(1, min(deed.actions, 2, loading_needed(arm)))
