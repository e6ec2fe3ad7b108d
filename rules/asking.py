"""How rules get their dice and choices.

A rule is straight-line code that asks a ``Resolver`` for each die and choice. An answer is one already given, one made
on the spot, or missing. A missing answer ends the run with a question; when it arrives, the action runs again from
its start. So typed dice, server dice and defaults share one path.

The GM may have corrected a sheet or changed a rule in between. The new run uses the new figures, except that a die
which has fallen is still read against what it was rolled against: see ``Resolver.as_rolled``.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Struct, convert, to_builtins

from rules.dice import Dice, Roll, Roller
from rules.events import EVERYONE, GM_ALONE, Audience, Event, Line, Offer, Row, Term, Words, secret, terms
from rules.luck import LuckRoller, Steps
from rules.refusal import Refused

T = TypeVar("T")

GM = "gm"
"""Who is asked when no fighter is."""

Answer = Roll | str
"""A roll; the value of an option; or, for dice, what a person typed (nothing, to have the server roll)."""


class Habits(Struct, frozen=True):
    """What the person who plays a character wants to be asked. Whatever he is not asked is done for him."""

    chooses: bool = False
    dice: Literal["server", "own", "all"] = "server"


class Option(Struct, frozen=True, omit_defaults=True):
    value: str
    label: str
    note: tuple[Term, ...] = ()
    percent: int | None = None


class Question(Struct, frozen=True, omit_defaults=True):
    """Either ``dice`` to roll, or ``options`` to pick from with the default first."""

    key: str
    who: str
    prompt: str
    dice: Dice | None = None
    options: tuple[Option, ...] = ()
    note: tuple[Term, ...] = ()
    about: str = ""  # whose doing it is, if not that of the one who is asked

    def read(self, text: str) -> Answer:
        """What a person sent, or a refusal if it does not answer this. Nothing leaves it to the server."""
        if not text:
            return text
        if self.dice:
            return self.dice.read(text)
        if text not in [option.value for option in self.options]:
            raise _not_a_choice(self.options)
        return text


class Done(Struct, Generic[T], frozen=True):
    result: T
    events: list[Event]
    answers: dict[str, Answer]


class Waiting(Struct, frozen=True):
    questions: list[Question]
    answers: dict[str, Answer]
    rolled_against: dict[str, Any]  # as JSON


class Refusal(Struct, frozen=True):
    """A run that ended in ``Refused``, as a value."""

    reason: str
    code: str

    @classmethod
    def of(cls, error: Refused) -> "Refusal":
        return cls(str(error), error.code)

    def as_error(self) -> Refused:
        return Refused(self.reason, code=self.code)


class _Unanswered(Exception):
    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions


class Resolver:
    """One run of one action: its answers so far, and the events that it has told.

    ``stamp`` must differ between actions and stay the same when one runs again. It makes the keys of new things.
    ``rolled_against`` is given when an action that was ``Waiting`` runs again.
    """

    listening: ClassVar[bool] = True
    """Whether anyone will read what is asked and told. If not, a rule may spare itself the wording, and only that."""

    def __init__(
        self,
        roller: Roller,
        answers: Mapping[str, Answer] | None = None,
        habits: Mapping[str, Habits] | None = None,
        stamp: str = "",
        rolled_against: Mapping[str, Any] | None = None,
    ) -> None:
        self.resumed = rolled_against is not None
        self.rolled_against = dict(rolled_against or {})
        self.answers = dict(answers or {})
        self.events: list[Event] = []
        self.when = ""
        self._roller = roller
        self._habits = habits or {}
        self._stamp = stamp
        self._asked: Counter[str] = Counter()
        self._keys_made = 0
        self._to_retype: set[str] = set()
        self._for_next_die: dict[str, Any] = {}
        self._lines: list[Line] = []
        self._rows: list[Row] = []
        self._offers: list[Offer] = []
        self._afterwords: dict[object, tuple[Words, Audience]] = {}

    def roll(
        self,
        who: str,
        name: str,
        dice: Dice,
        prompt: str,
        *,
        note: Words = (),
        routine: bool = False,
        steps: Steps = (),
    ) -> Roll:
        """Dice that ``who`` rolls. ``routine`` marks bookkeeping, which most people leave to the server.

        ``steps`` only helps a rehearsal to judge his luck.
        """
        if not dice.sides:
            return Roll(dice.flat)
        key = self._key(who, name)
        given = self.answers.get(key)
        if self.resumed and isinstance(given, Roll):
            given = dice.retotalled(given)
        types_it = self._habits.get(who, _UNASKED).dice in (("all",) if routine else ("own", "all"))
        if given is None and (types_it or key in self._to_retype):
            raise _Unanswered([Question(key, who, prompt, dice=dice, note=terms(note))])
        if not isinstance(given, Roll):
            given = dice.read(given) if given else dice.roll(self._roller)
        self.answers[key] = given
        self.rolled_against |= self._for_next_die
        self._for_next_die.clear()
        return given

    def as_rolled(self, who: str, name: str, figures: T, kind: Any = None) -> T:
        """Call it with a chance just before its die is rolled, and read the die against what comes back.

        That is today's figures until the die has fallen, and from then on those of that moment.
        ``kind`` is their type, if that is a list or a tuple.
        """
        key = self._key(who, f"for-{name}")
        if key in self.rolled_against:
            kept: T = convert(self.rolled_against[key], kind or type(figures), dec_hook=lambda kind, text: kind(text))
            return kept
        self._for_next_die[key] = figures
        return figures

    def set_aside(self, who: str, name: str, instead: str) -> bool:
        """If he typed a die ahead of time that does not count after all, he is asked for the one that does."""
        given = self.answers.get(answer_key(who, name))
        if typed := isinstance(given, Roll) and given.typed and who in self._habits:
            self._to_retype.add(answer_key(who, instead))
        return typed

    def choose(
        self,
        who: str,
        name: str,
        options: Sequence[Option],
        prompt: str,
        *,
        note: Words = (),
        about: str = "",
        always: bool = False,
    ) -> str:
        """The value of the option that ``who`` picks. The first is the default, and a lone one is not asked.

        A choice that is ``always`` asked is too weighty for a default, so long as there is anyone to ask.
        """
        key = self._key(who, name)
        given = self.answers.get(key)
        if self.resumed and given and given not in [option.value for option in options]:
            given = None  # what he chose is no longer on offer
        if (
            given is None
            and len(options) > 1
            and (self._habits.get(who, _UNASKED).chooses or (always and who in self._habits))
        ):
            raise _Unanswered([Question(key, who, prompt, options=tuple(options), note=terms(note), about=about)])
        for option in options:
            if not given or given == option.value:
                self.answers[key] = option.value
                return option.value
        raise _not_a_choice(options)

    def together(self, parts: Iterable[Callable[[], T]]) -> list[T]:
        """Run parts that do not depend on each other, so that all their questions are open at once."""
        results, questions = [], []
        for part in parts:
            try:
                results.append(part())
            except _Unanswered as missing:
                questions += missing.questions
                self._for_next_die.clear()
        if questions:
            raise _Unanswered(questions)
        return results

    def roll_together(self, who: str, asks: Iterable[tuple[str, Dice, str]], *, routine: bool = False) -> list[Roll]:
        """Several rolls by one person, each given as its name, dice and prompt."""
        return self.together([partial(self.roll, who, *ask, routine=routine) for ask in asks])

    def line(self, title: str, rule: str, result: Words, working: Words = (), seen_by: Audience = GM_ALONE) -> None:
        """Add a line of working to the event that is told next."""
        self._lines.append(Line(title, rule, terms(result), terms(working), seen_by))

    def row(self, *cells: Words, seen_by: Audience = GM_ALONE) -> None:
        """Add a row to the table of the event that is told next."""
        self._rows.append(Row(tuple(map(terms, cells)), seen_by))

    def offer(
        self, words: str, kind: str, key: str, seen_by: Audience = GM_ALONE, *, has_picture: bool = False
    ) -> None:
        """Add a button to the event that is told next."""
        self._offers.append(Offer(words, kind, key, seen_by, has_picture))

    def also(self, words: Words, seen_by: Audience = EVERYONE, *, about: str = "") -> None:
        """Add a consequence to the event that is told next. It replaces an earlier one ``about`` the same thing."""
        self._afterwords.pop(about, None)
        self._afterwords[about or object()] = (words, seen_by)

    def tell(self, sentence: Words, seen_by: Audience = GM_ALONE, *, heading: bool = False) -> None:
        after = [secret([" ", words], audience) for words, audience in self._afterwords.values()]
        lines, rows, offers = tuple(self._lines), tuple(self._rows), tuple(self._offers)
        self.events.append(Event(terms([sentence, after]), lines, seen_by, self.when, heading, rows, offers))
        self._lines, self._rows, self._offers, self._afterwords = [], [], [], {}

    def tell_consequences(self, seen_by: Audience, otherwise: Words, otherwise_seen_by: Audience) -> None:
        """Tell the pending consequences as an event of their own. If there are only lines, ``otherwise`` heads them."""
        if self._afterwords:
            widest = max(self._afterwords, key=lambda about: self._afterwords[about][1] == EVERYONE)
            words, audience = self._afterwords.pop(widest)
            self.tell(words, seen_by if audience == EVERYONE else audience)
        elif self._lines:
            self.tell(otherwise, otherwise_seen_by)

    def new_key(self) -> str:
        self._keys_made += 1
        return f"{self._stamp}{self._keys_made}"

    def _key(self, who: str, name: str) -> str:
        key = answer_key(who, name)
        self._asked[key] += 1
        return key if self._asked[key] == 1 else f"{key}.{self._asked[key]}"


class QuietResolver(Resolver):
    """For rehearsals, which nobody watches: the server rolls, defaults are taken, and nothing is kept or told."""

    listening = False

    def roll(
        self,
        who: str,
        name: str,
        dice: Dice,
        prompt: str,
        *,
        note: Words = (),
        routine: bool = False,
        steps: Steps = (),
    ) -> Roll:
        if not routine and isinstance(self._roller, LuckRoller):
            return self._roller.roll(who, name, dice, steps)
        return dice.roll(self._roller)

    def as_rolled(self, who: str, name: str, figures: T, kind: Any = None) -> T:
        return figures

    def roll_together(self, who: str, asks: Iterable[tuple[str, Dice, str]], *, routine: bool = False) -> list[Roll]:
        return [self.roll(who, *ask, routine=routine) for ask in asks]

    def line(self, title: str, rule: str, result: Words, working: Words = (), seen_by: Audience = GM_ALONE) -> None:
        pass

    def row(self, *cells: Words, seen_by: Audience = GM_ALONE) -> None:
        pass

    def offer(
        self, words: str, kind: str, key: str, seen_by: Audience = GM_ALONE, *, has_picture: bool = False
    ) -> None:
        pass

    def also(self, words: Words, seen_by: Audience = EVERYONE, *, about: str = "") -> None:
        pass

    def tell(self, sentence: Words, seen_by: Audience = GM_ALONE, *, heading: bool = False) -> None:
        pass


_UNASKED = Habits()


def _not_a_choice(options: Sequence[Option]) -> Refused:
    return Refused(
        f"That is not one of the choices: {', '.join(option.label for option in options)}.", code="not_a_choice"
    )


def answer_key(who: str, name: str) -> str:
    """The key of the first die or choice of this name, for answers that are given before they are asked."""
    return f"{who}.{name}"


def run(action: Callable[[Resolver], T], resolver: Resolver) -> Done[T] | Waiting | Refusal:
    """Run an action once. It must work on its own copy of the state, since only a ``Done`` run counts."""
    try:
        return Done(action(resolver), resolver.events, resolver.answers)
    except _Unanswered as missing:
        return Waiting(missing.questions, resolver.answers, to_builtins(resolver.rolled_against, enc_hook=str))
    except Refused as refusal:
        return Refusal.of(refusal)
