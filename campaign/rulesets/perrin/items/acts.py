from typing import Any

from django.http import QueryDict

from campaign.characters.continuation import Continuation
from campaign.characters.items.forms import DrinkForm
from campaign.encounters.queries import is_in_started_fight
from campaign.groups.changes import changing
from campaign.rulesets.base.items import within_reach
from campaign.rulesets.perrin.clock import Party
from campaign.spells.acts import Act
from rules.events import Event
from rules.perrin import items
from rules.perrin.figure import Figure
from rules.refusal import Refused


class Drink(Act[Figure]):
    """A wand or a scroll is used as a spell is."""

    shows_result = True

    @property
    def name(self) -> str:
        user = self.subject.figure
        return user.item_name(items.ready_to_drink(user, self.key, user)).lower()

    def form(self, data: QueryDict | None, query: QueryDict) -> DrinkForm:
        user, party = self.subject.figure, Party(self.subject.viewer.campaign)
        others = {key: other.name for key, other in party.figures.items() if key != user.key}
        return DrinkForm(data, (user.key, user.name), within_reach(self.subject, others))

    def context(self, form: DrinkForm) -> dict[str, Any]:
        return {"title": self.title(form), "button": "Drink"}

    def title(self, form: DrinkForm) -> str:
        return f"{self.subject.character}: using the {self.name}"

    def perform(self, continuation: Continuation, form: DrinkForm) -> list[Event]:
        campaign, keys = continuation.viewer.campaign, (self.subject.character.key, form.cleaned_data["target"])
        with changing(continuation.viewer, self.title(form), secret=self.subject.character.is_foe) as change:
            party = Party(campaign, keys[:1])
            if keys[1] not in party.figures:
                raise Refused("Pick someone who is there.", code="no_such_target")
            user, drinker = (party.figures[key] for key in keys)
            for figure in (user, drinker):
                if is_in_started_fight(campaign, figure.key):
                    raise Refused(f"{figure.name} is in the running fight. Declare it there.", code="use_on_your_turn")
            continuation.run(change, lambda resolver: items.drink(resolver, user, self.key, drinker), party.characters)
            party.save(change)
        return change.events
