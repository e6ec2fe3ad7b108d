from campaign.rulesets.base.magic import MagicPart
from campaign.rulesets.perrin.magic import Answer, PickSpell, UseSpell
from rules.perrin.figure import Figure
from rules.perrin.sheet import Petition


class PerrinMagic(MagicPart):
    cast = PickSpell
    use_spell = UseSpell
    ruling = Answer
    petition = Petition

    def can_cast(self, figure: Figure) -> bool:
        has_a_wand = any(arm.item and arm.spell for arm in figure.arms)
        return bool(figure.sheet.spells or has_a_wand) and not figure.helpless
