"""Where contacts live, and whether the party is there, as one viewer may know it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from campaign.contacts.models import Contact
from campaign.contacts.relations import Relations
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft
from campaign.world.models import Page
from campaign.world.models.pages import may_see
from campaign.world.pages.outline import around
from campaign.world.travel.queries import party_place_keys, region_keys
from rules.text import folded


class Place(NamedTuple):
    key: str
    title: str
    aliases: list[str]
    is_seen: bool


class Homes:
    """It reads the pages only when a contact has a place. Nobody lives in a private page."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.campaign = viewer, viewer.campaign

    @cached_property
    def _rows(self) -> list[Any]:
        columns = ("key", "parent", "kind", "title", "aliases", "audience", "is_private", "archived")
        return list(Page.objects.filter(campaign=self.campaign).values_list(*columns, named=True))

    @cached_property
    def _parents(self) -> dict[str, str]:
        return {row.key: row.parent for row in self._rows}

    @cached_property
    def _places(self) -> dict[str, Place]:
        """The hidden ones too."""
        return {
            row.key: Place(row.key, row.title, row.aliases, may_see(self.viewer, row.audience, False, 0))
            for row in self._rows
            if row.kind == Page.Kind.PLACE and not (row.archived or row.is_private)
        }

    def _path(self, key: str) -> list[str]:
        """A place, and then those around it."""
        return [key, *(each for each in around(self._parents, key) if each in self._places)]

    @cached_property
    def labels(self) -> dict[str, str]:
        """A name of its own for each place that he sees, by key. Namesakes are told apart by where they are."""
        seen = sorted((each for each in self._places.values() if each.is_seen), key=lambda p: (folded(p.title), p.key))
        titles, used, labels = Counter(folded(place.title) for place in seen), Counter[str](), {}
        for place in seen:
            label = place.title
            if titles[folded(label)] > 1:
                outer = [self._places[key] for key in self._path(place.key)[1:]]
                label += next((f", {each.title}" for each in outer if each.is_seen), "")
            used[folded(label)] += 1
            labels[place.key] = label if used[folded(label)] == 1 else f"{label} ({used[folded(label)]})"
        return labels

    @cached_property
    def _by_name(self) -> dict[str, str]:
        by_alias = defaultdict(set)
        for key in self.labels:
            for alias in self._places[key].aliases:
                by_alias[folded(alias)].add(key)
        found = {alias: keys.pop() for alias, keys in by_alias.items() if len(keys) == 1}
        return found | {folded(label): key for key, label in self.labels.items()}

    def named(self, typed: str) -> Place | None:
        return self._places.get(self._by_name.get(folded(" ".join(typed.split())), "")) if typed else None

    def of(self, contact: Contact) -> Place | None:
        """The place that was picked, or else the one that his words name. Never one that the viewer may not see."""
        picked = self._picked(contact)
        return picked if picked and picked.is_seen else self.named(contact.place)

    def _picked(self, contact: Contact) -> Place | None:
        return self._places.get(contact.home) if contact.home else None

    def is_hidden(self, contact: Contact) -> bool:
        picked = self._picked(contact)
        return picked is not None and not picked.is_seen

    def in_words(self, contact: Contact) -> str:
        return self.labels[place.key] if (place := self.of(contact)) else contact.place

    def residents(self, key: str, contacts: Iterable[Contact]) -> list[tuple[Contact, Place]]:
        """Those of a place, and then those of the places inside it."""
        homes = ((contact, self.of(contact)) for contact in contacts)
        found = [(contact, place) for contact, place in homes if place and key in self._path(place.key)]
        return sorted(found, key=lambda pair: pair[1].key != key)

    @cached_property
    def _regions(self) -> set[str]:
        return region_keys(self.campaign)

    def _shared(self, one: str, other: str) -> str:
        """The smallest place that holds both, which may be either of them."""
        others = self._path(other)
        return next((key for key in self._path(one) if key in others), "")

    def _is_at_hand(self, home: str, party: str) -> bool:
        shared = self._shared(home, party)
        if shared == home:
            return True
        if not shared or shared in self._regions:
            return False
        # An outermost place with the party in one part and him in another is most likely a land with two towns.
        return shared == party or len(self._path(shared)) > 1

    def absences(self, contacts: Iterable[Contact]) -> dict[str, str]:
        """A sentence for each who is not where the party is, by his key. One without a place can be met anywhere."""
        placed = [contact for contact in contacts if contact.home or contact.place]
        if not placed:
            return {}
        reached, heading = party_place_keys(self.campaign)
        if not (reached or heading) or (heading or reached) not in self._places:
            return {}
        at = "" if heading else reached
        if not at:
            where = "on the road"
        elif at in self.labels:
            where = f"in {self.labels[at]}"
        else:
            where = "not"
        found = {}
        for contact in placed:
            home = self.of(contact) or self._picked(contact)
            if home is None or (at and self._is_at_hand(home.key, at)):
                continue
            if home.is_seen:
                found[contact.key] = f"{contact} is in {self.labels[home.key]}, and the party is {where}."
            else:
                found[contact.key] = f"{contact} is somewhere else."
        return found


def settle(viewer: Viewer, change: Draft, page: Page) -> None:
    """Before a place is renamed: those who live there only by its name go on living there."""
    homes = Homes(viewer)
    for contact in Relations.seen_by(viewer).contacts.values():
        if not contact.home and (place := homes.named(contact.place)) and place.key == page.key:
            change.update(contact, home=page.key)
