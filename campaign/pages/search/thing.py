from collections.abc import Callable

from msgspec import Struct

from campaign.characters.models import Character
from campaign.groups.models import Campaign

GROUPS = ("Characters", "Contacts", "Notes", "Fights", "Bestiary", "Items", "Spells")


class Thing(Struct, frozen=True):
    """It is found by its ``name`` and its ``text``. Of thousands, only those that are shown are asked their ``url``."""

    group: str
    name: str
    about: str
    link: Callable[[], str]
    text: str = ""
    is_secret: bool = False

    @property
    def url(self) -> str:
        return self.link()


def sheet_url(campaign: Campaign, key: str, panel: str = "") -> str:
    return Character(campaign=campaign, key=key).get_absolute_url() + (panel and f"#{panel}")
