"""The workers of one rehearsal: starting them, sharing the fights out, and seeing that they end."""

import asyncio
import os
import pickle
import subprocess
import sys
import time
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import campaign
from campaign.encounters.rehearsal import worker
from campaign.encounters.rehearsal.cores import usable_cores
from campaign.encounters.rehearsal.worker import LENGTH, Job, Order
from rules.events import Event
from rules.luck import Luck
from rules.rehearsal import Outcome

MOST_CORES = 8
"""Beyond this, starting the workers would take longer than the fights."""
SPARE_WORKERS = min(usable_cores(), MOST_CORES) - 1
"""Each rehearsal has one worker of its own. All on a server share these, for the other cores."""
ORDERS_AHEAD = 3
"""For each worker, so that he is not idle while the figures are drawn."""
SECONDS_AN_ORDER = 0.04

_spare = asyncio.Semaphore(SPARE_WORKERS)


class Pool:
    def __init__(self, job: Job) -> None:
        self._job = pickle.dumps(tuple(job))
        self._orders: asyncio.Queue[tuple[Order, asyncio.Future[list[Any]]]] = asyncio.Queue()

    async def outcomes(
        self, numbers: range, without: frozenset[str] = frozenset()
    ) -> AsyncGenerator[tuple[Outcome, Luck]]:
        """In order. Taking them as they came would favour short fights."""
        waiting: deque[asyncio.Future[list[tuple[Outcome, Luck]]]] = deque()
        started, played = time.monotonic(), 0
        try:
            while numbers or waiting:
                size = 1 + int(SECONDS_AN_ORDER * played / max(time.monotonic() - started, SECONDS_AN_ORDER))
                while numbers and len(waiting) < ORDERS_AHEAD * (1 + SPARE_WORKERS):
                    waiting.append(self._ask(Order(numbers[:size], without)))
                    numbers = numbers[size:]
                for fight in await waiting.popleft():
                    played += 1
                    yield fight
        finally:
            for answer in waiting:
                answer.cancel()

    async def replay(self, number: int) -> tuple[Outcome, list[Event]]:
        [(outcome, events)] = await self._ask(Order(range(number, number + 1), with_log=True))
        return outcome, events

    def _ask(self, order: Order) -> asyncio.Future[list[Any]]:
        answer: asyncio.Future[list[Any]] = asyncio.get_running_loop().create_future()
        self._orders.put_nowait((order, answer))
        return answer

    async def work_when_spare(self) -> None:
        async with _spare:
            await self.work()

    async def work(self, *arguments: str) -> None:
        """Keep one worker busy until this is cancelled."""
        async with _process(*arguments) as (orders, answers):
            orders.write(self._job)
            await _read(answers)  # One that is still starting must not hold an order up.
            while True:
                order, answer = await self._orders.get()
                if not answer.cancelled():
                    orders.write(pickle.dumps(tuple(order)))
                    played = await _read(answers)
                    if not answer.cancelled():
                        answer.set_result(played)


@asynccontextmanager
async def pool_for(job: Job) -> AsyncIterator[Pool]:
    """If any worker breaks down, so does the block."""
    pool = Pool(job)
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(pool.work("first"))]
        tasks += [group.create_task(pool.work_when_spare()) for _ in range(SPARE_WORKERS)]
        yield pool
        for task in tasks:
            task.cancel()


async def _read(answers: asyncio.StreamReader) -> Any:
    [length] = LENGTH.unpack(await answers.readexactly(LENGTH.size))
    return pickle.loads(await answers.readexactly(length))


@asynccontextmanager
async def _process(*arguments: str) -> AsyncIterator[tuple[asyncio.StreamWriter, asyncio.StreamReader]]:
    """Its standard error is the server's, so a fault in the rules shows in the server's log."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(("TALLYSTICK_", "DATABASE_"))}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", worker.__name__, *arguments),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(campaign.__file__).parent.parent,
        # Sets keep one order in every worker, and numpy starts no threads.
        env=env | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    assert process.stdin
    assert process.stdout
    try:
        yield process.stdin, process.stdout
    finally:
        if not process.stdout.at_eof():
            with suppress(ProcessLookupError):
                process.kill()
        process.stdin.close()
        await process.stdout.read()  # An answer that nobody has read would keep ``wait`` waiting.
        await process.wait()
