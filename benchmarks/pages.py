"""Every page of a campaign with 10 years, 200 characters, 200 fights and 50,000 ledger entries."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial

import httpx
from django.conf import settings
from django.db import connection
from django.test import override_settings

from benchmarks.harness import Bench, Timings
from campaign.characters.models import Character
from campaign.economics.models import WORLD, Entry
from campaign.economics.operations import pay
from tests.rights.world import BRANDONQUEST, PERRIN, World
from tests.speed.ageing import Size, grow
from tests.speed.touring import PEOPLE, tour

TARGET = 100
SLOWEST, RUNS = 6, 20
"""Each page is timed once. Then the slowest are timed often enough to have a p95."""

AFTER_A_PAYMENT = ("money", "planner")
"""These keep their sums and their forecast, and a payment makes them work both out again."""


def run(bench: Bench) -> None:
    # The world is furnished through its own pages, by Django's test client.
    with override_settings(ALLOWED_HOSTS=[*settings.ALLOWED_HOSTS, "testserver"]):
        for rule_set in (BRANDONQUEST, PERRIN):
            _measure(bench, _aged(bench, rule_set))


def _aged(bench: Bench, rule_set: str) -> World:
    grow(world := World(rule_set), Size())
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")  # as Postgres would long since have done
    people = world.all(Character)
    bench.say(
        world.campaign.get_rule_set_display(),
        f"{people.filter(is_foe=False).count()} characters, {people.filter(is_foe=False, archived=False).count()} of "
        f"them active; {people.filter(is_foe=True).count():,} foes, {world.campaign.changes.count():,} changes, "
        f"{world.all(Entry).count():,} entries",
    )
    return world


def _measure(bench: Bench, world: World) -> None:
    clients = {who: bench.sign_in(world.seats[who].user) for who in PEOPLE}
    for client in clients.values():
        client.headers["HX-Request"] = "true"
    once, at_peace, first = Timings(), [], (0.0, "")
    for name, who, path in tour(world):
        what, get = f"{name}, {'GM' if who == 'GM' else 'player'}", partial(clients[who].get, path)
        cold, warm = _timed(bench, get, 2).runs
        first = max(first, (cold, what))
        once.runs.append(warm)
        if not name.endswith(")"):
            at_peace.append((warm, what, get))
        elif warm > TARGET / 2:
            # The state that it needs will not last.
            bench.report(what, _timed(bench, get, RUNS))
        if name == "preview-advance days=56":
            _slowest(bench, at_peace)
            _after_payments(bench, world, clients["GM"])
    bench.report("All pages", once, f"the slowest first sight was {first[1]}, {first[0]:.0f} ms")


def _timed(bench: Bench, get: Callable[[], object], runs: int, before: Callable[[], object] = object) -> Timings:
    timings = Timings()
    for _ in range(runs):
        before()
        with bench.timing(timings):
            get()
    return timings


def _slowest(bench: Bench, pages: list[tuple[float, str, Callable[[], object]]]) -> None:
    """Of each route, only its slowest address and reader."""
    worst = {what.replace(",", " ").split()[0]: (what, get) for _, what, get in sorted(pages, key=lambda p: p[0])}
    order = [what for _, what, _ in sorted(pages, key=lambda p: -p[0])]
    for what, get in sorted(worst.values(), key=lambda page: order.index(page[0]))[:SLOWEST]:
        bench.report(what, _timed(bench, get, RUNS))


def _after_payments(bench: Bench, world: World, client: httpx.Client) -> None:
    payment = partial(pay, world.viewer("GM"), WORLD, world.hero.key, Decimal(1))
    for name in AFTER_A_PAYMENT:
        get = partial(client.get, f"{world.campaign.get_absolute_url()}{name}/")
        bench.report(f"{name} after each payment, GM", _timed(bench, get, RUNS, payment))
