"""The backups that nobody asks for: one a day, and one before a migration."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

import psycopg
from django.db import Error, OperationalError, connection
from django.utils import timezone

from campaign.hosting import upkeep
from campaign.hosting.backups import operations, shelf
from campaign.hosting.backups.shelf import Occasion
from campaign.hosting.data import DataDir
from campaign.hosting.errors import HostingError
from campaign.hosting.models import BackupClock

logger = logging.getLogger(__name__)

DAY = timedelta(days=1)
LOOK_SECONDS = 15
"""It looks at the clock, and does not sleep for a day, as a laptop's lid stops a sleep from counting."""
RETRY_SECONDS = 60 * 60
UNFORESEEN = "No backup was taken. The server’s standard error says why."


def before_migration(data: DataDir) -> None:
    """The caller holds ``upkeep.alone``."""
    if upkeep.applied_migrations():
        try:
            path = _take_and_thin(data, Occasion.MIGRATION)
        except HostingError as error:
            raise HostingError(f"{error} The database needs migrating, and has been left as it is.") from None
        print(f"Backed up to {path} before migrating.", file=sys.stderr)


def take_if_due(data: DataDir) -> None:
    if _is_due():
        with upkeep.alone():
            if _is_due():  # Unless another server took it while this one waited.
                _take_and_thin(data, Occasion.DAILY)
                BackupClock.objects.update(last_daily=timezone.now(), failure="")


@contextmanager
def daily(data: DataDir) -> Iterator[None]:
    """In a thread of its own, so that a long backup holds up neither play nor the watch on Postgres."""
    stopping = threading.Event()

    def keep_watch() -> None:
        pause = 0
        while not stopping.wait(pause):
            pause = LOOK_SECONDS
            try:
                take_if_due(data)
            except (OperationalError, psycopg.OperationalError):
                pass  # The database is away, which is reported elsewhere.
            except Exception as error:
                pause = RETRY_SECONDS
                if not stopping.is_set():
                    unforeseen = not isinstance(error, HostingError)
                    logger.error("%s The daily backup will be tried again in an hour.", error, exc_info=unforeseen)
                    with suppress(Error):  # A disk may be too full even for this.
                        BackupClock.objects.update(failure=UNFORESEEN if unforeseen else str(error))
            finally:
                connection.close()

    threading.Thread(target=keep_watch, name="backups", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _is_due() -> bool:
    """A new database's first falls due a day after it was made. A clock that was put back counts too."""
    clock, _ = BackupClock.objects.get_or_create(pk=1)
    return abs(timezone.now() - clock.last_daily) >= DAY


def _take_and_thin(data: DataDir, occasion: Occasion) -> Path:
    path = operations.take(data, occasion)
    try:
        shelf.thin(path.parent, sparing=path)
    except OSError as error:
        logger.error("Could not remove the old backup %s: %s.", error.filename, error.strerror)
    return path
