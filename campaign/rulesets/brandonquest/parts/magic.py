from campaign.rulesets.base.magic import MagicPart
from campaign.rulesets.brandonquest.magic import acts
from rules.brandonquest.figure import Figure
from rules.brandonquest.sheet import Petition


class BrandonQuestMagic(MagicPart):
    cast = acts.Cast
    ruling = acts.Rule
    petition = Petition

    def can_cast(self, figure: Figure) -> bool:
        return bool(figure.sheet.spells) and not figure.helpless
