#!/usr/bin/env python3
"""Runs Tallystick from a checkout. Outside a virtual environment, it makes its own and carries on inside it.

Until then it has only the standard library, and must parse on a Python old enough to be told that it is too old.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
REQUIREMENTS = HERE / "requirements.lock"
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
STAMP = VENV / "installed"


def stamp() -> str:
    return f"{sys.version_info[0]}.{sys.version_info[1]} {hashlib.sha256(REQUIREMENTS.read_bytes()).hexdigest()}"


def is_current() -> bool:
    return PYTHON.exists() and STAMP.exists() and STAMP.read_text() == stamp()


def wait_for_turn(file: int) -> None:
    if sys.platform == "win32":
        import errno
        import msvcrt

        while True:
            try:
                msvcrt.locking(file, msvcrt.LK_LOCK, 1)
                break
            except OSError as error:
                if error.errno != errno.EDEADLOCK:  # It gave up after ten seconds.
                    raise
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)


def succeeds(*command: "str | Path") -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def find_pip() -> "list[str | Path]":
    if succeeds(PYTHON, "-m", "pip", "--version") or succeeds(PYTHON, "-m", "ensurepip"):
        return [PYTHON, "-m", "pip"]
    # Debian and Ubuntu ship Python without ensurepip.
    if succeeds(sys.executable, "-m", "pip", "--version"):
        return [sys.executable, "-m", "pip", "--python", PYTHON]
    sys.exit("This Python has no pip. Install it (on Debian or Ubuntu: sudo apt install python3-venv), and try again.")


def install() -> None:
    """Bring .venv up to date in place: a server may be running from it."""
    print(f"Installing {REQUIREMENTS.name} into {VENV}. The first time takes a minute or two.", file=sys.stderr)
    if not PYTHON.exists():
        for link in PYTHON.parent.glob("python*"):  # Left by a Python that has since been removed.
            link.unlink()
        venv.create(VENV, symlinks=sys.platform != "win32")
    command = [*find_pip(), "install", "--quiet", "--disable-pip-version-check", "--requirement", REQUIREMENTS]
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"Could not install {REQUIREMENTS.name}: pip says why above. Run this again to carry on.")
    STAMP.write_text(stamp())


def carry_on_in_venv() -> None:
    if not is_current():
        VENV.mkdir(exist_ok=True)
        with (VENV / "installing.lock").open("a") as lock:
            wait_for_turn(lock.fileno())
            if not is_current():
                install()
    command = [str(PYTHON), str(HERE / "manage.py"), *sys.argv[1:]]
    if sys.platform == "win32":
        # Windows cannot replace a process. The child hears Ctrl-C for itself.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Tallystick needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if sys.prefix == sys.base_prefix:
        try:
            carry_on_in_venv()
        except OSError as error:
            sys.exit(f"Could not set up {VENV}: {error.strerror}.")
        except KeyboardInterrupt:
            sys.exit(130)
    try:
        from campaign.hosting import cli

        cli.main()
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] in ("campaign", "rules"):
            raise
        sys.exit(f"The environment {sys.prefix} lacks {error.name}. Leave it, or run: pip install -r {REQUIREMENTS}")


if __name__ == "__main__":
    main()
