"""The round: its order, a fighter's turn in it, and the bookkeeping at its end."""

from functools import partial

from msgspec import structs

from rules.asking import Table
from rules.brandonquest import fatigue, injury, time
from rules.brandonquest.chance import Level
from rules.brandonquest.checks import characteristic_chance, check
from rules.brandonquest.combat import moving, tactics, turns
from rules.brandonquest.combat.actions.attacking import arm_named
from rules.brandonquest.combat.actions.base import Cost
from rules.brandonquest.combat.scene import Combatant, Scene
from rules.brandonquest.combat.state import AFTER_LAST, FIRST, LAST, SECOND, Deed, Slot
from rules.clock import ROUND
from rules.events import EVERYONE
from rules.refusal import Refused


def strike_rank(scene: Scene, actor: Combatant) -> int:
    """By his plan: DEX and SIZ and the weapon's for a blow, DEX and its points for a spell, else DEX alone."""
    plan = actor.fighter.plan
    if plan.action == "cast":
        return actor.dex_rank + plan.points
    arm = tactics.favoured_arm(scene, actor) if plan.action in ("", "attack") else None
    return actor.melee_rank + arm.use.strike_rank if arm and not arm.use.is_missile else actor.dex_rank


def take_place(scene: Scene, actor: Combatant) -> None:
    """Fix his place in the round's order by his plan."""
    plan = actor.fighter.plan
    fixed = plan if plan.is_fixed and actor.actions_left > plan.takes_both_actions else None
    actor.this_round.fixed = fixed
    wave = LAST if fixed and fixed.comes_last else FIRST
    actor.this_round.due = Slot(wave, strike_rank(scene, actor), -actor.score("DEX"))


def _under_way(scene: Scene) -> bool:
    """Whether anyone has been seen to act in this round."""
    return any(c.this_round.acted and not c.fighter.hidden for c in scene.cast.values())


def can_still_plan(scene: Scene, actor: Combatant) -> bool:
    """Whether a plan made now counts for this round.

    Players first see a fight as it starts, so in round 1 each can plan until he has done something himself.
    """
    untouched = not (actor.this_round.acted or actor.this_round.spent)
    return scene.fight.stage == "rounds" and untouched and (scene.fight.round == 1 or not _under_way(scene))


def arrive(scene: Scene, newcomer: Combatant, now: Slot | None) -> None:
    """One who joins a round that is under way acts on his own rank if it is still to come, and otherwise next."""
    take_place(scene, newcomer)
    if now and newcomer.this_round.due and newcomer.this_round.due <= now and _under_way(scene):
        newcomer.this_round.due = structs.replace(now, slowness=now.slowness + 1)


def start_round(table: Table, scene: Scene) -> None:
    fight = scene.fight
    fight.round += 1
    fight.playing_on = fight.playing_on and scene.is_decided
    table.when = ""
    if fight.stage == "rounds":
        table.tell(f"Round {fight.round}", EVERYONE, heading=True)
    for actor in scene.cast.values():
        actor.start_round()
    if fight.stage == "rounds":
        table.together([partial(_get_ready, table, scene, actor) for actor in scene.cast.values()])


def _get_ready(table: Table, scene: Scene, actor: Combatant) -> None:
    if actor.fatigue_level == injury.PROSTRATE and actor.standing_in:
        chance = characteristic_chance(actor, "CON", 1)
        spent = check(table, actor, chance, "Prostrate", "fatigue.effects", routine=True) < Level.NORMAL
        actor.this_round.floored = spent
        table.tell([actor.named, " is too spent to act." if spent else " finds the strength to act."], actor.numbers)
    if actor.fighter.surprise and actor.standing_in:
        table.line("Surprise", "situation.surprise", "One action lost", seen_by=actor.seen_by)
        table.tell([actor.named, " is taken by surprise."], actor.seen_by)
    take_place(scene, actor)


def act(table: Table, scene: Scene, actor: Combatant, deed: Deed) -> None:
    # A hidden fighter's turn holds nobody up, or the pause would give him away.
    if actor is not scene.turn and not ((seen := scene.as_players_see_it().turn) and seen.key == actor.key):
        raise Refused(f"It is not {actor.name}’s turn.")
    take_turn(table, scene, actor, deed, turns.price(scene, actor, deed))


def take_turn(table: Table, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
    """For one whose turn it is, with a deed that has been priced."""
    action, this_round, slot = turns.action_of(deed), actor.this_round, actor.this_round.due
    assert slot is not None
    actions = cost.in_actions(actor)
    table.when = slot.label
    if actor.fighter.hidden and action.reveals and not deed.slyly:
        scene.reveal(actor)
        table.tell([actor.named, " comes out of hiding."], EVERYONE)
    if table.listening and deed.action == "attack":
        table.line("Strike rank", "rq.strike-rank", str(slot.rank), _rank_working(actor, deed, slot), actor.numbers)
    elif table.listening and (cost.actions or cost.minor):
        table.line("Cost", action.rule, cost.in_words(actor).capitalize(), seen_by=actor.seen_by)
    if deed.action != "treat":
        actor.fighter.treating, actor.fighter.rounds_treating = "", 0
    _remember(scene, actor, deed)

    action.perform(table, scene, actor, deed)

    this_round.spent += actions
    this_round.minor_spent |= cost.minor > 0
    this_round.exerted |= action.exerts and cost.actions > 0
    this_round.acted, this_round.swing = True, None
    if (actions or action.ends_turn) and not (deed.then == "act" and deed.comes_last):
        this_round.fixed = None
    if action.ends_turn or (actions and deed.then == "defend"):
        this_round.due = None
    elif deed.action in ("attack", "spirit-attack"):
        this_round.due = structs.replace(slot, wave=SECOND if slot.wave == FIRST else AFTER_LAST)
    moving.settle_all(scene)


def _rank_working(actor: Combatant, deed: Deed, slot: Slot) -> str:
    arm = arm_named(actor.as_he_swung(), deed.using)
    parts = {"DEX": actor.dex_rank}
    if not arm.use.is_missile:
        parts |= {"SIZ": actor.melee_rank - actor.dex_rank, f"the {arm.name.lower()}": arm.use.strike_rank}
    if sum(parts.values()) != slot.rank:
        return "As planned when the round started"
    return " + ".join(f"{rank} for {name}" for name, rank in parts.items())


def _remember(scene: Scene, actor: Combatant, deed: Deed) -> None:
    """A deed of the lasting kind becomes his plan. One made for want of the right weapon does not oust that weapon."""
    fighter = actor.fighter
    if deed.action == "close":
        fighter.plan = (
            structs.replace(fighter.plan, target=deed.target)
            if fighter.plan.action == "attack"
            else Deed(target=deed.target)
        )
    if not turns.action_of(deed).stands:
        return
    if deed.is_fixed:
        if fighter.plan != actor.this_round.fixed:
            return  # he has since planned otherwise for the next round
    elif fighter.plan.is_fixed:
        return
    plan = deed.without_rulings()
    if deed.action == "attack":
        favoured = tactics.favoured_arm(scene, actor) if deed.using != fighter.plan.using else None
        by_default = favoured is not None and favoured.key == deed.using
        second = actor.this_round.due is not None and actor.this_round.due.wave in (SECOND, AFTER_LAST)
        plan = structs.replace(plan, using="" if by_default else deed.using, then="act" if second else deed.then)
    fighter.plan = plan


def end_round(table: Table, scene: Scene, rounds: int = 1) -> None:
    """Bleeding, dying, waking and fatigue. Time moves on."""
    table.when = "End"
    cast = list(scene.cast.values())
    table.together([partial(_tire, table, actor) for actor in cast if actor.fighter.this_round.exerted])
    time.pass_time(table, cast, rounds * ROUND, mounted=[c.key for c in cast if c.fighter.mount])
    for actor in cast:
        actor.fighter.surprise = ""
        if not actor.this_round.acted or rounds > 1:
            actor.fighter.treating, actor.fighter.rounds_treating = "", 0
        if rounds > 1:
            actor.fighter.next_lost, actor.fighter.next_stumbling = 0, False
    moving.settle_all(scene)


def _tire(table: Table, actor: Combatant) -> None:
    fighter = actor.fighter
    fighter.exertion += 1
    if fighter.exertion >= fatigue.ROUNDS_OF_EXERTION:
        fighter.exertion = 0
        fatigue.roll_combat_fatigue(table, actor, "ten rounds' exertion", "short", mounted=bool(fighter.mount))
        table.tell_consequences(actor.seen_by, [actor.named, " still has breath to spare."], actor.numbers)
