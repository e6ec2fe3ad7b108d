"""The ``tallystick`` command, which is also ``manage.py``."""

import argparse
import errno
import os
import signal
import sys
from contextlib import nullcontext
from pathlib import Path

import django
import psycopg
from django.core.management import execute_from_command_line, get_commands
from django.db import OperationalError

from campaign.hosting import environment
from campaign.hosting.assets import ASSETS
from campaign.hosting.data import DataDir
from campaign.hosting.errors import HostingError, first_line

USAGE = """\
usage: {program} COMMAND [--data-dir DIR] [options]

  serve     run Tallystick; "serve --demo" adds a campaign to try
  backup    save everything as one file
  restore   go back to a backup
  test      run the tests, with any of pytest's options (in a checkout)
  COMMAND   any of the commands below, on the same database as serve
"""
HELP = {"help", "-h", "--help"}
NEED_NO_DATA = {"version", "--version", "makemigrations", "preview"}
# These may run on a database that another project shares: they only read, or run what the host types.
LEAVE_TABLES_ALONE = {"backup", "export", "dumpdata", "check", "inspectdb", "showmigrations", "shell", "dbshell"}
NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


def main() -> None:
    program = Path(sys.argv[0]).name
    parser = argparse.ArgumentParser(program, add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    shared, arguments = parser.parse_known_args()
    command, *options = arguments or ["help"]
    if command == "help" and options in (["serve"], ["test"]):
        command, options = options[0], ["--help"]
    if command == "test":
        sys.exit(_test(options))

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # On matrices as small as ours, numpy's threads only spin.
    try:
        if command == "serve":
            from campaign.hosting.serve import serve

            serve(program, DataDir(shared.data_dir), options)
        elif command in NEED_NO_DATA or command in HELP or {"-h", "--help"} & set(options):
            if command in HELP and not options:
                print(USAGE.format(program=program), end="")
            execute_from_command_line([program, command, *options])
        else:
            _manage(program, DataDir(shared.data_dir), command, options)
    except HostingError as error:
        sys.exit(str(error))
    except PermissionError as error:
        sys.exit(f"This user may not use {error.filename}. Run as its owner, or choose another --data-dir.")
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        where = error.filename or DataDir(shared.data_dir).path
        sys.exit(f"Cannot write to {where}: {error.strerror}. Make room, and try again.")
    except (OperationalError, psycopg.OperationalError) as error:
        sys.exit(f"The database failed: {first_line(error)}.")
    except KeyboardInterrupt:
        sys.exit(130)


def _test(options: list[str]) -> int:
    if not (ASSETS / "tests").is_dir():
        sys.exit("The tests are not installed. Run them in a checkout: python3 manage.py test")
    import pytest

    os.chdir(ASSETS)
    # The whole suite is shared among the cores. Given options, pytest does only as it is told.
    return pytest.main(options or ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"])


def _manage(program: str, data: DataDir, command: str, options: list[str]) -> None:
    cluster = environment.configure(data)
    environment.recall_address(data)
    django.setup()
    only_checks_code = command == "check" and not any(option.startswith("--database") for option in options)
    needs_database = command in get_commands() and not only_checks_code
    # Unwind, so that a Postgres started for this command is stopped.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    with cluster.running() if cluster and needs_database else nullcontext():
        only_asks = command == "migrate" and {"--plan", "--check"} & set(options)
        if needs_database and not cluster and not only_asks and command not in LEAVE_TABLES_ALONE:
            from campaign.hosting import ownership

            ownership.require_own_database()
        if command == "migrate" and not only_asks:
            _migrate(program, data, options)
        else:
            execute_from_command_line([program, command, *options])


def _migrate(program: str, data: DataDir, options: list[str]) -> None:
    from campaign.hosting import upkeep
    from campaign.hosting.backups import automatic

    with upkeep.alone():
        # Given an app, it may go backwards.
        if any(not option.startswith("-") for option in options) or upkeep.is_older(upkeep.applied_migrations()):
            automatic.before_migration(data)
        execute_from_command_line([program, "migrate", *options])
