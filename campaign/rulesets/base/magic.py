from typing import Any

from campaign.spells.acts import Act


class MagicPart:
    """Casting from a sheet, and petitions. The spells and cults themselves are kinds of the catalogue."""

    cast: type[Act[Any]] | None = None
    """The dialog in which a caster picks one of his spells and casts it."""
    use_spell: type[Act[Any]] | None = None
    """The dialog that casts the one spell, or magic item, that its address names."""
    ruling: type[Act[Any]] | None = None
    """The dialog in which the GM answers a petition."""
    petition: type[Any] | None = None
    """What a sheet lists in ``condition.petitions``. Each has a ``key``, and says what is ``asked``."""

    def can_cast(self, figure: Any) -> bool:
        """Whether the table offers him the ``cast`` dialog while he explores."""
        return False
