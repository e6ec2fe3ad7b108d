"""Hardships and magic that need no turn."""

from rules.asking import Table
from rules.brandonquest import time
from rules.brandonquest.combat import moving
from rules.brandonquest.combat.actions.magic import actions_to_cast, company
from rules.brandonquest.combat.commands.base import Command
from rules.brandonquest.combat.scene import Combatant, Scene
from rules.brandonquest.hardships import AnyHardship
from rules.brandonquest.magic.acts import MagicAct, Spellcasting
from rules.brandonquest.magic.attempt import Casting, prepare
from rules.refusal import Refused


class Inflict(Command, frozen=True):
    hardship: AnyHardship | MagicAct
    keys: tuple[str, ...]

    def label(self, scene: Scene) -> str:
        if isinstance(self.hardship, Spellcasting):
            return f"{scene[self.keys[0]].name}’s spell"
        return f"what befell {', '.join(scene[key].name for key in self.keys)}"

    def carry_out(self, table: Table, scene: Scene) -> None:
        for victim in [scene[key] for key in self.keys]:
            before, present = victim.hit_points, scene.cast
            if isinstance(self.hardship, Spellcasting):
                _take_a_moment(scene, victim, self.hardship.casting)
                present = company(scene, victim)
            states = self.hardship.befall(table, victim, present)
            moving.follow_up(table, scene, victim, states, hurt=victim.hit_points < before)
            table.tell_consequences(victim.seen_by, [victim.named, "’s rider keeps the saddle."], victim.seen_by)
        for combatant in scene.cast.values():
            moving.settle(scene, combatant)


def _take_a_moment(scene: Scene, caster: Combatant, casting: Casting) -> None:
    """Outside the rounds a spell needs no turn, but it takes its actions while anyone's life is running out."""
    if scene.fight.stage == "rounds":
        raise Refused(f"In a fight, a spell is an action: cast it on {caster.name}’s turn.")
    if scene.fight.stage == "aftermath" and any(time.in_danger(c) for c in scene.cast.values() if not c.is_foe):
        actions = actions_to_cast(prepare(casting, caster, company(scene, caster)))
        if caster.actions_left < actions:
            left = "only one action" if caster.actions_left else "no action"
            raise Refused(f"{caster.name} has {left} left. A round must pass first.")
        caster.this_round.spent += actions
