"""Reading what a campaign lays over its rule set's catalogue, and what waits for the GM's ruling."""

from collections import defaultdict
from typing import Any

import msgspec

from campaign.characters.models import CatalogueEntry, Character
from campaign.characters.queries import characters
from campaign.groups.access import Viewer
from campaign.groups.models import Campaign

# Every step of a fight reads these, and the ORM takes longer to build a union than Postgres takes to answer it.
EVERY_ENTRY = """
    SELECT id, kind, key, archived, format, data FROM characters_catalogueentry WHERE campaign_id = %s
    UNION ALL
    SELECT id, 'spells', 'spells--' || key, archived, format, data FROM spells_spell WHERE campaign_id = %s
    UNION ALL
    SELECT id, 'cults', 'cults--' || key, archived, format, data FROM spells_cult WHERE campaign_id = %s
"""

Select = tuple[str, list[Any]]
"""SQL, and its parameters."""


def catalogue_changes(campaign: Campaign, *more: Select) -> dict[str, dict[str, Any]]:
    """The campaign's entries of every kind, spells and cults among them, by kind and key. It is one query.

    An app above this one can have ``more`` rows read with them, in the same columns.
    """
    shipped = campaign.rules.catalogue.shipped
    changes: dict[str, dict[str, Any]] = defaultdict(dict)
    selects = [(EVERY_ENTRY, [campaign.pk] * 3), *more]
    union = " UNION ALL ".join(sql for sql, _ in selects)
    for row in CatalogueEntry.objects.raw(f"{union} ORDER BY id", [each for _, values in selects for each in values]):
        # Archiving a change brings back the shipped entry. An addition is only retired, as sheets may refer to it.
        if not row.archived:
            changes[row.kind][row.entry_key] = row.data
        elif row.entry_key not in getattr(shipped, row.kind):
            changes[row.kind][row.entry_key] = row.data | {"retired": True}
    return changes


def petitions_for(viewer: Viewer) -> list[tuple[Character, Any]]:
    """What the GM has yet to answer, foes' petitions too. Nothing, for a player."""
    petition = viewer.campaign.rules.magic.petition
    if not viewer.is_gm or petition is None:
        return []
    askers = characters(viewer.campaign).filter(sheet_row__data__condition__petitions__0__isnull=False)
    return [
        (character, msgspec.convert(each, petition))
        for character in askers
        for each in character.sheet_row.data["condition"]["petitions"]
    ]
