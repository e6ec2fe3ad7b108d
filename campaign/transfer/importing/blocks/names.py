"""Matching the name that someone else gave a thing to one of ours."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from campaign.transfer.importing.blocks.labels import read_toml
from rules.spelling import within

_SPELLINGS = read_toml(__package__, "spellings.toml")
MOST_LETTERS = 60

WORD = re.compile(r"[^\W_]+")


class Match(Struct, frozen=True):
    """One that is not ``sure`` is a likely misspelling, or fits ``others`` as well: ask before relying on it."""

    key: str
    name: str
    sure: bool = True
    others: tuple[str, ...] = ()


def words_of(name: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=4096)
def squash(name: str) -> str:
    """A name without case, spaces, punctuation or short forms."""
    whole = "".join(_SPELLINGS["words"].get(word, word) for word in words_of(name))
    return whole.replace("onehanded", "1h").replace("twohanded", "2h").replace("handed", "h")


def stems(plain: str) -> Iterable[str]:
    yield plain
    if plain.endswith("ing") and len(plain) > 5:
        yield from (plain[:-3] + "e", plain[:-3], plain[:-4] if plain[-4] == plain[-5] else plain)
    elif plain.endswith("ment") and len(plain) > 8:
        yield plain[:-4]
    elif plain.endswith("s") and len(plain) > 3:
        yield plain[:-1]


class Index:
    """The names of one kind of thing."""

    def __init__(self, names: Mapping[str, str], aliases: Mapping[str, list[str]]) -> None:
        self.names = names
        self.keys: dict[str, list[str]] = {}
        for key, others in aliases.items():
            for other in others if key in names else ():
                self.keys.setdefault(squash(other), []).append(key)
        self.keys |= {squash(name): [key] for key, name in names.items()}
        self.spellings = list(self.keys)

    def exact(self, name: str) -> Match | None:
        for stem in stems(squash(name)):
            if keys := self.keys.get(stem):
                return Match(keys[0], self.names[keys[0]], len(keys) == 1, tuple(keys[1:]))
        return None

    def near(self, name: str) -> Match | None:
        """One slip of the fingers is allowed from five letters on, and two from ten."""
        plain = squash(name)
        if not 4 <= len(plain) <= MOST_LETTERS or plain in _SPELLINGS["unlike"]:
            return None
        slips = 1 if len(plain) < 10 else 2
        found = within(slips, plain, self.spellings)[:4]
        # Short words differ by a letter all the time: Ride and Hide, Sing and Sling.
        likely = (s for s, _ in found if s[0] == plain[0] and (max(len(s), len(plain)) > 4 or set(s) == set(plain)))
        keys = list(dict.fromkeys(key for spelling in likely for key in self.keys[spelling]))
        return Match(keys[0], self.names[keys[0]], False, tuple(keys[1:])) if keys else None

    def find(self, name: str) -> Match | None:
        return self.exact(name) or self.near(name)


class Vocabulary:
    """The names in a campaign's catalogue, as far as the shared readers need them. As it stands it knows none."""

    def knows(self, name: str) -> bool:
        """Whether it names a skill, a weapon or a spell."""
        return False

    def is_skill(self, name: str) -> bool:
        return False

    def may_head_a_skill(self, heading: str) -> bool:
        """Whether a roster's column may hold a chance, even if its heading is misspelt or names a weapon."""
        return False

    def species_name(self, key: str) -> str:
        return ""
