"""Runs uvicorn in a thread, which leaves the main one to hear signals and look after Postgres."""

import gc
import logging
import socket
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
import uvicorn
from django.urls import reverse

from campaign.asgi import application
from campaign.hosting.errors import HostingError
from campaign.hosting.limits import with_body_limit
from campaign.hosting.postgres.cluster import Cluster
from campaign.live.hub import hub
from campaign.live.sockets import PageSocket

logger = logging.getLogger(__name__)

GRACE_SECONDS = 2
"""How long requests under way get to finish, once the server is told to stop."""

YOUNG_OBJECTS = 10_000
"""How many objects may pile up between collections. At Python's usual 700, one step sets off dozens."""

SWITCH_SECONDS = 0.001
"""How long the event loop waits for a busy thread. At Python's usual 5 ms, a page's news waits for the next page's."""


@contextmanager
def serving(listener: socket.socket, proxies: list[str]) -> Iterator[threading.Thread]:
    # Django says this of WhiteNoise's files, which are small enough to read whole.
    warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")
    # There is no access log: the paths of invitations and sign-in links are secrets.
    config = uvicorn.Config(
        with_body_limit(application),
        lifespan="off",
        loop="campaign.hosting.windows:EventLoop" if sys.platform == "win32" else "auto",
        ws=PageSocket,
        ws_max_size=1024,  # Pages send nothing.
        ws_ping_interval=10,  # These two bound how long a phone that has vanished is shown as connected.
        ws_ping_timeout=15,
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=proxies,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=[[listener]], name="uvicorn", daemon=True)
    _settle_in()
    try:
        thread.start()
        while not server.started:
            if not thread.is_alive():
                raise HostingError("The web server would not start. The lines above say why.")
            time.sleep(0.01)
        yield thread
    finally:
        hub.close()
        server.should_exit = True
        thread.join(GRACE_SECONDS)


def _settle_in() -> None:
    """Load every view now, and spare the garbage collector from going over all that again in the middle of a step."""
    reverse("healthz")
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    sys.setswitchinterval(SWITCH_SECONDS)


def look_after(thread: threading.Thread, cluster: Cluster | None) -> None:
    if not thread.is_alive():
        raise HostingError("The web server has stopped. The lines above say why.")
    revive(cluster)


def revive(cluster: Cluster | None) -> None:
    try:
        if cluster:
            cluster.revive()
    except (HostingError, OSError, psycopg.Error) as error:
        # A full disk, say. Keep trying, as open pages carry on by themselves once it is mended.
        logger.error("%s", error)
