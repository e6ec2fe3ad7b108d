"""What links ask of the index. To each of these, a thing that the viewer may not see is one that does not exist."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Length

from campaign.groups.access import Viewer
from campaign.search import excerpts, gate
from campaign.search.entries import kind_of
from campaign.search.gate import SHOWN, Thing
from campaign.search.listings import link_to_name
from campaign.search.models import Listing
from campaign.search.terms import LONGEST_QUERY, Term, all_of, corrected, matches, terms_of
from campaign.search.words import name_key

MOST_MENTIONS = 50
MENTION = 90

HELD = "item:held."
"""An item gets a new key as it changes hands. So its reference has two parts, and either is enough to find it."""

BEST_FIRST = ("precedence", "is_secret", "reference", "url")


class Mention(NamedTuple):
    thing: Thing
    excerpt: str


def look_up(viewer: Viewer, references: Iterable[str]) -> dict[str, Thing]:
    if not (forms := {reference: _forms(reference) for reference in references if "\x00" not in reference}):
        return {}
    listings = gate.linkable_by(viewer).filter(references__overlap=[form for each in forms.values() for form in each])
    best: dict[str, Listing] = {}
    for listing in listings.only(*SHOWN, "references").order_by(*BEST_FIRST):
        for reference in listing.references:
            best.setdefault(reference, listing)
    found = {}
    for reference, its_forms in forms.items():
        if known := [best[form] for form in its_forms if form in best]:
            found[reference] = Thing.of(known[0], viewer.campaign.key)
    return found


def _forms(reference: str) -> list[str]:
    if reference.startswith(HELD):
        return [HELD + part for part in reference.removeprefix(HELD).split(".")]
    return [reference]


def all_named(viewer: Viewer, names: Iterable[str]) -> dict[str, list[Thing]]:
    """For each name that anything has, all that have it, the best first. Names go before aliases and former names."""
    if not (keys := {name: name_key(name) for name in names}):
        return {}
    wanted = list(keys.values())
    listings = gate.linkable_by(viewer).filter(Q(names__overlap=wanted) | Q(former_names__overlap=wanted))
    ordered = list(listings.only(*SHOWN, "names", "former_names").order_by(*BEST_FIRST))
    called = [(each.names[0], each) for each in ordered]
    called += [(key, each) for each in ordered for key in each.names[1:]]
    called += [(key, each) for each in ordered for key in each.former_names]
    known: dict[str, dict[str, Thing]] = {}
    for key, listing in called:
        known.setdefault(key, {}).setdefault(_identity(listing), Thing.of(listing, viewer.campaign.key))
    return {name: list(known[key].values()) for name, key in keys.items() if key in known}


def _identity(listing: Listing) -> str:
    """One broadsword is as good as another."""
    return f"item:{listing.name}" if kind_of(listing.reference) == "item" else listing.reference


def named(viewer: Viewer, names: Iterable[str]) -> dict[str, Thing]:
    return {name: things[0] for name, things in all_named(viewer, names).items()}


def suggest(viewer: Viewer, typed: str, limit: int = 8) -> list[Thing]:
    """By the beginnings of the words in names and aliases. With nothing typed, the first pages."""
    linkable = gate.linkable_by(viewer)
    if terms := terms_of(typed, shortest_stem=1):
        found = _suggested(linkable, typed, terms, limit)
        if not found and (forgiving := corrected(terms, linkable, "title", viewer.campaign)) != terms:
            found = _suggested(linkable, typed, forgiving, limit)
    else:
        # Not by id, which would show that a secret passage had been edited.
        found = list(linkable.only(*SHOWN).order_by("precedence", "name", "reference")[:limit])
    return [Thing.of(listing, viewer.campaign.key) for listing in found]


def _suggested(among: QuerySet[Listing], typed: str, terms: list[Term], limit: int) -> list[Listing]:
    key = name_key(typed[:LONGEST_QUERY])
    closeness = Case(
        When(Q(names__contains=[key]), then=0), When(Q(names__0__startswith=key) & ~Q(kind="rule"), then=1), default=2
    )
    found = among.filter(matches("title", all_of(terms))).alias(closeness=closeness).only(*SHOWN)
    distinct: dict[str, Listing] = {}
    # A hundred foes may each have a spear.
    for listing in found.order_by("closeness", "precedence", Length("name"), *BEST_FIRST[1:])[: 50 * limit]:
        distinct.setdefault(_identity(listing), listing)
    return list(distinct.values())[:limit]


def is_linked(viewer: Viewer, reference: str) -> bool:
    """Whether any passage that he may read has this link or picture."""
    return gate.visible_to(viewer).filter(links__overlap=[reference]).count() > 0


def mentions(viewer: Viewer, reference: str) -> list[Mention]:
    """The first ``MOST_MENTIONS`` of the things that link to it."""
    target = gate.linkable_by(viewer).filter(references__overlap=[reference])
    if not (found := list(target.only("names", "former_names", "references").order_by(*BEST_FIRST))):
        return []
    called = [*found[0].names, *found[0].former_names]
    others = gate.visible_to(viewer).exclude(reference=reference).only(*SHOWN, "passages", "links")
    ordered = others.order_by("precedence", "order", "name", "reference")
    by_name = set(map(link_to_name, called))
    links = {*found[0].references, *by_name}
    linking = list(ordered.filter(links__overlap=list(links))[:MOST_MENTIONS])
    # Few links go by a name alone. Only then does it matter whether a namesake has the better claim to it.
    if any(by_name.intersection(listing.links) for listing in linking):
        names = [name for name, thing in named(viewer, called).items() if thing.reference == reference]
        links = {*found[0].references, *map(link_to_name, names)}
        linking = list(ordered.filter(links__overlap=list(links))[:MOST_MENTIONS])
    patterns = [re.compile(re.escape(name)) for name in called]
    return [Mention(Thing.of(each, viewer.campaign.key), _mention(each, links, patterns)) for each in linking]


def _mention(listing: Listing, links: set[str], names: list[re.Pattern[str]]) -> str:
    text = next(text for text, its_links in listing.passages if links.intersection(its_links))
    return excerpts.around(text, names, MENTION)
