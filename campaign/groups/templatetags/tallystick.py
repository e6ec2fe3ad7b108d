"""The small pieces that every page draws with."""

import math
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.groups.models import new_key
from rules.events import Cited, Die, Linked, Name, Term, minus
from rules.marks import flattened

register = template.Library()

MOST_NOTCHES = 16


@register.simple_tag
@lru_cache(maxsize=256)
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def request_id() -> SafeString:
    """For forms that are sent without htmx, so that sending one twice does its work once."""
    return format_html('<input type="hidden" name="request_id" value="{}">', new_key())


@register.simple_tag
def tally(left: int, whole: int, kind: str = "") -> SafeString:
    """One notch a point, in fives. Past ``MOST_NOTCHES`` a notch stands for several points."""
    notches = min(whole, MOST_NOTCHES)
    cut = 0
    if whole > 0:
        cut = math.ceil(max(0, min(left, whole)) * notches / whole)
    if not kind and 2 * left <= whole:
        kind = "low"
    return format_html(
        '<svg class="tally {0}" width="{1}" viewBox="0 0 {1} 12" preserveAspectRatio="none" aria-hidden="true">'
        '<path class="tally-lost" d="M0 11h{1}"/><path class="tally-left" d="M0 6h{2}"/></svg>',
        f"is-{kind}" if kind else "",
        _length(notches),
        _length(cut),
    )


def _length(notches: int) -> int:
    return 5 * notches + 3 * ((notches - 1) // 5) if notches > 0 else 0


@register.filter
def words(terms: Iterable[Term]) -> SafeString:
    """Terms that were settled for their reader. A secret that was not is left out."""
    return SafeString("".join(map(_markup, terms)))


def _markup(term: Term) -> str:
    if isinstance(term, str):
        return escape(flattened(term))
    if isinstance(term, Die):
        return format_html('<span class="die">{}</span>', term.face)
    if isinstance(term, Linked):
        classes = "link is-missing" if term.is_missing else "link"
        return format_html('<a class="{}" href="{}">{}</a>', classes, term.url, term.text)
    if isinstance(term, Name):
        return format_html("<b>{}</b>", flattened(term.text))
    if isinstance(term, Cited):
        return format_html('<a href="{}">{}</a>', reverse("rule", args=[term.rule]), term.text)
    return ""


register.filter(minus)
