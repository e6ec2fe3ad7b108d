"""How long forty foes take, from the GM's request to its answer, with the commit in Postgres.

python3 manage.py test benchmarks/bestiary.py -s
"""

import os
import platform
import statistics
import time

import pytest
from django.test import Client

from campaign.encounters.models import Fight
from campaign.encounters.operations import create
from campaign.groups.access import Viewer
from campaign.groups.models import Campaign, Membership, User

ORDER, FOES, RUNS = "Forty raiders, veteran", 40, 15


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("rule_set", Campaign.RuleSet.values)
def test_forty_foes(rule_set: str) -> None:
    campaign, user = Campaign.objects.create(name="Benchmark", rule_set=rule_set), User.objects.create(username="gm")
    gm = Viewer(Membership.objects.create(campaign=campaign, user=user, name="GM", role=Membership.Role.GM))
    browser = Client(headers={"HX-Request": "true"})
    browser.force_login(user, "django.contrib.auth.backends.ModelBackend")
    seconds, processor = [], []
    for _ in range(RUNS):
        fight = create(gm, "Benchmark", [])
        url, started, spent = fight.get_absolute_url(), time.perf_counter(), time.process_time()
        browser.post(f"{url}foes/", {"order": ORDER})
        seconds.append(1000 * (time.perf_counter() - started))
        processor.append(1000 * (time.process_time() - spent))
        assert len(Fight.objects.get(pk=fight.pk).state["fighters"]) == FOES
    print(f"\n{campaign.get_rule_set_display()}, “{ORDER}”")
    print(f"Median of {RUNS}: {statistics.median(seconds):.0f} ms ({min(seconds):.0f} to {max(seconds):.0f})")
    print(f"Of which Python's own processor time: {statistics.median(processor):.0f} ms")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
