from typing import Any

from django import forms
from django.http import QueryDict

from campaign.characters.editing import Subject
from campaign.characters.items.forms import DrinkForm
from campaign.rulesets.base.items import within_reach
from campaign.rulesets.brandonquest.magic import queries
from campaign.rulesets.brandonquest.magic.acts import TurnAct
from rules.brandonquest import items
from rules.brandonquest.figure import Figure
from rules.brandonquest.magic import using
from rules.brandonquest.magic.acts import MagicAct


class UseItem(TurnAct):
    """Nothing that it draws depends on the secret of an unidentified item."""

    shows_result = True

    def __init__(self, subject: Subject[Figure], key: str = "") -> None:
        super().__init__(subject, key)
        self.item, self.nature = using.ready(subject.figure, key)
        self.name = subject.figure.item_name(self.item).lower()

    def form(self, data: QueryDict | None, query: QueryDict) -> forms.Form:
        user, reach = self.subject.figure, queries.reach_of(self.subject, "")
        others = {key: other.name for key, other in reach.at_hand.items() if key != user.key}
        if not self.nature.spell:
            return DrinkForm(data, (user.key, user.name), within_reach(self.subject, others))
        form = forms.Form(data, auto_id="use-%s")
        choices: list[tuple[str, Any]] = [("", "Choose"), (user.key, user.name), *others.items()]
        choices.append((using.ELSEWHERE, "Something else: the GM says what happens"))
        if reach.other_foes:
            choices.append(("Foes", reach.other_foes))
        form.fields["target"] = forms.ChoiceField(label="At", choices=choices)
        if not self.nature.secret and (asks := user.rules.catalogue.spells[self.nature.spell].asks):
            form.fields["note"] = forms.CharField(label=asks, max_length=100)
        return form

    def context(self, form: forms.Form) -> dict[str, Any]:
        does = [] if self.nature.secret else items.described(self.subject.figure.rules.catalogue, self.nature)
        return {
            "title": self.title(form),
            "note": " · ".join(does),
            "button": "Use it" if self.nature.spell else "Drink",
        }

    def words(self, form: forms.Form) -> str:
        return f"using the {self.name}"

    def deed(self, form: forms.Form) -> MagicAct:
        return using.Using(self.key, form.cleaned_data["target"], form.cleaned_data.get("note", ""))
