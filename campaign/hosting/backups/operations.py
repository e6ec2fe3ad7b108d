"""Taking a backup, and restoring one. The caller holds ``upkeep.alone``."""

from contextlib import closing
from pathlib import Path

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from campaign.groups.changes import CHANNEL
from campaign.groups.models import Campaign
from campaign.hosting.backups import archive, shelf, sql
from campaign.hosting.backups.shelf import Occasion
from campaign.hosting.data import DataDir
from campaign.hosting.errors import HostingError
from campaign.hosting.upkeep import applied_migrations, first_line

DEADLOCK_TRIES = 3


def take(data: DataDir, occasion: Occasion, to: Path | None = None) -> Path:
    """``to`` is a folder or a new file's name. Without it, the backup goes on the shelf."""
    try:
        if to is None:
            to = shelf.folder(data)
            shelf.sweep(to)
        if to.is_dir():
            to = shelf.new_path(to, occasion)
        elif to.exists():
            raise HostingError(f"{to} is already there")
        with closing(sql.dump(data)) as dump:
            archive.write(to, dump, settings.SECRET_KEY, applied_migrations(), timezone.now())
    except OSError as error:
        where = str(error.filename or to).removesuffix(archive.DRAFT)
        raise HostingError(f"No backup was taken: {where}: {error.strerror}.") from None
    except (HostingError, Error, psycopg.Error) as error:
        raise HostingError(f"No backup was taken: {first_line(error)}.") from None
    return to


def restore(data: DataDir, backup: archive.Backup) -> Path | None:
    """Replace the database, in one transaction. Returns the backup of what was there, if anything was."""
    if sql.tables() and not any(app == "groups" for app, _ in applied_migrations()):
        raise HostingError("This database holds tables that are not Tallystick's. Restore into an empty one.")
    tries = 0
    while True:
        tries += 1
        try:
            return _replace(data, backup)
        except HostingError as error:
            advice = "To do without one, restore into a new --data-dir or an empty database."
            raise HostingError(f"{error} So nothing was restored. {advice}") from None
        except (Error, psycopg.Error) as error:
            # With a request that a running server was in the middle of.
            deadlocked = isinstance(error.__cause__ or error, psycopg.errors.DeadlockDetected)
            if not deadlocked or tries == DEADLOCK_TRIES:
                raise HostingError(f"Nothing was restored: {first_line(error)}.") from None


@transaction.atomic
def _replace(data: DataDir, backup: archive.Backup) -> Path | None:
    replaced = None
    if sql.tables():
        # First, so that no step can be acknowledged and then be in neither the backup nor the database.
        sql.hold_writers()
        replaced = take(data, Occasion.RESTORE)
        _tell_open_pages()
        sql.clear()
    sql.load(backup.lines())
    _migrate()
    _tell_open_pages()
    return replaced


def _migrate() -> None:
    def settle(action: str, *details: object) -> None:
        # Postgres will not alter a table while checks on rows that an earlier migration wrote are pending.
        if action == "apply_success":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    executor.migrate(executor.loader.graph.leaf_nodes())
    # For the signals that follow a migration.
    call_command("migrate", interactive=False, verbosity=0)


def _tell_open_pages() -> None:
    """They hear when the transaction commits."""
    if (table := Campaign._meta.db_table) in sql.tables():
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT pg_notify(%s, id::text) FROM {table}", [CHANNEL])
