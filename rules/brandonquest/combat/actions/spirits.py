"""Spirit combat, and sending a bound spirit out."""

from collections.abc import Iterator

from rules.asking import Option, Resolver
from rules.brandonquest.chance import Chance, Level, percent_reaching
from rules.brandonquest.checks import gm_modifier
from rules.brandonquest.combat import chances, moving
from rules.brandonquest.combat.actions.base import ACTION, Action, Cost, foes_first, require_daring, step_in, take_step
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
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
        return [other for other in foes_first(scene, actor) if can_meet(actor, other)]

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        target = scene.target(actor, deed.target)
        if not (actor.is_manifest or target.is_spirit):
            raise Refused(f"{actor.name} needs Visibility running to attack the living.", code="needs_visibility")
        if not can_meet(actor, target):
            raise Refused(f"{actor.name} cannot meet {target.name} in spirit combat.", code="no_spirit_combat")
        if not actor.magic_points:
            raise Refused(f"{actor.name} has no magic points to attack with.", code="too_few_magic_points")
        require_daring(actor, target)
        return ACTION + step_in(scene, actor, target)

    def chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance:
        return spirits.attack_chance(actor).modified(gm_modifier(deed.modifier))

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        target, chance = scene.target(actor, deed.target), self.chance(scene, actor, deed)
        take_step(resolver, scene, actor, target)
        chance = resolver.as_rolled(actor.key, "attack", chance)
        natural = spirits.roll(resolver, actor, "attack", "Spirit attack", chance)
        first = chance.target().level(natural)
        defence = _spirit_defence(resolver, actor, target, first) if first >= Level.NORMAL else None
        target.this_round.spirit_blows[actor.key] = target.this_round.spirit_blows.get(actor.key, 0) + 1
        target.note_attacker(actor)
        if defence:
            defence = resolver.as_rolled(target.key, "defence", defence)
        level = spirits.read(resolver, actor, "Spirit attack", chance, defence, natural)
        running.provoke(resolver, target)
        if level is Level.FUMBLE:
            spirits.fumble(resolver, actor)
            actor.fighter.next_lost += 1
        if defence is None or level < Level.NORMAL:
            ending = " and fumbles." if level is Level.FUMBLE else " and finds no hold."
            resolver.tell([actor.named, " reaches for ", target.named, ending], target.seen_by)
            return
        answer = spirits.roll(resolver, target, "defence-die", "Spirit defence", defence)
        effect = level.against(spirits.read(resolver, target, "Spirit defence", defence, chance, answer))
        if effect is Level.MISS:
            resolver.tell([actor.named, " reaches for ", target.named, ", who holds firm."], target.seen_by)
            return
        sentence, fate = spirits.strike(resolver, actor, target, effect)
        if fate in ("possess", "afflict"):
            actor.fighter.status = "fled"
        moving.follow_up(resolver, scene, target, set(), hurt=False)
        resolver.tell(sentence, target.seen_by)


def can_meet(actor: Combatant, other: Combatant) -> bool:
    """Two spirits always can. A spirit and one of the living can only while the spirit is in the world."""
    if "POW" not in other.scores or other.helpless or not (actor.is_spirit or other.is_spirit):
        return False
    return (actor.is_spirit and other.is_spirit) or (actor.is_manifest and other.is_manifest)


def spirit_quarry(scene: Scene, actor: Combatant) -> Combatant | None:
    """Whom he attacks in spirit combat unless told otherwise. The living see to foes of flesh first."""
    enemies, plan = [enemy for enemy in scene.enemies(actor) if can_meet(actor, enemy)], actor.fighter.plan
    if plan.action == "spirit-attack":
        enemies.sort(key=lambda enemy: enemy.key != plan.target)
    elif not actor.is_spirit and scene.in_melee(actor):
        return None
    return enemies[0] if enemies else None


def best_defence(attacker: Combatant, target: Combatant) -> Chance:
    """With an action if he has one to spend or has spent it, unless a crowd makes that the worse."""
    passive = spirits.defence_chance(target, active=False)
    if not (target.has_action_to_defend or "spirit" in target.this_round.guards):
        return passive
    blow = target.this_round.spirit_blows.get(attacker.key, 0) + 1
    crowd = chances.crowd_modifier(len(_attackers_of(target, attacker)), blow)
    return max(passive, spirits.defence_chance(target, active=True).modified(crowd), key=lambda chance: chance.total)


def _attackers_of(defender: Combatant, attacker: Combatant) -> set[str]:
    """As in melee: this one, those who have attacked him in this round, and those in contact who mean to."""
    scene, attackers = defender.scene, {attacker.key, *defender.this_round.spirit_blows}
    for enemy in scene.pressing(defender):
        able = enemy.this_round.due and enemy.actions_left and enemy.magic_points and not enemy.this_round.delayed
        if able and enemy.fighter.plan.action in ("", "spirit-attack") and spirit_quarry(scene, enemy) is defender:
            attackers.add(enemy.key)
    return attackers


def _spirit_defence(resolver: Resolver, attacker: Combatant, target: Combatant, level: Level) -> Chance:
    """Like a parry, one action covers the round."""
    active, passive = best_defence(attacker, target), spirits.defence_chance(target, active=False)
    if "spirit" in target.this_round.guards or active == passive:
        return active
    parts = ", ".join([active.label, *(f"{each.label.lower()} {each.amount}" for each in active.modifiers)])
    options = [
        Option("active", "Defend", (f"{parts}; takes an action",), percent_reaching(active.target(), level)),
        Option("passive", "Only endure", (f"{passive.label}; no action",), percent_reaching(passive.target(), level)),
    ]
    note: Words = ["It will be a ", Name(f"{level.word} hit"), " unless it is stopped."]
    if (
        resolver.choose(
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
            raise Refused(f"{actor.name} has no such spirit to send.", code="no_such_spirit")
        return ACTION

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        store = next(store for store in self._bound(actor) if store.key == deed.using)
        store.sent = key = resolver.new_key()
        sheet = Sheet(BOUND_SPECIES, {"POW": store.power}, condition=Condition(magic_spent=store.spent))
        scene.figures[key] = Figure(key, store.name, sheet, actor.rules, actor.now)
        at = Point(actor.fighter.at.x, actor.fighter.at.y - moving.SWORD_LENGTH)
        scene.fight.fighters.append(Fighter(key, actor.fighter.side, at, ThisRound(due=Slot(FIRST, 1, 0))))
        spirit = scene.enter(scene.fight.fighters[-1])
        if scene.site:
            spirit.fighter.at = scene.terrain.stop(actor.fighter.at, at, spirit.radius)
        scene.reveal(spirit)
        resolver.line("Bound spirit", self.rule, counted(store.points, "magic point"), seen_by=actor.numbers)
        resolver.tell([actor.named, " sends ", spirit.named, " into the fight."], EVERYONE)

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
