"""What a block's title says: a name, how many there are, and perhaps a species."""

import re

from campaign.transfer.importing.blocks.entries import Title
from campaign.transfer.importing.blocks.names import Names, words_of
from campaign.transfer.importing.blocks.reading import Asker, Creature, Printed
from campaign.transfer.importing.blocks.stream import Stream

NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERING = re.compile(r"^[0-9]{1,3}[.)] ")
_COUNT = re.compile(r"^([0-9]{1,3}) ?x? (?=\D)|\(x? ?([0-9]{1,3})\)|\bx ?([0-9]{1,3})\b", re.I)


def counted(title: str) -> tuple[str, int]:
    """As in "6 orcs", "Orcs (6)" or "Orcs x6"."""
    title = _NUMBERING.sub("", title)
    first, _, rest = title.partition(" ")
    if first.lower() in NUMBERS and rest.lower().endswith(("s", "men")):
        return rest, NUMBERS.index(first.lower()) + 2
    if not (found := _COUNT.search(title)) or not (count := int(found[found.lastindex or 0])):
        return title, 1
    return f"{title[: found.start()].strip()} {title[found.end() :].strip()}".strip(" ,;:"), count


def read_title(s: Stream, title: Title, creature: Creature) -> None:
    creature.name, creature.count = _counted(s.text(title.start, title.name_stop).strip('"'), creature.count)
    rest, creature.count = _counted(s.text(title.name_stop, title.stop), creature.count)
    if rest:
        creature.notes.insert(0, Printed(s[title.start].line, rest))
        found = s.names.species.exact(rest) or s.names.species.exact(" ".join(words_of(rest.partition(" as ")[2])[:1]))
        creature.species = creature.species or (found.key if found else "")


def _counted(text: str, count: int) -> tuple[str, int]:
    text, printed = counted(text)
    return text, printed if printed > 1 else count


def settle_species(creature: Creature, names: Names, ask: Asker) -> None:
    """A Wolf is a wolf, but a Wolf Hunter may be a man."""
    if creature.species:
        return
    if found := names.species.exact(creature.name.rstrip("0123456789# ")):
        creature.species = found.key
        return
    said = " ".join([creature.name, *(note.text for note in creature.notes[:1] if note.line == creature.line)])
    kinds = {found.key: found.name for word in reversed(words_of(said)[:30]) if (found := names.species.exact(word))}
    if list(kinds) == ["human"]:
        creature.species = "human"
    elif kinds:
        about = "species-" + "-".join(words_of(creature.name))
        chosen = ask(about, creature.line, f"What species is {creature.name}?", kinds | {"other": "Another"})
        creature.species = "" if chosen == "other" else chosen
