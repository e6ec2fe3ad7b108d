"""A fight by phases, read from the database."""

from collections.abc import Collection, Iterable
from typing import Any

import msgspec

from campaign.characters.models import Character
from campaign.characters.perrin import passing
from campaign.characters.perrin.queries import figure_of, house_rules
from campaign.encounters import battle
from campaign.encounters.models import Fight
from campaign.encounters.waiting import Start
from campaign.groups.changes import Draft
from campaign.groups.models import Campaign
from rules.asking import Table
from rules.perrin.combat import commands, rulings, state
from rules.perrin.combat.scene import Scene
from rules.perrin.combat.turns import Turn
from rules.perrin.sheet import Sheet

AskingCommand = (
    commands.Begin
    | commands.FixPlans
    | commands.Declare
    | commands.DeclareRest
    | commands.Follow
    | commands.Hold
    | commands.Abort
    | commands.Move
    | commands.GoOn
    | commands.PlayOn
    | commands.Skip
    | commands.Close
    | rulings.Harm
    | rulings.Morale
    | rulings.Check
)


class Battle(battle.Battle[Scene]):
    unit, units = "ft", "feet"
    foes_choices = "Ask me whether a foe pursues"
    asking_commands = AskingCommand
    empty = state.Fight

    def __init__(self, fight: Fight, newcomers: Iterable[str] = ()) -> None:
        super().__init__(fight, newcomers)
        self.rules = house_rules(fight.campaign)

    @staticmethod
    def living(campaign: Campaign, among: Iterable[Character]) -> list[str]:
        rules = house_rules(campaign)
        return [character.key for character in among if not figure_of(character, rules, campaign.clock).dead]

    def scene_at(self, start: Start) -> Scene:
        figures = []
        for key, data in start.sheets.items():
            if key in self.characters:
                figures.append(figure_of(self.characters[key], self.rules, start.now))
                if data is not self.characters[key].perrin.data:
                    figures[-1].sheet = msgspec.convert(data, Sheet)
        return Scene(msgspec.convert(start.state, state.Fight), figures)

    def party_joins(self, keys: Iterable[str]) -> commands.Command:
        return rulings.Join(tuple(keys), "party")

    def is_unseen(self, command: Any, scene: Scene) -> bool:
        return isinstance(command, commands.Command) and command.is_unseen(scene)

    def pass_time_elsewhere(self, change: Draft, table: Table, seconds: int, fighting: Collection[str]) -> None:
        elsewhere = passing.Company(self.fight.campaign)
        elsewhere.characters = [c for c in elsewhere.characters if c.key not in fighting]
        elsewhere.figures = {c.key: elsewhere.figures[c.key] for c in elsewhere.characters}
        passing.pass_time(change, table, elsewhere, seconds)

    def turn_id(self, turn: Turn) -> str:
        return self.id_of(self.scene.fight.round, turn.phase, turn.actor.key, turn.kind)

    @property
    def stage_id(self) -> str:
        """It does not change as others declare, so that all can declare at once."""
        fight = self.scene.fight
        return self.id_of(fight.stage, fight.round, fight.phase)
