"""A BrandonQuest character between adventures."""

from collections.abc import Collection, Iterable
from copy import deepcopy
from dataclasses import replace
from decimal import Decimal

from rules.asking import Resolver
from rules.brandonquest import healing, magic_market, prices, time, training, worship
from rules.brandonquest.experience import GAIN
from rules.brandonquest.figure import Figure
from rules.brandonquest.magic import lore
from rules.brandonquest.sheet import CHARACTERISTICS, Condition, Fatigue
from rules.clock import DAY, HOUR
from rules.downtime.people import Body, Course, Interlude, Lesson, Mentor, Resolvers, Today
from rules.downtime.plans import Hopeless, Plan, Task
from rules.events import Event, Name, Words
from rules.money import WAGES, ZERO, rounded
from rules.refusal import Refused

NIGHT = 8 * HOUR
TIMELESS = ("heals_poorly", "quarters_healed", "afflictions", "petitions", "prayed")
"""The parts of a condition that the mere passing of time leaves alone."""
VERBS = {"instruction": " is taught ", "practice": " practises ", "research": " studies "}


class Adventurer(Body):
    def __init__(self, figure: Figure, party: Collection[Figure] = ()) -> None:
        self.figure, self.party = figure, party
        self._cult = cult = worship.cult_of(figure)
        self._at_ease = _at_ease(figure.condition)
        self.cult, self._cult_skills = (cult.name, cult.skills) if cult else ("", ())
        self.ordained = bool(cult) and figure.sheet.rank in worship.ORDAINED
        self.healing = "d3 in 3 weeks" if figure.condition.heals_poorly else "d3 a week"

    @property
    def dead(self) -> bool:
        return self.figure.condition.dead

    @property
    def hit_points(self) -> int:
        return self.figure.hit_points

    @property
    def max_hit_points(self) -> int:
        return self.figure.max_hit_points

    @property
    def helpless(self) -> bool:
        return bool(self.figure.helpless)

    @property
    def laid_up(self) -> bool:
        if not (self.figure.condition.wounds or self.figure.condition.general_loss):
            return False
        figure, out_of_action = self.figure, self.figure.columns
        mending = (place for place in figure.body.locations if place.key in out_of_action and not figure.maimed(place))
        return super().laid_up or any(mending)

    @property
    def disability(self) -> str:
        figure = self.figure
        if not figure.condition.wounds or self.laid_up:
            return ""  # what he cannot do for good shows only once the rest has mended
        if figure.legs_out == 2:
            return "cannot stand"
        if not figure.hands and any(place.hand for place in figure.body.locations):
            return "has no hand to work with"
        return ""

    @property
    def danger(self) -> str:
        if self.dead:
            return ""
        if time.in_danger(self.figure):
            return "is dying" if self.figure.helpless == "dying" else "is bleeding"
        return "has a death roll to make" if self.figure.condition.lowest < 0 else ""

    @property
    def needs_care(self) -> bool:
        return any(wound.grave and wound.damage and not wound.maimed for wound in self.figure.condition.wounds)

    def level(self, subject: str) -> int:
        return training.level(self.figure, subject)

    def name_of(self, task: Task) -> str:
        if task.kind == "spell":
            return lore.spell_named(self.figure, task.subject).title(task.points)
        return task.subject if task.subject in CHARACTERISTICS else self.figure.rules.catalogue.skill_name(task.subject)

    def course(self, plan: Plan, task: Task, mentor: Mentor | None) -> Course:
        course = self.terms(plan, task, mentor)
        if task.subject not in CHARACTERISTICS:
            training.require_equipment(self.figure, task.subject, task.method)
        self.require_mentor(task, mentor, course.level)
        return course

    def require_mentor(self, task: Task, mentor: Mentor | None, level: int) -> None:
        """That the mentor could help him when he stands at ``level``."""
        training.require_mentor(task.subject, level, task.method, self._helper(task, mentor, level))

    def is_cult_lesson(self, task: Task, mentor: Mentor | None) -> bool:
        """Whether this is his own cult teaching one of its skills."""
        if not (mentor and mentor.is_his_cult and task.method == "instruction") or task.subject in CHARACTERISTICS:
            return False
        main = self.figure.rules.catalogue.skill(task.subject).main
        return any(key in self._cult_skills for key in (task.subject, task.subject.partition(":")[0], main))

    def _helper(self, task: Task, mentor: Mentor | None, level: int) -> Mentor | None:
        if mentor and self.is_cult_lesson(task, mentor):
            return training.cult_teacher(mentor, task.subject, level)
        return mentor

    def terms(self, plan: Plan, task: Task, mentor: Mentor | None) -> Course:
        """What a course would take, whether or not he has the help and equipment for it."""
        figure, subject, method = self.figure, task.subject, task.method
        level, off = self.level(subject), mentor.price_break if mentor else 0
        if level >= (most := self.limit(plan, subject)):
            raise Hopeless(
                f"Training cannot take {figure.name}’s {self.name_of(task)} past {most}.", code="training_limit"
            )
        half_price = self.is_cult_lesson(task, mentor)
        if subject in CHARACTERISTICS:
            halves = 2 * training.characteristic_days(plan.trained.get(subject, 0), method)
            fee, unit, gain = prices.characteristic_fee(method, off=off), "", "1"
        else:
            skill = figure.rules.catalogue.skill(subject)
            halves = training.skill_halves(level, skill.difficulty, method)
            fee, unit, gain = prices.skill_fee(level, method, cult=half_price, off=off), "%", str(GAIN)
        daily = fee if task.price is None else task.price
        chance = training.chance(figure, subject, method, self._helper(task, mentor, level))
        return Course(self.name_of(task), level, unit, gain, halves, daily, chance, half_price)

    def limit(self, plan: Plan, subject: str) -> int:
        if subject not in CHARACTERISTICS:
            return training.MOST_SKILL
        return training.limit(self.figure, subject, plan.trained.get(subject, 0))

    def examine(self, resolvers: Resolvers, plan: Plan, task: Task, mentor: Mentor | None) -> Event:
        figure, subject, before = self.figure, task.subject, self.level(task.subject)
        teacher = self._helper(task, mentor, before) if task.method == "instruction" else None
        resolver = resolvers(f"training/{subject}", "low" if teacher or subject in CHARACTERISTICS else "high")
        if subject not in CHARACTERISTICS:
            training.train_skill(resolver, figure, subject, teacher)
        elif training.train_characteristic(resolver, figure, subject, teacher):
            plan.trained[subject] = plan.trained.get(subject, 0) + 1
        helper: Words = [" by " if teacher else " with ", mentor.name] if mentor else ""
        result = Name(f"{before} → {self.level(subject)}") if self.level(subject) != before else "no gain"
        resolver.tell([figure.named, VERBS[task.method], self.name_of(task), helper, ": ", result, "."], figure.numbers)
        return resolver.events[-1]

    def lesson(self, task: Task, mentor: Mentor | None) -> Lesson:
        if task.mentor and not (mentor and (mentor.is_his_cult or task.subject in mentor.spells)):
            raise Hopeless("There is nobody to teach it.", code="no_teacher")
        figure, known = self.figure, lore.known(self.figure, task.subject)
        spell = lore.spell_named(figure, task.subject)
        if spell.kind == "spirit" and known and known.points >= task.points:
            raise Hopeless(f"{figure.name} knows {spell.title(known.points)} already.", code="spell_already_known")
        price = _buy(self._trial(), "", task, mentor)
        return Lesson(self.name_of(task), task.points, price if task.price is None else task.price)

    def unlearnable(self, tasks: Iterable[Task]) -> dict[str, str]:
        trial, reasons = self._trial(), {}
        for task in tasks:
            if task.kind == "spell":
                try:
                    _buy(trial, task.key, task, None)
                except Refused as refusal:
                    reasons[task.key] = str(refusal)
        return reasons

    def _trial(self) -> Figure:
        """A copy to buy spells for, so that the market's own rules say whether he can and what it costs."""
        return replace(self.figure, sheet=deepcopy(self.figure.sheet))

    def learn(self, resolver: Resolver, task: Task, mentor: Mentor | None) -> None:
        figure, power = self.figure, self.level("POW")
        _buy(figure, resolver.new_key(), task, mentor)
        cost = f", and POW falls to {self.level('POW')}" if self.level("POW") != power else ""
        resolver.line(self.name_of(task), "training.week", "Learned", "A day for each point", figure.numbers)
        resolver.tell([figure.named, " learns ", Name(self.name_of(task)), cost, "."], figure.numbers)

    def stipend(self, wage: Decimal) -> Decimal:
        if self.ordained:
            return wage
        return rounded(WAGES["Acolyte"]) if self.figure.sheet.rank == "acolyte" else ZERO

    def mends(self, *, nursed: bool) -> bool:
        condition = self.figure.condition
        return bool(condition.wounds or condition.general_loss) and healing.can_mend(self.figure, nursed=nursed)

    def rest(self, resolvers: Resolvers, plan: Plan, *, nursed: bool) -> None:
        plan.rested += 1
        if plan.rested >= healing.days_needed(self.figure):
            plan.rested = 0
            healing.heal(resolvers("healing"), self.figure, nursed=nursed)

    def live(self, resolvers: Resolvers, today: Today, *, resting: bool) -> None:
        if self.is_uneventful(today):
            self.stand_still()
            return
        resolver = resolvers("time", "low")
        if time.in_danger(self.figure):
            # Only a forecast gets here, and it must not tell how much blood he has still to lose.
            self.stand_still()
            return
        # How the waking hours are spent matters only to the tired.
        awake = DAY - NIGHT if self.figure.fatigue_level else 0
        if awake:
            time.pass_time(resolver, [self.figure], awake, "rest" if resting else "active", fed=today.fed)
        time.pass_time(resolver, [self.figure], DAY - awake, "sleep", fed=today.fed)
        if today.ends_season and "POW" in self.figure.sheet.characteristics:
            training.roll_pow(resolvers("pow", "low"), self.figure)
        worship.keep_feasts(resolver, self.figure, today, self.party)

    def is_uneventful(self, today: Today) -> bool:
        """Whether he has nothing to recover from or burn, and the day brings no POW roll or feast. Most days are so."""
        sheet = self.figure.sheet
        if today.ends_season or sheet.flame:
            return False
        if sheet.condition != self._at_ease:
            self._at_ease = _at_ease(sheet.condition)
            if sheet.condition != self._at_ease:
                return False
        if sheet.stores and any(store.spent for store in sheet.stores):
            return False
        if self._cult is None:
            return True
        if today.ends_week and self.ordained:
            return False
        return not worship.is_holy_day(self._cult, today)

    def linger(self, resolver: Resolver, seconds: int, interlude: Interlude) -> None:
        time.pass_time(resolver, [self.figure], seconds, "rest" if interlude.resting else "active", fed=interlude.fed)

    def stand_still(self) -> None:
        self.figure.now += DAY


def _at_ease(condition: Condition) -> Condition:
    """The same, with nothing left to recover from."""
    timeless = {name: getattr(condition, name) for name in TIMELESS}
    return Condition(fatigue=Fatigue(armour_day=condition.fatigue.armour_day), **timeless)


def _buy(figure: Figure, key: str, task: Task, mentor: Mentor | None) -> Decimal:
    order = magic_market.Order(task.subject, task.points, own_cult=bool(mentor and mentor.is_his_cult))
    return magic_market.learn(figure, key, order, off=mentor.price_break if mentor else 0).price or ZERO
