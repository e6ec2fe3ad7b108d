"""A declaration as a form."""

from collections.abc import Collection, Mapping
from itertools import groupby
from typing import Any, cast, get_args

from django import forms
from django.utils.text import capfirst
from msgspec import structs

from campaign.encounters.forms import cleaned
from campaign.lib.places import PlaceField
from campaign.rulesets.perrin.fight.forms import spots
from campaign.rulesets.perrin.fight.forms.pick import Pick
from rules.field import UNIT, Point
from rules.perrin import dropping
from rules.perrin.combat import arms, doors, plans, targets
from rules.perrin.combat.phases import MOVES
from rules.perrin.combat.scene import Combatant, Scene
from rules.perrin.combat.state import Action, Heading, Plan
from rules.perrin.combat.tactics import choosing
from rules.refusal import Refused

PHASE_CHOICES: dict[str, tuple[int, ...]] = {"both": MOVES, "first": MOVES[:1], "second": MOVES[1:]}
MAIN_FIELDS = (
    "what",
    "note",
    "door",
    "target",
    "targets",
    "beyond",
    "spot",
    "move",
    "moves",
    "second",
    "as_shield",
    "careful",
)
DOORWAY = "the doorway"


def _pick(label: str, key: str = "") -> forms.CharField:
    widget = Pick(attrs={"aria-keyshortcuts": key} if key else {})
    return forms.CharField(label=label, max_length=100, required=False, widget=widget)


def _what(plan: Plan) -> str:
    return f"{plan.action}:{plan.using}"


class PlanForm(forms.Form):
    """Only the shape is checked here. Whether it can be declared is for the rules to say."""

    what = _pick("Action", "A")
    was = forms.CharField(max_length=100, required=False, widget=forms.HiddenInput)
    note = forms.CharField(label="The task", max_length=60, required=False)
    target = _pick("Target", "T")
    targets = forms.Field(label="Targets", required=False, widget=forms.CheckboxSelectMultiple)
    beyond = forms.IntegerField(label="Centred how many feet beyond", min_value=0, max_value=200, required=False)
    door = _pick("Doorway")
    spot = PlaceField(template_name="rulesets/perrin/fight/spot.html")
    placed = PlaceField()  # the spot as it was drawn
    move = _pick("Move")
    moves = _pick("In")
    second = _pick("Second weapon")
    as_shield = forms.BooleanField(label="Guard with it", required=False)
    careful = forms.BooleanField(label="Hold fire if a friend might be hit", required=False)
    alternate = _pick("Alternate target")
    last_resort = _pick("Second alternate")
    condition = forms.CharField(label="Or a target in words", max_length=60, required=False)
    strict = forms.BooleanField(label="Take no other target", required=False)
    late = forms.BooleanField(label="No shot at hand in phase 6", required=False)
    drops = _pick("First let fall")

    area: spots.Area | None = None

    def __init__(self, *args: Any, only: Collection[str] | None = None, **kwargs: Any) -> None:
        # Before Django copies them, since a plan has under half of the fields, and five are drawn at once.
        if only is not None:
            self.base_fields = {name: field for name, field in self.base_fields.items() if name in only}  # type: ignore[misc]
        super().__init__(*args, **kwargs)

    def plan(self, scene: Scene, actor: Combatant) -> Plan:
        action, _, using = cleaned(self)["what"].partition(":")
        if action not in get_args(Action) or self.cleaned_data["move"] not in get_args(Heading):
            raise Refused("Pick one of the actions and moves that are offered.", code="not_a_choice")
        bare = Plan(cast(Action, action), using)
        shown = _fields_for(scene, actor, bare, has_second=bool(self.cleaned_data["second"]))
        sent = {name: value for name, value in self.cleaned_data.items() if name in shown}
        named = [*(sent.get("targets") or ()), sent.get("target")]
        plan = structs.replace(
            bare,
            targets=tuple(dict.fromkeys(filter(None, named))),
            alternates=tuple(dict.fromkeys(filter(None, (sent.get("alternate"), sent.get("last_resort"))))),
            anyone=not sent.get("strict"),
            at_hand=not sent.get("late"),
            moves=PHASE_CHOICES.get(sent.get("moves", ""), MOVES),
            to=_marked(actor, choosing.usual(scene, actor)) if sent.get("move") == "to" else None,
            **{
                name: sent[name]
                for name in ("note", "beyond", "move", "second", "as_shield", "careful", "condition", "drops")
                if sent.get(name)
            },
        )
        return plans.tidied(self._placed(scene, actor, plan) if "spot" in shown else plan)

    def _placed(self, scene: Scene, actor: Combatant, plan: Plan) -> Plan:
        """A place, a doorway or a target, whichever was picked last. Another action starts with no place."""
        sent = self.cleaned_data
        spot, is_new = sent["spot"], sent["spot"] != sent["placed"]
        if not is_new and (plan.targets or sent["was"] != _what(plan)):
            spot = None
        if _is_for_a_door(actor, plan):
            return structs.replace(plan, spot=self._at_a_door(scene, actor, plan, spot if is_new else None))
        door = doors.find(scene, actor, sent["door"]) if plan.action == "cover" else None
        if door and not (is_new or (plan.targets and sent["placed"])):
            spot = door.middle
        is_doorway = door is not None and spot == door.middle
        note = plan.note if plan.note != DOORWAY else ""
        return structs.replace(plan, spot=spot, note=(note or DOORWAY) if is_doorway else note)

    def _at_a_door(self, scene: Scene, actor: Combatant, plan: Plan, clicked: Point | None) -> Point | None:
        """Just before the door that was picked. A spell that has just been picked starts with the nearest."""
        sent = self.cleaned_data
        door = doors.find(scene, actor, sent["door"])
        if door is None and sent["was"] != _what(plan):
            door = next(iter(doors.in_view(scene, actor)), None)
        if clicked or door is None:
            return clicked or (sent["spot"] if sent["was"] == _what(plan) else None)
        return scene.terrain.beside(door, actor.fighter.at, UNIT // 2)

    def picked(self, scene: Scene, actor: Combatant) -> Plan:
        """For drawing again. An action that has just been picked starts from its own usual move."""
        plan = self.plan(scene, actor)
        if self.cleaned_data["was"] != _what(plan):
            usual: dict[str, Heading] = {"strike": "close", "move": "away"}
            plan = plans.tidied(structs.replace(plan, move=usual.get(plan.action, ""), moves=MOVES, second="", note=""))
            plan = structs.replace(
                plan, careful=plan.action in ("shoot", "cast") and not targets.is_kindly(actor, plan)
            )
        offered = {c.key for c in _offered(scene, actor, plan)}
        if targets.is_kindly(actor, plan) != targets.is_kindly(actor, _bare(self.cleaned_data["was"])):
            offered = set()
        kept = {name: tuple(k for k in getattr(plan, name) if k in offered) for name in ("targets", "alternates")}
        return structs.replace(plan, **kept)

    @classmethod
    def showing(cls, scene: Scene, actor: Combatant, plan: Plan, usual: Plan, prefix: str) -> "PlanForm":
        """With the fields that this plan's action has, filled in from it. ``usual`` is the plan that he is offered."""
        shown = _fields_for(scene, actor, plan, has_second=bool(plan.second))
        if not plan.move:
            shown.discard("moves")
        if plan.spot:
            shown.discard("beyond")
        form = cls(initial=_initial(plan), auto_id=f"{prefix}-%s", only=shown)
        for name, choices in _choices(scene, actor, plan, usual).items():
            if name in form.fields:
                form.fields[name].widget.choices = choices
        if plan.action == "cover":
            form.fields["note"].label, form.fields["target"].label = "The area", "Or the ground about"
        if "door" in form.fields:
            form.fields["door"].widget.attrs["data-door"] = True
            near = (d for d in doors.in_view(scene, actor) if plan.spot and d.middle.distance(plan.spot) <= UNIT)
            form.initial["door"] = next((door.key for door in near), "")
        if "spot" in form.fields:
            form.fields["spot"].widget.attrs["data-place"] = spots.prompt(actor, plan)
            form.area = None if plans.refusal(scene, actor, plan) else spots.area_of(scene, actor, plan)
        return form

    @property
    def main(self) -> list[forms.BoundField]:
        return [self[name] for name in MAIN_FIELDS if name in self.fields]

    @property
    def more(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in MAIN_FIELDS]

    @property
    def uses_more(self) -> bool:
        return any(field.value() for field in self.more)


def _is_for_a_door(actor: Combatant, plan: Plan) -> bool:
    spell = targets.spell_of(actor, plan) if plan.action in ("cast", "shoot") else None
    return spell is not None and spell.is_for_a_door


def _bare(what: str) -> Plan:
    action, _, using = what.partition(":")
    return Plan(cast(Action, action), using)


def _marked(actor: Combatant, usual: Plan) -> Point | None:
    """Where his token was last dragged to, or else where his offered plan takes him."""
    known = (actor.fighter.intended, actor.this_round.plan, actor.fighter.last_plan)
    return next((plan.to for plan in known if plan and plan.to), None) or usual.to


def _second_weapons(actor: Combatant, plan: Plan) -> list[tuple[str, str]]:
    main = actor.arm(plan.using)
    if plan.action != "strike" or not arms.can_use_two(actor) or main is None or main.weapon.hands > 1:
        return []
    others = (arm for arm in actor.arms if arm.item and arm.key != main.key)
    return [(arm.key, arm.name) for arm in others if not arm.missile and arm.weapon.hands == 1]


def _fields_for(scene: Scene, actor: Combatant, plan: Plan, *, has_second: bool) -> set[str]:
    spell = targets.spell_of(actor, plan)
    aimed = {"move", "moves", "alternate", "last_resort", "condition"}
    if spell and (spell.on_self or spell.is_for_a_door):
        aimed = {"move", "moves"}
    elif spell and spell.radius:
        aimed |= {"target", "beyond"}
    elif spell and spell.targets > 1:
        aimed.add("targets")
    else:
        aimed.add("target")
    if not targets.is_kindly(actor, plan):
        aimed.add("strict")
        if plan.action != "strike":
            aimed.add("careful")
    off_hand = set()
    if _second_weapons(actor, plan):
        off_hand = {"second", "as_shield"} if has_second else {"second"}
    by_action = {
        "strike": aimed | off_hand,
        "shoot": aimed | {"late"},
        "cast": aimed,
        "cover": {"note", "target"},
        "task": {"note"},
        "drink": {"target"},
        "move": {"move", "moves", "target"},
    }
    return (
        {"what", "was"} | by_action.get(plan.action, set()) | (_on_a_map(scene, actor, plan) if scene.on_map else set())
    )


def _on_a_map(scene: Scene, actor: Combatant, plan: Plan) -> set[str]:
    shown = {"spot", "placed"} if spots.prompt(actor, plan) else set()
    if (plan.action == "cover" or _is_for_a_door(actor, plan)) and doors.in_view(scene, actor):
        shown.add("door")
    return shown | {"drops"} if _droppable(actor, plan) else shown


def _droppable(actor: Combatant, plan: Plan) -> list[tuple[str, str]]:
    return [(key, name) for key, name in dropping.droppable(actor).items() if key != plan.using]


def _offered(scene: Scene, actor: Combatant, plan: Plan) -> list[Combatant]:
    """The likelier first: foes who can fight, or friends for a kindly spell."""
    kindly = targets.is_kindly(actor, plan)
    everyone = [actor, *scene.around(actor)] if kindly else scene.around(actor)
    return sorted(everyone, key=lambda c: (actor.opposes(c) == kindly, not c.standing_in))


def _choices(scene: Scene, actor: Combatant, plan: Plan, usual: Plan) -> Mapping[str, list[Any]]:
    offers = groupby(plans.offers(scene, actor), lambda offer: offer[0])
    people = [
        (c.key, c.name if c is actor else f"{c.name}, {actor.feet_to(c)} ft") for c in _offered(scene, actor, plan)
    ]
    kindly, marked = targets.is_kindly(actor, plan), _marked(actor, usual)
    headings = [("close", "Close in"), ("away", "Break off" if scene.is_engaged(actor) else "Back away")]
    if plan.action != "move":
        headings.insert(0, ("", "Stand"))
    if marked:
        headings.append(("to", f"To the mark, {actor.fighter.at.distance(marked) // UNIT} ft"))
    if plan.action == "cover":
        nobody = "Nobody"
    elif plan.action == "drink":
        nobody = "Drinks it"
    elif kindly:
        nobody = "The caster"
    else:
        nobody = "The nearest foe"
    if plan.spot:
        nobody = "On the map"
    doorways = doors.in_view(scene, actor) if plan.action == "cover" or _is_for_a_door(actor, plan) else []
    return {
        "what": [(group, [(_what(offer), _short(label)) for _, offer, label in members]) for group, members in offers],
        "target": [("", nobody), *people],
        "targets": people,
        "alternate": [("", "None"), *people],
        "last_resort": [("", "None"), *people],
        "door": [("", "None"), *((door.key, capfirst(doors.named(actor, door))) for door in doorways)],
        "drops": [("", "Nothing"), *_droppable(actor, plan)],
        "move": headings,
        "moves": [("both", "Both moves"), ("first", "First move"), ("second", "Second move")],
        "second": [("", "None"), *_second_weapons(actor, plan)],
    }


def _short(label: str) -> str:
    """The switch above it says "Attack" or "Cast" already, and a phone has no room to say so twice."""
    return capfirst(label.removeprefix("Strike with ").removeprefix("Cast "))


def _initial(plan: Plan) -> dict[str, Any]:
    return {
        **structs.asdict(plan),
        **dict(zip(("alternate", "last_resort"), plan.alternates, strict=False)),
        "what": _what(plan),
        "was": _what(plan),
        "target": next(iter(plan.targets), ""),
        "targets": list(plan.targets),
        "moves": next((name for name, phases in PHASE_CHOICES.items() if phases == plan.moves), "both"),
        "placed": plan.spot,
        "strict": not plan.anyone,
        "late": not plan.at_hand,
    }
