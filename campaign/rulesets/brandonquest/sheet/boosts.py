"""Beside each number that a running spell changes, the sheet names the spell."""

from collections.abc import Callable
from typing import Any

from campaign.rulesets.brandonquest.magic.badges import boost_tags, named
from rules.brandonquest import enchantment, fatigue
from rules.brandonquest.catalogue import Category
from rules.brandonquest.chance import Modifier
from rules.brandonquest.checks import on_skill, spell_modifiers
from rules.brandonquest.combat.damage import FLAME_DICE
from rules.brandonquest.enchantment import behind
from rules.brandonquest.equipment import Arm
from rules.brandonquest.figure import Figure
from rules.brandonquest.magic import spirits
from rules.brandonquest.sheet import CHARACTERISTICS


def _shares(figure: Figure, number: Callable[[Figure], int], name: str = "") -> list[str]:
    return named(behind(figure, number), name)


def _score(figure: Figure, name: str) -> list[str]:
    return _shares(figure, lambda figure: figure.score(name), name)


def on_characteristics(figure: Figure) -> dict[str, Any]:
    shares = {name: tags for name in CHARACTERISTICS if (tags := _score(figure, name))}
    return {"boosted": list(shares), "boosts": boost_tags(tag for tags in shares.values() for tag in tags)}


def on_body(figure: Figure) -> str:
    armour = spell_modifiers(figure.bonuses("protection"))
    return boost_tags(
        [
            *_shares(figure, lambda figure: figure.max_hit_points, "hit points"),
            *_shares(figure, lambda figure: figure.magic_points, "magic points"),
            *(f"{ward.label}: in the armour points" for ward in armour if not figure.is_spirit),
        ]
    )


def on_derived(figure: Figure) -> dict[str, str]:
    wards = [modifier for modifier in spirits.defence_chance(figure, active=True).modifiers if modifier.add]
    shares = {
        "move": _shares(figure, lambda figure: figure.move),
        "bulk": _score(figure, "STR") + _score(figure, "SIZ"),
        "rank": _shares(figure, lambda figure: figure.melee_rank),
        "fatigue": _shares(figure, lambda figure: fatigue.fatigue_chance(figure).skill),
        "spirit_attack": _shares(figure, lambda figure: spirits.attack_chance(figure).skill),
        "spirit_defence": _score(figure, "POW") + named(wards),
    }
    return {number: boost_tags(tags) for number, tags in shares.items()}


def on_armour(figure: Figure) -> str:
    """Protection adds less where more is worn."""
    bare, places = enchantment.under_only(figure, []), figure.body.locations
    added = sorted({figure.armour_points(place) - bare.armour_points(place) for place in places})
    amount = " to ".join(f"+{points}" for points in dict.fromkeys(added[:1] + added[-1:]))
    return boost_tags(f"{ward.label}: armour {amount}" for ward in figure.bonuses("protection"))


def on_load(figure: Figure) -> str:
    return boost_tags(_score(figure, "STR"))


def on_category(figure: Figure, category: Category) -> str:
    return boost_tags(_shares(figure, lambda figure: figure.category_modifier(category)))


def on_roll(figure: Figure, skill: str, arm: Arm | None, action: str) -> list[Modifier]:
    """What spells add on top of a skill, which has his changed characteristics in it already."""
    modifiers = on_skill(figure.running, skill)
    if arm and action == "attack":
        return modifiers + enchantment.on_attack(figure.running, arm)
    if arm:
        return modifiers + enchantment.on_parry(figure.running, arm)
    return modifiers + (enchantment.on_dodge(figure.running) if skill == "dodge" else [])


def on_arm(figure: Figure, arm: Arm) -> str:
    use, tags = arm.use, []
    if use.skill:
        tags += _use(figure, use.skill, arm, "attack")
        tags += named(spell_modifiers(figure.bonuses("damage", arm.item_key, missile=use.is_missile)), "damage")
        if flames := figure.under_spell("flaming", arm.item_key, missile=use.is_missile):
            tags.append(f"{figure.spell(flames).name}: damage {FLAME_DICE}")
        if use.is_missile and (more := figure.under_spell("multimissile", arm.item_key, missile=True)):
            tags.append(f"{figure.spell(more).title(more.points)}: {more.points} more")
        if use.kind != "fired":
            stronger = behind(figure, lambda figure: figure.damage_bonus.highest)
            tags += [f"{share.label}: damage bonus" for share in stronger]
    if use.parry_skill:
        tags += ["Fanatic: no parry"] if figure.under("fanatic") else _use(figure, use.parry_skill, arm, "parry")
    return boost_tags(_one_a_spell(tags))


def _one_a_spell(tags: list[str]) -> list[str]:
    changes: dict[str, list[str]] = {}
    for spell, _, change in (tag.rpartition(": ") for tag in tags):
        changes.setdefault(spell, []).append(change)
    return [f"{spell}: {', '.join(listed)}" for spell, listed in changes.items()]


def _use(figure: Figure, skill: str, arm: Arm, action: str) -> list[str]:
    return named([*behind(figure, lambda figure: figure.skill(skill)), *on_roll(figure, skill, arm, action)], action)
