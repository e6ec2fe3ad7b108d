"""For the few things that are done alike under either rule set, with whichever rules the campaign has."""

from collections.abc import Callable, Iterable

from campaign.characters import queries
from campaign.characters.models import Character
from campaign.characters.perrin import queries as perrin
from campaign.groups.models import Campaign
from rules.brandonquest import house_rules as brandonquest_rules
from rules.perrin import house_rules as perrin_rules

AnyRules = brandonquest_rules.HouseRules | perrin_rules.HouseRules
AnySwitches = brandonquest_rules.Switches | perrin_rules.Switches

_READERS: dict[str, Callable[[Campaign], AnyRules]] = {
    Campaign.RuleSet.BRANDONQUEST: queries.house_rules,
    Campaign.RuleSet.PERRIN: perrin.house_rules,
}
USUAL_RULES: dict[str, AnyRules] = {
    Campaign.RuleSet.BRANDONQUEST: brandonquest_rules.HouseRules(),
    Campaign.RuleSet.PERRIN: perrin_rules.HouseRules(),
}
"""As they are shipped, before any campaign has changed them."""


def rules_of(campaign: Campaign) -> AnyRules:
    return _READERS[campaign.rule_set](campaign)


def living(campaign: Campaign, among: Iterable[Character]) -> list[str]:
    """The keys of those who are not dead."""
    if campaign.rule_set == Campaign.RuleSet.PERRIN:
        rules = perrin.house_rules(campaign)
        return [character.key for character in among if not perrin.figure_of(character, rules, campaign.clock).dead]
    return [character.key for character in among if not character.brandonquest.data["condition"]["dead"]]
