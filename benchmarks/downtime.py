"""How long a year's advance takes for six characters, from the GM's order to its commit in Postgres.

python3 manage.py test benchmarks/downtime.py -s
"""

import os
import platform
import statistics
import time
from decimal import Decimal

import pytest

from campaign.characters.editing import revising
from campaign.contacts import operations as contacts
from campaign.downtime import advancing, operations
from campaign.downtime.reports import reports_of
from campaign.economics.ledger import Move, post
from campaign.economics.models import WORLD, Entry, Kind
from campaign.groups.access import Viewer
from campaign.groups.changes import changing
from campaign.groups.models import Campaign, Membership, User, new_key
from campaign.hosting.demo import party
from rules.brandonquest.sheet import Wound
from rules.contacts import Level
from rules.downtime.plans import Task

CHARACTERS, DAYS, RUNS = 6, 294, 7
SKILLS = ("ride", "swim", "climb", "track")


def busy_party(gm: Viewer) -> None:
    """Each is wounded, knows four contacts, and has a year of rest, lessons, work, company and study planned."""
    teachers = [contacts.add(gm, name=f"Teacher of {skill}", instruct=80, skills={skill: 95}).key for skill in SKILLS]
    for number in range(CHARACTERS):
        key = party.add(gm, party.HEROES[number % len(party.HEROES)], gm.membership).key
        with changing(gm) as change:
            post(change, gm.campaign, [Move(WORLD, key, Decimal(3000), Kind.INCOME)])
        with revising(gm, key) as revision:
            revision.figure.condition.wounds.append(Wound("cut", "chest", 5, 5))
            revision.say("wounded")
        operations.add_task(gm, key, Task(new_key(), "rest"))
        for skill, teacher in zip(SKILLS, teachers, strict=True):
            contacts.record(gm, key, teacher, level=Level.ASSOCIATE)
            for task in (
                Task(new_key(), "train", skill, method="instruction", mentor=teacher, until=75),
                Task(new_key(), "work", days=12),
                Task(new_key(), "social", teacher, days=4),
            ):
                operations.add_task(gm, key, task)
        operations.add_task(gm, key, Task(new_key(), "train", "scan", until=95))


@pytest.mark.django_db(transaction=True)
def test_a_year_for_six() -> None:
    campaign, user = Campaign.objects.create(name="Benchmark"), User.objects.create(username="gm")
    gm = Viewer(Membership.objects.create(campaign=campaign, user=user, name="GM", role=Membership.Role.GM))
    busy_party(gm)
    seconds, processor, entries = [], [], 0
    for _ in range(RUNS):
        before, started, spent = Entry.objects.count(), time.perf_counter(), time.process_time()
        record, _ = advancing.advance(gm, advancing.Order(DAYS), 0)
        seconds.append(time.perf_counter() - started)
        processor.append(time.process_time() - spent)
        assert record.days == DAYS
        entries = Entry.objects.count() - before
        advancing.undo(gm, record)
    rolls = sum(len(report.outcomes) for report in reports_of(record))
    print(f"\n{DAYS} days, {CHARACTERS} characters: {rolls} training rolls, {entries} ledger entries")
    print(f"Median of {RUNS}: {statistics.median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})")
    print(f"Of which Python's own processor time: {statistics.median(processor):.2f} s")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
