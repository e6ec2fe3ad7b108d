"""The data directory: all that one installation keeps."""

import os
import secrets
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from campaign.hosting.errors import HostingError


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def usual_folder() -> Path:
    return Path("/var/lib/tallystick") if is_root() else platformdirs.user_data_path("tallystick", appauthor=False)


def make_folder(folder: Path) -> None:
    """Make a folder and its missing parents. The mode of a folder that is already there is never changed."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(0o700, exist_ok=True)
        if is_root():
            # Postgres runs as someone else, who must pass through.
            folder.chmod(0o711)


class DataDir:
    def __init__(self, given: str | Path | None = None) -> None:
        self.path = Path(given or os.environ.get("TALLYSTICK_DATA_DIR") or usual_folder()).expanduser().resolve()

    def is_open_to_postgres(self) -> bool:
        """Under root, Postgres runs as someone else, and cannot run programs from a folder closed to others."""
        folders = [self.folder(), *self.path.parents]
        return not is_root() or all(folder.stat().st_mode & stat.S_IXOTH for folder in folders)

    def folder(self, name: str = "") -> Path:
        try:
            make_folder(self.path / name)
        except FileExistsError as error:
            raise HostingError(f"Cannot keep data in {self.path}: {error.filename} is not a folder.") from None
        except OSError as error:
            raise HostingError(f"Cannot keep data in {self.path}: {error.strerror}.") from None
        return self.path / name

    def lock(self, name: str) -> FileLock:
        """A lock that the system lets go of when its process ends, however it ends."""
        return FileLock(self.folder("locks") / f"{name}.lock", mode=0o600)

    def read(self, name: str) -> str:
        try:
            return (self.path / name).read_text("utf-8").strip()
        except (FileNotFoundError, NotADirectoryError):
            return ""

    def write(self, name: str, text: str) -> None:
        """Write a small private file, whole or not at all."""
        draft = self.folder() / f"{name}.new"
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
            file.write(f"{text}\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path / name)

    def settle(self, name: str, first: str) -> str:
        """The value kept under this name, which is ``first`` if there was none."""
        with self.lock(name):
            if not self.read(name):
                self.write(name, first)
            return self.read(name)

    def secret(self, name: str) -> str:
        return self.settle(name, secrets.token_urlsafe(48))

    @contextmanager
    def serving(self) -> Iterator[None]:
        try:
            held = self.lock("serve").acquire(blocking=False)
        except Timeout:
            where = f" at {url}" if (url := self.read("local-url")) else ""
            raise HostingError(
                f"Tallystick is already running on {self.path}{where}. Stop it, or choose another --data-dir."
            ) from None
        with held:
            yield
