"""Everything that writes to a fight. Each is one Change."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied

from campaign.characters.models import Character
from campaign.characters.operations import add_character, server_die
from campaign.characters.queries import characters, house_rules
from campaign.encounters.battle import Battle
from campaign.encounters.models import Fight
from campaign.encounters.names import foe_names
from campaign.encounters.queries import fight_for, running_fight
from campaign.encounters.steps import MOVED_ON, Step, stepping
from campaign.groups import undo
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, as_json, changing
from campaign.groups.models import Picture, new_key
from rules.asking import Answer
from rules.brandonquest.combat import aftermath, commands, state, tactics
from rules.brandonquest.combat.commands import Command
from rules.brandonquest.combat.scene import Combatant, Scene
from rules.brandonquest.combat.state import Deed, Side
from rules.brandonquest.foes import Kit, make_foe
from rules.brandonquest.hardships import AnyHardship
from rules.brandonquest.magic.acts import Intervention, MagicAct, Sacrifice, Spellcasting
from rules.field import Point
from rules.refusal import Refused

MOST_AT_A_PRESS = 4 * commands.MOST_FIGHTERS


def create(viewer: Viewer, name: str, party: Sequence[str]) -> Fight:
    with changing(viewer, f"Prepared the fight “{name}”") as change:
        return lay_out(viewer, change, name, party)


def lay_out(viewer: Viewer, change: Draft, name: str, party: Sequence[str]) -> Fight:
    fight = change.create(Fight(campaign=viewer.campaign, name=name, state=as_json(state.Fight())))
    if party:
        Step(viewer, change, Battle(fight, party)).command(commands.Join(tuple(party), "party"))
    return fight


def configure(viewer: Viewer, fight: Fight, picture: Picture | None, **settings: Any) -> None:
    with stepping(viewer, fight, "the fight’s settings") as step:
        if picture:
            picture.campaign = viewer.campaign
            settings["map"] = step.change.create(picture)
        step.change.update(step.battle.fight, **settings)


def discard(viewer: Viewer, fight: Fight) -> None:
    with changing(viewer, f"Discarded the fight “{fight.name}”") as change:
        fight = fight_for(viewer, fight.key)
        if fight.is_running:
            raise Refused("End and close the fight before discarding it.")
        change.update(fight, archived=True)


def add_characters(viewer: Viewer, fight: Fight, join: commands.Join) -> None:
    with stepping(viewer, fight, newcomers=join.keys) as step:
        step.command(join)


def add_foes(
    viewer: Viewer, fight: Fight, name: str, count: int, kit: Kit, *, side: Side, hidden: bool, metres: int
) -> list[str]:
    """Roll up foes and bring them on. Returns their keys."""
    keys = [new_key() for _ in range(count)]
    with stepping(viewer, fight, f"adding {name}") as step:
        rules, taken = house_rules(viewer.campaign), {c.name for c in step.battle.characters.values()}
        for key, own_name in zip(keys, foe_names(name, count, taken), strict=True):
            foe = Character(campaign=viewer.campaign, key=key, name=own_name, is_foe=True)
            add_character(step.change, foe, make_foe(kit, rules, server_die))
        step.battle.characters |= {c.key: c for c in characters(viewer.campaign).filter(key__in=keys)}
        step.command(commands.Join(tuple(keys), side, hidden, metres))
    return keys


def direct(viewer: Viewer, fight: Fight, orders: Callable[[Scene], Iterable[Command]]) -> None:
    """The GM's own commands, made from the scene as it stands behind the lock."""
    viewer.require_gm()
    with stepping(viewer, fight) as step:
        for command in list(orders(step.battle.scene)):
            if isinstance(command, aftermath.EndFight) and step.battle.waiting:
                step.abandon_waiting()
            step.command(command)


def advance(
    viewer: Viewer, fight: Fight, asked: str, command: Command, answers: Mapping[str, Answer] | None = None
) -> None:
    """Answer what the fight as a whole was asking: to start, to end a round, or a step of the aftermath."""
    with stepping(viewer, fight) as step:
        step.expect(asked, step.battle.stage_id)
        if not viewer.is_gm:
            _require_carer(step, command)
        if isinstance(command, commands.Begin) and (other := running_fight(viewer.campaign)):
            raise Refused(f"“{other.name}” is still going on. Close it before starting another.")
        step.command(command, answers)


def _require_carer(step: Step, command: Command) -> None:
    """A player may give First Aid with his own characters, to those he can see."""
    seen = step.battle.scene_for(step.viewer)
    if isinstance(command, aftermath.BindWound):
        patients = [seen[command.patient]]
    elif isinstance(command, aftermath.TreatWounds):
        patients = [seen[key] for key, _ in command.wounds]
    else:
        raise PermissionDenied("Only the game master can do that.")
    _own(step, command.carer)
    if isinstance(command, aftermath.TreatWounds) and any(patient.is_foe for patient in patients):
        raise PermissionDenied("Ask the game master to have a foe treated.")


def act(viewer: Viewer, fight: Fight, key: str, asked: str, deed: Deed, answers: Mapping[str, Answer]) -> None:
    with stepping(viewer, fight) as step:
        step.expect(asked, step.battle.turn_id(_own(step, key)))
        step.command(commands.Act(key, deed), answers)


def plan(viewer: Viewer, fight: Fight, key: str, deed: Deed) -> None:
    with stepping(viewer, fight) as step:
        _own(step, key)
        step.command(commands.Plan(key, deed))


def move(viewer: Viewer, fight: Fight, key: str, to: Point) -> None:
    """The GM puts a token anywhere. A player moves his own on his turn, and pays for it."""
    with stepping(viewer, fight) as step:
        _own(step, key)
        step.command(commands.Put(key, to) if viewer.is_gm else commands.Act(key, Deed("move", to=to, then="act")))


def answer(viewer: Viewer, fight: Fight, given: Mapping[str, str]) -> None:
    """``given`` is by question id. Each is checked against its own question, so two players can answer at once."""
    with stepping(viewer, fight) as step:
        battle = step.battle
        questions = [question for question in battle.questions_for(viewer) if battle.question_id(question) in given]
        if not questions:
            raise Refused("That has been answered already.")
        first = questions[0]
        whose = f"{battle.characters[first.who].name}’s" if first.who in battle.characters else "the GM’s"
        step.change.label = f"{whose} {'dice' if first.dice else 'choice'}"
        texts = ((question, given[battle.question_id(question)].strip()) for question in questions)
        step.answer({q.key: q.dice.read(text) if q.dice and text else text for q, text in texts})


def run_defaults(viewer: Viewer, fight: Fight, asked: str) -> None:
    """Those whom no player runs act by their usual plans, until a player has something to decide."""
    viewer.require_gm()
    with stepping(viewer, fight, "the foes’ actions") as step:
        battle = step.battle
        actor = battle.scene.turn
        step.expect(asked, battle.turn_id(actor) if actor and battle.is_left_to_defaults(actor.key) else "")
        for _ in range(MOST_AT_A_PRESS):
            if actor is None or not battle.is_left_to_defaults(actor.key):
                return
            step.command(commands.Act(actor.key, tactics.usual(battle.scene, actor)))
            actor = None if battle.waiting else battle.scene.turn
            # When to spring an ambush is the GM's own call.
            if actor and actor.fighter.hidden:
                return


def inflict(
    viewer: Viewer,
    hardship: AnyHardship | MagicAct,
    character_keys: Iterable[str],
    answers: Mapping[str, Answer] | None = None,
) -> None:
    """Have a hardship or an act of magic befall fighters of the running fight, as one of its steps."""
    if (fight := running_fight(viewer.campaign)) is None:
        raise Refused(MOVED_ON)
    if not (viewer.is_gm or isinstance(hardship, Spellcasting | Intervention | Sacrifice)):
        raise Refused("In a fight, that is an action: take it from the fight’s page.")
    with stepping(viewer, fight) as step:
        step.command(commands.Inflict(hardship, tuple(_own(step, key).key for key in character_keys)), answers)


def take_back(viewer: Viewer, fight: Fight, last: str) -> None:
    """Undo the fight's newest step. ``last`` is its key as the GM's page showed it."""
    viewer.require_gm()
    with changing(viewer, topic=fight.key) as change:
        newest = undo.standing(viewer.campaign, fight.key).first()
        if newest is None or newest.key != last:
            raise Refused(MOVED_ON if newest else "There is nothing left to undo.")
        undo.reverse(viewer, change, newest)
        asked = ("waiting", "this_round", "round", "stage", "checks_given", "lowest")
        if any(part in asked for touch in change.touches for edit in touch.edits for part in edit.path):
            Fight.objects.filter(pk=fight.pk).update(salt=new_key())


def _own(step: Step, key: str) -> Combatant:
    actor = step.battle.scene_for(step.viewer)[key]
    if not step.battle.runs(step.viewer, key):
        raise PermissionDenied(f"You do not play {actor.name}.")
    return actor
