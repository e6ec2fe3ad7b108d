"""One blow, from the attack's die to the wound."""

from collections.abc import Sequence
from copy import deepcopy

from msgspec import structs

from rules.asking import Option, Resolver
from rules.brandonquest import gear, taints, undead, wounds
from rules.brandonquest.bodies import Location
from rules.brandonquest.chance import MOST, Chance, Level, Target
from rules.brandonquest.checks import RESULTS, on_the_die, reckoning
from rules.brandonquest.combat import chances, damage, impact, moving
from rules.brandonquest.combat.chances import Defence
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.damage import Blow
from rules.brandonquest.combat.fumbles import fumble
from rules.brandonquest.combat.state import Swing
from rules.brandonquest.magic import running
from rules.brandonquest.sheet import Item
from rules.dice import D100
from rules.events import Cited, Die, Name, Words, counted, joined, percentile, plain, secret, terms

NO_DEFENCE = "none"
HITS = {Level.NORMAL: "hit", Level.SPECIAL: "special hit", Level.CRITICAL: "critical hit"}
VERBS = {"slashing": "cuts", "crushing": "strikes", "impaling": "stabs"}


def strike(resolver: Resolver, attacker: Combatant, blow: Blow, weapon: Item | None) -> None:
    """``weapon`` is the item as it is on the attacker's sheet, already let go if it is thrown."""
    scene, striker, target = blow.scene, blow.striker, blow.target
    over_90 = resolver.as_rolled(striker.key, "over-90", striker.rules.switches.over_90)
    chance = resolver.as_rolled(striker.key, "attack", chances.attack_chance(striker, target, blow.arm, blow.deed))
    shift = resolver.as_rolled(striker.key, "surprise", chances.surprise_shift(striker, target, blow.arm, blow.deed))
    against = chance.target()
    note = secret(on_the_die(against, shift), striker.numbers) if resolver.listening else ()
    prompt = f"Attack: {striker.name} at {target.name}"
    natural = resolver.roll(striker.key, "attack", D100, prompt, note=note, steps=against.steps).total
    level = against.level(natural).shifted(shift)
    defence = _choose_defence(resolver, blow, level, natural) if level >= Level.NORMAL else None
    aimed_at_him = target.fighter.this_round.blows
    aimed_at_him[striker.key] = aimed_at_him.get(striker.key, 0) + 1
    target.note_attacker(striker)
    if defence:
        defence = structs.replace(defence, chance=resolver.as_rolled(target.key, defence.key, defence.chance))
        if defence.chance.total > MOST:  # the same die is read again, against a lower chance
            against = chance.target(defence.chance, over_90)
            level = against.level(natural).shifted(shift)
    if blow.phantom:
        level = max(level, Level.MISS)
        resolver.line("Multimissile", "spell.multimissile", "An extra missile", seen_by=target.seen_by)
    if resolver.listening:
        _attack_line(resolver, blow, chance, against, natural, level)
    running.provoke(resolver, target)

    if level < Level.NORMAL:
        if level is Level.FUMBLE:
            fumble(resolver, scene, attacker, weapon)
        if resolver.listening:
            resolver.tell(
                [_attempt(blow), " and fumbles." if level is Level.FUMBLE else " and misses."], target.seen_by
            )
        return
    before = _swing_of(target) if _simultaneous(striker, target) else None
    answer = _defend(resolver, blow, defence, defence.chance.target(chance, over_90), level) if defence else Level.MISS
    effect = level.against(answer)
    if effect is not Level.MISS:
        sentence = (
            _hold(resolver, blow) if blow.deed.manner == "hold" else _wound(resolver, blow, level, effect, weapon)
        )
    elif defence and defence.arm:
        impact.meet_parry(resolver, blow, level, answer, defence.arm)
        sentence = [_attempt(blow), ", who parries."] if resolver.listening else ()
    else:
        sentence = [_attempt(blow), ", who dodges."] if resolver.listening else ()
    if defence and answer is Level.FUMBLE and not target.helpless:
        resolver.also(f"The {defence.guard} is fumbled.")
        fumble(resolver, scene, target, defence.arm.item if defence.arm else None)
    if before and before != Swing(target.sheet, target.fighter.posture, target.fighter.at):
        target.this_round.swing = before
        resolver.line("Simultaneous", "round.order", f"{target.name}’s own blow still comes", seen_by=target.seen_by)
    resolver.tell(sentence, target.seen_by)


def _swing_of(target: Combatant) -> Swing:
    return Swing(deepcopy(target.sheet), target.fighter.posture, target.fighter.at)


def _simultaneous(striker: Combatant, target: Combatant) -> bool:
    due = target.fighter.this_round.due
    if due is None or due != striker.fighter.this_round.due:
        return False
    return not target.this_round.swing and target.actions_left > 0


def _motion(blow: Blow) -> str:
    """A hammer impales, but is swung like a mace."""
    return "crushing" if "hammer" in blow.arm.use.skill else blow.harm


def _attempt(blow: Blow) -> Words:
    if blow.phantom:
        return [blow.striker.named, "’s magic missile flies at ", blow.target.named]
    thrust = "thrusts at" if _motion(blow) == "impaling" else "swings at"
    verb = {"thrown": "throws at", "fired": "shoots at"}.get(blow.arm.use.kind, thrust if blow.arm.item else "goes for")
    return [blow.striker.named, f" {verb} ", blow.target.named]


def _choose_defence(resolver: Resolver, blow: Blow, level: Level, natural: int) -> Defence | None:
    target = blow.target
    offered = chances.defences(blow.scene, target, blow.striker, blow.arm, blow.deed)
    defence = offered[0] if offered and chances.is_worth_an_action(target, offered[0]) else None
    if resolver.listening:
        defence = _ask_defence(resolver, blow, offered, level, natural)
    if defence:
        this_round = target.fighter.this_round
        if defence.costs_an_action:
            this_round.spent += 1
        this_round.exerted = True
        for guard in (defence.guard, defence.means):
            if guard not in this_round.guards:
                this_round.guards.append(guard)
    return defence


def _ask_defence(
    resolver: Resolver, blow: Blow, offered: Sequence[Defence], level: Level, natural: int
) -> Defence | None:
    target = blow.target
    options = [
        Option(defence.key, defence.label, terms(_summary(defence)), defence.percent_to_stop(level))
        for defence in offered
    ]
    is_forlorn = offered and not chances.is_worth_an_action(target, offered[0])
    options.insert(0 if is_forlorn else len(options), Option(NO_DEFENCE, "Take the blow"))
    rolled = secret([" (rolled ", Die(percentile(natural)), ")"], blow.striker.numbers)
    note: Words = [f"The {blow.arm.name.lower()} will land a ", Name(f"{level.word} hit"), rolled, " unless stopped."]
    choice = resolver.choose(target.key, "defence", options, plain(_attempt(blow)), note=note, about=blow.striker.key)
    return next((defence for defence in offered if defence.key == choice), None)


def _summary(defence: Defence) -> Words:
    parts = [f"Skill {defence.chance.skill}", *(f"{m.label.lower()} {m.amount}" for m in defence.chance.modifiers)]
    return [joined(parts, ", "), "; takes an action" if defence.costs_an_action else ""]


def _attack_line(resolver: Resolver, blow: Blow, chance: Chance, against: Target, natural: int, level: Level) -> None:
    working: list[Words] = [secret(reckoning(chance, against, natural), blow.striker.numbers)]
    if level > max(against.level(natural), Level.MISS):
        working += [
            secret(", then ", blow.striker.numbers),
            Cited("a level up for total surprise", "situation.surprise"),
        ]
    result = {Level.MISS: "Miss", Level.NORMAL: "Hit"}.get(level, RESULTS[level])
    resolver.line("Attack", "roll.levels", result, working, blow.target.seen_by)


def _defend(resolver: Resolver, blow: Blow, defence: Defence, against: Target, level: Level) -> Level:
    target = blow.target
    note = secret(on_the_die(defence.chance.target()), target.numbers) if resolver.listening else ()
    prompt = f"{defence.label}: {target.name}"
    natural = resolver.roll(target.key, "defence-die", D100, prompt, note=note, steps=against.steps).total
    answer = against.level(natural)
    for ward in target.bonuses(defence.guard):
        running.show(resolver, target, ward.cause)
    if not resolver.listening:
        return answer
    effect = level.against(answer)
    if effect is Level.MISS:
        result = f"{RESULTS[answer]}: no hit"
    elif effect is level:
        result = f"{'Fumbles' if answer is Level.FUMBLE else 'Fails'}, so the {HITS[level]} stands"
    else:
        result = f"{RESULTS[answer]}: down to a {effect.word} hit"
    working = secret(reckoning(defence.chance, against, natural), target.numbers, instead=defence.label)
    resolver.line(defence.guard.capitalize(), "attack.effect", result, working, target.seen_by)
    return answer


def _hold(resolver: Resolver, blow: Blow) -> Words:
    blow.target.fighter.held_by = blow.striker.key
    resolver.line("Hold", "rq.unarmed", "Held fast", "In place of a wound", blow.target.seen_by)
    return [blow.striker.named, " takes hold of ", blow.target.named, "."]


def _wound(resolver: Resolver, blow: Blow, level: Level, effect: Level, weapon: Item | None) -> Words:
    striker, target = blow.striker, blow.target
    location, raw, dealt = damage.land(resolver, blow, effect)
    dealt = undead.blunt(resolver, target, dealt, blow.harm)
    effect = Level.NORMAL if blow.phantom else effect
    cause = blow.arm.name.lower()
    states = wounds.wound(resolver, target, location, dealt, blow.harm, effect=effect, cause=cause)
    if dealt and striker.species.taint:
        states |= taints.pass_on(resolver, striker, blow.arm, target)
    sticks = effect >= Level.SPECIAL and blow.harm == "impaling" and dealt >= target.area_hit_points(location)
    if sticks and weapon and blow.arm.use.kind != "fired" and target.species.undead != "bones":
        owner = blow.scene[striker.key]
        stuck = gear.part_with(owner, weapon, resolver.new_key(), None)
        owner.sheet.update_item(stuck, place="stuck", stuck_in=target.key, stuck_by=dealt)
        working = secret(f"{dealt} is at least the area's {target.area_hit_points(location)}", target.numbers)
        resolver.line("Impale", "damage.impale", "The weapon sticks", working, target.seen_by)
        resolver.also(f"The {cause} sticks.")
    moving.follow_up(resolver, blow.scene, target, states, hurt=dealt > 0)
    impact.knock_back(resolver, blow, level, raw)
    return _wounding(blow, location, effect, dealt) if resolver.listening else ()


def _wounding(blow: Blow, location: Location, effect: Level, dealt: int) -> Words:
    striker, target = blow.striker, blow.target
    kind = f"a {HITS[effect]}" if effect > Level.NORMAL else ""
    where = f"the {location.name.lower()}"
    outcome: Words
    if not dealt:
        outcome = f" on {where}, {kind}, but does no harm." if kind else f" on {where}, but does no harm."
    elif kind:
        told = f": {kind}, {counted(dealt, 'point')} to {where}."
        outcome = secret(told, target.numbers, instead=f": {kind} to {where}.")
    else:
        outcome = secret(f": {counted(dealt, 'point')} to {where}.", target.numbers, instead=f" in {where}.")
    if blow.phantom:
        does = "’s magic missile hits"
    elif dealt:
        does = f" {_verb(blow)}"
    else:
        does = " hits"
    return [striker.named, does, " ", target.named, outcome]


def _verb(blow: Blow) -> str:
    if blow.arm.use.kind == "thrown" or (blow.arm.item is None and blow.harm == "crushing"):
        return "hits"
    if blow.arm.use.kind == "fired":
        return "shoots"
    return VERBS[_motion(blow)] if blow.arm.item else "mauls"
