"""Every field of every form has a limit, and nothing typed in one or put in an address breaks the server."""

import re
import time
from urllib.parse import quote, urlencode

import pytest
from django import forms

from tests.rights.trying import assert_none, attempt, lines_of
from tests.rights.world import PERRIN

pytestmark = pytest.mark.slow

HUGE, LONG = "9" * 30, "9" * 30_000
FOR_WORDS = ["a\0b", LONG]
FOR_NUMBERS = [*FOR_WORDS, HUGE, f"-{HUGE}", "NaN", "²", f"{HUGE[:9]}d{HUGE[:9]}"]
FOR_ADDRESSES = ["a\0b", LONG[:5000], "²"]
QUERIES = ["page", "day", "days", "q", "like", "kind", "who", "purse", "subject", "running", "spell", "quote"]
DIFFER_BY_RULE_SET = ("fight", "sheet", "catalogue", "bestiary", "house-rules", "pass-time")
MOST_CPU_SECONDS = 5
"""Not a measure of speed: a billion dice that were really rolled would take minutes."""


def one_of_each(values):
    """A sheet has a field for each skill. They are made alike, so two of a family will do."""
    families = {}
    for name in values:
        families.setdefault(re.split(r"[-_:]", name)[0], []).append(name)
    return [name for names in families.values() for name in dict.fromkeys([names[0], names[-1]])]


def requests_for(line, world):
    path = line.path(world)
    values = line.values(world) if "POST" in line.methods else {}
    for name in one_of_each(values):
        may_be_a_number = isinstance(values[name], str) and re.fullmatch(r"[-+.\dd]*", values[name])
        for bad in FOR_NUMBERS if may_be_a_number else FOR_WORDS:
            yield name, bad, ("POST", path, values | {name: bad})
    for bad in FOR_ADDRESSES:
        if "GET" in line.methods:
            query = urlencode(dict.fromkeys([*QUERIES, *one_of_each(values)], bad))
            yield "the query", bad, ("GET", f"{path.partition('?')[0]}?{query}")
        for part in line.parts:
            yield part, bad, (line.methods[-1], line.path(world, **{part: quote(bad)}))


def test_bad_input_is_refused_quickly_and_never_stored(world):
    faults, gm, tried = [], world.people["GM"], 0
    for line in lines_of(world):
        if world.rule_set == PERRIN and not (line.only or line.name.startswith(DIFFER_BY_RULE_SET)):
            continue
        for place, bad, request in requests_for(line, world):
            began, outcome = time.process_time(), attempt(gm, *request)
            # So many nines are a fair name, but no number.
            stored = LONG in outcome.written or re.search(rf"[ -]{HUGE}[,}}\]]", outcome.written)
            stored = stored and line.name != "import"  # A paste may be far longer.
            if outcome.status >= 500 or stored or time.process_time() - began > MOST_CPU_SECONDS:
                faults.append(f"{request[0]} {line} with {bad[:12]!r} ({len(bad)}) in {place}: {outcome}")
            tried += 1
    assert_none(faults)
    assert tried > 1000


PARSED = ("DiceField", "DieField", "AmountField")
"""Their parsers hold the limits, which the sweep above tries."""
HELD_OTHERWISE = (
    "CultForm.day",  # to the season's length
    "ConfirmForm.first",  # to today
    "ExperienceForm.earlier",  # each entry, to its dice
    "_FORMS",  # by Django's formsets
    "TemplateForm.gear",  # by the template's own checks
)


def lacks_a_limit(field):
    if any(kind.__name__ in PARSED for kind in type(field).__mro__):
        return False
    if isinstance(field, forms.IntegerField):
        return field.min_value is None or field.max_value is None
    return isinstance(field, forms.CharField) and field.max_length is None


def test_every_field_of_every_form_has_a_limit(world, monkeypatch):
    made, make = [], forms.BaseForm.__init__
    monkeypatch.setattr(forms.BaseForm, "__init__", lambda form, *a, **k: (made.append(form), make(form, *a, **k))[1])
    for line in lines_of(world):
        for method in line.methods:
            attempt(world.people["GM"], method, line.path(world), line.values(world) if method == "POST" else None)

    fields = {f"{type(f).__module__}.{type(f).__name__}.{name}": each for f in made for name, each in f.fields.items()}
    assert len(fields) > 200
    assert_none([name for name, field in fields.items() if lacks_a_limit(field) and not name.endswith(HELD_OTHERWISE)])
