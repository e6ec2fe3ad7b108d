import hashlib
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent

ASSETS = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent
"""The folder of ``templates`` and ``static``: inside the package in a wheel, and beside it in a checkout."""


def static_version(folder: Path = ASSETS / "static") -> str:
    digest = hashlib.sha256()
    for file in sorted(folder.rglob("*")):
        if file.is_file():
            digest.update(file.relative_to(folder).as_posix().encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()[:10]
