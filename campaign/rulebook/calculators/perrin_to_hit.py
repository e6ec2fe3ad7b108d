"""What a character needs to hit, under the Perrin Conventions."""

from campaign.rulebook.calculators.base import Answer, Calculator, choice, number
from rules.perrin.classes import CLASSES, HIGHEST_LEVEL, to_hit


class ToHit(Calculator):
    name, title = "perrin-to-hit", "The number needed to hit"
    rules = ("dnd.to-hit", "dnd.armour-class")
    example = {"class": "cleric", "level": "3", "ac": "5"}

    # `class` cannot be an attribute's name.
    vars().update({"class": choice("Class", CLASSES)})
    level = number("Level", 1, HIGHEST_LEVEL)
    ac = number("Armour class", -10, 9)

    def answer(self) -> Answer:
        given = self.cleaned_data
        return {"needed": to_hit(CLASSES[given["class"]].needs(given["level"]), given["ac"])}

    def told(self, answer: Answer) -> list[tuple[str, object]]:
        return [("Needed on a d20", answer["needed"])]


CALCULATORS = [ToHit]
