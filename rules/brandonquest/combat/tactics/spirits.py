"""Being a spirit, and meeting one."""

from collections.abc import Iterator

from rules.brandonquest.combat import targeting
from rules.brandonquest.combat.actions.spirits import spirit_quarry
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.combat.tactics import fighting, means, morale
from rules.brandonquest.combat.tactics.view import Idea, View


def as_a_spirit(view: View) -> Iterator[Idea]:
    """It goes for the nearest soul, and keeps its magic points to fight with."""
    actor = view.actor
    for known in actor.sheet.spells if not actor.is_manifest else ():
        if (spell := actor.rules.catalogue.spells[known.spell]).state == "manifest":
            deed = means.casting(spell, known.spell, spell.points or 1, actor, "", means.Purse(0))
            yield deed, "Must be seen to attack"
    target = spirit_quarry(view.scene, actor)
    if target and actor.magic_points:
        yield Deed("spirit-attack", target=target.key), "The nearest soul"
        if actor.dares_attack(target):
            yield Deed("close", target=target.key, then="act"), "The nearest soul"
    elif view.enemies and not (actor.magic_points and actor.is_manifest) and not actor.this_round.acted:
        yield Deed("flee"), "Cannot enter the world" if actor.magic_points else "No magic points left"


def against_spirits(view: View) -> Iterator[Idea]:
    """He fights them when no enemy of flesh is upon him. On an open field he waits for them to come."""
    scene, actor = view.scene, view.actor
    if (spirit := spirit_quarry(scene, actor)) is None:
        return
    yield Deed("spirit-attack", target=spirit.key), "A spirit is in reach"
    if targeting.quarry(scene, actor) or "POW" not in actor.scores:
        return
    if not actor.magic_points:
        yield from morale.giving_up(view, "No magic points to fight spirits with")
    elif scene.site and not actor.has_clear_line(spirit):  # It may have no hand for the door that is between.
        yield from fighting.across_the_map(view, scene.site, None, spirit)
    elif not actor.touches(spirit) and any(friend.touches(spirit) for friend in view.friends):
        yield Deed("close", target=spirit.key, then="act"), "A spirit is upon a friend"
