"""The database as SQL, out through pg_dump and back in."""

import os
import subprocess
import tempfile
from collections.abc import Generator, Iterator
from typing import Any

import psycopg
from django.db import connection
from psycopg.conninfo import make_conninfo

from campaign.hosting.data import DataDir
from campaign.hosting.errors import HostingError
from campaign.hosting.postgres.programs import find_pg_dump
from campaign.hosting.upkeep import first_line

# Two commands meant for psql, and a setting that Postgres 15 and 16 do not know.
SKIPPED = (b"\\restrict ", b"\\unrestrict ", b"SET transaction_timeout ")

OTHER_SCHEMAS = "SELECT quote_ident(nspname) FROM pg_namespace WHERE nspname <> current_schema()"
TABLES = "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1"
FUNCTIONS = """SELECT oid::regprocedure::text FROM pg_proc
    WHERE pronamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
    AND oid NOT IN (SELECT objid FROM pg_depend WHERE classid = 'pg_proc'::regclass AND deptype = 'e')"""


def dump(data: DataDir) -> Generator[bytes, None, None]:
    """Plain SQL, as pg_dump's own format cannot be read by an older Postgres. Raises at the end if it is not whole."""
    program = find_pg_dump(data, _session().info.server_version // 10000)
    given = {name: value for name, value in connection.get_connection_params().items() if isinstance(value, str | int)}
    # Not on the command line, which every user of the machine can read.
    password = {"PGPASSWORD": str(given.pop("password"))} if "password" in given else {}
    command = [str(program), f"--dbname={make_conninfo('', **given)}", "--encoding=UTF8", "--no-password"]
    command += ["--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces", "--lock-wait-timeout=60s"]
    command += [f"--exclude-schema={name}" for name in _column(OTHER_SCHEMAS) if not name.startswith("pg_")]
    with (
        tempfile.TemporaryFile() as said,
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=said, env=os.environ | password
        ) as process,
    ):
        assert process.stdout is not None
        while piece := process.stdout.read(1 << 20):
            yield piece
        if process.wait():
            said.seek(0)
            raise HostingError(first_line(said.read().decode(errors="replace")) or "pg_dump was stopped")


def tables() -> list[str]:
    return _column(TABLES)


def hold_writers() -> None:
    """Until the transaction ends. Readers, pg_dump among them, carry on."""
    _session().execute("SET LOCAL lock_timeout = '60s'")
    _session().execute(f"LOCK {', '.join(tables())} IN EXCLUSIVE MODE")


def clear() -> None:
    # Those who wait to write may be holding tables that they have read.
    _session().execute("""SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE usename = current_user AND pg_backend_pid() = ANY(pg_blocking_pids(pid))""")
    for kind, names in (("TABLE", tables()), ("ROUTINE", _column(FUNCTIONS))):
        if names:
            _session().execute(f"DROP {kind} {', '.join(names)} CASCADE")


def load(lines: Iterator[bytes]) -> None:
    """Run a dump as psql would, but in the caller's transaction, where the migrations can follow it."""
    statements: list[bytes] = []
    with _session().cursor() as cursor:
        for line in lines:
            if line.startswith(b"COPY ") and line.rstrip().endswith(b" FROM stdin;"):
                cursor.execute(b"".join(statements))
                statements.clear()
                with cursor.copy(line) as rows:
                    for row in lines:
                        if row in (b"\\.\n", b"\\.\r\n"):
                            break
                        rows.write(row)
            elif not line.startswith(SKIPPED):
                statements.append(line)
        cursor.execute(b"".join(statements))
        # The dump empties the search path, among other things.
        cursor.execute("RESET ALL; SET TIME ZONE 'UTC'")


def _session() -> psycopg.Connection[Any]:
    connection.ensure_connection()
    session: psycopg.Connection[Any] = connection.connection
    return session


def _column(query: str) -> list[str]:
    return [value for (value,) in _session().execute(query)]
