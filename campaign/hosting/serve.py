"""The ``serve`` command, up to the point where Django can be loaded. The settings depend on what it finds."""

import argparse
import ctypes
import os
import platform
import signal
import time
from contextlib import ExitStack, suppress
from types import FrameType
from urllib.parse import urlsplit

import django

from campaign.hosting import address, environment, proxies
from campaign.hosting.data import DataDir
from campaign.hosting.errors import HostingError
from campaign.hosting.tunnel import cloudflared

# Closing the terminal counts too, on systems that tell of it.
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]

M_ARENA_MAX = -8  # from glibc's malloc.h


class Stop(BaseException):
    """Raised in the main thread by a signal, so that whatever has been started so far is stopped."""


class Signals:
    def __init__(self) -> None:
        self.heard = False
        for number in STOP_SIGNALS:
            if not (number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):  # Under nohup.
                signal.signal(number, self._hear)

    def _hear(self, number: int, frame: FrameType | None) -> None:
        # Stopping takes moments, and a second Ctrl-C in the middle of it would leave Postgres running.
        if not self.heard:
            self.heard = True
            raise Stop


def serve(program: str, data: DataDir, arguments: list[str]) -> None:
    options = _parser(program, data).parse_args(arguments)
    given_url = environment.given_url()
    if options.share and given_url:
        raise HostingError("--share makes an address of its own. Leave it out, or unset TALLYSTICK_URL.")
    trusted_proxies = proxies.trusted(given_url)
    _share_one_heap()

    with suppress(Stop), ExitStack() as stack:
        signals = Signals()
        stack.enter_context(data.serving())
        listener = stack.enter_context(address.listen(options.host, options.port))
        bound, port = listener.getsockname()[:2]
        local_url = address.local_url(bound, port)
        tunnel = stack.enter_context(cloudflared.opened(data, local_url)) if options.share else None
        if tunnel:
            given_url = tunnel.url
            trusted_proxies += [*proxies.THIS_MACHINE.split(), urlsplit(local_url).hostname or ""]
            # The address dies with the tunnel, and other commands must not go on printing links to it.
            stack.callback(data.write, "public-url", "")
        os.environ["TALLYSTICK_SHARED"] = "1" if tunnel else ""
        network_url = address.public_url(bound, port)
        environment.announce_address(data, given_url or network_url, local_url)
        names = [os.environ.get("TALLYSTICK_HOSTS", ""), options.host, *address.own_names(bound)]
        os.environ["TALLYSTICK_HOSTS"] = " ".join(names)
        cluster = environment.configure(data)
        environment.require_strong_key(given_url)
        if cluster:
            stack.enter_context(cluster.running())
        django.setup()

        from campaign.hosting import ownership, server, startup
        from campaign.hosting.backups import automatic
        from campaign.pages import sharing
        from campaign.table.discord import posting

        if not cluster:
            ownership.require_own_database()
        links = startup.prepare(data, demo=options.demo)
        # They end in the other order: no more requests, then Postgres seen to be up, then the last backup.
        stack.enter_context(automatic.while_serving(data))
        stack.callback(server.revive, cluster)
        stack.enter_context(posting.while_serving())
        with server.serving(listener, trusted_proxies) as running:
            startup.announce(links, data.path, network_url, open_browser=not options.no_browser)
            # Python drops an exception raised in a finaliser, so a signal may have left only its mark.
            while not signals.heard:
                time.sleep(1)
                server.look_after(running, cluster)
                if tunnel:
                    sharing.report(tunnel.trouble())

    # Python would wait for the thread of any request that is stuck. Postgres rolls back what it had not finished.
    os._exit(0)


def _share_one_heap() -> None:
    """glibc would give each thread its own, so what one had freed, as after a migration, would serve no other."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _parser(program: str, data: DataDir) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"{program} serve", description="Run Tallystick.", allow_abbrev=False)
    parser.add_argument("--demo", action="store_true", help="add a campaign to try, and print links that sign in to it")
    parser.add_argument("--port", type=_port, default=8000, help="default 8000; 0 takes any free port")
    parser.add_argument("--host", default="127.0.0.1", help="default 127.0.0.1; 0.0.0.0 lets the local network in")
    parser.add_argument(
        "--share", action="store_true", help="let friends anywhere in, through a tunnel of Cloudflare's"
    )
    parser.add_argument("--data-dir", metavar="DIR", help=f"default {data.path}".replace("%", "%%"))
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    return parser
