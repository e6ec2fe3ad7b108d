"""A fight by phases, read from the database."""

from collections.abc import Collection
from typing import Any

from django.utils.functional import cached_property
from msgspec import structs

from campaign.encounters.loading import LoadedFight
from campaign.groups.changes import Draft
from campaign.groups.patches import Edit
from campaign.rulesets.perrin import clock
from rules.asking import Resolver
from rules.perrin.combat import commands, lurking, rulings
from rules.perrin.combat.scene import Scene
from rules.perrin.combat.turns import Turn
from rules.perrin.house_rules import HouseRules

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
    | rulings.Befall
    | rulings.Morale
    | rulings.Check
)


class PerrinFight(LoadedFight[Scene]):
    scene_type = Scene
    asking_commands = AskingCommand
    settled = ("at", "contacts")
    rules: HouseRules

    @cached_property
    def seen(self) -> Scene:
        return self.new_seen_scene() if lurking.is_unwatched(self.scene) else super().seen

    def new_seen_scene(self) -> Scene:
        scene = self.new_scene()
        lurking.look_ahead(scene)
        return self.as_players_see(scene)

    def pass_time_elsewhere(self, change: Draft, resolver: Resolver, seconds: int, fighting: Collection[str]) -> None:
        clock.pass_time(change, resolver, clock.Party(self.fight.campaign, without=fighting), seconds)

    def is_unseen(self, command: Any, scene: Scene) -> bool:
        return isinstance(command, commands.Command) and command.is_unseen(scene)

    def hidden_go_first(self, command: Any) -> bool:
        return isinstance(command, commands.Follow | commands.Hold) and lurking.hidden_go_first(self.scene, command.key)

    def reconciled(self, edit: Edit) -> Edit:
        if edit.path != ("contacts",):
            return super().reconciled(edit)
        return structs.replace(edit, after=_contacts(self.fight.state["contacts"], edit.before, edit.after))

    @property
    def moment(self) -> str:
        fight = self.seen.fight
        return f"{fight.stage} {fight.round} {fight.phase}"

    def turn_id(self, turn: Turn) -> str:
        return self.id_of(self.scene.fight.round, turn.phase, turn.actor.key, turn.kind)

    @property
    def stage_id(self) -> str:
        """It does not change as others declare, so that all can declare at once."""
        fight = self.scene.fight
        return self.id_of(fight.stage, fight.round, fight.phase)


def _contacts(today: list[Any], before: list[Any], after: list[Any]) -> list[Any]:
    """Those that the action left, without any that the GM parted meanwhile, and with any that he made."""
    now, old, new = ({frozenset(contact[:2]): contact for contact in each} for each in (today, before, after))
    kept = {pair: contact for pair, contact in new.items() if pair in now or pair not in old}
    made = {pair: contact for pair, contact in now.items() if pair not in old}
    return list((kept | made).values())
