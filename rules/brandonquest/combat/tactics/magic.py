"""The spells that would help him, or hinder an enemy, by more than his blow would."""

from collections.abc import Iterator
from math import inf

from msgspec import Struct

from rules.brandonquest import derived
from rules.brandonquest.chance import LEAST, MOST
from rules.brandonquest.combat import looks
from rules.brandonquest.combat.actions.movement import FOR_A_SHOT
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.state import QUICK_POINTS, Deed
from rules.brandonquest.combat.tactics import boosts, curses, fighting, means, weighing
from rules.brandonquest.combat.tactics.view import Idea, View
from rules.brandonquest.equipment import Arm
from rules.brandonquest.sheet import Effect
from rules.brandonquest.spellbook import METRES, ON_AN_ITEM, Spell

IN_A_LULL, WITH_FRIENDS_ENGAGED, WITH_AN_ACTION_OVER = 0.4, 0.7, 0.1
"""The share of his blow that a spell must be worth, when he could not strike at once."""
A_CASTER = 1.5
"""One whose spell is worth so many of his blows keeps back to cast it."""


class Weighed(Struct, frozen=True):
    worth: float
    spell: Spell
    deed: Deed
    why: str


def clearing_heads(view: View) -> Iterator[Idea]:
    """He dispels what he knows to cloud his own mind or a friend's."""
    actor = view.actor
    for effect in actor.effects:
        if effect.realised and effect.caster != actor.key and actor.spell(effect).attack:
            yield from _dispelling(actor, actor, effect)
    for friend in view.friends if not view.is_told else ():
        if friend.looks_dazed and (cloud := friend.under_spell("befuddled")):
            yield from _dispelling(actor, friend, cloud)


def _dispelling(actor: Combatant, bearer: Combatant, effect: Effect) -> Iterator[Idea]:
    for known in actor.sheet.spells:
        if (spell := actor.rules.catalogue.spells[known.spell]).undoes_magic:
            points = spell.points or -(-bearer.spell(effect).strength(effect.points) // spell.strength(1))
            paid_from = means.purse(actor)
            if means.within(actor, known, spell, paid_from.points) >= points:
                yield means.casting(spell, known.spell, points, bearer, effect.key, paid_from), "Clears a clouded mind"


def casting(view: View, arm: Arm | None, target: Combatant | None, *, is_in_haste: bool) -> Iterator[Idea]:
    """One who ``is_in_haste`` stops only for an attack. One whose best work is done with spells keeps back for them."""
    actor = view.actor
    room = actor.quick_points_left
    found = _weighed(view, arm, target, room)
    if found:
        blow = weighing.blow(actor, arm, target) if arm and target else 0
        least = blow * _share_of_a_blow(view, arm)
        found = [each for each in found if each.worth > least and (each.spell.attack or not is_in_haste)]
        # Fanaticism ends his casting, so it waits for the rest while there is time.
        found.sort(key=lambda each: (each.spell.state == "fanatic" and not view.pressing, -each.worth))
        if found and view.pressing:
            if found[0].spell.attack and found[0].worth > A_CASTER * blow and actor.actions_left > 1:
                yield from fighting.keeping_back(view)
            if actor.this_round.spent and weighing.guard(view, weighing.threats(view)) > found[0].worth:
                yield fighting.ON_GUARD
        for each in found:
            yield each.deed, each.why
    if arm and target and not (view.pressing or arm.use.is_missile):
        yield from _keeping_his_distance(view, arm, target)


def _keeping_his_distance(view: View, arm: Arm, target: Combatant) -> Iterator[Idea]:
    """For one who has nothing to cast just now. If he soon will, he goes no nearer than he must."""
    actor = view.actor
    is_out_of_reach = not actor.has_clear_line(target) or actor.metres_to(target) > METRES["spirit"]
    if not (is_out_of_reach or actor.this_round.quick_points):
        return
    attacks = [each.worth for each in _weighed(view, arm, target, QUICK_POINTS, anywhere=True) if each.spell.attack]
    if not attacks or max(attacks) <= weighing.blow(actor, arm, target):
        return
    if not is_out_of_reach:
        yield fighting.WAIT, "Keeps back to cast again"
    else:
        yield (
            Deed("close", "" if actor.has_clear_line(target) else FOR_A_SHOT, target.key, "act"),
            "Must be nearer to cast",
        )


def _weighed(
    view: View, arm: Arm | None, target: Combatant | None, room: int, *, anywhere: bool = False
) -> list[Weighed]:
    """All that would do any good. ``room`` is the magic points that the round has room for."""
    actor, catalogue = view.actor, view.actor.rules.catalogue.spells
    paid_from, found, victims = means.purse(actor), [], None
    spare, is_fanatic = min(room, paid_from.points), "fanatic" in actor.running.states
    for known in actor.sheet.spells:
        key = known.spell
        spell = catalogue[key]
        if spell.work or spell.healing or (is_fanatic and not spell.attack) or (not spare and spell.kind == "spirit"):
            continue
        if not (points := means.within(actor, known, spell, spare)):
            continue
        if spell.attack:
            victims = curses.victims(view, anywhere=anywhere) if victims is None else victims
            victim, effect = curses.best(view, spell, key, points, victims)
            if victim:
                deed = means.casting(spell, key, points, victim, curses.subject(spell, victim), paid_from)
                chance = _to_cast(actor, spell) * _to_overcome(actor, spell, deed, victim)
                found.append(Weighed(effect * chance, spell, deed, curses.purpose(spell, victim)))
        elif view.scene.has_spirits and _wards_off_spirits(view, spell):
            found.append(
                Weighed(inf, spell, means.casting(spell, key, points, actor, "", paid_from), "Spirits are about")
            )
        elif (
            arm and target and (gain := boosts.gain(view, arm, key, spell, points)) > 0 and _has_far_to_go(view, spell)
        ):
            deed = means.casting(spell, key, points, actor, arm.item_key if spell.on in ON_AN_ITEM else "", paid_from)
            found.append(Weighed(gain * _to_cast(actor, spell), spell, deed, boosts.purpose(spell)))
    return found


def _wards_off_spirits(view: View, spell: Spell) -> bool:
    is_needed = any(enemy.is_spirit for enemy in view.enemies) and not view.actor.bonus("spirit-defence")
    return is_needed and any(bonus.to == "spirit-defence" and bonus.amount > 0 for bonus in spell.bonuses)


def _has_far_to_go(view: View, spell: Spell) -> bool:
    """A lasting spell is wasted on a fight that is nearly won."""
    fresh = (enemy for enemy in view.enemies if not enemy.fighter.is_fleeing and looks.health(enemy) < looks.BADLY_HURT)
    return spell.on == "missile" or any(fresh)


def _share_of_a_blow(view: View, arm: Arm | None) -> float:
    actor = view.actor
    if view.pressing or arm is None:
        return 1
    if arm.use.is_missile:
        # A bow is loaded with the minor action, so one shot leaves an action over.
        is_over = not arm.use.loading and (actor.actions_left > 1 or actor.this_round.minor_spent)
        return WITH_AN_ACTION_OVER if is_over else 1
    return WITH_FRIENDS_ENGAGED if any(map(view.is_engaged, view.enemies)) or view.is_under_fire() else IN_A_LULL


def _to_cast(actor: Combatant, spell: Spell) -> float:
    return max(LEAST, min(5 * actor.score("POW"), MOST)) / 100 if spell.kind == "spirit" else 1


def _to_overcome(actor: Combatant, spell: Spell, deed: Deed, victim: Combatant) -> float:
    left = actor.magic_points - (deed.points if spell.takes_magic_points and not deed.source else 0)
    chance = derived.resistance(left, victim.typical.power)
    return max(LEAST, min(chance, MOST)) / 100 if spell.resisted else 1
