"""The one place where the bestiary chooses between the rule sets."""

from collections.abc import Callable, Iterator, Mapping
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
from rules.perrin.bestiary.muster import Muster
from rules.sides import Side

AnyTemplate = template.Template | perrin_template.Template
Newcomers = Mapping[str, Any]
"""The template of each, by his key; None for one who has a sheet already."""


@dataclass(frozen=True)
class Kind:
    template: type[AnyTemplate]
    offered: Callable[[Any], dict[str, Any]]  # the templates that come with a catalogue
    faults: Callable[[Any, Any], Iterator[str]]  # of a template, against a catalogue
    roll_up: Callable[[Any, Grade, Any, Roller], Sheet]
    make_whole: Callable[[Any], None]
    convalesce: Callable[[Any, int, Roller], None]  # for so many seconds
    join: Callable[[Newcomers, Side, bool, int], AnyCommand[Any]]
    distance: int  # from the middle of the field, at which newcomers usually line up
    farthest: int


def _join(newcomers: Newcomers, side: Side, hidden: bool, metres: int) -> commands.Join:
    return commands.Join(tuple(newcomers), side, hidden, metres)


def _perrin_join(newcomers: Newcomers, side: Side, hidden: bool, feet: int) -> Muster:
    sizes = {key: made_of.size for key, made_of in newcomers.items() if made_of}
    return Muster(tuple(newcomers), side, hidden, feet, sizes)


_KINDS: dict[str, Kind] = {
    Campaign.RuleSet.BRANDONQUEST: Kind(
        template.Template,
        shipped.templates,
        limits.faults,
        rolling.roll_up,
        rolling.make_whole,
        rolling.convalesce,
        _join,
        distance=5,
        farthest=500,
    ),
    Campaign.RuleSet.PERRIN: Kind(
        perrin_template.Template,
        perrin_shipped.templates,
        perrin_limits.faults,
        perrin_rolling.roll_up,
        perrin_rolling.make_whole,
        perrin_rolling.convalesce,
        _perrin_join,
        distance=25,
        farthest=1000,
    ),
}


def kind_of(campaign: Campaign) -> Kind:
    return _KINDS[campaign.rule_set]
