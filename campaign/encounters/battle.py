"""A fight read from the database, with everything that a step or a page needs."""

import hashlib
from collections.abc import Iterable
from functools import cached_property

import msgspec

from campaign.characters.models import Character
from campaign.characters.queries import characters, figure_of, house_rules, plays
from campaign.encounters.models import Fight
from campaign.encounters.waiting import Start, WaitingAction
from campaign.groups.access import Viewer
from campaign.groups.models import Membership
from rules.asking import Habits, Question
from rules.brandonquest.bleeding import GM
from rules.brandonquest.combat import state
from rules.brandonquest.combat.scene import Combatant, Scene
from rules.brandonquest.sheet import Sheet


class Battle:
    def __init__(self, fight: Fight, newcomers: Iterable[str] = ()) -> None:
        keys = [fighter["key"] for fighter in fight.state["fighters"]]
        self.fight = fight
        self.rules = house_rules(fight.campaign)
        self.characters = {c.key: c for c in characters(fight.campaign).filter(key__in=[*keys, *newcomers])}

    @property
    def now(self) -> Start:
        sheets = {key: character.brandonquest.data for key, character in self.characters.items()}
        return Start(self.fight.state, sheets, self.fight.campaign.clock)

    def scene_at(self, start: Start) -> Scene:
        """A scene of its own, which may be changed freely."""
        figures = []
        for key, data in start.sheets.items():
            if key in self.characters:
                figures.append(figure_of(self.characters[key], self.rules, start.now))
                if data is not self.characters[key].brandonquest.data:
                    figures[-1].sheet = msgspec.convert(data, Sheet)
        return Scene(msgspec.convert(start.state, state.Fight), figures)

    @cached_property
    def scene(self) -> Scene:
        """For reading only."""
        return self.scene_at(self.now)

    @cached_property
    def _seen(self) -> Scene:
        return self.scene.as_players_see_it()

    @cached_property
    def waiting(self) -> WaitingAction | None:
        return msgspec.convert(self.fight.waiting, WaitingAction) if self.fight.waiting else None

    def moved_on(self) -> None:
        """Forget what was worked out from rows that have since been written."""
        for name in ("scene", "_seen", "waiting"):
            self.__dict__.pop(name, None)

    # What one viewer may see and do

    def scene_for(self, viewer: Viewer) -> Scene:
        return self.scene if viewer.is_gm else self._seen

    def waiting_for(self, viewer: Viewer) -> WaitingAction | None:
        return self.waiting if self.waiting and (viewer.is_gm or not self.waiting.quiet) else None

    def runs(self, viewer: Viewer, key: str) -> bool:
        """Whether the viewer may act and answer for a fighter."""
        return viewer.is_gm or (key in self.characters and plays(viewer, self.characters[key]))

    def questions_for(self, viewer: Viewer) -> list[Question]:
        return [q for q in self.waiting.questions if self.runs(viewer, q.who)] if self.waiting else []

    def is_left_to_defaults(self, key: str) -> bool:
        """A foe, or a character whose player is away and has not lent him."""
        character = self.characters[key]
        return character.is_foe or (character.owner is not None and character.player is None)

    def habits(self, viewer: Viewer) -> dict[str, Habits]:
        gms = Membership.objects.filter(campaign=viewer.campaign, role=Membership.Role.GM, archived=False)
        gm = viewer.membership if viewer.is_gm else gms.order_by("away", "id").first() or viewer.membership
        return {GM: _habits(gm, chooses=True)} | {key: self._habits_of(c, gm) for key, c in self.characters.items()}

    def _habits_of(self, character: Character, gm: Membership) -> Habits:
        if character.is_foe:
            return _habits(gm, chooses=self.fight.asks_for_foes)
        return Habits() if self.is_left_to_defaults(character.key) else _habits(character.player or gm, chooses=True)

    # The ids of what is being asked. A form carries one, so that an answer is never taken for a later question's.

    def question_id(self, question: Question) -> str:
        return self._id(self.waiting and self.waiting.stamp, question.key)

    def turn_id(self, actor: Combatant) -> str:
        fighter, done = actor.fighter, actor.this_round
        deeds = (done.due, done.spent, done.minor_spent, done.acted, fighter.posture, fighter.cover)
        return self._id(self.scene.fight.round, actor.key, deeds)

    @property
    def stage_id(self) -> str:
        fight = self.scene.fight
        tending = [(c.this_round.spent, c.condition.lowest) for c in self._seen.cast.values() if not c.is_foe]
        return self._id(fight.stage, fight.round, fight.checks_given, tending if fight.stage == "aftermath" else None)

    def _id(self, *parts: object) -> str:
        return hashlib.blake2s(repr((self.fight.salt, parts)).encode(), digest_size=8).hexdigest()


def _habits(seat: Membership, *, chooses: bool) -> Habits:
    return msgspec.convert({"chooses": chooses, "dice": seat.dice}, Habits)
