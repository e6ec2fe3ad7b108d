"""What ``serve`` does to the database before it answers, and what it then tells whoever started it."""

import os
import sys
import threading
import webbrowser
from pathlib import Path

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.groups.links import first_account_path
from campaign.hosting import passes
from campaign.hosting.errors import HostingError

Link = tuple[str, str]
"""What a link is for, and its path."""


def migrate() -> None:
    try:
        # Past the pool, which would report only that it timed out.
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.OperationalError as error:
        cause = str(error).partition("\n")[0]
        raise HostingError(f"Cannot reach the database: {cause}") from None
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    ours = {app for app, _ in graph.nodes}
    if any(app in ours and (app, name) not in graph.nodes for app, name in executor.loader.applied_migrations):
        raise HostingError("A newer version of Tallystick has used this database. Upgrade, and start again.")
    if executor.migration_plan(graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
    call_command("clearsessions")


def links(*, demo: bool) -> list[Link]:
    """The ways in. The first is the one to open."""
    found = []
    if demo:
        from campaign.hosting.demo import ensure_demo

        found = [(f"Sign in as {name}", passes.issue(user)) for name, user in ensure_demo()]
    if first_account := first_account_path():
        found.append(("Create the first account", first_account))
    connection.close()
    return found


def announce(ways_in: list[Link], data: Path, *, open_browser: bool) -> None:
    url = settings.PUBLIC_URL or settings.LOCAL_URL
    print(f"Data is kept in {data}. Ctrl-C stops the server.")
    if settings.PUBLIC_URL:
        print(f"On this machine it answers at {settings.LOCAL_URL}")
    else:
        print("Only this machine can reach it. To let in phones on your network, add --host 0.0.0.0")
    for purpose, path in ways_in:
        print(f"{purpose}: {url}{path}")
    print(f"Ready: {url}", flush=True)
    if open_browser and _has_screen():
        # In a thread, as some browsers' commands return only when their window is closed.
        threading.Thread(target=webbrowser.open, args=[url + (ways_in[0][1] if ways_in else "/")], daemon=True).start()


def _has_screen() -> bool:
    """Without one, Python would start a text browser over the links that were just printed."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
