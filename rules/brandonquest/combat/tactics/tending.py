"""Healing and binding, in the middle of a fight."""

from collections.abc import Iterator
from operator import itemgetter

from msgspec import structs

from rules.brandonquest import first_aid, injury
from rules.brandonquest.bodies import Location
from rules.brandonquest.combat import looks, spellcraft
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import QUICK_POINTS, Deed
from rules.brandonquest.combat.tactics import means
from rules.brandonquest.combat.tactics.view import Idea, View
from rules.brandonquest.health import HurtArea
from rules.brandonquest.magic import lore, subjects
from rules.brandonquest.sheet import Wound
from rules.brandonquest.spellbook import MOST_POINTS, Spell

LEAST_FIRST_AID = 25
SAVES, RESTORES, STAYS = range(3)
"""What a spell would do, the best first: stop him dying, give him back an area, or slow a deadly bleeding."""


def healing(view: View) -> list[Idea]:
    """The best first."""
    actor = view.actor
    this_round = actor.fighter.this_round
    long = long_heal(view) if this_round.intended and not this_round.spent else None
    quick = [idea for _, idea in _heals(view, actor.quick_points_left)]
    return [long, *quick] if long else quick


def long_heal(view: View) -> Idea | None:
    """A spell of both actions, if it would do what no quick one could. In melee, that must be to save a life."""
    for does, (deed, why) in _heals(view, MOST_POINTS)[:1]:
        if does <= (SAVES if view.pressing else RESTORES) and deed.points > QUICK_POINTS:
            return structs.replace(deed, then="defend"), why
    return None


def may_need_a_long_heal(scene: Scene, actor: Combatant) -> bool:
    """A quick look: whether he knows one, and anyone of his side is crippled."""
    spells, side = actor.rules.catalogue.spells, actor.fighter.side
    for known in actor.sheet.spells:
        spell = spells[known.spell]
        if spell.healing and (known.points > QUICK_POINTS or spell.work == "heal-wound"):
            return any(other.columns and other.fighter.side == side for other in scene.cast.values())
    return False


def _heals(view: View, room: int) -> list[tuple[int, Idea]]:
    actor, spells = view.actor, view.actor.rules.catalogue.spells
    if not (view.crippled and room) or "fanatic" in actor.running.states:
        return []
    healing = [known for known in actor.sheet.spells if spells[known.spell].healing]
    found = []
    for patient in view.crippled if healing else ():
        if patient.condition.dead or patient.fighter.status or patient.fighter.is_fleeing:
            continue
        is_dying = _is_dying(patient)
        # One who is only spent is past helping until the fight is over.
        if not (is_dying or patient.fatigue_level < injury.PROSTRATE) or not looks.confides_in(patient, actor):
            continue
        paid_from = means.purse(actor, for_a_life=is_dying)
        for known in healing:
            spell = spells[known.spell]
            if not (able := means.within(actor, known, spell, min(room, paid_from.points), for_a_life=is_dying)):
                continue
            is_precious = spell.kind == "divine" and lore.access(actor, known.spell) != "reusable"
            for hurt, area in patient.crippling_wounds:
                least_of_use = 1 if is_dying else area.excess
                if able * spell.healing - hurt.healed_by < least_of_use:
                    continue
                points = _points(patient, hurt, area, spell, able)
                gain = subjects.heal_gain(hurt, points * spell.healing)
                does = _what_it_does(view, patient, area, gain, is_dying) if gain else None
                if does is not None and (does == SAVES or not is_precious):
                    deed = means.casting(spell, known.spell, points, patient, hurt.key, paid_from)
                    rank = (does, is_precious, -gain, spell.kind == "divine")
                    found.append((rank, (deed, _reason(actor, patient, does))))
    found.sort(key=itemgetter(0))
    return [(rank[0], idea) for rank, idea in found]


def _points(patient: Combatant, hurt: Wound, area: HurtArea, spell: Spell, able: int) -> int:
    """He keeps to a quick spell if that does as much for the area as a long one."""
    if spell.points and spell.work != "heal-wound":
        return spell.points
    points = min(able, spellcraft.enough_for(hurt, spell))
    if points <= QUICK_POINTS:
        return points
    quick = patient.column_at(area.place, area.damage - subjects.heal_gain(hurt, QUICK_POINTS * spell.healing))
    long = patient.column_at(area.place, area.damage - subjects.heal_gain(hurt, points * spell.healing))
    return QUICK_POINTS if quick == long else points


def _is_dying(patient: Combatant) -> bool:
    """Of a wound, or of the blood that he has yet to lose."""
    if patient.helpless == "dying":
        return True
    is_bleeding = bool(patient.helpless and patient.condition.bleeds)
    return is_bleeding and patient.hit_points < sum(bleed.left for _, bleed in patient.bleeding)


def _what_it_does(view: View, patient: Combatant, area: HurtArea, gain: int, is_dying: bool) -> int | None:
    place = area.place
    before, after = patient.column(place), patient.column_at(place, area.damage - gain)
    if after >= before:
        return None
    if "dying" in injury.states(place.area, before):
        return SAVES
    if patient.maimed(place):
        return None
    if not after and _would_fight_again(patient, place, gain):
        return RESTORES
    return STAYS if is_dying and patient.bleed(place) and view.friends and not view.pressing else None


def _would_fight_again(patient: Combatant, healed: Location, gain: int) -> bool:
    if patient.fatigue_level >= injury.PROSTRATE:
        return False
    if not patient.helpless:
        return True
    felling = [p for p in patient.body.locations if "unconscious" in injury.states(p.area, patient.column(p))]
    return felling == [healed] and patient.hit_points + gain > 0


def _reason(actor: Combatant, patient: Combatant, does: int) -> str:
    if does == RESTORES:
        return "Mends a crippling wound" if patient is actor else "Puts a friend back in the fight"
    return "A friend is dying" if does == SAVES else "A friend is bleeding to death"


def binding(view: View) -> Iterator[Idea]:
    """One who is not in melee goes to a friend who is bleeding to death, while others keep the enemy busy."""
    actor = view.actor
    if not (view.friends and actor.hands) or actor.skill("first-aid") < LEAST_FIRST_AID:
        return
    for patient in view.fallen:
        bleeds = first_aid.bindable(patient) if patient.condition.bleeds and looks.confides_in(patient, actor) else []
        if bleeds and _is_dying(patient) and patient.helpless != "dying" and _is_the_carer(view, patient):
            yield Deed("bind", f"{patient.key}~{bleeds[0][0].key}", then="act"), "A friend is bleeding to death"
            if actor.metres_to(patient) <= actor.move:
                yield Deed("close", target=patient.key, then="act"), "A friend is bleeding to death"


def _is_the_carer(view: View, patient: Combatant) -> bool:
    """One is enough: the nearest who is free."""
    scene, distance = view.scene, patient.fighter.at.distance
    own = distance(view.actor.fighter.at)
    nearer = (friend for friend in view.friends if distance(friend.fighter.at) < own and friend.hands)
    return all(scene.in_melee(friend) or not _can_bind(friend, view.actor) for friend in nearer)


def _can_bind(friend: Combatant, actor: Combatant) -> bool:
    return looks.confides_in(friend, actor) and friend.skill("first-aid") >= LEAST_FIRST_AID
