from dataclasses import dataclass

GROUPS = ("Characters", "Contacts", "Notes", "Fights", "Items", "Spells")


@dataclass(frozen=True)
class Thing:
    """It is found by its ``name`` and its ``text``."""

    group: str
    name: str
    about: str
    url: str
    text: str = ""
    is_secret: bool = False
