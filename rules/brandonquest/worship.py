"""What a cult gives back as the calendar turns."""

from collections.abc import Iterable

from rules.asking import Resolver
from rules.brandonquest.figure import Figure
from rules.brandonquest.magic import lore
from rules.brandonquest.spellbook import Cult
from rules.downtime.people import Today

ORDAINED = ("priest", "rune-lord")


def cult_of(figure: Figure) -> Cult | None:
    return figure.rules.catalogue.cults.get(figure.sheet.cult) if figure.sheet.rank else None


def is_holy_day(cult: Cult, today: Today) -> bool:
    return today.day_of_year == cult.holy_day % today.calendar.year_length


def keep_feasts(resolver: Resolver, figure: Figure, today: Today, others: Iterable[Figure]) -> None:
    """The High Holy Day, and the one point of divine magic that his rank may bring back today."""
    if (cult := cult_of(figure)) is None:
        return
    rank, holy = figure.sheet.rank, is_holy_day(cult, today)
    if rank in ORDAINED:
        due = today.ends_week
    elif rank == "acolyte":
        due = today.ends_season
    else:
        due = holy
    regained = lore.regain_point(resolver, figure, others) if due else None
    deeds = [f"keeps the High Holy Day of {cult.name}"] if holy else []
    if regained:
        deeds.append(f"regains a point of {lore.spell_named(figure, regained.spell).name}")
    if deeds:
        resolver.tell([figure.named, f" {' and '.join(deeds)}."], figure.numbers)
