"""What every action has in common."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct, structs

from rules.asking import Resolver
from rules.brandonquest.chance import Chance
from rules.brandonquest.combat import moving, routes
from rules.brandonquest.combat.combatant import REACH, Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.site import walled_off
from rules.events import counted
from rules.maps import tripping
from rules.refusal import Refused


class Cost(Struct, frozen=True):
    actions: int = 0
    minor: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.actions + other.actions, self.minor + other.minor)

    def in_actions(self, actor: Combatant) -> int:
        """The first minor action of a round is free. Each further one costs an action."""
        if self.minor and not actor.fighter.this_round.minor_spent:
            return self.actions + self.minor - 1
        return self.actions + self.minor

    def in_words(self, actor: Combatant) -> str:
        actions = self.in_actions(actor)
        parts = [counted(actions, "action")] if actions else []
        parts += ["the minor action"] if self.minor and not actor.this_round.minor_spent else []
        return " and ".join(parts) or "no action"


FREE, MINOR, ACTION = Cost(), Cost(minor=1), Cost(1)


class Action:
    """One kind of thing that a fighter can do on his turn. A ``Deed`` names it by its ``key``."""

    key: ClassVar[str]
    group: ClassVar[str]
    rule: ClassVar[str] = "round.actions"
    button: ClassVar[str]
    fields: ClassVar[tuple[str, ...]] = ()  # those of a Deed that it reads, beside `using` and `target`
    exerts: ClassVar[bool] = False
    reveals: ClassVar[bool] = True
    defensive: ClassVar[bool] = False
    stands: ClassVar[bool] = False  # it becomes his plan for the rounds to come
    ends_turn: ClassVar[bool] = False
    die: ClassVar[str] = ""  # the name of its d100, which can be typed along with it

    def offers(self, scene: Scene, actor: Combatant) -> Iterable[tuple[str, str]]:
        """Each way that he might do it, as its ``using`` and its label. Some may yet be refused."""
        raise NotImplementedError

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        """Whom it can be done to, likeliest first."""
        return []

    def complete(self, scene: Scene, actor: Combatant, deed: Deed) -> Deed:
        """The deed with its likeliest details, where it has none that will do."""
        keys = [target.key for target in self.targets(scene, actor, deed)]
        return deed if deed.target in keys else structs.replace(deed, target=keys[0] if keys else "")

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        """What it takes. Raises ``Refused`` if it cannot be done; after that, ``perform`` cannot fail."""
        raise NotImplementedError

    def strike_rank(self, actor: Combatant, deed: Deed) -> int:
        """The rank that it must wait for. With 0, it can be done whenever his turn comes."""
        return 0

    def suits_the_befuddled(self, actor: Combatant) -> bool:
        return self.defensive

    def chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance | None:
        """What he would roll against."""
        return None

    def resisted_by(self, scene: Scene, actor: Combatant, deed: Deed) -> Combatant | None:
        """Another fighter whose figures are part of that chance, so that only who may know them may know it."""
        return None

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        """``cost`` is what this deed has just been priced at."""
        raise NotImplementedError


def foes_first(scene: Scene, actor: Combatant) -> list[Combatant]:
    return sorted(scene.around(actor), key=lambda other: (not other.standing_in, not actor.opposes(other)))


def require_daring(actor: Combatant, target: Combatant) -> None:
    if not actor.dares_attack(target):
        raise Refused(
            f"{actor.name} is demoralized, and attacks only those who are in contact or attacked first.",
            code="demoralized",
        )


def step_in(scene: Scene, actor: Combatant, other: Combatant) -> Cost:
    """What it takes to be in contact: nothing, or a step as the minor action."""
    if actor.touches(other):
        return FREE
    tripping.require_free(scene.terrain, actor.key, actor.name)
    metres, step = actor.metres_to(other), moving.pace(scene, actor) // moving.MINOR_SHARE
    if not scene.holder_of(actor) and moving.gap(actor, other) <= step:
        route = routes.approach(scene.site, actor, other) if scene.site else None
        if route is None or (route.arrives and not route.is_blind and route.metres <= step):
            return MINOR
    if not actor.has_clear_line(other):
        raise walled_off(actor, other)
    if metres <= REACH:
        raise Refused(f"Someone stands between {actor.name} and {other.name}.", code="no_room")
    raise Refused(f"{other.name} is {metres} m away, out of reach. Close in first.", code="out_of_reach")


def take_step(resolver: Resolver, scene: Scene, actor: Combatant, other: Combatant) -> None:
    if actor.touches(other):
        return
    if scene.site:
        metres = routes.walk(resolver, scene.site, actor, routes.approach(scene.site, actor, other).path)
        routes.end_if_caught(resolver, scene.site, actor)
    else:
        metres = moving.gap(actor, other)
        moving.walk(scene, actor, moving.beside(scene, actor, other))
    resolver.line("Step", "round.minor-action", f"{metres} m", "Up to a quarter of MV", actor.seen_by)
