"""A reading as plain data, for programs. It has no line numbers, so that the same block always prints the same."""

from campaign.transfer.importing.blocks.reading import Creature, MonsterRead
from rules.brandonquest.bodies import BODIES


def plain(read: Creature | MonsterRead) -> dict[str, object]:
    shared: dict[str, object] = {
        "printed": {label: figure.text for label, figure in read.printed.items()},
        "notes": [note.text for note in read.notes],
        "missing": read.missing,
    }
    own = _creature(read) if isinstance(read, Creature) else _monster(read)
    return {"name": read.name, "count": read.count} | own | shared


def _creature(creature: Creature) -> dict[str, object]:
    scores = creature.characteristics
    names = {place.key: place.name for body in BODIES.values() for place in body.locations}
    figures = ("name", "attack", "parry", "damage", "strike_rank", "points")
    return {
        "species": creature.species,
        "body": creature.body,
        "characteristics": {key: score.value for key, score in scores.items()},
        "dice": {key: score.dice for key, score in scores.items() if score.dice},
        "each": {key: list(score.each) for key, score in scores.items() if score.each},
        "skills": {skill.name: skill.figure for skill in creature.skills.values()},
        "new_skills": [skill.name for skill in creature.skills.values() if skill.new],
        "weapons": [{figure: getattr(weapon, figure) for figure in figures} for weapon in creature.weapons],
        "spells": {spell.name: spell.points for spell in creature.spells},
        "hide": creature.hide and creature.hide.value,
        "armour": creature.armour and creature.armour.value,
        "armour_by_location": {names[key]: points.value for key, points in creature.armour_at.items()},
        "hit_points_by_location": {names[key]: points.value for key, points in creature.hit_points_at.items()},
    }


def _monster(monster: MonsterRead) -> dict[str, object]:
    figures = ("armour_class", "hit_dice", "move", "attack", "damage", "hit_points")
    scores = {} if monster.dex is None else {"DEX": monster.dex}
    return {"characteristics": scores, "skills": {}} | {figure: getattr(monster, figure) for figure in figures}
