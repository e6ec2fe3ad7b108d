from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaign.groups.access import Viewer, viewer_of
from campaign.pages.search import matching
from campaign.pages.search.things import GROUPS, Thing, things
from campaign.rulebook import search as rulebook

MOST_SHOWN = 20
MOST_RULES = 6


@dataclass(frozen=True)
class Group:
    name: str
    count: int
    hits: list[tuple[Thing, str]]  # each with the excerpt that it was found by


def _groups(viewer: Viewer, query: str) -> list[Group]:
    """The group with the best match comes first, and the rules last."""
    words = matching.words_of(query)
    if not (terms := words - rulebook.FILLER or words):
        return []
    scored = [(merit, each) for each in things(viewer) if (merit := matching.merit(terms, each.name, each.text))]
    scored.sort(key=lambda hit: (-hit[0], GROUPS.index(hit[1].group), len(hit[1].name)))
    groups = []
    for name in dict.fromkeys(each.group for _, each in scored):
        found = [each for _, each in scored if each.group == name]
        hits = [(each, matching.excerpt(terms, each.name, each.text)) for each in found[:MOST_SHOWN]]
        groups.append(Group(name, len(found), hits))
    if rules := [hit.rule for hit in rulebook.search(query)[:MOST_RULES]]:
        hits = [(Thing("Rules", rule.title, rule.summary, reverse("rule", args=[rule.id])), "") for rule in rules]
        groups.append(Group("Rules", len(hits), hits))
    return groups


@require_safe
def search(request: HttpRequest, campaign: str) -> HttpResponse:
    viewer, query = viewer_of(request, campaign), request.GET.get("q", "")[: rulebook.LONGEST_QUERY].strip()
    return render(request, "pages/search.html", {"section": "search", "query": query, "groups": _groups(viewer, query)})
