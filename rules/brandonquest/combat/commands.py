"""Everything that can be done to a fight.

``rules.asking.run(lambda table: command.perform(table, scene), table)`` runs one, on a scene that it may change.
"""

from copy import deepcopy
from typing import ClassVar

from msgspec import Struct, structs

from rules.asking import Table
from rules.brandonquest import gear, time
from rules.brandonquest.combat import moving, rounds, turns
from rules.brandonquest.combat.actions.attacking import arm_named, ready_arms
from rules.brandonquest.combat.actions.magic import recall_spirits
from rules.brandonquest.combat.scene import Combatant, Scene
from rules.brandonquest.combat.state import SIDES, Deed, Fighter, Side, Situation, Stage, Surprise, ThisRound
from rules.brandonquest.hardships import AnyHardship
from rules.brandonquest.magic.acts import MagicAct, Spellcasting
from rules.events import EVERYONE, GM_ALONE, Words, counted, joined, signed
from rules.field import UNIT, Point
from rules.refusal import Refused

MOST_FIGHTERS = 80
MOST_SKIPPED = 360
RANKS_APART = 2 * UNIT
_STAGES: dict[Stage, str] = {
    "setup": "The fight has not started.",
    "rounds": "The fight is under way.",
    "aftermath": "The fighting is over.",
    "closed": "The fight is closed.",
}


class Command(Struct, frozen=True, tag=True):
    stages: ClassVar[tuple[Stage, ...]] = ("setup", "rounds", "aftermath")
    asks: ClassVar[bool] = True  # one that never asks can be given while an action waits for its answers

    def perform(self, table: Table, scene: Scene) -> None:
        if scene.fight.stage not in self.stages:
            raise Refused(_STAGES[scene.fight.stage])
        self.carry_out(table, scene)

    def label(self, scene: Scene) -> str:
        """A few words for the button that undoes it."""
        raise NotImplementedError

    def carry_out(self, table: Table, scene: Scene) -> None:
        raise NotImplementedError


class Join(Command, frozen=True):
    """Newcomers line up ``metres`` from the middle of the field, the party to the west and the rest to the east."""

    asks = False
    keys: tuple[str, ...]
    side: Side
    hidden: bool = False
    metres: int = 5
    plan: Deed = Deed()

    def label(self, scene: Scene) -> str:
        return "adding fighters"

    def carry_out(self, table: Table, scene: Scene) -> None:
        fight = scene.fight
        keys = [key for key in dict.fromkeys(self.keys) if key not in scene.cast]
        if len(scene.cast) + len(keys) > MOST_FIGHTERS:
            raise Refused(f"A fight holds at most {MOST_FIGHTERS} fighters.")
        if not keys or not set(keys) <= set(scene.figures):
            raise Refused("Pick someone who is not in the fight yet.")
        fight.fighters = [fighter for fighter in fight.fighters if fighter.key not in keys]
        for key in keys:
            fighter = Fighter(key, self.side, self._place(scene), ThisRound(), hidden=True, plan=self.plan)
            fight.fighters.append(fighter)
            newcomer = scene.enter(fighter)
            if not (self.hidden and newcomer.is_foe):
                scene.reveal(newcomer)
            _wind_crossbows(newcomer)
            moving.settle(scene, newcomer)
            if fight.stage == "rounds":
                rounds.take_place(scene, newcomer)
        if fight.stage != "setup":
            names = joined((scene[key].named for key in keys), ", ")
            table.tell([names, " joins" if len(keys) == 1 else " join", " the fight."], scene[keys[0]].seen_by)

    def _place(self, scene: Scene) -> Point:
        """The hidden stand apart, and nobody else steps round them."""
        taken = [c.fighter.at for c in scene.cast.values() if self.hidden or not c.fighter.hidden]
        east = -1 if self.side == "party" else 1
        files = [(step + 1) // 2 * (-1) ** step * RANKS_APART for step in range(7)]
        ranks = (east * (self.metres * UNIT + rank * RANKS_APART) for rank in range(2 * MOST_FIGHTERS))
        places = (Point(x + self.hidden * east * UNIT, y + self.hidden * 3 * RANKS_APART) for x in ranks for y in files)
        return next(place for place in places if all(place.distance(at) >= moving.ELBOW_ROOM for at in taken))


def _wind_crossbows(actor: Combatant) -> None:
    """One who comes to a fight with a crossbow in hand comes with it loaded."""
    for arm in ready_arms(actor):
        if arm.item and arm.use.loading and gear.ammunition(actor, arm.use):
            arm.item.loading = arm.use.loading


class Leave(Command, frozen=True):
    asks = False
    key: str

    def label(self, scene: Scene) -> str:
        return f"removing {scene[self.key].name}"

    def carry_out(self, table: Table, scene: Scene) -> None:
        leaver = scene[self.key]
        if rider := scene.rider_of(leaver):
            rider.fighter.mount = ""
        gear.gather(leaver)
        recall_spirits(scene, [leaver])
        scene.fight.fighters.remove(leaver.fighter)
        del scene.cast[self.key]
        if scene.fight.stage != "setup":
            table.tell([leaver.named, " leaves the fight."], leaver.seen_by)


class Begin(Command, frozen=True):
    stages = ("setup",)

    def label(self, scene: Scene) -> str:
        return "starting the fight"

    def carry_out(self, table: Table, scene: Scene) -> None:
        if not scene.cast:
            raise Refused("Add someone to the fight first.")
        scene.fight.stage = "rounds"
        rounds.start_round(table, scene)


class Act(Command, frozen=True):
    stages = ("rounds",)
    key: str
    deed: Deed

    def label(self, scene: Scene) -> str:
        return f"{scene[self.key].name}’s {'attack' if self.deed.action == 'attack' else 'action'}"

    def carry_out(self, table: Table, scene: Scene) -> None:
        rounds.act(table, scene, scene[self.key], self.deed)


class Plan(Command, frozen=True):
    """For the next round, or for this one if nobody has acted in it yet."""

    stages, asks = ("setup", "rounds"), False
    key: str
    deed: Deed

    def label(self, scene: Scene) -> str:
        return f"{scene[self.key].name}’s plan"

    def carry_out(self, table: Table, scene: Scene) -> None:
        actor, deed = scene[self.key], self.deed
        if deed.action:
            turns.action_of(deed)
        if deed.target not in ("", actor.key):
            scene.target(actor, deed.target)
        deed = turns.aimed(scene, actor, deed) if deed.action == "cast" else deed
        if deed.takes_both_actions and deed.then == "act":
            raise Refused("That takes both actions, and leaves none for anything else.")
        if deed.action == "attack" and deed.all_out and arm_named(actor, deed.using).use.is_missile:
            raise Refused("A missile cannot be all-out.")
        actor.fighter.plan = deed.without_rulings()
        now = scene.fight.stage == "rounds" and rounds.not_yet_under_way(scene) and not actor.this_round.acted
        if now:
            rounds.take_place(scene, actor)
        when = "this round" if now else "the next round"
        table.line("Plan", "round.plan", describe(scene, actor, deed), seen_by=actor.numbers)
        table.tell([actor.named, f" makes a plan for {when}."], actor.numbers)


def describe(scene: Scene, actor: Combatant, deed: Deed) -> str:
    """A plan in a few words."""
    if not deed.action:
        return "Fight as seems best"
    labels = dict(turns.action_of(deed).offers(scene, actor))
    words = [labels.get(deed.using, deed.action.replace("-", " ").capitalize())]
    words += [f"all-out for {deed.all_out}"] * bool(deed.all_out)
    words += [f"aimed at the {deed.location.replace('-', ' ')}"] * bool(deed.location)
    return ", ".join(words + ["twice"] * (deed.action == "attack" and deed.then == "act"))


class EndRound(Command, frozen=True):
    """End this round, let any further ``rounds`` go by, and start the next."""

    stages = ("rounds", "aftermath")
    rounds: int = 1

    def label(self, scene: Scene) -> str:
        return "ending the round" if self.rounds == 1 else f"skipping {self.rounds} rounds"

    def carry_out(self, table: Table, scene: Scene) -> None:
        if not 1 <= self.rounds <= MOST_SKIPPED:
            raise Refused(f"Skip 1 to {MOST_SKIPPED} rounds at a time.")
        if self.rounds > 1 or scene.fight.stage == "aftermath":
            table.tell(f"{counted(self.rounds, 'round')} go{'es' * (self.rounds == 1)} by.", EVERYONE)
        rounds.end_round(table, scene, self.rounds)
        scene.fight.round += self.rounds - 1
        rounds.start_round(table, scene)


class PlayOn(Command, frozen=True):
    """Go on with rounds although one side is out, or go back to them from the aftermath."""

    stages = ("rounds", "aftermath")

    def label(self, scene: Scene) -> str:
        return "playing on"

    def carry_out(self, table: Table, scene: Scene) -> None:
        scene.fight.playing_on = True
        if scene.fight.stage == "aftermath":
            scene.fight.stage = "rounds"
            rounds.end_round(table, scene)
            rounds.start_round(table, scene)


class Put(Command, frozen=True):
    """The GM moves a token, at no cost to the fighter."""

    asks = False
    key: str
    at: Point

    def label(self, scene: Scene) -> str:
        return f"moving {scene[self.key].name}"

    def carry_out(self, table: Table, scene: Scene) -> None:
        moving.put(scene, scene[self.key], self.at)


class Surround(Command, frozen=True):
    """Set the whole fight's situation, and which side is surprised."""

    asks = False
    situation: Situation
    surprised: Side | None = None
    surprise: Surprise = "surprised"

    def label(self, scene: Scene) -> str:
        return "the change of situation"

    def carry_out(self, table: Table, scene: Scene) -> None:
        pairs = zip(_in_words(scene.fight.situation), _in_words(self.situation), strict=True)
        changes = [new for old, new in pairs if new != old]
        scene.fight.situation = self.situation
        if self.surprised:
            changes.append(f"{SIDES[self.surprised]}: {_SURPRISES[self.surprise]}.")
            for combatant in scene.cast.values():
                if combatant.fighter.side == self.surprised:
                    combatant.fighter.surprise = self.surprise
        if changes:
            table.tell(joined(changes, " "), EVERYONE)


_SURPRISES: dict[Surprise, str] = {"": "not surprised", "surprised": "surprised", "total": "totally surprised"}


def _in_words(situation: Situation) -> list[str]:
    light = {"dark": "It is dark.", "pitch": "It is pitch dark."}
    water = {"under": "The fight is under water.", "under-slashing": "The fight is under water, and blades may slash."}
    return [
        light.get(situation.light or "", "There is light to see by."),
        "The place is narrow." if situation.room == "narrow" else "There is room to swing.",
        water.get(situation.water or "", "The fight is out of the water."),
        f"All skills are at {signed(situation.modifier)}." if situation.modifier else "Skills are back to normal.",
    ]


def _changes(before: Struct, after: Struct) -> list[Words]:
    pairs = zip(before.__struct_fields__, structs.astuple(before), structs.astuple(after), strict=True)
    changes: list[Words] = []
    for name, old, new in pairs:
        if isinstance(old, Situation | ThisRound):
            changes += _changes(old, new)
        elif old != new and name not in ("mark", "hidden", "due", "mount", "at"):
            changes.append(f"{name.replace('_', ' ')} {_said(old)} → {_said(new)}")
    return changes


def _said(value: object) -> str:
    return "yes" if value is True else "no" if value is False else "usual" if value in (None, "") else str(value)


class Correct(Command, frozen=True):
    """The GM sets any of a fighter's values for this fight, on the record."""

    asks = False
    fighter: Fighter

    def label(self, scene: Scene) -> str:
        return f"correcting {scene[self.fighter.key].name}"

    def carry_out(self, table: Table, scene: Scene) -> None:
        old, new = scene[self.fighter.key].fighter, deepcopy(self.fighter)
        scene.fight.fighters[scene.fight.fighters.index(old)] = new
        actor = scene.enter(new)
        changes = _changes(old, new)
        if new.mount != old.mount:
            changes.append(self._saddle(scene, actor))
        if new.hidden:
            scene.hide(actor)
        else:
            scene.reveal(actor)
        if scene.fight.stage == "rounds" and not (new.this_round.acted or new.this_round.due):
            rounds.take_place(scene, actor)
        if changes:
            table.tell(["The GM corrects ", actor.named, ": ", joined(changes, "; "), "."], actor.numbers)
        if old.hidden != new.hidden and scene.fight.stage != "setup":
            table.tell(
                [actor.named, " is hidden." if new.hidden else " is seen."], GM_ALONE if new.hidden else EVERYONE
            )

    def _saddle(self, scene: Scene, rider: Combatant) -> str:
        if not rider.fighter.mount:
            return "on foot"
        mount = scene[rider.fighter.mount]
        riders = [c for c in scene.cast.values() if c.fighter.mount == mount.key]
        if (
            not mount.species.mount
            or rider.species.mount
            or len(riders) > 1
            or mount.fighter.hidden != rider.fighter.hidden
        ):
            raise Refused(f"{rider.name} cannot ride {mount.name}: a mount takes one rider, and hides only with him.")
        rider.fighter.posture, mount.fighter.at, mount.fighter.side = "standing", rider.fighter.at, rider.fighter.side
        return f"riding {mount.name}"


class Inflict(Command, frozen=True):
    hardship: AnyHardship | MagicAct
    keys: tuple[str, ...]

    def label(self, scene: Scene) -> str:
        if isinstance(self.hardship, Spellcasting):
            return f"{scene[self.keys[0]].name}’s spell"
        return f"what befell {', '.join(scene[key].name for key in self.keys)}"

    def carry_out(self, table: Table, scene: Scene) -> None:
        for victim in [scene[key] for key in self.keys]:
            before, company = victim.hit_points, scene.cast
            if isinstance(self.hardship, Spellcasting):
                _take_a_moment(scene, victim)
                company = {c.key: c for c in (victim, *scene.around(victim))}
            states = self.hardship.befall(table, victim, company)
            moving.follow_up(table, scene, victim, states, hurt=victim.hit_points < before)
            table.tell_consequences(victim.seen_by, [victim.named, "’s rider keeps the saddle."], victim.seen_by)
        for combatant in scene.cast.values():
            moving.settle(scene, combatant)


def _take_a_moment(scene: Scene, caster: Combatant) -> None:
    """Outside the rounds a spell needs no turn, but it takes an action while anyone's life is running out."""
    if scene.fight.stage == "rounds":
        raise Refused(f"In a fight, a spell is an action: cast it on {caster.name}’s turn.")
    if scene.fight.stage == "aftermath" and any(time.in_danger(c) for c in scene.cast.values() if not c.is_foe):
        if not (caster.actions_left or caster.helpless):
            raise Refused(f"{caster.name} has no action left. A round must pass first.")
        caster.this_round.spent += 1
