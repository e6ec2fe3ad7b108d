"""A fight by strike rank, read from the database."""

from collections.abc import Iterable
from typing import Any

from campaign.characters import passing
from campaign.encounters import battle
from rules.brandonquest.combat import aftermath, commands, state
from rules.brandonquest.combat.scene import Combatant, Scene
from rules.brandonquest.house_rules import HouseRules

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
    scene_of = Scene
    company = passing.Company
    pass_time = staticmethod(passing.pass_time)
    rules: HouseRules

    def party_joins(self, keys: Iterable[str]) -> commands.Command:
        return commands.Join(tuple(keys), "party")

    def is_unseen(self, command: Any, scene: Scene) -> bool:
        return isinstance(command, commands.Act) and scene[command.key].fighter.hidden

    def turn_id(self, actor: Combatant) -> str:
        fighter, done = actor.fighter, actor.this_round
        deeds = (done.due, done.spent, done.minor_spent, done.acted, fighter.posture, fighter.cover)
        return self.id_of(self.scene.fight.round, actor.key, deeds)

    @property
    def stage_id(self) -> str:
        fight = self.scene.fight
        tending = [(c.this_round.spent, c.condition.lowest) for c in self.seen.cast.values() if not c.is_foe]
        return self.id_of(fight.stage, fight.round, fight.checks_given, tending if fight.stage == "aftermath" else None)
