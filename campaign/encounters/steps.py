"""Running a command against a stored fight, and writing down what came of it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import msgspec

from campaign.characters.models import Character
from campaign.characters.operations import add_character, server_die
from campaign.encounters.battle import Battle
from campaign.encounters.models import Fight
from campaign.encounters.queries import fight_for
from campaign.encounters.shapes import AnyCommand, AnyScene
from campaign.encounters.waiting import Start, WaitingAction
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, as_json, changing
from campaign.groups.models import new_key
from campaign.groups.patches import differences, patched
from rules.asking import Answer, Done, Refusal, Table, run
from rules.refusal import Refused

B = TypeVar("B", bound=Battle[Any])

MOVED_ON = "The fight has moved on since that was on your screen, so nothing was done."


class Step(Generic[B]):
    """One Change to a fight. It may hold several commands."""

    def __init__(self, viewer: Viewer, change: Draft, battle: B) -> None:
        self.viewer, self.change, self.battle = viewer, change, battle

    def expect(self, sent: str, current: str | None) -> None:
        if sent != current:
            raise Refused(MOVED_ON)

    def command(self, command: AnyCommand[Any], answers: Mapping[str, Answer] | None = None) -> None:
        """Start an action. One that would ask for anything must wait its turn behind an action that is waiting."""
        if command.asks and self.battle.waiting:
            raise Refused("An action is still waiting for its dice or choices. That comes first.")
        self._run(command, self.battle.now, answers or {}, new_key())

    def answer(self, answers: Mapping[str, Answer]) -> None:
        waiting = self.battle.waiting
        if waiting is None:
            raise Refused(MOVED_ON)
        command = msgspec.convert(waiting.command, self.battle.asking_commands)
        self._run(command, waiting.start, waiting.answers | dict(answers), waiting.stamp)

    def _run(self, command: AnyCommand[Any], start: Start, answers: Mapping[str, Answer], stamp: str) -> None:
        battle, scene = self.battle, self.battle.scene_at(start)
        self.change.label = self.change.label or command.label(scene)
        unseen = battle.is_unseen(command, scene)
        table = Table(server_die, answers, battle.habits(self.viewer) if command.asks else {}, stamp)
        outcome = run(lambda table: command.perform(table, scene), table)
        if isinstance(outcome, Refusal):
            raise Refused(outcome.reason)
        if isinstance(outcome, Done):
            self.change.tell(outcome.events, outcome.answers)
            self._save(start, scene, {"waiting": {}} if command.asks else {})
        else:
            foes_only = all(q.who not in scene.cast or scene[q.who].is_foe for q in outcome.questions)
            waiting = WaitingAction(
                stamp, as_json(command), start, outcome.answers, outcome.questions, unseen and foes_only
            )
            self.change.update(battle.fight, waiting=waiting)
        battle.moved_on()

    def _save(self, start: Start, scene: AnyScene, more: dict[str, Any]) -> None:
        """Only what the action changed is written, so edits made while it waited are kept."""
        battle, change = self.battle, self.change
        state = as_json(scene.fight)
        if start.state != battle.fight.state:
            state = patched(battle.fight.state, list(differences(start.state, state)))
        change.update(battle.fight, state=state, **more)
        for key, figure in scene.figures.items():
            if key not in start.sheets:
                newcomer = Character(campaign=battle.fight.campaign, key=key, name=figure.name, is_foe=True)
                battle.characters[key] = add_character(change, newcomer, figure.sheet)
            elif edits := list(differences(start.sheets[key], as_json(figure.sheet))):
                sheet = battle.characters[key].sheet_row
                change.update(sheet, data=patched(sheet.data, edits))
        if seconds := max((combatant.now for combatant in scene.cast.values()), default=start.now) - start.now:
            table = Table(server_die, stamp=new_key())
            battle.pass_time_elsewhere(change, table, seconds, scene.cast)
            change.tell(table.events)


@contextmanager
def stepping(
    kind: type[B], viewer: Viewer, fight: Fight | str, label: str = "", newcomers: Iterable[str] = ()
) -> Iterator[Step[B]]:
    """The fight is looked up behind the lock, so its key is enough.

    ``label`` follows the word "Undo". Without one, the first command gives its own.
    """
    key = fight if isinstance(fight, str) else fight.key
    with changing(viewer, label, topic=key) as change:
        row = fight_for(viewer, key)
        name = row.name
        yield Step(viewer, change, kind(row, newcomers))
        change.label = f"{name}: {change.label}"
