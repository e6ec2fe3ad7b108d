"""A character's cult is a contact of his without anyone adding it. Only BrandonQuest sheets name cults."""

from collections.abc import Iterable, Iterator

from campaign.characters.models import Character
from campaign.contacts.models import Contact
from rules.contacts import Standing

_STANDINGS: dict[str, Standing] = {
    "initiate": "initiate",
    "acolyte": "initiate",
    "priest": "priest",
    "rune-lord": "priest",
}


def memberships(characters: Iterable[Character]) -> Iterator[tuple[Character, Contact, Standing]]:
    """Each member, with his cult as a contact that has not been saved."""
    for character in characters:
        sheet = character.brandonquest.data if hasattr(character, "brandonquest") else {}
        if (cult := sheet.get("cult")) and (standing := _STANDINGS.get(sheet.get("rank", ""))):
            contact = Contact(campaign=character.campaign, key=f"cult-{cult}", kind=Contact.Kind.ORGANISATION)
            contact.name = f"Cult of {cult.replace('-', ' ').title()}"
            yield character, contact, standing
