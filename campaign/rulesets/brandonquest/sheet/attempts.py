"""Rolling what is on a sheet, into the shared log."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import structs

from campaign.characters import rolls
from campaign.groups.access import Viewer
from campaign.rulesets.brandonquest.editing import require_known, revising
from rules.asking import Habits, Question, Refusal, Waiting, answer_key, run
from rules.brandonquest import checks, enchantment, experience, fatigue, gear
from rules.brandonquest.chance import Chance, Level, Modifier, Target
from rules.brandonquest.figure import Figure
from rules.brandonquest.magic import spirits
from rules.dice import Roll
from rules.events import EVERYONE, Die, Event, Name, Words, percentile, secret
from rules.parts import narrowest
from rules.refusal import Refused


@dataclass(frozen=True)
class Attempt:
    """``what`` is "skill:climb", "characteristic:STR", "attack:" or "parry:" and an arm's key, or a derived roll.

    "resistance:STR" is rolled ``against`` a score.
    """

    what: str
    modifier: int = 0
    times: int = 5
    light: checks.Light = "light"
    fighter: Figure | None = None  # himself in the running fight, whose situation then counts
    against: int = 0
    reason: str = ""  # for the modifier

    def on(self, figure: Figure) -> tuple[str, Chance]:
        """Its title and its chance."""
        title, chance = self._unmodified(figure)
        if not self.what.startswith("resistance:"):
            checks.require_skill(figure, chance)
        if self.what.startswith("parry:") and figure.under("fanatic"):
            raise Refused(f"{figure.name} is fanatic, and will not parry.", code="fanatic")
        chance = enchantment.itemised(figure, lambda figure: self._unmodified(figure)[1])
        modifier = checks.gm_modifier(self.modifier)
        if self.reason:
            modifier = structs.replace(modifier, label=f"For {self.reason}")
        return title, chance.modified(modifier)

    def _unmodified(self, figure: Figure) -> tuple[str, Chance]:
        kind, _, key = self.what.partition(":")
        if kind == "skill":
            require_known(figure, key)
            dodging = enchantment.on_dodge(figure.running) if key == "dodge" else []
            return figure.rules.catalogue.skill_name(key), self._skill(figure, key).modified(*dodging)
        if kind == "characteristic" and key in figure.scores:
            return f"{key} × {self.times}", checks.characteristic_chance(figure, key, self.times)
        if kind == "resistance" and key in figure.scores:
            label = f"{key} {figure.score(key)} against {self.against}"
            return f"{key} resistance", checks.resistance_chance(figure, label, figure.score(key), self.against)
        if kind == "fatigue" and "CON" in figure.scores:
            return "Fatigue", fatigue.fatigue_chance(figure, mounted=bool(self.fighter and self.fighter.is_mounted))
        if kind == "spirit-attack":
            return "Spirit attack", spirits.attack_chance(figure)
        if kind == "spirit-defence":
            return "Spirit defence", spirits.defence_chance(figure, active=True)
        for arm in gear.arms(figure):
            uses = {"attack": (arm.use.skill, arm.use.attack), "parry": (arm.use.parry_skill, arm.use.parry)}
            skill, points = uses.get(kind, ("", 0))
            if arm.key == key and skill:
                if kind == "attack":
                    magic = enchantment.on_attack(figure.running, arm)
                else:
                    magic = enchantment.on_parry(figure.running, arm)
                return f"{arm.name} {kind}", self._skill(figure, skill).modified(
                    Modifier(arm.name, "attack.weapon-modifiers", add=points),
                    Modifier("Flail", "attack.flail", fumbles=int(arm.weapon.flail)),
                    *magic,
                )
        raise Refused(f"That is no longer on {figure.name}’s sheet.", code="not_on_sheet")

    def _skill(self, figure: Figure, key: str) -> Chance:
        modifiers = self.fighter.surroundings(key) if self.fighter else []
        if not any(modifier.rule == "situation.darkness" and modifier.times for modifier in modifiers):
            modifiers += checks.in_the_dark(figure, key, self.light)
        return checks.skill_chance(figure, key).modified(*modifiers)


def strain_on(target: Target, natural: int) -> str:
    """To follow the die. Without it, a tired 44 against 46% would read as a mistake."""
    counts = target.on_die and natural != 1 and target.level(natural) is not Level.FUMBLE
    return f" + {target.on_die}" if counts else ""


def roll(viewer: Viewer, key: str, attempt: Attempt, typed: str = "", *, in_secret: bool = False) -> list[Event]:
    """``typed`` is what a real die showed. Without it the server rolls. A foe always rolls in secret."""
    with revising(viewer, key) as revision:
        figure, change = revision.figure, revision.change
        seen_by = rolls.audience(viewer, in_secret=in_secret or figure.is_foe)
        title, chance = attempt.on(figure)
        die = answer_key(figure.key, checks.slug(title))
        resolver = rolls.resolver_for(viewer, {die: typed})
        level = checks.check(resolver, figure, chance, title)
        rolled = resolver.answers[die]
        assert isinstance(rolled, Roll)
        target = chance.target()
        strain = strain_on(target, rolled.total)
        at = secret(f" at {target.chance}%", narrowest(modifier.seen_by for modifier in chance.modifiers))
        tried: Words = [figure.named, f" rolls {title}", at, rolls.manner(rolled, seen_by)]
        resolver.tell([tried, ": ", Die(percentile(rolled.total)), strain, " ", Name(checks.RESULTS[level])], seen_by)
        change.label, change.secret = f"{figure.name} rolled {title}", seen_by != EVERYONE
        change.tell(resolver.events, resolver.answers)
    return resolver.events


def roll_experience(viewer: Viewer, key: str, typed: Mapping[str, str], *, asking: bool) -> list[Event] | Question:
    """Roll every assigned check. While ``asking``, nothing is written until each die has been typed."""
    with revising(viewer, key) as revision:
        resolver = rolls.resolver_for(viewer, typed, {key: Habits(dice="own" if asking else "server")})
        outcome = run(lambda resolver: experience.roll_checks(resolver, revision.figure), resolver)
        if isinstance(outcome, Refusal):
            raise outcome.as_error()
        if isinstance(outcome, Waiting):
            return outcome.questions[0]
        revision.say(f"experience, {', '.join(outcome.result) or 'no gain'}")
        revision.change.tell(outcome.events, outcome.answers)
    return outcome.events
