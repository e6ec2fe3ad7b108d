"""What ``serve`` does to the database before it answers, and what it then tells whoever started it."""

import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from campaign.groups.links import first_account_path
from campaign.hosting import passes, upkeep
from campaign.hosting.backups import automatic
from campaign.hosting.data import DataDir
from campaign.hosting.errors import HostingError
from campaign.search import editions


class Link(NamedTuple):
    purpose: str
    path: str
    is_the_hosts: bool
    """Whether it is for whoever started the server."""


def prepare(data: DataDir, *, demo: bool) -> list[Link]:
    """Returns the ways in. The first is the one to open."""
    # Two servers may start at once on one database.
    with upkeep.alone():
        _migrate(data)
        return _links(demo=demo)


def _migrate(data: DataDir) -> None:
    applied = upkeep.applied_migrations()
    if upkeep.is_newer(applied):
        raise HostingError("A newer version of Tallystick has used this database. Upgrade, and start again.")
    if upkeep.is_older(applied):
        automatic.before_migration(data)
        print("Upgrading the database." if applied else "Making its tables.", file=sys.stderr)
        call_command("migrate", interactive=False, verbosity=0)
        apps.clear_cache()  # It would keep the migrations' own copies of every model.
    editions.bring_up_to_date()
    call_command("clearsessions")


def _links(*, demo: bool) -> list[Link]:
    found = []
    if demo:
        from campaign.hosting.demo import ensure_demo

        found = [Link(f"Sign in as {name}", passes.issue(user), name == "GM") for name, user in ensure_demo()]
    if first_account := first_account_path():
        found.append(Link("Create the first account", first_account, True))
    connection.close()
    return found


def announce(ways_in: list[Link], data: Path, network_url: str, *, open_browser: bool) -> None:
    url = settings.PUBLIC_URL or settings.LOCAL_URL
    # The tunnel's address would sign him out at every start, and send his pages to Cloudflare and back.
    hosts_url = settings.LOCAL_URL if settings.SHARED else url
    print(f"Data is kept in {data}. Ctrl-C stops the server.")
    if settings.PUBLIC_URL:
        print(f"On this machine it answers at {settings.LOCAL_URL}")
    else:
        print("Only this machine can reach it. Add --share for friends anywhere, or --host 0.0.0.0 for your network.")
    if settings.SHARED:
        if network_url:
            print(f"On your network it answers at {network_url}")
        print("All that your players send and see passes through Cloudflare, which can read it.")
        print("Their address changes at each start. A campaign's Members page has the link to send them.")
    for link in ways_in:
        print(f"{link.purpose}: {hosts_url if link.is_the_hosts else url}{link.path}")
    print(f"Ready: {url}", flush=True)
    if open_browser and _has_screen():
        first_page = hosts_url + (ways_in[0].path if ways_in else "/")
        # In a thread, as some browsers' commands return only when their window is closed.
        threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()


def _has_screen() -> bool:
    """Without one, Python would start a text browser over the links that were just printed."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
