"""A rehearsal's first answer, its last, a fair number of foes, and a step at another table while rehearsals run."""

import asyncio
import re
import time
from unittest import mock

import httpx
from asgiref.sync import sync_to_async
from django.utils.html import strip_tags

from benchmarks.fights.pages import stream
from benchmarks.fights.tables import Table, lay_table
from benchmarks.harness import PATIENCE, Bench, Timings
from benchmarks.steps import playing
from campaign.rulesets.registry import rule_sets
from rules.bestiary.draws import Grade
from rules.rehearsal import seeded

RUNS, STEPS, WARM_UP = 3, 40, 10
CLOSE: dict[str, tuple[str, Grade, int]] = {"brandonquest": ("raider", "veteran", 2), "perrin": ("ogre", "elite", 18)}
"""Five foes whom the demo's party beats 40 to 60% of the time: their template, their grade and their sheets' seed."""


def run(bench: Bench) -> None:
    for rule_set in rule_sets():
        asyncio.run(_measure(bench, rule_set))


async def _measure(bench: Bench, rule_set: str) -> None:
    table = await sync_to_async(lay_table)(rule_set)
    first = Timings([(await _rehearse(bench, table, until="data-headline"))[0] for _ in range(RUNS)])
    bench.report(f"{rule_sets()[rule_set].name}, 12 fighters, first answer", first)

    small = await sync_to_async(lay_table)(rule_set, fighters=9, players=4)
    runs = [await _rehearse(bench, small, until="Finished.") for _ in range(RUNS)]
    title = f"{rule_sets()[rule_set].name}, four against five"
    bench.report(f"{title}, to ±3 points", Timings([took for took, _ in runs]), _answer(runs[-1][1]))
    close = await sync_to_async(_lay_close_fight)(rule_set)
    runs = [await _rehearse(bench, close, until="Finished.") for _ in range(RUNS)]
    bench.report(f"{title}, a close fight, to ±3 points", Timings([took for took, _ in runs]), _answer(runs[-1][1]))
    await small.fight.arefresh_from_db(fields=["state"])
    took, page = await _rehearse(bench, small, until="Finished.", kind=small.fight.state["fighters"][-1]["key"])
    bench.say(f"{title}, the fair number", f"{took / 1000:.1f} s; {_answer(page)}")

    async def keep_rehearsing() -> None:
        for _ in range(STEPS):
            await _rehearse(bench, table, until="Finished.")

    steps = Timings()
    fight = playing(bench, lambda: lay_table(rule_set), steps)
    for _ in range(WARM_UP):
        await anext(fight)
    rehearsing = asyncio.create_task(keep_rehearsing())
    for _ in range(STEPS):
        await anext(fight)
    if not rehearsing.cancel():
        raise RuntimeError("The rehearsals ended before the steps did.") from rehearsing.exception()
    await fight.aclose()
    bench.report(f"{rule_sets()[rule_set].name}, a step meanwhile", Timings(steps.runs[WARM_UP:]))


def _lay_close_fight(rule_set: str) -> Table:
    """It needs twice the playings of a lopsided one. The foes are seeded, since other sheets may make it lopsided."""
    foe, grade, seed = CLOSE[rule_set]
    with mock.patch("campaign.encounters.bestiary.operations.server_die", seeded(seed)):
        return lay_table(rule_set, fighters=9, players=4, foe=foe, grade=grade)


async def _rehearse(bench: Bench, table: Table, until: str, kind: str = "") -> tuple[float, str]:
    """Milliseconds from asking for the dialog until its stream has said this, and all that it said then."""
    async with httpx.AsyncClient(base_url=bench.url, headers=table.people[0], timeout=PATIENCE, trust_env=False) as gm:
        started = time.perf_counter()
        (await gm.get(f"{table.path}rehearsal/")).raise_for_status()
        opening = stream(bench.url, f"{table.path}rehearsal/stream/?play&kind={kind}", table.people[0])
        async with opening as socket, asyncio.timeout(PATIENCE):
            async for message in socket:
                if until in str(message):
                    return 1000 * (time.perf_counter() - started), str(message)
    raise RuntimeError("A rehearsal ended without an answer.")


def _answer(page: str) -> str:
    parts = re.findall(r'(?:id="rehearsal-count"|data-headline)>(.*)', page)
    return "; ".join(map(strip_tags, parts))
