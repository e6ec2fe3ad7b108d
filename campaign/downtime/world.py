"""Everything that downtime touches, read once and worked on in memory. To write, gather it inside the Change."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

import msgspec
from django.utils.crypto import salted_hmac

from campaign.characters.party import AnyParty
from campaign.contacts.models import Contact
from campaign.contacts.relations import Relations
from campaign.downtime import queries
from campaign.downtime.models import Agenda
from campaign.economics import queries as money
from campaign.economics.models import PARTY
from campaign.groups.changes import Draft, as_json
from campaign.groups.models import Campaign
from rules.downtime.days import Downtime, KeepingUp, Retainer
from rules.downtime.dice import RollerSource, keyed, supposed
from rules.downtime.people import Mentor, Person
from rules.downtime.plans import Plan


def _mentor(contact: Contact, price_break: int = 0, *, is_his_cult: bool = False) -> Mentor:
    levels: dict[str, int] = {"instruct": contact.instruct} | contact.skills
    return Mentor(
        contact.key,
        contact.name,
        lambda subject: levels.get(subject, 0),
        price_break=price_break,
        coaches=contact.characteristics,
        spells=contact.spells,
        is_his_cult=is_his_cult,
    )


def _copy_of(plan: Plan) -> Plan:
    return msgspec.convert(msgspec.to_builtins(plan), Plan)


class World:
    def __init__(self, campaign: Campaign, *, all_contacts: bool = True) -> None:
        """Without ``all_contacts`` it has only those that the plans name, which is enough for a ``forecast``."""
        self.campaign, self.calendar, self.currency = campaign, campaign.calendar, campaign.rules.money.currency
        self.sheets: AnyParty[Any, Any] = AnyParty(campaign)
        plans, livelihoods = queries.plans(campaign), money.livelihoods(campaign)
        named = {key for plan in plans.values() for task in plan.tasks for key in (task.partner, task.mentor)}
        self.relations = Relations(campaign, only=None if all_contacts else named, characters=self.sheets.characters)
        self.characters = {character.key: character for character in self.sheets.characters}
        # The whole table reads the plans, so a contact that is the GM's secret has no part in them.
        self.contacts = {key: contact for key, contact in self.relations.contacts.items() if not contact.is_secret}
        self.balances = money.balances(campaign)
        bodies = campaign.rules.downtime.bodies(campaign, self.sheets.figures)
        strangers = {key: _mentor(contact) for key, contact in self.contacts.items()}
        self.party = {
            key: Person(
                key,
                character.name,
                plans[key],
                bodies[key],
                self.balances[key],
                livelihoods[key],
                strangers | self._mentors(key),
            )
            for key, character in self.characters.items()
        }

    def _mentors(self, pupil: str) -> dict[str, Mentor]:
        """Those to whom he is no stranger."""
        return {
            each.contact.key: _mentor(each.contact, each.price_break, is_his_cult=bool(each.standing))
            for each in self.relations.relations_of(pupil)
            if each.contact.key in self.contacts
        }

    @cached_property
    def retainers(self) -> list[Retainer]:
        hires = (hireling.hire for hireling in money.hirelings(self.campaign))
        return [Retainer(h.name, h.purse, h.wage) for h in hires if h.purse == PARTY or h.purse in self.party]

    def twin(self) -> "World":
        """The same people, to live through days that this world is spared. It must not have been changed yet."""
        twin = copy(self)
        twin.sheets = self.sheets.twin()
        twin.party = {
            key: replace(self.party[key], plan=_copy_of(self.party[key].plan), body=body)
            for key, body in self.campaign.rules.downtime.bodies(self.campaign, twin.sheets.figures).items()
        }
        return twin

    @property
    def dangers(self) -> list[str]:
        """What must be seen to before days can pass."""
        present = (person for person in self.party.values() if person.plan.presence != "frozen")
        return [f"{person.name} {person.body.danger}" for person in present if person.body.danger]

    def forecast(self) -> Downtime:
        """The days to come, with no dice. Living them changes this world, which must then not be saved."""
        return self._downtime(supposed, None)

    def preview(self) -> Downtime:
        """A forecast that counts the days toward contacts too. It is not for a twin, which shares them."""
        return self._downtime(supposed, self._keep_up)

    def in_earnest(self) -> Downtime:
        secret = salted_hmac("tallystick.downtime", self.campaign.key, algorithm="sha256").digest()
        return self._downtime(keyed(secret), self._keep_up)

    def _downtime(self, roller_for: RollerSource, keeping_up: KeepingUp | None) -> Downtime:
        return Downtime(
            self.party.values(),
            self.calendar,
            self.campaign.today,
            roller_for,
            self.currency,
            retainers=self.retainers,
            common_purse=self.balances[PARTY],
            keeping_up=keeping_up,
        )

    def _keep_up(self, who: str, day: int, *, weekly: bool, visiting: str, duty: bool) -> Iterator[str]:
        for relation in self.relations.pass_day(who, day, weekly=weekly, visiting=visiting, duty=duty):
            if proposal := relation.proposal:
                turn = "rise" if proposal.is_rise else "drop"
                yield f"{relation.contact} may {turn} to {proposal.to.word}: {proposal.why}. The game master decides."

    def save_plan(self, change: Draft, key: str) -> None:
        # A blank row says nothing, and is made off the record: undoing a first plan must not take later ones with it.
        row, _ = Agenda.objects.get_or_create(campaign=self.campaign, key=key, defaults={"data": as_json(Plan())})
        change.update(row, data=self.party[key].plan)

    def save(self, change: Draft) -> None:
        self.sheets.save(change)
        self.relations.save(change)
        for key in self.party:
            self.save_plan(change, key)
