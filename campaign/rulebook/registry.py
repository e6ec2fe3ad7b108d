"""Packages that grow by a module: tables and calculators are found, never listed."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any


def gathered(package: str, name: str) -> list[Any]:
    """The entries of the list ``name``, from each module of a package that has one."""
    modules = (import_module(f"{package}.{found.name}") for found in iter_modules(import_module(package).__path__))
    return [entry for module in modules for entry in getattr(module, name, ())]
