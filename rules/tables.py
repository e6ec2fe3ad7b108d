"""The shipped tables, which each rule set keeps as data files in its own ``tables`` folder."""

import tomllib
from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def read_table(package: str, name: str, kind: type[T]) -> dict[str, T]:
    rows = tomllib.loads(files(package).joinpath("tables").joinpath(f"{name}.toml").read_text("utf-8"))
    return {key: msgspec.convert(row, kind) for key, row in rows.items()}
