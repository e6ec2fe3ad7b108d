"""The round: its order, a fighter's turn in it, and the bookkeeping at its end."""

from contextlib import suppress
from functools import partial

from msgspec import UNSET, structs

from rules.asking import Resolver
from rules.brandonquest import fatigue, injury, time
from rules.brandonquest.chance import Level
from rules.brandonquest.checks import characteristic_chance, check
from rules.brandonquest.combat import moving, stalls, tactics, turns
from rules.brandonquest.combat.actions.attacking import arm_named, rank_with
from rules.brandonquest.combat.actions.base import Cost
from rules.brandonquest.combat.actions.spirits import can_meet
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import AFTER_LAST, FIRST, LAST, SECOND, Deed, Slot
from rules.clock import ROUND
from rules.events import EVERYONE
from rules.maps import tripping
from rules.refusal import Refused


def strike_rank(scene: Scene, actor: Combatant) -> int:
    """By his plan: DEX and SIZ and the weapon's for a blow, DEX and its points for a spell, else DEX alone."""
    plan = actor.fighter.plan
    if actor.helpless:  # if he comes round, his deed waits for its own rank
        return actor.dex_rank
    if scene.has_spirits and _may_fight_a_spirit(scene, actor) and not actor.must_plan(plan):
        return actor.dex_rank
    if plan.action == "cast":
        return actor.dex_rank + plan.points
    arm = tactics.favoured_arm(scene, actor) if plan.action in ("", "attack") else None
    return rank_with(actor, arm) if arm else actor.dex_rank


def _may_fight_a_spirit(scene: Scene, actor: Combatant) -> bool:
    """A spirit attack falls on DEX rank, planned or not, so his turn must come by then."""
    return actor.magic_points > 0 and any(can_meet(actor, enemy) for enemy in scene.against(actor))


def take_place(scene: Scene, actor: Combatant) -> None:
    """Fix his place in the round's order by his plan."""
    plan, this_round = actor.fighter.plan, actor.fighter.this_round
    fixed = plan if actor.must_plan(plan) and actor.actions_left >= actor.actions_for(plan) else None
    this_round.fixed, this_round.delayed = fixed, None
    this_round.intended = (None if fixed else tactics.intention(scene, actor)) or UNSET
    wave = LAST if fixed and fixed.comes_last else FIRST
    this_round.due = Slot(wave, strike_rank(scene, actor), -actor.score("DEX"))


def slot_for(actor: Combatant, deed: Deed) -> Slot:
    """When a deed falls: on his turn, or on its own strike rank if that is later."""
    due = actor.fighter.this_round.due
    assert due is not None
    if due.wave != FIRST and deed.action != "attack":
        return due
    rank = turns.action_of(deed).strike_rank(actor, deed)
    if due.wave == FIRST and deed.comes_last:
        return Slot(LAST, max(rank, due.rank), -actor.score("DEX"))
    return Slot(due.wave, rank, -actor.score("DEX")) if rank > due.rank else due


def must_wait(scene: Scene, actor: Combatant, slot: Slot) -> bool:
    """Whether anything comes between his turn and a later ``slot``. A wait for the hidden would give them away."""
    if slot == actor.this_round.due:
        return False
    if actor.this_round.swing:  # the blow that met him was not simultaneous after all
        return True
    for other in scene.cast.values():
        due, counts = other.fighter.this_round.due, actor.fighter.hidden or not other.fighter.hidden
        if due and due <= slot and counts and other.key != actor.key and scene.has_a_turn(other):
            return True
    return False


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
    if newcomer.is_spirit and newcomer.this_round.due and not newcomer.fighter.hidden:
        _turn_to_spirits(scene, now if now and _under_way(scene) else Slot(FIRST, 0, 0))


def start_round(resolver: Resolver, scene: Scene) -> None:
    fight = scene.fight
    fight.round += 1
    fight.playing_on = fight.playing_on and scene.is_decided
    resolver.when = ""
    if fight.stage == "rounds":
        resolver.tell(f"Round {fight.round}", EVERYONE, heading=True)
    for actor in scene.cast.values():
        actor.start_round()
    if fight.stage == "rounds":
        resolver.together([partial(_get_ready, resolver, scene, actor) for actor in scene.cast.values()])


def _get_ready(resolver: Resolver, scene: Scene, actor: Combatant) -> None:
    if actor.fatigue_level == injury.PROSTRATE and actor.standing_in:
        chance = characteristic_chance(actor, "CON", 1)
        spent = check(resolver, actor, chance, "Prostrate", "fatigue.effects", routine=True) < Level.NORMAL
        actor.this_round.floored = spent
        resolver.tell([actor.named, " is too spent to act." if spent else " finds the strength to act."], actor.numbers)
    if actor.fighter.surprise and actor.standing_in:
        resolver.line("Surprise", "situation.surprise", "One action lost", seen_by=actor.seen_by)
        resolver.tell([actor.named, " is taken by surprise."], actor.seen_by)
    take_place(scene, actor)


def act(resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed) -> None:
    # An action that has begun keeps its turn, whoever has joined or been corrected since.
    if not (is_his_turn(scene, actor) or (resolver.resumed and actor.this_round.due)):
        raise Refused(f"It is not {actor.name}’s turn.", code="not_your_turn")
    cost = turns.price(scene, actor, deed)
    take_turn(resolver, scene, actor, deed, cost, by_default=_is_the_default(scene, actor, deed))


def _is_the_default(scene: Scene, actor: Combatant, deed: Deed) -> bool:
    """Whether an attack is the one that his tactics offered. Any other is a person's choice, and becomes his plan."""
    if deed.action != "attack":
        return False
    if actor.this_round.delayed:
        return deed.without_rulings() == actor.this_round.delayed
    return deed.without_rulings() == tactics.usual(scene, actor)


def is_his_turn(scene: Scene, actor: Combatant) -> bool:
    """On the GM's screen, or on the players'."""
    if actor is scene.turn:
        return True
    seen = scene.as_players_see_it().turn
    return seen is not None and seen.key == actor.key


def hidden_go_first(scene: Scene, key: str, deed: Deed) -> bool:
    """Whether a hidden fighter is to act before this deed of one who is in sight. One who plans to pass is not."""
    hidden = [c for c in scene.order() if c.fighter.hidden]
    ambushers = [c for c in hidden if c.this_round.delayed or c.fighter.plan.action != "wait"]
    actor = scene.cast.get(key)
    if not (ambushers and actor and actor.this_round.due) or actor.fighter.hidden:
        return False
    if scene.is_over or turns.refusal(scene, actor, deed):
        return False
    slot = next_slot(scene, actor, deed)
    return any(c.this_round.due and c.this_round.due < slot for c in ambushers)


def next_slot(scene: Scene, actor: Combatant, deed: Deed) -> Slot:
    """When he next does anything: on the deed's own rank, unless he must first wait for others who are in sight."""
    slot = slot_for(actor, deed)
    if actor.this_round.due and must_wait(scene, actor, slot):
        return actor.this_round.due
    return slot


def take_turn(resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost, *, by_default: bool) -> None:
    """For one whose turn it is, with a deed that has been priced."""
    action, this_round, slot = turns.action_of(deed), actor.fighter.this_round, slot_for(actor, deed)
    if this_round.intended and not this_round.fixed and actor.must_plan(deed):
        this_round.fixed, by_default = deed.without_rulings(), True
    if deed.action == "close" or (deed.action == "attack" and by_default):
        _remember_target(actor, deed.target)
    elif action.stands:
        _remember(scene, actor, deed)
    if slot is not this_round.due and not resolver.resumed and must_wait(scene, actor, slot):
        _delay(resolver, actor, deed, slot)
        return
    this_round.due, this_round.delayed = slot, None
    actions = cost.in_actions(actor)
    if resolver.listening:
        resolver.when = slot.label
    if actor.fighter.hidden and action.reveals and not deed.slyly and _can_be_seen(actor, deed):
        scene.reveal(actor)
        resolver.tell([actor.named, " comes out of hiding."], EVERYONE)
        # A spell's cost holds the casting, with those who were in sight. His mount has just joined them.
        cost = action.cost(scene, actor, deed)
    if resolver.listening and deed.action == "attack":
        resolver.line("Strike rank", "rq.strike-rank", str(slot.rank), _rank_working(actor, deed, slot), actor.numbers)
    elif resolver.listening and (cost.actions or cost.minor):
        resolver.line("Cost", action.rule, cost.in_words(actor).capitalize(), seen_by=actor.seen_by)
    if deed.action != "treat":
        actor.fighter.treating, actor.fighter.rounds_treating = "", 0

    with suppress(tripping.Interrupted):
        action.perform(resolver, scene, actor, deed, cost)

    actor.fighter.is_fleeing = (deed.action == "flee" and actor.fighter.plan.action == "flee") or UNSET
    this_round.spent += actions
    this_round.minor_spent |= cost.minor > 0
    this_round.exerted |= action.exerts and cost.actions > 0
    this_round.acted, this_round.swing = True, None
    if this_round.fixed and (actions or action.ends_turn) and not (deed.then == "act" and deed.comes_last):
        this_round.fixed = None
    if action.ends_turn or (actions and deed.then == "defend"):
        this_round.due = None
    elif deed.action in ("attack", "spirit-attack"):
        this_round.due = Slot(SECOND if slot.wave == FIRST else AFTER_LAST, slot.rank, slot.slowness)
    moving.settle_all(scene)
    if actor.is_spirit:
        _turn_to_spirits(scene, slot)


def _delay(resolver: Resolver, actor: Combatant, deed: Deed, slot: Slot) -> None:
    """Nothing is spent or rolled. His turn comes again, with the deed as its default."""
    this_round = actor.this_round
    resolver.when = this_round.due.label if this_round.due else ""
    this_round.due, this_round.delayed, this_round.swing = slot, deed, None
    resolver.line("Waits", "round.plan", f"SR {slot.rank}", "A slower deed waits for its own rank", actor.numbers)
    doing = "strike" if deed.action == "attack" else "cast"
    resolver.tell([actor.named, f" will {doing} on SR {slot.rank}."], actor.numbers)


def _can_be_seen(actor: Combatant, deed: Deed) -> bool:
    """A spirit that is not in the world shows only by attacking another, which must be able to fight back.

    On a map, so does anyone whom the party has not in sight.
    """
    if (site := actor.scene.site) and deed.action not in ("attack", "spirit-attack"):
        return actor.is_manifest and site.party_sees(actor)
    return actor.is_manifest or deed.action == "spirit-attack"


def _turn_to_spirits(scene: Scene, now: Slot) -> None:
    """Those who meet a spirit in mid-round have their DEX rank against it, or what is left of that."""
    for each in scene.cast.values():
        this_round = each.this_round
        is_free = not (this_round.acted or this_round.fixed or this_round.delayed or this_round.swing)
        if this_round.due and is_free and _may_fight_a_spirit(scene, each):
            soonest = max(now, Slot(FIRST, each.dex_rank, -each.score("DEX")))
            this_round.due = min(this_round.due, soonest)


def _rank_working(actor: Combatant, deed: Deed, slot: Slot) -> str:
    arm = arm_named(actor.as_he_swung(), deed.using)
    parts = {"DEX": actor.dex_rank}
    if not arm.use.is_missile:
        parts |= {"SIZ": actor.melee_rank - actor.dex_rank, f"the {arm.name.lower()}": arm.use.strike_rank}
    if sum(parts.values()) != slot.rank:
        return "As planned when the round started"
    return " + ".join(f"{rank} for {name}" for name, rank in parts.items())


def _remember_target(actor: Combatant, target: str) -> None:
    """A plan that only named a target lapses when he must go for another. One for a weapon or a manner goes on."""
    fighter = actor.fighter
    plan = fighter.plan
    if plan.target == target and plan.action in ("", "attack"):
        return
    names_more = plan.using or plan.harm or plan.manner or plan.then == "defend" or actor.must_plan(plan)
    if plan.action == "attack" and (names_more or not plan.target):
        fighter.plan = structs.replace(plan, target=target)
    elif not actor.must_plan(plan):
        fighter.plan = Deed(target=target)


def _remember(scene: Scene, actor: Combatant, deed: Deed) -> None:
    """A deed of the lasting kind becomes his plan. One made for want of the right weapon does not oust that weapon."""
    fighter = actor.fighter
    if actor.must_plan(deed):
        if fighter.plan != actor.this_round.fixed:
            return  # he has since planned otherwise for the next round
    elif actor.must_plan(fighter.plan):
        return
    plan = deed.without_rulings()
    if deed.action == "attack":
        favoured = tactics.favoured_arm(scene, actor) if deed.using != fighter.plan.using else None
        by_default = favoured is not None and favoured.key == deed.using
        then = deed.then
        if actor.actions_left < 2:  # he had no second action to decide about
            then = fighter.plan.then if fighter.plan.action == "attack" else "act"
        plan = structs.replace(plan, using="" if by_default else deed.using, then=then)
    fighter.plan = plan


def end_round(resolver: Resolver, scene: Scene, rounds: int = 1) -> None:
    """Bleeding, dying, waking and fatigue. Time moves on."""
    resolver.when = "End"
    if scene.fight.stage == "rounds":
        stalls.count_the_round(scene)
    cast = list(scene.cast.values())
    tiring = []
    for actor in cast:
        if actor.fighter.this_round.exerted:
            actor.fighter.exertion += 1
            if actor.fighter.exertion >= fatigue.ROUNDS_OF_EXERTION:
                tiring.append(partial(_tire, resolver, actor))
    resolver.together(tiring)
    time.pass_time(resolver, cast, rounds * ROUND)
    scene.terrain.now += rounds * ROUND
    for actor in cast:
        actor.fighter.surprise = ""
        if actor.is_spirit and actor.is_foe and not (actor.is_manifest or actor.fighter.hidden):
            resolver.line("Visibility", "spell.visibility", "None is running", seen_by=actor.numbers)
            resolver.tell([actor.named, " fades from sight."], EVERYONE)
            scene.hide(actor)
        if not actor.fighter.this_round.acted or rounds > 1:
            actor.fighter.treating, actor.fighter.rounds_treating = "", 0
        if rounds > 1:
            actor.fighter.next_lost, actor.fighter.next_stumbling = 0, False
    moving.settle_all(scene)


def _tire(resolver: Resolver, actor: Combatant) -> None:
    actor.fighter.exertion = 0
    fatigue.roll_combat_fatigue(resolver, actor, "ten rounds' exertion", "short")
    resolver.tell_consequences(actor.seen_by, [actor.named, " still has breath to spare."], actor.numbers)
