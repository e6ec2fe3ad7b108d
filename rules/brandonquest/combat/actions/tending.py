"""First Aid in the thick of it."""

from collections.abc import Iterator

from rules.asking import Resolver
from rules.brandonquest import first_aid, wounds
from rules.brandonquest.chance import Chance
from rules.brandonquest.checks import gm_modifier
from rules.brandonquest.combat import moving
from rules.brandonquest.combat.actions.base import ACTION, Action, Cost, step_in, take_step
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed


def _patient(scene: Scene, actor: Combatant, deed: Deed) -> tuple[Combatant, str]:
    """``using`` is the patient's key and the location or wound."""
    key, _, part = deed.using.partition("~")
    return actor if key == actor.key else scene.target(actor, key), part


def _whose(actor: Combatant, patient: Combatant) -> str:
    return "own" if patient is actor else f"{patient.name}’s"


class _FirstAid(Action):
    group, die = "First Aid", "first-aid"
    fields = ("modifier",)

    def chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance:
        return actor.chance("first-aid").modified(gm_modifier(deed.modifier))

    def _patients(self, scene: Scene, actor: Combatant) -> list[Combatant]:
        """Himself, his friends, and foes who are out of the fight."""
        others = (other for other in scene.around(actor) if not (actor.opposes(other) and other.standing_in))
        return [actor, *others] if actor.hands else []


class Bind(_FirstAid):
    key, rule, button = "bind", "bleed.first-aid", "Roll First Aid"

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        for patient in self._patients(scene, actor):
            for location, _ in patient.bleeding:
                yield f"{patient.key}~{location.key}", f"Bind {_whose(actor, patient)} {location.name.lower()}"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        patient, location = _patient(scene, actor, deed)
        first_aid.require_carer(actor)
        first_aid.bleed_to_bind(patient, wounds.locate(patient, location))
        return ACTION + step_in(scene, actor, patient)

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        patient, location = _patient(scene, actor, deed)
        take_step(resolver, scene, actor, patient)
        first_aid.bind(resolver, actor, patient, wounds.locate(patient, location), self.chance(scene, actor, deed))


class Treat(_FirstAid):
    """Five whole rounds running, with the roll in the last."""

    key, rule, button = "treat", "rq.first-aid", "Treat the wound"
    stands = ends_turn = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        for patient in self._patients(scene, actor):
            # A player is not to count a foe's wounds.
            for hurt in first_aid.treatable(patient) if actor.is_foe or not patient.is_foe else ():
                part = wounds.locate(patient, hurt.location).name.lower()
                label = f"Treat {_whose(actor, patient)} {part}, {hurt.damage} ({first_aid.TREATMENT_ROUNDS} rounds)"
                yield f"{patient.key}~{hurt.key}", label

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        patient, hurt = _patient(scene, actor, deed)
        first_aid.require_carer(actor)
        first_aid.wound_to_treat(patient, hurt)
        return Cost(max(1, actor.actions_left)) + step_in(scene, actor, patient)

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        (patient, hurt), fighter = _patient(scene, actor, deed), actor.fighter
        take_step(resolver, scene, actor, patient)
        fighter.rounds_treating = fighter.rounds_treating + 1 if fighter.treating == deed.using else 1
        fighter.treating = deed.using
        if fighter.rounds_treating < first_aid.TREATMENT_ROUNDS:
            location = wounds.locate(patient, first_aid.wound_to_treat(patient, hurt).location)
            progress = f": round {fighter.rounds_treating} of {first_aid.TREATMENT_ROUNDS}."
            resolver.tell(
                [actor.named, " works on ", first_aid.part_of(actor, patient, location), progress], actor.seen_by
            )
            return
        fighter.treating, fighter.rounds_treating, fighter.plan = "", 0, Deed()
        first_aid.treat(resolver, actor, patient, hurt, self.chance(scene, actor, deed))
        moving.settle(scene, patient)
