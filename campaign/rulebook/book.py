"""The text of the rules: a TOML file a chapter in ``chapters/``, in the order of the files' names."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """``docs/rules.md`` says what belongs in each field."""

    id: str
    source: str
    title: str
    summary: str
    text: str
    use: str
    words: str = ""
    readings: tuple[str, ...] = ()
    thin: tuple[str, ...] = ()
    defaults: tuple[str, ...] = ()
    gm: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    shared: bool = False

    @property
    def notes(self) -> list[tuple[str, tuple[str, ...]]]:
        """Where it goes beyond what is printed, under the heading that says how."""
        kinds = (
            ("Our reading", self.readings),
            ("Our default", self.defaults),
            ("A default, on thin evidence", self.thin),
            ("The GM’s call", self.gm),
        )
        return [(heading, notes) for heading, notes in kinds if notes]

    @property
    def prose(self) -> list[str]:
        """All of its Markdown."""
        return [self.text, *(note for _, notes in self.notes for note in notes), self.use]


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    title: str
    about: str
    rules: tuple[Rule, ...]


def read_chapter(name: str, toml: str) -> Chapter:
    try:
        data = tomllib.loads(toml)
        common = {"source": data.pop("source")} if "source" in data else {}
        data["rules"] = [common | rule | {"id": key} for key, rule in data.get("rules", {}).items()]
        return msgspec.convert(data | {"key": name.removesuffix(".toml").partition("-")[2]}, Chapter)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as fault:
        raise ValueError(f"{name}: {fault}") from fault


@cache
def chapters() -> list[Chapter]:
    found = {file.name: file for file in files("campaign.rulebook").joinpath("chapters").iterdir()}
    return [read_chapter(name, found[name].read_text("utf-8")) for name in sorted(found) if name.endswith(".toml")]


@cache
def rules() -> dict[str, Rule]:
    return {rule.id: rule for chapter in chapters() for rule in chapter.rules}
