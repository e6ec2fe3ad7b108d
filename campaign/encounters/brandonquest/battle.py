"""A fight by strike rank, read from the database."""

from collections.abc import Collection, Iterable
from typing import Any

import msgspec

from campaign.characters import passing
from campaign.characters.models import Character
from campaign.characters.queries import figure_of, house_rules
from campaign.encounters import battle
from campaign.encounters.models import Fight
from campaign.encounters.waiting import Start
from campaign.groups.changes import Draft
from campaign.groups.models import Campaign
from rules.asking import Table
from rules.brandonquest.combat import aftermath, commands, state
from rules.brandonquest.combat.scene import Combatant, Scene
from rules.brandonquest.sheet import Sheet

AskingCommand = (
    commands.Begin
    | commands.Act
    | commands.EndRound
    | commands.PlayOn
    | commands.Inflict
    | aftermath.EndFight
    | aftermath.BindWound
    | aftermath.TreatWounds
)


class Battle(battle.Battle[Scene]):
    unit, units = "m", "metres"
    foes_choices = "Ask me for foes’ defences and critical hits"
    asking_commands = AskingCommand
    empty = state.Fight

    def __init__(self, fight: Fight, newcomers: Iterable[str] = ()) -> None:
        super().__init__(fight, newcomers)
        self.rules = house_rules(fight.campaign)

    @staticmethod
    def living(campaign: Campaign, among: Iterable[Character]) -> list[str]:
        return [character.key for character in among if not character.brandonquest.data["condition"]["dead"]]

    def scene_at(self, start: Start) -> Scene:
        figures = []
        for key, data in start.sheets.items():
            if key in self.characters:
                figures.append(figure_of(self.characters[key], self.rules, start.now))
                if data is not self.characters[key].brandonquest.data:
                    figures[-1].sheet = msgspec.convert(data, Sheet)
        return Scene(msgspec.convert(start.state, state.Fight), figures)

    def party_joins(self, keys: Iterable[str]) -> commands.Command:
        return commands.Join(tuple(keys), "party")

    def is_unseen(self, command: Any, scene: Scene) -> bool:
        return isinstance(command, commands.Act) and scene[command.key].fighter.hidden

    def pass_time_elsewhere(self, change: Draft, table: Table, seconds: int, fighting: Collection[str]) -> None:
        elsewhere = passing.Company(self.fight.campaign)
        elsewhere.characters = [c for c in elsewhere.characters if c.key not in fighting]
        elsewhere.figures = {c.key: elsewhere.figures[c.key] for c in elsewhere.characters}
        passing.pass_time(change, table, elsewhere, seconds)

    def turn_id(self, actor: Combatant) -> str:
        fighter, done = actor.fighter, actor.this_round
        deeds = (done.due, done.spent, done.minor_spent, done.acted, fighter.posture, fighter.cover)
        return self.id_of(self.scene.fight.round, actor.key, deeds)

    @property
    def stage_id(self) -> str:
        fight = self.scene.fight
        tending = [(c.this_round.spent, c.condition.lowest) for c in self.seen.cast.values() if not c.is_foe]
        return self.id_of(fight.stage, fight.round, fight.checks_given, tending if fight.stage == "aftermath" else None)
