"""Several characters at once, and the passing of time outside a fight."""

from collections.abc import Collection

from django.db.models import Q

from campaign.characters.perrin.queries import figure_of, house_rules
from campaign.characters.queries import characters
from campaign.groups.changes import Draft
from campaign.groups.models import Campaign
from rules.asking import Table
from rules.perrin import time


class Company:
    """The party, and any foes who are named, with figures to work on. To write, gather it inside the Change."""

    def __init__(self, campaign: Campaign, foes: Collection[str] = ()) -> None:
        self.campaign, self.rules = campaign, house_rules(campaign)
        self.characters = list(characters(campaign).filter(Q(is_foe=False) | Q(key__in=foes)))
        self.figures = {each.key: figure_of(each, self.rules, campaign.clock) for each in self.characters}

    def save(self, change: Draft) -> None:
        for character in self.characters:
            change.update(character.perrin, data=self.figures[character.key].sheet)


def pass_time(change: Draft, table: Table, company: Company, seconds: int, *, resting: bool = False) -> None:
    """The company lives through a stretch of time. Its sheets are saved, and the campaign's clock moves on."""
    time.pass_time(table, company.figures.values(), seconds, resting=resting)
    company.save(change)
    change.update(company.campaign, clock=company.campaign.clock + seconds)
