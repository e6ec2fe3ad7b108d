"""The one place where the shared parts of a fight choose between the rule sets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from campaign.encounters.battle import Battle
from campaign.encounters.brandonquest.battle import Battle as BrandonQuestBattle
from campaign.encounters.brandonquest.drawing import page as brandonquest
from campaign.encounters.perrin.battle import Battle as PerrinBattle
from campaign.encounters.perrin.drawing import page as perrin
from campaign.groups.access import Viewer
from campaign.groups.live.panels import Part, Shared
from campaign.groups.models import Campaign


@dataclass(frozen=True)
class RuleSet:
    battle: type[Battle[Any]]
    panels: Callable[[Any, Viewer, Shared], Iterator[Part]]


_RULE_SETS: dict[str, RuleSet] = {
    Campaign.RuleSet.BRANDONQUEST: RuleSet(BrandonQuestBattle, brandonquest.panels),
    Campaign.RuleSet.PERRIN: RuleSet(PerrinBattle, perrin.panels),
}


def rule_set(campaign: Campaign) -> RuleSet:
    return _RULE_SETS[campaign.rule_set]
