"""A player's own characters, the foes that he sees, and his companions."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.live.panels import Panel, Part, Section
from campaign.live.pieces import piece

if TYPE_CHECKING:
    from campaign.rulesets.base.fights import AnyCombatant

C = TypeVar("C", bound="AnyCombatant")


def foes_by_mark(cast: Iterable[C]) -> list[C]:
    return sorted((c for c in cast if c.is_foe), key=lambda c: (len(c.fighter.mark), c.fighter.mark))


@lru_cache(maxsize=2048)
def sighted(token: SafeString, name: str, words: str, tags: SafeString | str = "") -> SafeString:
    """There is one for each foe on each player's page, so it uses no template."""
    return format_html("<li>{}<p><b>{}</b><small>{}</small>{}</p></li>", token, name, words, tags)


def own_points(left: int, whole: int) -> Panel:
    """Beside the heading on a phone, where his own card is a scroll away."""
    return Panel("own-points", piece("encounters/party.html#points", left=left, whole=whole))


def party_panel(mine: list[Section], title: str, foes: Iterable[SafeString], friends: list[Panel]) -> Section:
    sightings = Section("sightings", "encounters/party.html#sightings", {"foes": tuple(foes)})
    rows: dict[str, Sequence[Part]] = {"mine": mine, "sightings": [sightings], "friends": friends}
    return Section("party", "encounters/party.html", {"title": title}, rows)
