"""Starting a worker, hearing from it, and seeing that it ends."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec

import campaign
from campaign.encounters.rehearsal import worker
from campaign.encounters.rehearsal.worker import Job
from rules.rehearsal import Tally

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 2
"""For each server. Any more wait their turn."""

MOST_SECONDS = 180
GRACE_SECONDS = 1

State = Literal["queued", "playing", "done", "timed-out", "crashed"]
Report = Callable[[State, Tally | None], Awaitable[None]]

_places = asyncio.Semaphore(MOST_AT_ONCE)


async def rehearse(job: Job, report: Report) -> None:
    """Play the job, and report as it goes. Cancelling this ends the worker."""
    if _places.locked():
        await report("queued", None)
    tally: Tally | None = None
    state: State = "crashed"
    try:
        async with _places, asyncio.timeout(MOST_SECONDS), _worker(job) as lines:
            await report("playing", None)
            async for line in lines:
                tally = msgspec.json.decode(line, type=Tally)
                if tally.fights == job.fights:
                    state = "done"
                    break
                await report("playing", tally)
    except TimeoutError:
        state = "timed-out"
    except Exception:
        # Nobody awaits this task, so a fault that escaped would leave the dialog saying "Playing" for ever.
        logger.exception("Could not run a rehearsal.")
    if state == "crashed":
        logger.error("A rehearsal stopped after %d fights.", tally.fights if tally else 0)
    await report(state, tally)


@asynccontextmanager
async def _worker(job: Job) -> AsyncIterator[asyncio.StreamReader]:
    """Its standard error is the server's, so a fault in the rules shows in the server's log."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", worker.__name__),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(campaign.__file__).parent.parent,
        env={name: value for name, value in os.environ.items() if not name.startswith(("TALLYSTICK_", "DATABASE_"))},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    assert process.stdin
    assert process.stdout
    try:
        process.stdin.write(pickle.dumps(tuple(job)))
        yield process.stdout
    finally:
        process.stdin.close()  # which tells it to go
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(_gone(process), GRACE_SECONDS)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        await _gone(process)


async def _gone(process: asyncio.subprocess.Process) -> None:
    """Reports that nobody has read would keep its pipe open, and ``wait`` waiting."""
    assert process.stdout
    await process.stdout.read()
    await process.wait()
