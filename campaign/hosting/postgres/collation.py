"""How text is sorted, which must survive a change to another build of the same Postgres."""

import sys
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import quote

import psycopg
from psycopg import sql

# ICU sorts and searches "Éowyn" rightly, whatever the machine's language.
INITDB_FLAGS = ["-E", "UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=und"]

SPARE = "without_icu"
"""An empty database that any build can open. conda-forge's have no ICU before 17, and refuse all the others."""

NEXT_BEST = ["en_US.UTF-8", "C.UTF-8"]

Url = Callable[[str], str]
"""Gives the address of a database in the cluster."""


def settle(url: Url) -> None:
    """Make every database usable by the build that is running. If this is cut short, the next start finishes it."""
    try:
        database = psycopg.connect(url("postgres"), autocommit=True)
    except psycopg.OperationalError as error:
        if "ICU is not supported" not in str(error):
            raise
        _do_without_icu(url)
        database = psycopg.connect(url("postgres"), autocommit=True)
    with database:
        if not database.execute("SELECT 1 FROM pg_database WHERE datname = %s", [SPARE]).fetchone():
            database.execute(f"CREATE DATABASE {SPARE} TEMPLATE template0 LOCALE_PROVIDER libc LOCALE 'C'")
        stale = database.execute("""SELECT datname FROM pg_database WHERE datallowconn
            AND datcollversion IS DISTINCT FROM pg_database_collation_actual_version(oid)""").fetchall()
    if stale:
        print("This build of Postgres sorts text by other rules. Rebuilding the indexes.", file=sys.stderr)
    for (name,) in stale:
        with psycopg.connect(url(quote(name, safe="")), autocommit=True) as database:
            # An index can miss rows once other rules decide their order.
            database.execute(sql.SQL("REINDEX DATABASE {}").format(sql.Identifier(name)))
            # REFRESH COLLATION VERSION refuses when the new rules have no version.
            database.execute("""UPDATE pg_database SET datcollversion = pg_database_collation_actual_version(oid)
                WHERE datname = current_database()""")


def _do_without_icu(url: Url) -> None:
    """Postgres has no command for this. Only indexes depend on it, and they are marked for rebuilding."""
    with psycopg.connect(url(SPARE), autocommit=True) as database:
        database.execute(
            """UPDATE pg_database SET datlocprovider = 'c', daticulocale = NULL, datcollate = %(locale)s,
                datctype = %(locale)s, datcollversion = CASE WHEN datallowconn THEN 'of ICU' END
                WHERE datlocprovider = 'i'""",
            {"locale": _best_locale(database)},
        )
    print(
        "This build of Postgres has no ICU, so names may be listed in another order. "
        "To have the old order, restore a backup into a new --data-dir.",
        file=sys.stderr,
    )


def _best_locale(database: psycopg.Connection[tuple[object, ...]]) -> str:
    for locale in NEXT_BEST:
        with suppress(psycopg.errors.InvalidParameterValue), database.transaction(force_rollback=True):
            database.execute(sql.SQL("CREATE COLLATION probe (locale = {})").format(locale))
            return locale
    return "C"
