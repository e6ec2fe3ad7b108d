"""The form for a fighter's turn or plan: what he can do, and what the deed that is picked would take and risk."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from msgspec import structs

from campaign.encounters.panels.choices import ATTACK, CAST, KEYS, MOVE, OTHER, switch
from campaign.rulesets.brandonquest.fight.forms.deeds import RULINGS, dice_of
from campaign.rulesets.brandonquest.magic.badges import casting_fields, forecast
from rules.brandonquest import gear
from rules.brandonquest.chance import Level, odds
from rules.brandonquest.checks import on_the_die
from rules.brandonquest.combat import chances, rounds, turns
from rules.brandonquest.combat.actions import ACTIONS, magic
from rules.brandonquest.combat.actions.attacking import blow_of
from rules.brandonquest.combat.actions.spirits import best_defence
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.sheet import CHARACTERISTICS
from rules.events import odds_in_words, plain, signed
from rules.refusal import Refused

EFFECTS = {
    Level.CRITICAL: ("critical", "Critical"),
    Level.SPECIAL: ("special", "Special"),
    Level.NORMAL: ("hit", "Hit"),
    Level.MISS: ("none", "No hit"),
}
CHOICES = {"Attack": ATTACK, "Magic": CAST, "Move": MOVE}
"""The plain choice that each group of actions comes under."""
PLANNABLE = (
    "attack",
    "spirit-attack",
    "cast",
    "invoke",
    "wait",
    "close",
    "back-off",
    "sprint",
    "load",
    "bind",
    "treat",
    "scan",
    "flee",
)


def value_of(deed: Deed) -> str:
    return f"{deed.action}:{'' if deed.action == 'other' else deed.using}" if deed.action else ""


def _choice(group: str) -> str:
    return CHOICES.get(group, OTHER)


def _offers(scene: Scene, actor: Combatant, choice: str, *, planning: bool) -> Iterator[turns.Offer]:
    for action in ACTIONS.values():
        if _choice(action.group) != choice or (planning and action.key not in PLANNABLE):
            continue
        for offer in turns.offers(scene, actor, [action]):
            if offer.refusal and not planning and (named := _as_if_named(actor, offer.deed)) is not offer.deed:
                yield structs.replace(offer, refusal=turns.refusal(scene, actor, named))
            else:
                yield offer


def _first_open(offers: Iterable[turns.Offer]) -> str:
    """The value of the first that is not refused, or else of the first. Empty if there are none."""
    first = ""
    for offer in offers:
        if not offer.refusal:
            return value_of(offer.deed)
        first = first or value_of(offer.deed)
    return first


def action_list(scene: Scene, actor: Combatant, deed: Deed, *, planning: bool = False) -> dict[str, Any]:
    """The head of the form, which is the same for the GM and for a player who sees the same scene."""
    choice = _choice(turns.action_of(deed).group) if deed.action else ATTACK
    listed = list(_offers(scene, actor, choice, planning=planning))
    if not planning:
        listed.sort(key=lambda offer: bool(offer.refusal))
    groups = groupby(listed, lambda offer: "Not now" if offer.refusal and not planning else offer.group)
    # Of the other choices only enough is tried to find what each would start with.
    starts = {
        each: _first_open(listed if each == choice else _offers(scene, actor, each, planning=planning)) for each in KEYS
    }
    return {
        "offers": [(group, [(value_of(offer.deed), offer.label) for offer in members]) for group, members in groups],
        "what": value_of(deed),
        "switch": switch(starts, choice, has_keys=not planning),
        "is_moving": choice == MOVE,
    }


def deed_form(
    scene: Scene, actor: Combatant, deed: Deed, sent: Mapping[str, Any], *, is_gm: bool, planning: bool = False
) -> dict[str, Any]:
    """All that comes under the ``action_list``."""
    context: dict[str, Any] = {"actor": actor, "sent": sent, "planning": planning}
    if not deed.action:
        return context
    action = turns.action_of(deed)
    deed = _fitted(scene, actor, turns.aimed(scene, actor, deed))
    takes_both = actor.takes_both_actions(deed)
    barred = {*RULINGS, "modifier"} if planning else set() if is_gm else set(RULINGS)
    context |= {
        "deed": deed,
        "fields": set(action.fields) - barred,
        "button": action.button,
        "is_fixed": actor.must_plan(deed),
        "takes_both_actions": takes_both,
        "asks_then": not action.ends_turn and not takes_both and (planning or actor.actions_left > 1),
        "targets": [
            (c.key, "Self" if c is actor else f"{actor.metres_to(c)} m: {c.name}")
            for c in action.targets(scene, actor, deed)
        ],
        **_options(scene, actor, deed),
    }
    return context if planning else context | _prospects(scene, actor, _as_if_named(actor, deed), is_gm=is_gm)


def _as_if_named(actor: Combatant, deed: Deed) -> Deed:
    """What a caster must name, such as what Detect seeks, is typed once the spell is picked."""
    spell = actor.rules.catalogue.spells.get(deed.using) if deed.action in ("cast", "invoke") else None
    return structs.replace(deed, note="?") if spell and spell.asks else deed


def _fitted(scene: Scene, actor: Combatant, deed: Deed) -> Deed:
    """Without the options left over from another weapon or target, for which the form no longer has a field."""
    arm = next((arm for arm in gear.arms(actor.as_he_swung()) if arm.key == deed.using), None)
    if deed.action != "attack" or arm is None:
        return deed
    manners = () if arm.use.is_missile else ("pull", "hold") if arm.use.holds else ("pull",)
    return structs.replace(
        deed,
        harm=deed.harm if deed.harm in arm.use.harms else None,
        manner=deed.manner if deed.manner in manners else "",
        all_out="" if arm.use.is_missile else deed.all_out,
        location=deed.location if deed.target and scene[deed.target].body.find(deed.location) else "",
    )


def _options(scene: Scene, actor: Combatant, deed: Deed) -> dict[str, Any]:
    if deed.action == "attack":
        arm = next((arm for arm in gear.arms(actor.as_he_swung()) if arm.key == deed.using), None)
        return {"use": arm and arm.use, "locations": scene[deed.target].body.locations if deed.target else ()}
    if isinstance(turns.action_of(deed), magic.Cast):
        return casting_fields(magic.casting_of(deed), actor, magic.fighters_in_sight(scene, actor))
    if deed.action == "other":
        catalogue = actor.rules.catalogue
        common = [key for key, skill in catalogue.skills.items() if not (skill.by_name or skill.retired)]
        common.sort(key=lambda key: (catalogue.skill(key).weapon, catalogue.skill_name(key)))
        plain_skills = [key for key in common if not catalogue.skill(key).weapon]
        own = [key for key in dict.fromkeys([*plain_skills, *actor.sheet.skills]) if actor.skill(key)]
        return {
            "characteristics": CHARACTERISTICS,
            "skills": [(catalogue.skill_name(key), key, actor.skill(key)) for key in own],
            "their_skills": [(catalogue.skill_name(key), key) for key in common],
        }
    return {"locations": actor.body.locations}


def _prospects(scene: Scene, actor: Combatant, deed: Deed, *, is_gm: bool) -> dict[str, Any]:
    if turns.needs_planning(actor, deed):
        when = "this round" if rounds.can_still_plan(scene, actor) else "next round"
        note = "All-out attacks, aimed blows, sprints and long spells are fixed before anyone acts in a round."
        return {"must_plan": note, "button": f"Plan it for {when}"}
    try:
        cost = turns.price(scene, actor, deed)
    except Refused as reason:
        return {"refusal": str(reason)}
    slot = rounds.slot_for(actor, deed)
    waits = rounds.must_wait(scene, actor, slot)
    dice = [] if waits else dice_of(scene, actor, deed)
    context: dict[str, Any] = {"cost": cost.in_words(actor), "die": dice[0][0] if dice else "", "more_dice": dice[1:]}
    context["asks_then"] = not turns.action_of(deed).ends_turn and 0 < cost.in_actions(actor) < actor.actions_left
    if waits:
        context["waits"] = f"That falls on SR {slot.rank}, and others come first. The dice are rolled then."
        context["button"] = f"Wait for SR {slot.rank}"
    if isinstance(action := turns.action_of(deed), magic.Cast):
        context["forecast"] = forecast(action.prepare(scene, actor, deed), is_gm=is_gm)
    resister = action.resisted_by(scene, actor, deed)
    if (chance := action.chance(scene, actor, deed)) is None or (resister and resister.is_foe and not is_gm):
        return context
    blow = blow_of(scene, actor, deed) if deed.action == "attack" else None
    shift = chances.surprise_shift(blow.striker, blow.target, blow.arm, deed) if blow else 0
    context |= {"chance": chance, "target": chance.target(), "on_the_die": plain(on_the_die(chance.target(), shift))}
    if blow:
        over_90 = actor.rules.switches.over_90
        # The odds after a foe's defence would give his skill away.
        knows = is_gm or not blow.target.is_foe
        best = next(iter(chances.defences(scene, blow.target, blow.striker, blow.arm, deed)), None) if knows else None
        against = best.chance.target(chance, over_90) if best else None
        pairs = odds(chance.target(best.chance if best else None, over_90), against, shift)
        caption = "with no defence to meet" if knows else "before any defence"
        bonus = blow.bonus_dice if is_gm or blow.bonus_from.numbers == actor.numbers else None
        context |= {
            "odds_caption": f"after a {against.chance}% {best.guard}" if best and against else caption,
            **_odds(pairs),
            "damage": f"{blow.first_dice}{f', bonus {bonus}' if bonus else ''}"
            + "".join(f", {boost.label} {signed(boost.amount)}" for boost in blow.boosts("damage")),
            "is_total_surprise": bool(shift),
            "band": chances.band_of(blow.striker, blow.target, blow.arm, deed),
        }
    if deed.action == "spirit-attack":
        target, over_90 = scene[deed.target], actor.rules.switches.over_90
        knows = is_gm or not target.is_foe
        ward = best_defence(actor, target) if knows else None
        against = ward.target(chance, over_90) if ward else None
        context |= {
            "odds_caption": f"after a {against.chance}% defence" if against else "before any defence",
            **_odds(odds(chance.target(ward, over_90), against)),
            "damage": "d6 magic points",
        }
    return context


def _odds(pairs: dict[Level, int]) -> dict[str, Any]:
    bars, start = [], 0
    for effect, count in pairs.items():
        bars.append((*EFFECTS[effect], _percent(start), _percent(count), odds_in_words(count / 10_000)))
        start += count
    return {"odds": bars, "hits": round((start - pairs.get(Level.MISS, 0)) / 100)}


def _percent(ten_thousandths: int) -> str:
    return f"{ten_thousandths / 100:g}"
