"""A process that plays fights. It reads one ``Job``, and then answers each ``Order``, until its input closes.

It is given no way to the database, and imports no Django, which would take most of the time to a first answer.
"""

import gc
import os
import pickle
import signal
import struct
import sys
import threading
import time
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, NamedTuple

from rules.dice import Roller
from rules.events import Event
from rules.luck import Luck, LuckRoller
from rules.rehearsal import Outcome, seeded

NICENESS = 15
SECONDS_TO_A_FIRST_ANSWER = 0.4
LENGTH = struct.Struct("!I")
"""It goes before each answer."""


class Job(NamedTuple):
    """``play`` and ``told`` are given a scene made of the rest. Everything here must come from ``rules``."""

    play: Callable[[Any, Roller], Outcome]
    told: Callable[[Any, Roller], tuple[Outcome, list[Event]]]
    scene_type: Callable[[Any, Any, Any], Any]
    state: Any
    figures: list[Any]
    terrain: Any
    seed: int

    def scene(self, without: frozenset[str] = frozenset()) -> Any:
        return self.scene_type(self.state, [each for each in self.figures if each.key not in without], self.terrain)

    def play_with_luck(self, scene: Any, roller: Roller) -> tuple[Outcome, Luck]:
        counting = LuckRoller(roller)
        return self.play(scene, counting), counting.luck


class Order(NamedTuple):
    """A fight's number settles its dice, so it goes the same way whichever worker plays it."""

    numbers: range
    without: frozenset[str] = frozenset()  # the keys of fighters who stay out
    with_log: bool = False


def _read(orders: SimpleQueue[Order]) -> None:
    """However the server ends, its end of the pipe closes, and the worker goes in mid-fight."""
    try:
        while True:
            orders.put(Order(*pickle.load(sys.stdin.buffer)))
    finally:
        os._exit(0)


def _answer(answer: object) -> None:
    data = pickle.dumps(answer)
    sys.stdout.buffer.write(LENGTH.pack(len(data)) + data)
    sys.stdout.buffer.flush()


def _give_way() -> None:
    """On Windows, a worker is started at a low priority."""
    if sys.platform != "win32":
        os.nice(NICENESS)


def _work(*, is_first: bool) -> None:
    # The GM waits for the first answer as for any other page. The rest gives way to the table.
    if not is_first:
        _give_way()
    gc.disable()
    job = Job(*pickle.load(sys.stdin.buffer))
    gc.freeze()  # The rules and their tables are never garbage.
    gc.set_threshold(20_000)
    gc.enable()
    orders: SimpleQueue[Order] = SimpleQueue()
    threading.Thread(target=_read, args=(orders,), daemon=True).start()
    _answer("ready")
    without, scene, started = None, None, time.monotonic()
    while True:
        order = orders.get()
        if order.without != without:
            without, scene = order.without, job.scene(order.without)
        play = job.told if order.with_log else job.play_with_luck
        answer = [play(scene, seeded(job.seed + number)) for number in order.numbers]
        if is_first and time.monotonic() - started > SECONDS_TO_A_FIRST_ANSWER:
            _give_way()
            is_first = False
        _answer(answer)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    try:
        _work(is_first="first" in sys.argv)
    except (BrokenPipeError, EOFError):
        pass
    except Exception:
        traceback.print_exc()
    os._exit(1)  # A tidy exit would wait for the thread that reads.


if __name__ == "__main__":
    main()
