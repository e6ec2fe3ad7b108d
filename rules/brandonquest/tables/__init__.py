"""The shipped tables, as data files."""

import tomllib
from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def read(name: str, kind: type[T]) -> dict[str, T]:
    rows = tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text("utf-8"))
    return {key: msgspec.convert(row, kind) for key, row in rows.items()}
