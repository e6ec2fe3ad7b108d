"""A monster that was read, as a monster of the Perrin Conventions."""

from campaign.transfer.importing.blocks.reading import Difference, MonsterRead
from campaign.transfer.importing.blocks.templates import name_for
from rules.bestiary.limits import LONGEST_TEXT
from rules.perrin.bestiary.limits import LONGEST_ATTACK
from rules.perrin.bestiary.template import Template
from rules.perrin.catalogue import ARMOUR, Monster

WORST_ARMOUR_CLASS = ARMOUR["none"].armour_class
USUAL_MOVE = 120


def make_monster(read: MonsterRead) -> Monster:
    """What is not printed is as for an unarmoured man."""
    return Monster(
        name_for(read.name),
        WORST_ARMOUR_CLASS if read.armour_class is None else min(read.armour_class, WORST_ARMOUR_CLASS),
        USUAL_MOVE if read.move is None else read.move,
        read.hit_dice or "1",
        read.attack[:LONGEST_ATTACK] or "Weapon",
        read.damage or "d6",
    )


def make_template(read: MonsterRead) -> Template:
    monster = make_monster(read)
    return Template(
        monster.name,
        text="\n".join(note.text for note in read.notes)[:LONGEST_TEXT],
        own_monster=monster,
        dice={} if read.dex is None else {"DEX": str(read.dex)},
        hit_points=read.hit_points[0] if len(set(read.hit_points)) == 1 else None,
    )


def differences(read: MonsterRead) -> list[Difference]:
    monster = make_monster(read)
    ours = {
        "Armour class": str(monster.armour_class),
        "Hit dice": monster.hit_dice,
        "Move": f"{monster.move}'",
        "Damage": monster.damage,
        "Attacks": "1",
        "Hit points": f"rolled on {monster.hit_dice} hit dice",
    }
    if len(set(read.hit_points)) < 2:
        del ours["Hit points"]
    found = [Difference(read.line, label, "nothing", ours[label]) for label in read.missing]
    for label, printed in read.printed.items():
        text = printed.text.lower().replace("1d", "d") if label == "Damage" else printed.text
        if label in ours and ours[label] not in (text, text.partition(" ")[0], text + "'"):
            found.append(Difference(printed.line, label, printed.text, ours[label]))
    return found
