"""A casting as it is asked for, and the same once it has been checked."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct, structs

from rules.brandonquest.chance import Chance
from rules.brandonquest.checks import require_skill, resistance_chance, skill_chance
from rules.brandonquest.figure import Figure
from rules.brandonquest.injury import FatigueRow
from rules.brandonquest.magic import lore, placing, power, running, subjects
from rules.brandonquest.sheet import Item, KnownSpell
from rules.brandonquest.spellbook import MOST_POINTS, ON_AN_ITEM, Spell
from rules.events import EVERYONE, Audience, counted
from rules.field import Point
from rules.items import UNKNOWN_SPELL, USING
from rules.refusal import Refused

MOST_EFFECTS = 40

F = TypeVar("F", bound=Figure)


class Casting(Struct, frozen=True, omit_defaults=True):
    """``subject`` is the key of one of ``subjects.choices``. Heal Wound's ``points`` are magic points."""

    spell: str
    points: int = 0  # with none, as many as he can
    target: str = ""  # with none, himself
    subject: str = ""
    source: str = ""
    note: str = ""
    slyly: bool = False
    to: Point | None = None  # a place on the map, instead of a target


class Attempt(Struct, frozen=True):
    casting: Casting
    spell: Spell
    caster: Figure
    target: Figure
    owner: Figure  # whose spell it is: his own, or a linked mind's
    known: KnownSpell
    points: int
    cost: int  # in magic points
    source: power.Source | None
    willing: bool
    present: Mapping[str, Figure]
    wall: tuple[Point, Point] | None = None
    place: Point | None = None  # where on the map it is aimed. The target is then the caster.
    torch: str = ""  # the item of the target's that it lights, instead of setting him on fire
    item: Item | None = None  # the caster's, if the spell is in it

    @property
    def is_unknown(self) -> bool:
        return self.item is not None and self.item.is_unidentified

    @property
    def takes_a_charge(self) -> bool:
        return self.item is not None and not self.cost

    @property
    def title(self) -> str:
        return UNKNOWN_SPELL if self.is_unknown else self.spell.title(self.points)

    @property
    def rule(self) -> str:
        return USING if self.is_unknown else self.caster.rules.catalogue.spell_rule(self.casting.spell)

    @property
    def known_to(self) -> Audience:
        """Who knows what the spell is before it does anything: the caster's player, and the target's."""
        if not self.caster.is_foe:
            return EVERYONE
        return () if self.target.is_foe else (self.target.key,)

    @property
    def chance(self) -> Chance | None:
        return casting_chance(self.caster) if self.spell.kind == "spirit" and not self.takes_a_charge else None

    @property
    def is_an_attack(self) -> bool:
        """Undoing a spell is no attack on its bearer."""
        return self.spell.attack and self.spell.on != "spell" and not (self.place or self.torch)

    @property
    def is_resisted(self) -> bool:
        return self.spell.resisted and not (self.willing or self.target.helpless)

    def resistance(self, before: int, after: int) -> Chance:
        """The chance to get through, from the magic points that he has before and after paying."""
        points = before if self.caster.rules.switches.resistance_points == "before" else after
        label = f"{counted(points, 'magic point')} against POW {self.target.score('POW')}"
        return resistance_chance(self.caster, label, points, self.target.score("POW"))


def casting_chance(caster: Figure) -> Chance:
    return _casting_chance(caster.score("POW"), caster.fatigue)


@lru_cache(maxsize=256)
def _casting_chance(power: int, fatigue: FatigueRow) -> Chance:
    return Chance(f"POW {power} × 5", power * 5, one_fumble=True, plain=True).modified(fatigue.strain)


def castable(
    caster: Figure, present: Mapping[str, Figure], only: str = ""
) -> Iterator[tuple[Figure, KnownSpell, Spell]]:
    """His own spells, then those of linked minds, then those in his matrices. ``only`` spares most that are not it."""
    for owner in (caster, *power.linked(caster, present)):
        for entry in owner.sheet.spells:
            if not only or entry.spell == only:
                yield owner, entry, lore.spell_named(owner, entry.spell)
    for item, nature in caster.equipment.natures:
        if nature.is_known_matrix and (spell := lore.spell_named(caster, nature.spell)).kind == "spirit":
            yield caster, KnownSpell(item.key, nature.spell, spell.points or nature.points), spell


def most_points(spell: Spell, entry: KnownSpell) -> int:
    return spell.points or (lore.ready(entry) if spell.kind == "divine" else entry.points)


def find(caster: Figure, present: Mapping[str, Figure], key: str) -> tuple[Figure, KnownSpell, Spell]:
    spell = lore.spell_named(caster, key)
    versions = [found for found in castable(caster, present, key) if found[1].spell == key]
    if not versions:
        raise Refused(f"{caster.name} does not know {spell.name}.", code="spell_not_known")
    return versions[0] if len(versions) == 1 else max(versions, key=lambda found: lore.ready(found[1]))


def meant_for(spell: Spell, targets: Sequence[F], is_enemy: Callable[[F], bool]) -> Sequence[F]:
    """Those who may be picked for him, if there are any: enemies for an attack, and else his own side.

    With one of them out of reach or unhurt, he is told so. The spell must not go to the wrong side unasked.
    """
    if spell.on in ("wall", "spirit"):
        return targets
    return [target for target in targets if is_enemy(target) == spell.attack] or targets


def complete(
    casting: Casting, caster: Figure, present: Mapping[str, Figure], targets: Sequence[Figure], most: int = 0
) -> Casting:
    """The casting with its points, its target and its subject filled in: the first that would do, if any would.

    Points that are left to choose go no higher than ``most``, if that is given.
    """
    try:
        _, entry, spell = find(caster, present, casting.spell)
    except Refused:
        return casting
    tries = []
    for target in targets or [caster]:
        points = _points_to_try(casting, caster, target, spell, entry, most)
        offered = subjects.choices(caster, target, spell, points)
        kept = [choice for choice in offered if choice.key == casting.subject]
        subject = (kept or offered)[0].key if offered else ""
        tries.append(structs.replace(casting, points=points, target=target.key if targets else "", subject=subject))
        try:
            prepare(structs.replace(tries[-1], note=casting.note or "?"), caster, present)
        except Refused:
            continue
        return tries[-1]
    return tries[0]


def _points_to_try(casting: Casting, caster: Figure, target: Figure, spell: Spell, entry: KnownSpell, most: int) -> int:
    if spell.work == "heal-wound":
        knows = caster.is_foe or not target.is_foe
        limit = MOST_POINTS
        usual = max((hurt.damage for hurt in target.condition.wounds), default=1) if knows else 1
    elif spell.points:
        return spell.points
    else:
        limit = max(1, most_points(spell, entry))
        usual = 1 if spell.kind == "divine" else limit
    if spell.kind == "spirit" or spell.healing:
        usual = min(usual, most or usual, caster.magic_points or 1)
    return min(casting.points or usual, limit)


def place_of(casting: Casting, caster: Figure, spell: Spell) -> Point | None:
    """The place that was named, if it is a spell to cast on one."""
    return casting.to if caster.site and placing.takes_a_place(spell) else None


def on_whoever_is_there(casting: Casting, caster: Figure, present: Mapping[str, Figure]) -> Casting:
    """Picking a token names the very place where it stands, and means its owner. Only a wall is meant for the place."""
    spell = caster.rules.catalogue.spells.get(casting.spell)
    if caster.site and casting.to and spell and spell.on != "wall":
        for other in present.values():
            if caster.site.place_of(other) == casting.to:
                return structs.replace(casting, to=None, target=other.key)
    return casting


def _held_in(item: Item, caster: Figure) -> tuple[Figure, KnownSpell, Spell]:
    assert item.nature
    if item.nature.charges == 0:
        raise Refused("It has no charges left.", code="no_charges")
    spell = lore.spell_named(caster, item.nature.spell)
    if item.is_unidentified:
        spell = structs.replace(spell, name=UNKNOWN_SPELL.capitalize())
    return caster, KnownSpell(item.key, item.nature.spell, spell.points or item.nature.points), spell


def prepare(
    casting: Casting,
    caster: Figure,
    present: Mapping[str, Figure],
    *,
    allied: bool | None = None,
    item: Item | None = None,
) -> Attempt:
    """Check a casting, or refuse it with the reason. Nothing is changed, and nothing is spent."""
    owner, entry, spell = _held_in(item, caster) if item else find(caster, present, casting.spell)
    place = place_of(casting, caster, spell)
    on_himself = place or casting.target in ("", caster.key) or spell.on in ("self", "wall")
    target = caster if on_himself else present.get(casting.target)
    if target is None:
        raise Refused("Pick a target who is there.", code="no_such_target")
    if caster.helpless:
        raise Refused(f"{caster.name} is {caster.helpless}, and cannot cast.", code="helpless")
    if caster.under("fanatic") and not spell.attack:
        raise Refused(f"{caster.name} is fanatic, and can cast only attack spells.", code="fanatic")
    if caster.under("befuddled") and not _clears_his_head(casting, spell, caster, target):
        raise Refused(
            f"{caster.name} is befuddled, and can cast only to dispel that, once it is realised.", code="befuddled"
        )
    if item and item.nature and (item.nature.charges or spell.kind == "divine"):
        points, cost = entry.points, 0
    else:
        points, cost = _measure(casting, owner, entry, spell)
    source = _source_named(casting.source, caster, present) if casting.source else None
    if cost > (in_hand := caster.magic_points + (source.points if source else 0)):
        raise Refused(
            f"{spell.title(points)} takes {counted(cost, 'magic point')}, and {caster.name} has {in_hand}.",
            code="too_few_magic_points",
        )
    if casting.slyly:
        require_skill(caster, skill_chance(caster, "sleight"))
    if spell.asks and not casting.note.strip():
        raise Refused(f"{spell.name} needs this named: {spell.asks.lower()}.", code="detail_needed")
    friendly = caster.is_foe == target.is_foe if allied is None else allied
    torch = placing.torch_for(spell, target) if caster.site and friendly and not place else ""
    willing = target is caster or (friendly and not spell.attack) or bool(torch)
    attempt = Attempt(
        casting, spell, caster, target, owner, entry, points, cost, source, willing, present, torch=torch, item=item
    )
    if chance := attempt.chance:
        require_skill(caster, chance)
    _check_target(attempt)
    _check_subject(attempt)
    if caster.site and place:
        here = placing.require_range(caster.site, caster, spell, place)
        return structs.replace(
            attempt, place=place, wall=placing.wall_across(here, place) if spell.on == "wall" else None
        )
    if caster.site and target is not caster:
        caster.site.require_reach(caster, target, spell)
    return attempt


def _source_named(key: str, caster: Figure, present: Mapping[str, Figure]) -> power.Source:
    for source in power.sources(caster, present):
        if source.key == key:
            return source
    raise Refused(f"{caster.name} cannot draw on that.", code="no_such_source")


def _clears_his_head(casting: Casting, spell: Spell, caster: Figure, target: Figure) -> bool:
    noticed = [effect.key for effect in running.realised(caster)]
    return spell.undoes_magic and target is caster and casting.subject in noticed


def _measure(casting: Casting, owner: Figure, entry: KnownSpell, spell: Spell) -> tuple[int, int]:
    """Its points, and its cost in magic points."""
    most = most_points(spell, entry)
    points = spell.points or casting.points or most
    if spell.kind == "spirit":
        if not 1 <= points <= most:
            raise Refused(
                f"{owner.name} knows {spell.name} up to {counted(most, 'point')}.", code="beyond_points_known"
            )
        return points, points
    lore.require_rank(owner, entry.spell)
    if not 1 <= points <= lore.ready(entry):
        raise Refused(
            f"{owner.name} has {counted(lore.ready(entry), 'point')} of {spell.name} ready.",
            code="too_few_points_ready",
        )
    return points, max(1, min(casting.points, MOST_POINTS)) if spell.work == "heal-wound" else 0


def _check_target(attempt: Attempt) -> None:
    spell, target = attempt.spell, attempt.target
    if target.condition.dead != (spell.work == "resurrection") and spell.on not in (*ON_AN_ITEM, "spell"):
        raise subjects.dead_or_not(target)
    if spell.needs_a_mind and target.species.undead:
        raise Refused(f"{spell.name} has no hold on the walking dead.", code="target_is_undead")
    if spell.needs_a_mind and "INT" not in target.scores:
        raise Refused(f"{spell.name} has no hold on a creature without INT.", code="target_has_no_int")
    if spell.on == "spirit" and not target.is_spirit:
        raise Refused(f"{spell.name} is for spirits.", code="target_not_a_spirit")
    if target.is_spirit and (spell.damage or spell.healing or spell.state == "burning"):
        raise Refused(f"{target.name} has no body for {spell.name} to work on.", code="no_body")
    if spell.state == "controlled" and not (target.condition.overcome or _is_bound_to(target, attempt.caster)):
        raise Refused(f"{target.name} must be overcome in spirit combat, or bound, first.", code="spirit_not_overcome")
    if spell.work == "mindlink" and target is attempt.caster:
        raise Refused("Pick someone to link with.", code="nobody_to_link")
    if spell.duration and len(target.effects) >= MOST_EFFECTS:
        raise Refused(f"At most {MOST_EFFECTS} spells can run on one target.", code="too_many_effects")


def _is_bound_to(spirit: Figure, caster: Figure) -> bool:
    return any(store.sent == spirit.key for store in caster.sheet.stores)


def _check_subject(attempt: Attempt) -> None:
    spell, target, key = attempt.spell, attempt.target, attempt.casting.subject
    if spell.on in subjects.NEEDS and not subjects.is_fit_and_in_hand(target, spell, key):
        offered = subjects.choices(attempt.caster, target, spell, attempt.cost or attempt.points)
        choice = next((choice for choice in offered if choice.key == key), None)
        if choice is None:
            lack = f"{target.name} has no {subjects.NEEDS[spell.on]}."
            raise Refused(f"Pick what {spell.name} is cast on." if offered else lack, code="no_such_subject")
        if choice.refusal:
            raise choice.refusal
    for effect in target.effects:
        if (
            effect.item == key
            and effect.spell in spell.excludes
            and (effect.shown or not target.is_foe or attempt.caster.is_foe)
        ):
            raise Refused(f"{spell.name} cannot run together with {target.spell(effect).name}.", code="spells_exclude")
