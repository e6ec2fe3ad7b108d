"""Reading what a GM asks for in his own words: "Six raiders, veteran", or "2d4 trolls and a hidden archer"."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct

from rules import spelling
from rules.bestiary.draws import GRADES, Grade
from rules.bestiary.limits import LONGEST_NAME
from rules.dice import Dice, parse
from rules.refusal import Refused
from rules.text import folded

LONGEST_ORDER = 300
LIKE_ENOUGH = 70  # of 100, for a name to be suggested
EXAMPLE = "Six raiders, veteran"

_WORD = re.compile(
    r"(?<![^\W_])[0-9]*d[0-9]+(?:\s*[+−-]\s*[0-9]+)?(?![^\W_])|(?<!\S)-[0-9]+|[0-9]+|[^\W\d_]+|[,;&+]", re.I
)
_BREAKS = {",", ";", "&", "+", "and", "plus", "with"}
_NAMING = {"called", "named"}
_FILLERS = {"a", "an", "the", "of", "x", "all", "both", "more", "another", "add", "are", "who"}
_HIDING = {"hidden", "hiding", "lurking"}
_GRADES: dict[str, Grade] = {word: grade for grade in GRADES for word in (grade, f"{grade}s")}
_GRADES |= {"novice": "green", "raw": "green", "average": "regular", "ordinary": "regular", "seasoned": "veteran"}
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS = {word: n for n, word in enumerate(f"{_UNITS} seventeen eighteen nineteen twenty".split())}
_NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "pair": 2, "couple": 2, "dozen": 12, "score": 20}
_ENDINGS = (("", "s"), ("", "es"), ("f", "ves"), ("fe", "ves"), ("y", "ies"), ("man", "men"), ("us", "i"))
_SINGULARS = (
    ("(?<=zomb|.pix|.nix|kelp|.gen)ies$", "ie"),
    ("ies$", "y"),
    ("(?<=l|r)ves$", "f"),
    ("(?<=ch|sh|ss|.x)es$", ""),
    ("men$", "man"),
    ("(?<![su])s$", ""),
)


class Known(Struct, frozen=True):
    """Something that can be asked for. Of two with one name, the first is meant."""

    key: str
    name: str
    plural: str = ""


class Unknown(Refused):
    """An order names something that the bestiary lacks. ``name`` is a guess at what one of them is called."""

    def __init__(self, phrase: str, name: str, nearest: Sequence[Known]) -> None:
        meant = " or ".join(dict.fromkeys(each.name for each in nearest))
        hint = f"Did you mean {meant}?" if meant else "Look through it, or make a template of that name."
        super().__init__(f"The bestiary has no “{phrase}”. {hint}", code="unknown_creature")
        self.name, self.nearest = name, nearest


class Wish(Struct, frozen=True):
    key: str
    count: Dice
    grade: Grade = "regular"
    hidden: bool = False
    name: str = ""


@dataclass
class _Clause:
    words: list[str] = field(default_factory=list)  # those that should name something known
    count: list[str] = field(default_factory=list)
    grades: list[Grade] = field(default_factory=list)
    hidden: bool = False
    name: str = ""
    typed: str = ""  # ``words`` as they stand in the order
    start: int | None = None  # where that is


def read_order(text: str, known: Sequence[Known], *, exactly: bool = False) -> list[Wish]:
    """What the text asks for, or a refusal that says what was not understood. ``exactly`` forgives no slip."""
    if len(text) > LONGEST_ORDER:
        raise Refused(f"Ask for foes in at most {LONGEST_ORDER} characters.", code="order_too_long")
    names = _names_of(tuple(known))
    clauses = _merged(_clauses(unicodedata.normalize("NFC", text), names))
    if not clauses:
        raise Refused(f"Say how many and of what, such as “{EXAMPLE}”.", code="empty_order")
    if exactly and any(" ".join(clause.words) not in names.forms for clause in clauses):
        raise Refused("The bestiary has nothing of just that name.", code="unknown_creature")
    return [_wish(clause, names) for clause in clauses]


def _spelled(name: str) -> str:
    return " ".join(folded(word) for word in _WORD.findall(unicodedata.normalize("NFC", name)))


def _plurals(name: str) -> Iterator[str]:
    """Every ending that might be right: a wrong one that is understood does no harm."""
    head, link, tail = next((name.partition(link) for link in (" of ", " at ") if link in name), (name, "", ""))
    return (head.removesuffix(end) + plural + link + tail for end, plural in _ENDINGS if head.endswith(end))


def _singular(name: str) -> str:
    """A guess, of which the name as it was typed is one of the ``_plurals``."""
    head, link, tail = next((name.partition(link) for link in (" of ", " at ") if link in name), (name, "", ""))
    for pattern, ending in _SINGULARS:
        head, found = re.subn(pattern, ending, head, flags=re.I)
        if found:
            break
    return head + link + tail


def _likeness(one: str, other: str) -> float:
    """Of the two as wholes, or of their most alike words."""
    words = (spelling.likeness(mine, theirs) for mine in one.split() for theirs in other.split() if len(mine) > 3)
    return max([spelling.likeness(one, other), *words])


class _Names:
    def __init__(self, known: Sequence[Known]) -> None:
        self.forms: dict[str, Known] = {}
        for each in known:
            self.forms.setdefault(_spelled(each.name), each)
        self.singulars = set(self.forms)
        for each in known:
            for form in (_spelled(each.plural), *_plurals(_spelled(each.name))):
                self.forms.setdefault(form, each)
        self.forms.pop("", None)
        self.most_words = max((form.count(" ") + 1 for form in self.forms), default=0)

    def length_at(self, words: Sequence[str], start: int) -> int:
        """How many words from here spell a name exactly. They are then no count, grade or break."""
        lengths = range(min(self.most_words, len(words) - start), 0, -1)
        return next((n for n in lengths if " ".join(words[start : start + n]) in self.forms), 0)

    def nearest(self, clause: _Clause) -> str:
        """The form that was meant: one slip is forgiven, or two in a long name."""
        phrase = " ".join(clause.words)
        if phrase in self.forms:
            return phrase
        slips = len([length for length in (3, 7) if len(phrase) > length])  # one from 4 letters, two from 8
        near = spelling.within(slips, phrase, list(self.forms))
        best = [form for form, distance in near if distance == near[0][1]]
        if len({self.forms[form].key for form in best}) == 1:
            return best[0]
        likeness = {form: _likeness(phrase, form) for form in self.forms}
        least = max(LIKE_ENOUGH, max(likeness.values(), default=0) - 5)
        likely = best or [form for form, score in likeness.items() if score >= least]
        meant = list(dict.fromkeys(self.forms[form] for form in likely))[:4]
        name = clause.typed if clause.count in ([], ["1"], ["one"]) else _singular(clause.typed)
        raise Unknown(phrase, (name[:1].upper() + name[1:])[:LONGEST_NAME], meant)


@lru_cache(maxsize=8)
def _names_of(known: tuple[Known, ...]) -> _Names:
    """A roll table's preview reads hundreds of orders against one bestiary."""
    return _Names(known)


def _clauses(text: str, names: _Names) -> Iterator[_Clause]:
    found = list(_WORD.finditer(text))
    words, clause, at = [folded(match[0]) for match in found], _Clause(), 0
    while at < len(words):
        word, length = words[at], names.length_at(words, at)
        known = len(clause.words)
        if length:
            clause.words += words[at : at + length]
        elif word in _BREAKS:
            yield clause
            clause = _Clause()
        elif word in _NAMING:
            end = next((n for n in range(at + 1, len(words)) if words[n] in _BREAKS), len(words))
            clause.name = text[found[at].end() : found[end].start() if end < len(words) else None].strip(' ."“”')
            length = end - at
        elif _counts(word) and clause.count and clause.words:
            yield clause
            clause = _Clause(count=[word])
        else:
            _sort(word, clause)
        if len(clause.words) > known:
            clause.start = found[at].start() if clause.start is None else clause.start
            clause.typed = text[clause.start : found[at + (length or 1) - 1].end()]
        at += length or 1
    yield clause


def _counts(word: str) -> bool:
    return word in _NUMBERS or word == "half" or bool(re.search("[0-9]", word))


def _sort(word: str, clause: _Clause) -> None:
    if _counts(word):
        clause.count.append(word)
    elif word in _HIDING:
        clause.hidden = True
    elif grades := spelling.within(int(len(word) > 4), word, list(_GRADES)):
        grade, _ = grades[0]
        clause.grades.append(_GRADES[grade])
    elif word not in _FILLERS:
        clause.words.append(word)


def _merged(clauses: Iterator[_Clause]) -> list[_Clause]:
    """One that names nothing, as "veteran" after a comma, speaks of the one before it, or else of the next."""
    kept: list[_Clause] = []
    for clause in clauses:
        if not kept or (clause.words and kept[-1].words):
            kept.append(clause)
            continue
        last = kept[-1]
        last.words += clause.words
        last.typed = last.typed or clause.typed
        if last.count and clause.count:
            last.count.append(",")
        last.count += clause.count
        last.grades += clause.grades
        last.hidden, last.name = last.hidden or clause.hidden, last.name or clause.name
    return [clause for clause in kept if clause.words]


def _wish(clause: _Clause, names: _Names) -> Wish:
    phrase = " ".join(clause.words)
    form = names.nearest(clause)
    if len(grades := list(dict.fromkeys(clause.grades))) > 1:
        raise Refused(
            f"“{phrase}” cannot be both {grades[0]} and {grades[1]}. Ask for each grade apart.", code="two_grades"
        )
    if not clause.count and form not in names.singulars:
        raise Refused(
            f"How many {phrase}? Put a number or dice first, such as “4 {phrase}” or “2d4 {phrase}”.", code="no_number"
        )
    if len(clause.name) > LONGEST_NAME:
        raise Refused(f"A foe’s name has at most {LONGEST_NAME} characters.", code="name_too_long")
    count = _count(clause.count, phrase)
    if count.highest < 1:
        raise Refused(f"That would be no {phrase} at all. Ask for one or more.", code="no_foes")
    return Wish(names.forms[form].key, count, grades[0] if grades else "regular", clause.hidden, clause.name)


def _count(words: list[str], phrase: str) -> Dice:
    match words:
        case []:
            return Dice(flat=1)
        case [word] if word != "half":
            return Dice(flat=_NUMBERS[word]) if word in _NUMBERS else parse(word)
        case ["half", "dozen"]:
            return Dice(flat=6)
        case [times, "dozen"] if times in _NUMBERS or times.isdecimal():
            return Dice(flat=12 * _count([times], phrase).flat)
        case [tens, unit] if tens in _NUMBERS and tens.endswith("ty") and 0 < _NUMBERS.get(unit, 0) < 10:
            return Dice(flat=_NUMBERS[tens] + _NUMBERS[unit])
    said = " ".join(words).replace(" ,", ",")
    raise Refused(
        f"How many {phrase}: “{said}”? Give each kind one number, with a comma or “and” between kinds.",
        code="two_numbers",
    )
