"""Where the party is, and what lies where. Only the functions that take a viewer keep secrets."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaign.characters.queries import party
from campaign.groups.access import Viewer
from campaign.groups.changes import row_name, touches_of
from campaign.groups.models import Campaign, Change
from campaign.maps import queries as maps
from campaign.maps.loading import maps as all_maps
from campaign.maps.models import Map
from campaign.world.models.pages import ALL, Page
from campaign.world.models.travel import Geography, Way, Whereabouts
from campaign.world.pages.queries import shared_pages

STROLL = 30
"""In tenths. What is no farther than this is at hand."""


def places(campaign: Campaign) -> QuerySet[Page]:
    """Nobody travels to a private page."""
    return shared_pages(campaign).filter(kind=Page.Kind.PLACE).defer("text")


def place_named(campaign: Campaign, key: str) -> Page:
    place = get_object_or_404(places(campaign), key=key)
    place.campaign = campaign
    return place


def is_there(page: Page | None) -> bool:
    """A place may have been deleted since, or made into a page of another kind."""
    return page is not None and page.is_place and not (page.archived or page.is_private)


def party_place(campaign: Campaign) -> Whereabouts | None:
    """Its ``place`` is the last that it reached."""
    rows = Whereabouts.objects.filter(campaign=campaign, key=Whereabouts.KEY, archived=False)
    row = rows.select_related("place", "heading").defer("place__text", "heading__text").first()
    if row is None or not is_there(row.heading or row.place):
        return None
    return row


def party_place_keys(campaign: Campaign) -> tuple[str, str]:
    """Of its ``place`` and its ``heading``, for one who has the pages at hand and can tell whether they are there."""
    rows = Whereabouts.objects.filter(campaign=campaign, key=Whereabouts.KEY, archived=False)
    place, heading = rows.values_list("place__key", "heading__key").first() or ("", "")
    return place or "", heading or ""


def party_place_for(viewer: Viewer) -> Whereabouts | None:
    """Nothing, if it is at a place that he may not see. On the road, he may see neither end."""
    row = party_place(viewer.campaign)
    if row and (row.is_on_road or (row.place and row.place.is_seen_by(viewer))):
        return row
    return None


def geographies(campaign: Campaign) -> QuerySet[Geography]:
    return Geography.objects.filter(campaign=campaign, archived=False)


def geography_of(campaign: Campaign, place: str) -> Geography:
    """Unsaved, if nothing has been said of it."""
    rows = geographies(campaign).select_related("picture").defer("picture__content", "picture__imported")
    return rows.filter(key=place).first() or Geography(campaign=campaign, key=place)


def ways(campaign: Campaign) -> QuerySet[Way]:
    return Way.objects.filter(campaign=campaign, archived=False)


def way_between(campaign: Campaign, one: str, other: str) -> Way | None:
    return ways(campaign).filter(Q(start__key=one, end__key=other) | Q(start__key=other, end__key=one)).last()


def nearest_way(viewer: Viewer, place: Page) -> tuple[Way, Page] | None:
    """The shortest that leads to a place which he may see, with that place."""
    rows = ways(viewer.campaign).filter(Q(start=place) | Q(end=place)).order_by("distance", "id")
    for way in rows.select_related("start", "end").defer("start__text", "end__text"):
        other = way.end if way.start_id == place.pk else way.start
        if is_there(other) and other.is_seen_by(viewer):
            return way, other
    return None


def region_keys(campaign: Campaign) -> set[str]:
    """The places inside which one travels: the wide, those around a long way, and unmeasured ones with encounters."""
    is_region = Q(across__gt=STROLL) | (Q(across=0) & ~Q(encounters=""))
    keys = set(geographies(campaign).filter(is_region).values_list("key", flat=True))
    for one, other in ways(campaign).filter(distance__gt=STROLL).values_list("start__parent", "end__parent"):
        if one == other and one:
            keys.add(one)
    return keys


def maps_of(viewer: Viewer, geography: Geography) -> list[Map]:
    """The one gate to a place's maps. A player has those that he may open, and those that the party has been on."""
    if not geography.maps:
        return []
    rows = list(all_maps(viewer.campaign).filter(key__in=geography.maps).order_by("name", "id"))
    if viewer.is_gm:
        return rows
    in_play = set(maps.visible_to(viewer).values_list("pk", flat=True))
    members = list(party(viewer.campaign).values_list("key", flat=True))
    return [row for row in rows if row.pk in in_play or _was_trodden(viewer.campaign, row, members)]


def maps_at_hand(gm: Viewer) -> tuple[tuple[str, str], ...]:
    """The key and the name of each map of the place where the party is."""
    now = party_place(gm.campaign)
    if now is None or now.place is None or now.is_on_road:
        return ()
    return tuple((row.key, row.name) for row in maps_of(gm, geography_of(gm.campaign, now.place.key)))


def _was_trodden(campaign: Campaign, row: Map, members: list[str]) -> bool:
    """Its fog cannot tell, since the GM may have brushed some away while he prepared it."""
    stood = Q(pk__in=[])
    for key in members:
        stood |= Q(touched__contains=[{"row": row_name(row), "edits": [{"path": ["contents", "tokens", key]}]}])
    return campaign.changes.filter(stood, rows__contains=[row_name(row)], undone=False, undoes=None).exists()


def places_reached(campaign: Campaign, changes: QuerySet[Change]) -> list[str]:
    """The titles of those that the party came to in these Changes, in order, and that every player may see."""
    name = row_name(Whereabouts(key=Whereabouts.KEY))
    keys = [
        edit.after
        for change in changes.filter(rows__contains=[name], undone=False, undoes=None).order_by("id")
        for touch in touches_of(change)
        for edit in touch.edits
        if touch.row == name and edit.path == ("place",) and edit.after
    ]
    titles = dict(places(campaign).filter(key__in=keys, audience__contains=[ALL]).values_list("key", "title"))
    return [titles[key] for key in dict.fromkeys(keys) if key in titles]
