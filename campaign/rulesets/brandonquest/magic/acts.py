"""The dialogs for what is done with magic from a sheet."""

from abc import abstractmethod
from typing import Any

from django.http import QueryDict

from campaign.characters.continuation import Continuation
from campaign.characters.editing import Subject
from campaign.rulesets.brandonquest.magic import operations, queries
from campaign.rulesets.brandonquest.magic.forms import CastForm, InterventionForm, RolledForm, RulingForm
from campaign.rulesets.brandonquest.magic.panels import cast_dialog
from campaign.spells.acts import Act
from rules.brandonquest.figure import Figure
from rules.brandonquest.magic import lore
from rules.brandonquest.magic.acts import EndSpell, MagicAct, Sacrifice, Spellcasting
from rules.events import Event
from rules.refusal import Refused


class BrandonQuestAct(Act[Figure]):
    @abstractmethod
    def words(self, form: Any) -> str:
        """What is done, as it follows the doer's name in History."""

    @abstractmethod
    def deed(self, form: Any) -> MagicAct: ...

    def title(self, form: Any) -> str:
        return f"{self.subject.character}: {self.words(form)}"

    def perform(self, continuation: Continuation, form: Any) -> list[Event]:
        typed = form.typed(self.subject.character.key) if isinstance(form, RolledForm) else {}
        return operations.perform(continuation, self.subject, self.title(form), self.deed(form), typed)

    def waits_at(self) -> str:
        fight = queries.fight_of(self.subject.character)
        return fight.get_absolute_url() if fight else ""


class TurnAct(BrandonQuestAct):
    """One that takes a turn in a fight, and so is done from the fight's page while he is in it."""

    def done_elsewhere(self) -> str:
        fight = queries.casts_by_turns(self.subject.character)
        return fight.get_absolute_url() if fight else ""


class Cast(TurnAct):
    """It is drawn for what its query has picked. With ``drawn_for``, only its fields are."""

    shows_result = True
    template_name = "rulesets/brandonquest/magic/cast.html"

    def form(self, data: QueryDict | None, query: QueryDict) -> CastForm:
        if "drawn_for" in query:
            self.template_name = f"{Cast.template_name}#fields"
        return CastForm(query if data is None else data)

    def is_ready(self, form: CastForm) -> bool:
        return form.is_valid() and not form.newly_picked

    def context(self, form: CastForm) -> dict[str, Any]:
        casting = form.casting()
        return cast_dialog(queries.reach_of(self.subject, casting.target), casting, is_gm=self.subject.viewer.is_gm)

    def words(self, form: CastForm) -> str:
        return f"casting {lore.spell_named(self.subject.figure, form.casting().spell).name}"

    def deed(self, form: CastForm) -> MagicAct:
        return Spellcasting(form.casting())

    def again(self, form: CastForm) -> str:
        return form.casting().spell


class CallOnGod(BrandonQuestAct):
    shows_result = True

    def form(self, data: QueryDict | None, query: QueryDict) -> InterventionForm:
        return InterventionForm(data, self.subject.figure)

    def context(self, form: InterventionForm) -> dict[str, Any]:
        note = (
            f"The chance is {self.subject.figure.score('POW')}%, POW × 1, once for each god in a situation. "
            "If the god hears, the GM says what happens and how much POW it takes."
        )
        return {"title": f"{self.subject.character} calls on a god", "note": note, "button": "Call"}

    def words(self, form: InterventionForm) -> str:
        return "calling on a god"

    def deed(self, form: InterventionForm) -> MagicAct:
        return form.act()


class Rule(BrandonQuestAct):
    gm_only = True

    def __init__(self, subject: Subject[Figure], key: str = "") -> None:
        super().__init__(subject, key)
        petition = next((each for each in subject.figure.condition.petitions if each.key == key), None)
        if petition is None:
            raise Refused("That has been answered already.", code="already_answered")
        self.petition = petition

    def form(self, data: QueryDict | None, query: QueryDict) -> RulingForm:
        return RulingForm(data, self.subject.figure, self.petition)

    def context(self, form: RulingForm) -> dict[str, Any]:
        return {"title": f"A ruling for {self.subject.character}", "note": self.petition.asked, "button": "Answer"}

    def words(self, form: RulingForm) -> str:
        return "the GM’s ruling"

    def deed(self, form: RulingForm) -> MagicAct:
        return form.act()


class SacrificePow(BrandonQuestAct):
    @property
    def spell_name(self) -> str:
        return lore.spell_named(self.subject.figure, self.key).name

    def context(self, form: Any) -> dict[str, Any]:
        name = self.spell_name
        note = f"{self.subject.character} gives up 1 POW for good. {name} then comes back as other spent points do."
        return {"title": f"Sacrifice for {name}?", "note": note, "button": "Sacrifice 1 POW"}

    def words(self, form: Any) -> str:
        return f"1 POW for {self.spell_name}"

    def deed(self, form: Any) -> MagicAct:
        return Sacrifice(self.key)


class End(BrandonQuestAct):
    gm_only = True

    def words(self, form: Any) -> str:
        return "a spell ended"

    def deed(self, form: Any) -> MagicAct:
        return EndSpell(self.key)
