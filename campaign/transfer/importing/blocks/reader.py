"""From pasted text to a reading."""

from collections.abc import Mapping

from campaign.transfer.importing.blocks.reading import Reading, Unread
from rules.brandonquest.catalogue import SHIPPED, Catalogue


def read(text: str, catalogue: Catalogue = SHIPPED, answers: Mapping[str, str] | None = None) -> Reading:
    return Reading(unread=[Unread(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()])
