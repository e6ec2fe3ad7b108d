"""Waiting, looking around, surrendering, and whatever the rules did not foresee."""

from collections.abc import Iterator

from rules.asking import Resolver
from rules.brandonquest.chance import HALF, Chance, Level, Modifier
from rules.brandonquest.checks import (
    RESULTS,
    characteristic_chance,
    check,
    gm_modifier,
    require_skill,
    resistance_chance,
)
from rules.brandonquest.combat.actions.base import ACTION, FREE, MINOR, Action, Cost, foes_first
from rules.brandonquest.combat.combatant import Combatant
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Deed
from rules.brandonquest.magic import running
from rules.brandonquest.sheet import CHARACTERISTICS
from rules.events import EVERYONE, GM_ALONE, Words, joined, listed
from rules.refusal import Refused


class Wait(Action):
    key, group, rule, button = "wait", "Defend", "round.plan", "Pass"
    reveals, ends_turn = False, True
    defensive = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        yield "", "Pass, ready to parry or dodge"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        return FREE

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        resolver.tell([actor.named, " stands guard." if actor.actions_left else " waits."], actor.seen_by)


class Scan(Action):
    key, group, rule, button, die = "scan", "Other", "round.scan", "Roll Scan", "scan"
    fields = ("modifier",)
    reveals = False
    defensive = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        yield "", "Look around carefully"
        yield "glance", "Glance around (minor action)"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        require_skill(actor, actor.chance("scan"))
        return MINOR if deed.using else ACTION

    def chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance:
        glance = Modifier("A glance", self.rule, times=HALF if deed.using else None)
        return actor.chance("scan").modified(glance, gm_modifier(deed.modifier))

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        level = check(resolver, actor, self.chance(scene, actor, deed), "Scan", self.rule)
        hidden = [other.named for other in scene.cast.values() if other.fighter.hidden and other is not actor]
        resolver.also(f"{RESULTS[level]}.", actor.numbers)
        if hidden and level >= Level.NORMAL:
            resolver.also(["Still hidden, unless you reveal them: ", joined(hidden, ", "), "."], GM_ALONE)
        resolver.tell([actor.named, " looks around."], actor.seen_by)


class CallForHelp(Action):
    """For one who has realised that a spell is on his mind."""

    key, group, rule, button = "call-for-help", "Defend", "spell.befuddle", "Call out"
    defensive = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        if running.realised(actor):
            yield "", "Call for help (minor action)"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        if not running.realised(actor):
            raise Refused(f"{actor.name} has no idea that anything is wrong.", code="nothing_to_realise")
        return MINOR

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        effects = running.realised(actor)
        for effect in effects:
            running.show(resolver, actor, effect)
        names = listed([actor.spell(effect).name for effect in effects])
        resolver.tell([actor.named, f" calls for help against {names}."], actor.seen_by)


class Surrender(Action):
    key, group, button = "surrender", "Leave", "Surrender"
    ends_turn = True

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        yield "", "Surrender"

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        return FREE

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        actor.fighter.status = "surrendered"
        resolver.tell([actor.named, " surrenders." if "INT" in actor.scores else " gives up the fight."], actor.seen_by)


class SomethingElse(Action):
    """Any skill or characteristic (``using``), alone or ``against`` one of the target's or a number.

    A characteristic against a characteristic or a number goes by the resistance table. Other pairs are opposed:
    both roll, and levels cancel as in melee.
    """

    key, group, button, die = "other", "Other", "Do it", "attempt"
    fields = ("note", "skill", "against", "actions", "modifier")

    def offers(self, scene: Scene, actor: Combatant) -> Iterator[tuple[str, str]]:
        yield "", "Something else…"

    def targets(self, scene: Scene, actor: Combatant, deed: Deed) -> list[Combatant]:
        return foes_first(scene, actor) if deed.against and not deed.against.isdecimal() else []

    def cost(self, scene: Scene, actor: Combatant, deed: Deed) -> Cost:
        if deed.against and not deed.using:
            raise Refused("Pick what to roll.", code="nothing_to_roll")
        if deed.using:
            require_skill(actor, _ability(actor, deed.using))
        if deed.against.isdecimal() and deed.using not in CHARACTERISTICS:
            raise Refused("Only a characteristic can be matched against a number.", code="not_a_characteristic")
        if deed.against and not deed.against.isdecimal():
            _ability(scene.target(actor, deed.target), deed.against)
        return Cost(deed.actions) if deed.actions > 0 else MINOR

    def chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance | None:
        return self._chance(scene, actor, deed) if deed.using else None

    def resisted_by(self, scene: Scene, actor: Combatant, deed: Deed) -> Combatant | None:
        return scene[deed.target] if self._resists(deed) and not deed.against.isdecimal() else None

    def perform(self, resolver: Resolver, scene: Scene, actor: Combatant, deed: Deed, cost: Cost) -> None:
        other = scene.target(actor, deed.target) if self.targets(scene, actor, deed) else None
        what: list[Words] = [actor.named, f" tries “{deed.note}”" if deed.note else " tries something"]
        what += [" against ", other.named] if other else []
        if not deed.using:
            resolver.tell([actor.named, f": {deed.note}" if deed.note else " is busy."], actor.seen_by)
            return
        chance, resists = self._chance(scene, actor, deed), self._resists(deed)
        rule = "rq.resistance" if resists else "roll.levels"
        known_to = other.numbers if other and resists else EVERYONE
        level = check(resolver, actor, chance, "Attempt", rule, witnessed=True, known_to=known_to)
        if other and not resists and level >= Level.NORMAL and not other.helpless:
            theirs = _ability(other, deed.against)
            if theirs.skill:
                level = level.against(check(resolver, other, theirs, "Opposition", "attack.effect", witnessed=True))
        resolver.tell([what, f": {RESULTS[level].lower()}."], actor.seen_by)

    def _resists(self, deed: Deed) -> bool:
        return deed.using in CHARACTERISTICS and (deed.against in CHARACTERISTICS or deed.against.isdecimal())

    def _chance(self, scene: Scene, actor: Combatant, deed: Deed) -> Chance:
        if not self._resists(deed):
            return _ability(actor, deed.using).modified(gm_modifier(deed.modifier))
        own = actor.score(deed.using)
        theirs = int(deed.against) if deed.against.isdecimal() else scene[deed.target].score(deed.against)
        chance = resistance_chance(actor, f"{deed.using} {own} against {theirs}", own, theirs)
        return chance.modified(gm_modifier(deed.modifier))


def _ability(actor: Combatant, key: str) -> Chance:
    if key in CHARACTERISTICS:
        return characteristic_chance(actor, key)
    if key.partition(":")[0] not in actor.rules.catalogue.skills:
        raise Refused("There is no such skill.", code="no_such_skill")
    return actor.chance(key)
