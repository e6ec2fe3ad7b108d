"""Runs Postgres's programs. They refuse root, so root runs them as an unprivileged user."""

import os
import subprocess
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from campaign.hosting.data import is_root
from campaign.hosting.errors import HostingError

if sys.platform != "win32":
    import pwd


@dataclass(frozen=True)
class Account:
    """Whom Postgres runs as. Without ids, it is whoever runs Tallystick."""

    uid: int | None = None
    gid: int | None = None

    @classmethod
    def for_cluster(cls, cluster: Path) -> "Account":
        if not is_root():
            return cls()
        if cluster.exists() and cluster.stat().st_uid != 0:
            return cls(cluster.stat().st_uid, cluster.stat().st_gid)
        for name in ("postgres", "nobody"):
            with suppress(KeyError):
                user = pwd.getpwnam(name)
                return cls(user.pw_uid, user.pw_gid)
        raise HostingError("Postgres will not run as root, and there is no user named postgres or nobody to run it.")

    def owns(self, path: Path) -> bool:
        return path.lstat().st_uid == (os.geteuid() if self.uid is None else self.uid)

    def take(self, path: Path) -> None:
        """Become the owner of a folder of ours and all in it, such as one that root made or copied."""
        if self.uid is not None and self.gid is not None and not self.owns(path):
            for each in [*path.rglob("*"), path]:
                os.lchown(each, self.uid, self.gid)

    def run(self, program: Path, cluster: Path, *arguments: str, log: IO[bytes]) -> bool:
        """Run a program on a cluster, and say whether it succeeded."""
        with ExitStack() as stack:
            where, handles = str(cluster), []
            if self.uid is not None and sys.platform == "linux":
                # Root's folders above the data may be closed to others, and are not ours to open. A handle to the
                # cluster lets Postgres into that folder alone.
                handles = [os.open(cluster, os.O_RDONLY)]
                stack.callback(os.close, handles[0])
                where = f"/proc/self/fd/{handles[0]}"
            try:
                process = subprocess.Popen(
                    [program, "-D", where, *arguments],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    cwd=cluster.anchor,
                    env={name: value for name, value in os.environ.items() if not name.startswith("PG")}
                    | {"LC_ALL": "C"},
                    user=self.uid,
                    group=self.gid,
                    extra_groups=None if self.uid is None else [],
                    pass_fds=handles,
                    # Out of Ctrl-C's reach, so that Postgres is stopped after the server and not under it.
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
            except PermissionError:
                raise HostingError(
                    f"Postgres will not run as root, and other users may not run {program}. "
                    "Run Tallystick as an ordinary user, or set DATABASE_URL."
                ) from None
            # If we are interrupted it still finishes, or there could be a server that started after we stopped it.
            stack.callback(process.wait)
            return process.wait() == 0
