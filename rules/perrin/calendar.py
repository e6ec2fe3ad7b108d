"""The days of a Perrin campaign, until its GM names his own."""

from rules.calendar import Calendar, Season

_MONTHS = "January February March April May June July August September October November December"
_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)

USUAL = Calendar(
    seasons=tuple(Season(name, days) for name, days in zip(_MONTHS.split(), _LENGTHS, strict=True)),
    weekdays=("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    first_year=977,
)
