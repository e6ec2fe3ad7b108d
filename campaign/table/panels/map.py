"""The map on a viewer's table, with the fight on it if there is one."""

from collections import Counter
from itertools import islice

from campaign.characters.queries import eyes_of
from campaign.encounters.panels import field
from campaign.encounters.panels.page import READS_SCENE
from campaign.groups.access import Viewer
from campaign.live.panels import Part, Shared
from campaign.live.pieces import piece
from campaign.maps.loading import terrain_of
from campaign.maps.models import Map
from campaign.maps.panels import live
from campaign.maps.panels.things import Things
from campaign.maps.queries import MapView, view_of
from campaign.table import pointing
from campaign.table.shown import READS_SHOWN, Shown, eyes_in

READS = live.READS_MAP | READS_SCENE | READS_SHOWN
SQUARES_TO_A_PIN = 12


def panels(shown: Shown, viewer: Viewer, shared: Shared, prefix: str = live.PREFIX) -> list[Part]:
    loaded, is_gm = shown.fight, viewer.is_gm
    row = loaded.map if loaded else shown.map
    map_key, fight_key = shown.map_key, shown.fight_key
    audience = map_key, fight_key, is_gm
    if row:
        view = view_of(row, is_gm=is_gm, shared=shared, fight=loaded)
    elif loaded:
        view = shared.once(("blank", audience), lambda: field.blank_view(loaded, loaded.scene_for(viewer), is_gm=is_gm))
    else:
        return [live.nothing(prefix)]

    things = Things(view, prefix)
    rows: list[Part] = []
    if row:
        rows += shared.once(("ground", audience, prefix), lambda: [*live.ground(things, row), *live.fixtures(things)])
    if loaded:
        scene, marks = loaded.scene_for(viewer), loaded.part.marks(loaded, viewer, shared)
        rows += field.underlays(things, scene, marks)
        # With no map to hide anyone, the tokens are the scene's, which the GM and the players often share.
        tokens = "tokens", audience if row else scene, prefix
        rows.append(shared.once(tokens, lambda: live.tokens(things, field.roles(scene, marks))))
        rows.append(field.measures(things, scene, marks, loaded.part.unit))
        eyes, focus = eyes_of(viewer, loaded.characters.values()), marks.focus
    else:
        rows.append(shared.once(("tokens", audience, prefix), lambda: live.tokens(things)))
        eyes, focus = eyes_in(viewer, shared), ""
    own = " ".join(token.key for token in view.tokens if token.key in (eyes or ()))
    pin = shared.once(("pin here", map_key), lambda: _pin_here(view, row)) if row and is_gm and not loaded else ""
    rows.append(things.row("own", "own", own=own, focus=focus, pin=pin, is_held=view.is_held))

    place = map_key or fight_key
    routes = piece(
        "table/map_routes.html",
        campaign_key=viewer.campaign.key,
        place=place,
        map_key=map_key,
        fight_key=fight_key,
        is_gm=is_gm,
        is_closed=bool(loaded and loaded.fight.stage == "closed"),
    )
    panel = live.panel(things, viewer, {"place": place, "map_key": map_key, "routes": routes}, rows)
    return [panel, *pointing.tuned_to(place, is_gm=is_gm)]


def _pin_here(view: MapView, row: Map) -> str:
    """The key of the pin of the room that the party is in: the nearest in a clear line, for most of them."""
    if not view.pins:
        return ""
    terrain, farthest = terrain_of(row, row.campaign.clock), SQUARES_TO_A_PIN * view.square
    nearest: Counter[str] = Counter()
    for at in (token.at for token in view.tokens if not (token.is_foe or token.state)):
        pins = sorted(view.pins, key=lambda pin: at.distance(pin.at))
        in_line = (pin.key for pin in pins if at.distance(pin.at) <= farthest and terrain.is_clear(at, pin.at))
        nearest.update(islice(in_line, 1))
    return max(nearest, key=nearest.__getitem__, default="")
