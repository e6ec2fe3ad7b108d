"""The one place where the bestiary chooses between the rule sets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from campaign.characters.operations import Sheet
from campaign.encounters.shapes import AnyCommand
from campaign.groups.models import Campaign
from rules.bestiary.draws import Grade
from rules.brandonquest.bestiary import limits, rolling, shipped, template
from rules.brandonquest.combat import commands
from rules.dice import Roller
from rules.perrin.bestiary import limits as perrin_limits
from rules.perrin.bestiary import rolling as perrin_rolling
from rules.perrin.bestiary import shipped as perrin_shipped
from rules.perrin.bestiary import template as perrin_template
from rules.perrin.combat import rulings
from rules.sides import Side

AnyTemplate = template.Template | perrin_template.Template


@dataclass(frozen=True)
class Kind:
    template: type[AnyTemplate]
    offered: Callable[[Any], dict[str, Any]]  # the templates that come with a catalogue
    faults: Callable[[Any, Any], Iterator[str]]  # of a template, against a catalogue
    roll_up: Callable[[Any, Grade, Any, Roller], Sheet]
    join: Callable[[tuple[str, ...], Side, bool, int], AnyCommand[Any]]
    distance: int  # from the middle of the field, at which newcomers usually line up
    farthest: int


_KINDS: dict[str, Kind] = {
    Campaign.RuleSet.BRANDONQUEST: Kind(
        template.Template, shipped.templates, limits.faults, rolling.roll_up, commands.Join, distance=5, farthest=500
    ),
    Campaign.RuleSet.PERRIN: Kind(
        perrin_template.Template,
        perrin_shipped.templates,
        perrin_limits.faults,
        perrin_rolling.roll_up,
        rulings.Join,
        distance=25,
        farthest=1000,
    ),
}


def kind_of(campaign: Campaign) -> Kind:
    return _KINDS[campaign.rule_set]
