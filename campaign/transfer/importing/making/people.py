"""Telling whom a ledger or a list of contacts means by a name."""

from dataclasses import dataclass, field

from campaign.transfer.importing.inquiry import Inquiry, Where, quoted
from campaign.transfer.importing.tables.headings import squashed
from rules.refusal import Refused
from rules.spelling import likeness

MOST_STRANGERS = 100
LIKENESS = 80
NOBODY = "_nobody"


@dataclass
class People:
    """``names`` are by key, and ``aliases`` give a key for other ways to write one."""

    names: dict[str, str]
    aliases: dict[str, str]
    inquiry: Inquiry
    topic: str
    _found: dict[str, list[str]] = field(default_factory=dict)
    _asked: set[str] = field(default_factory=set)

    def surely(self, name: str) -> str:
        if name not in self._found:
            plain = squashed(name)
            same = [key for key, each in self.names.items() if plain and squashed(each) == plain]
            self._found[name] = same or ([self.aliases[plain]] if plain in self.aliases else [])
        return self._found[name][0] if len(self._found[name]) == 1 else ""

    def likely(self, name: str) -> str:
        """One who alone has this for a first name, or is spelled almost so."""
        plain = squashed(name)
        near = [
            key
            for key, each in self.names.items()
            if plain == squashed(each.partition(" ")[0]) or likeness(plain, squashed(each)) >= LIKENESS
        ]
        return near[0] if len(near) == 1 else ""

    def find(self, name: str, where: Where, asks: str, others: dict[str, str], usual: str = "") -> str:
        """A key, one of ``others``, or "" until the GM has said."""
        if key := self.surely(name):
            return key
        question = f"{self.topic}-{squashed(name)[:60]}"
        if question in self._asked:
            return self.inquiry.questions[question].answer
        self._asked.add(question)
        if len(self._asked) > MOST_STRANGERS:
            raise Refused(
                f"Over {MOST_STRANGERS} names are nobody’s in the party. Check what each column holds.",
                code="too_many_strangers",
            )
        usual = self.likely(name) or usual
        return self.inquiry.ask(question, where, name, asks.format(name=quoted(name)), self.names | others, usual)
