"""Spirit combat, and sending a bound spirit out."""

from collections.abc import Iterator

from rules.asking import Option, Table
from rules.brandonquest.chance import Chance, Level, percent_reaching
from rules.brandonquest.checks import gm_modifier
from rules.brandonquest.combat import moving
from rules.brandonquest.combat.actions.base import ACTION, Action, Cost, foes_first, step_in, take_step
from rules.brandonquest.combat.scene import Combatant, Scene
from rules.brandonquest.combat.state import FIRST, Deed, Fighter, Slot, ThisRound
from rules.brandonquest.figure import Figure
from rules.brandonquest.magic import running, spirits
from rules.brandonquest.sheet import Condition, Sheet, Store
from rules.events import EVERYONE, Name, Words, counted
from rules.field import Point
from rules.refusal import Refused

BOUND_SPECIES = "ghost"


class SpiritAttack(Action):
    """One of the two must be a spirit."""

    key, group, rule, button, die = "spirit-attack", "Attack", "spirit.exchange", "Roll the attack", "attack"
    fields = ("modifier",)
    stands = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        if self.targets(scene, actor, Deed()):
            yield "", "Attack in spirit combat"

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        others = (other for other in foes_first(scene, actor) if actor.is_spirit or other.is_spirit)
        return [other for other in others if "POW" in other.scores and not other.helpless]

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        target = scene.target(actor, deed.target)
        if target not in self.targets(scene, actor, deed):
            raise Refused(f"{actor.name} cannot meet {target.name} in spirit combat.")
        if not actor.magic_points:
            raise Refused(f"{actor.name} has no magic points to attack with.")
        return ACTION + step_in(scene, actor, target)

    def chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance:
        return spirits.attack_chance(actor).modified(gm_modifier(deed.modifier))

    def perform(self, table: Table, scene: Scene, actor: Combatant, deed: Deed) -> None:
        target, chance = scene.target(actor, deed.target), self.chance(scene, actor, deed)
        take_step(table, scene, actor, target)
        natural = spirits.roll(table, actor, "attack", "Spirit attack", chance)
        first = chance.target().level(natural)
        defence = _spirit_defence(table, actor, target, first) if first >= Level.NORMAL else None
        level = spirits.read(table, actor, "Spirit attack", chance, defence, natural)
        running.provoke(table, target)
        if level is Level.FUMBLE:
            spirits.fumble(table, actor)
            actor.fighter.next_lost += 1
        if defence is None or level < Level.NORMAL:
            ending = " and fumbles." if level is Level.FUMBLE else " and finds no hold."
            table.tell([actor.named, " reaches for ", target.named, ending], target.seen_by)
            return
        answer = spirits.roll(table, target, "defence-die", "Spirit defence", defence)
        effect = level.against(spirits.read(table, target, "Spirit defence", defence, chance, answer))
        if effect is Level.MISS:
            table.tell([actor.named, " reaches for ", target.named, ", who holds firm."], target.seen_by)
            return
        sentence, fate = spirits.strike(table, actor, target, effect)
        if fate in ("possess", "afflict"):
            actor.fighter.status = "fled"
        moving.follow_up(table, scene, target, set(), hurt=False)
        table.tell(sentence, target.seen_by)


def can_guard_spirit(defender: Combatant) -> bool:
    fixed = defender.this_round.fixed
    has_action = defender.actions_left > 0 and not (fixed and fixed.takes_both_actions)
    return has_action or "spirit" in defender.this_round.guards


def _spirit_defence(table: Table, attacker: Combatant, target: Combatant, level: Level) -> Chance:
    """Like a parry, one action covers the round."""
    active, passive = (spirits.defence_chance(target, active=active) for active in (True, False))
    if "spirit" in target.this_round.guards or not can_guard_spirit(target):
        return active if can_guard_spirit(target) else passive
    options = [
        Option("active", "Defend", (f"{active.label}; takes an action",), percent_reaching(active.target(), level)),
        Option("passive", "Only endure", (f"{passive.label}; no action",), percent_reaching(passive.target(), level)),
    ]
    note: Words = ["It will be a ", Name(f"{level.word} hit"), " unless it is stopped."]
    if (
        table.choose(
            target.key, "defence", options, f"{attacker.name} reaches for {target.name}", note=note, about=attacker.key
        )
        == "passive"
    ):
        return passive
    target.this_round.spent += 1
    target.this_round.guards.append("spirit")
    return active


class SendSpirit(Action):
    """The spirit becomes a fighter of its own, on his side, until the fight is closed."""

    key, group, rule, button = "send-spirit", "Magic", "spirit.bound", "Send it"

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        return ((store.key, f"Send {store.name} into the fight") for store in self._bound(actor))

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        if deed.using not in [store.key for store in self._bound(actor)]:
            raise Refused(f"{actor.name} has no such spirit to send.")
        return ACTION

    def perform(self, table: Table, scene: Scene, actor: Combatant, deed: Deed) -> None:
        store = next(store for store in self._bound(actor) if store.key == deed.using)
        store.sent = key = table.new_key()
        sheet = Sheet(BOUND_SPECIES, {"POW": store.power}, condition=Condition(magic_spent=store.spent))
        scene.figures[key] = Figure(key, store.name, sheet, actor.rules, actor.now)
        at = Point(actor.fighter.at.x, actor.fighter.at.y - moving.SWORD_LENGTH)
        scene.fight.fighters.append(Fighter(key, actor.fighter.side, at, ThisRound(due=Slot(FIRST, 1, 0))))
        spirit = scene.enter(scene.fight.fighters[-1])
        scene.reveal(spirit)
        table.line("Bound spirit", self.rule, counted(store.points, "magic point"), seen_by=actor.numbers)
        table.tell([actor.named, " sends ", spirit.named, " into the fight."], EVERYONE)

    def _bound(self, actor: Combatant) -> list[Store]:
        return [store for store in actor.sheet.stores if store.kind == "spirit" and not store.sent]


def recall_spirits(scene: Scene, leaving: list[Combatant]) -> None:
    """Bound spirits go home, with the magic points that they have left, when they or their masters leave."""
    for master in scene.cast.values():
        for store in master.sheet.stores:
            spirit = scene.cast.get(store.sent)
            if store.sent and (master in leaving or spirit in leaving):
                store.sent, store.spent = "", spirit.condition.magic_spent if spirit else store.spent
                if spirit:
                    spirit.fighter.status = "fled"
