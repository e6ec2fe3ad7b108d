"""Ways to look at a running installation from outside."""

import subprocess
import time
from contextlib import suppress

import httpx

from tests.serving import MANAGE, PATIENCE, clean_environment


def manage(*arguments, env=None, command=MANAGE, **options):
    return subprocess.run(
        [*command, *arguments],
        env=clean_environment(**(env or {})),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
        **options,
    )


def shell(data_dir, code):
    done = manage("shell", "--data-dir", data_dir, "--verbosity", "0", "--command", code)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def visitor(url):
    return httpx.Client(base_url=url, follow_redirects=True, trust_env=False, timeout=PATIENCE)


def get(url, **options):
    with visitor(url) as client:
        return client.get(url, **options)


def postgres_pid(data_dir):
    """None when it has stopped cleanly."""
    with suppress(FileNotFoundError):
        return int((data_dir / "postgres/postmaster.pid").read_text().split()[0])
    return None


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
