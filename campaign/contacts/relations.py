"""The party and its contacts, read once, worked on in memory, and saved as part of a Change.

relations = Relations(campaign)
relations.pass_day(yrsa.key, day, weekly=True)
relations.save(change)
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import msgspec
from django.db.models import Q, QuerySet

from campaign.characters.models import Character
from campaign.characters.queries import party
from campaign.contacts.models import CULT, Contact, ContactSettings, Tie
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, as_json
from campaign.groups.models import Campaign
from rules import contacts
from rules.contacts import Bond, Level, Proposal, Settings, Standing
from rules.text import folded


@dataclass
class Relation:
    """One character and one contact."""

    character: Character
    contact: Contact
    bond: Bond
    settings: Settings
    year_length: int
    standing: Standing = ""

    @property
    def key(self) -> str:
        return f"{self.character.key}--{self.contact.key}"

    @property
    def level(self) -> Level:
        return contacts.level_of(self.bond, self.standing)

    @property
    def price_break(self) -> int:
        """In per cent."""
        return contacts.price_break(self.level, self.settings)

    @property
    def days_needed(self) -> int:
        """For the next level, or 0 if there is none."""
        return self.settings.days_to(Level(self.level + 1)) if self.level < Level.ALLY else 0

    @property
    def proposal(self) -> Proposal | None:
        return contacts.proposal(self.bond, self.settings, self.standing, self.year_length)

    @property
    def is_known(self) -> bool:
        """Whether it has a level, or is on the way to one."""
        return bool(self.level or self.bond.days)

    @property
    def remarks(self) -> list[str]:
        """How things stand, in words."""
        bond, calendar = self.bond, self.character.campaign.calendar
        remarks = ["Own cult"] if self.standing else []
        if self.price_break:
            remarks.append(f"{self.price_break}% off prices")
        if bond.days and self.days_needed:
            remarks.append(f"{bond.days} of {self.days_needed} days to {Level(self.level + 1).word}")
        if bond.idle > contacts.DAYS_A_WEEK:
            remarks.append(f"Neglected for {bond.idle} days")
        if bond.last_seen is not None:
            remarks.append(f"Last seen {calendar.date(bond.last_seen).short}")
        return remarks

    @property
    def is_blank(self) -> bool:
        return not self.standing and self.bond == Bond()


class Relations:
    """With ``secrets`` it holds what only a GM may know. To write, gather it inside the Change."""

    def __init__(
        self,
        campaign: Campaign,
        *,
        secrets: bool = True,
        only: Collection[str] | None = None,
        characters: Iterable[Character] | None = None,
        strangers: bool = True,
    ) -> None:
        """``only`` keeps it to the contacts with these keys. ``characters`` is the party, if the caller has read it.

        Without ``strangers`` it reads only cults, and the contacts to whom one of the characters has a tie.
        """
        self.campaign, self._only = campaign, only
        self.year_length = campaign.calendar.year_length
        self.characters = {each.key: each for each in (party(campaign) if characters is None else characters)}
        stored = Contact.objects.filter(campaign=campaign)
        if not strangers:
            stored = stored.filter(Q(key__startswith=CULT) | Q(id__in=self._ties().values("contact")))
        everyone = {each.key: each for each in (stored if only is None else stored.filter(key__in=only))}
        for each in everyone.values():
            each.campaign = campaign
        members = campaign.rules.contacts.memberships(campaign, self.characters.values())
        self._members = [
            (member, cult, standing) for member, cult, standing in members if only is None or cult.key in only
        ]
        for _, cult, _ in self._members:
            # A cult with a member is always there, even if the Change that first saved it was undone.
            everyone.setdefault(cult.key, cult)
        always = {cult.key for _, cult, _ in self._members}
        self._stored, self._secrets = everyone, secrets
        self.contacts = {
            each.key: each
            for each in sorted(everyone.values(), key=lambda each: (folded(each.name), each.key))
            if (not each.archived or each.key in always) and (secrets or not each.is_secret)
        }

    def other_cults(self) -> dict[str, Contact]:
        """Those of the catalogue with which the party has had nothing to do. They have pages, and may have no rows."""
        cults = self.campaign.rules.contacts.cults(self.campaign)
        found = (self._stored.get(key, cult) for key, cult in cults.items() if key not in self.contacts)
        return {cult.key: cult for cult in found if self._secrets or not cult.is_secret}

    @cached_property
    def settings(self) -> Settings:
        row = ContactSettings.objects.filter(campaign=self.campaign, archived=False).first()
        return msgspec.convert(row.data, Settings) if row else Settings()

    @cached_property
    def _rows(self) -> dict[str, Tie]:
        """Read when first needed, as many pages want only the contacts."""
        ties = self._ties() if self._only is None else self._ties().filter(contact__key__in=self._only)
        return {tie.key: tie for tie in ties}

    def _ties(self) -> QuerySet[Tie]:
        return Tie.objects.filter(campaign=self.campaign, character__in=self.characters.values())

    @cached_property
    def _relations(self) -> dict[str, dict[str, Relation]]:
        found: dict[str, dict[str, Relation]] = defaultdict(dict)
        for key, tie in self._rows.items():
            character, _, contact = key.partition("--")
            if not tie.archived and character in self.characters and contact in self.contacts:
                found[character][contact] = self._between(character, contact, msgspec.convert(tie.data, Bond))
        for member, cult, standing in self._members:
            if cult.key in self.contacts:
                blank = self._between(member.key, cult.key, Bond())
                found[member.key].setdefault(cult.key, blank).standing = standing
        return found

    def _between(self, character: str, contact: str, bond: Bond) -> Relation:
        return Relation(self.characters[character], self.contacts[contact], bond, self.settings, self.year_length)

    @classmethod
    def seen_by(cls, viewer: Viewer, only: Collection[str] | None = None) -> "Relations":
        """The one gate to contacts. Draw lists of teachers and sellers from this."""
        return cls(viewer.campaign, secrets=viewer.is_gm, only=only)

    @classmethod
    def names_for(cls, viewer: Viewer, only: Collection[str] | None = None) -> dict[str, str]:
        """The same, for their names alone. The party is read only for a cult, which its members make a contact."""
        needs_party = only is None or any(key.startswith(CULT) for key in only)
        found = cls(viewer.campaign, secrets=viewer.is_gm, only=only, characters=None if needs_party else ())
        return {key: contact.name for key, contact in found.contacts.items()}

    @classmethod
    def of_one(cls, viewer: Viewer, character: Character) -> "Relations":
        """The same, for one character and those whom he knows."""
        found = cls(viewer.campaign, secrets=viewer.is_gm, characters=[character], strangers=False)
        if any(each.is_cult and each.archived for each in found._stored.values()):
            return cls.seen_by(viewer)  # That cult is still a contact if anyone else belongs to it.
        return found

    def relation(self, character: str, contact: str) -> Relation:
        """Between strangers it is blank."""
        known = self._relations[character]
        if contact not in known:
            known[contact] = self._between(character, contact, Bond())
        return known[contact]

    def relations_of(self, character: str) -> list[Relation]:
        """Closest first."""
        known = (each for each in self._relations[character].values() if not each.is_blank)
        return sorted(known, key=lambda each: (-each.level, folded(each.contact.name), each.key))

    def relations(self) -> list[Relation]:
        return [relation for character in self.characters for relation in self.relations_of(character)]

    def relations_with(self, contact: str) -> list[Relation]:
        """Closest first."""
        found = (self._relations[character].get(contact) for character in self.characters)
        return sorted((each for each in found if each and not each.is_blank), key=lambda each: -each.level)

    def has_started(self, character: str) -> bool:
        """Whether he has taken his starting package, even if those contacts are since hidden or archived.

        It cannot tell with ``only``.
        """
        ties = (tie for key, tie in self._rows.items() if key.startswith(f"{character}--") and not tie.archived)
        return any(tie.data.get("starting") for tie in ties)

    def price_break(self, character: str, contact: str) -> int:
        """In per cent: 0 from a stranger, or from a contact that is not here."""
        relation = self._relations[character].get(contact)
        return relation.price_break if relation else 0

    def teachers(self, skill: str) -> list[Contact]:
        """Everyone who offers a skill or a characteristic. Whether he is good enough is for the rules of training."""
        return [each for each in self.contacts.values() if skill in each.skills or skill in each.characteristics]

    def pass_day(
        self, character: str, day: int, *, weekly: bool = False, visiting: str = "", duty: bool = False
    ) -> list[Relation]:
        """One day of a character's, in order; leave out those on which he is away or frozen.

        ``weekly`` is his social day, ``visiting`` the contact with whom he socialises past it, and ``duty`` a day given
        to his cult. Returns the relations for which the day raised a proposal, but none with a secret contact.
        """
        if visiting in self.contacts:
            self.relation(character, visiting)
        raised, settings = [], self.settings
        last_idle_day = settings.neglect_weeks * contacts.DAYS_A_WEEK - 1
        last_devout_day = contacts.DEVOUT_YEARS * self.year_length - 1
        for key, relation in self._relations[character].items():
            bond, visited = relation.bond, key == visiting
            # Only a visit, a priest's return, long devotion or neglect raises a proposal. Most days have none of them.
            may_raise = visited or bond.lapsed or bond.devout >= last_devout_day or bond.idle >= last_idle_day
            before = relation.proposal if may_raise else None
            contacts.pass_day(bond, settings, day, relation.standing, weekly=weekly, visited=visited, duty=duty)
            after = relation.proposal if may_raise else None
            if after and (not before or before.to != after.to) and not relation.contact.is_secret:
                raised.append(relation)
        return raised

    def save(self, change: Draft) -> None:
        for known in self._relations.values():
            for relation in known.values():
                row = self._rows.get(relation.key)
                if as_json(relation.bond) != (row.data if row and not row.archived else as_json(Bond())):
                    self._save(change, relation, row)

    def _save(self, change: Draft, relation: Relation, row: Tie | None) -> None:
        keep(change, relation.contact)
        if row is None:
            # Made blank and then filled in, so that an undo is refused if its values have changed since.
            row = Tie(campaign=self.campaign, key=relation.key, character=relation.character, contact=relation.contact)
            row.data = as_json(Bond())
            self._rows[row.key] = change.create(row)
        change.update(row, archived=False, data=relation.bond)


def keep(change: Draft, contact: Contact) -> None:
    """A cult has no row until something is written about it."""
    if contact.pk is None:
        change.create(contact)
    elif contact.archived:
        change.update(contact, archived=False)
