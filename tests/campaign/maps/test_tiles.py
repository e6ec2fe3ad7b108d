"""The party's tiles hold what it has seen, and depend on nothing else."""

from io import BytesIO

import numpy as np
import pytest
import shapely
from PIL import Image

from campaign.groups import undo
from campaign.groups.changes import as_json, changing
from campaign.groups.models import PicturePiece
from campaign.groups.pictures import original_of
from campaign.maps.building.operations import add_map
from campaign.maps.loading import fog_of, terrain_of
from campaign.maps.models import Map
from campaign.maps.tiles.manifest import layers_of
from campaign.maps.tiles.pyramid import decoded, scratch_file
from campaign.maps.tiles.uploads import map_picture
from campaign.table.models import Showing
from campaign.transfer.saves import discarding
from campaign.transfer.saves.loading import import_campaign
from rules.maps.contents import Contents, Door
from rules.maps.layout import Box, Layout, Shape, Wall
from rules.maps.memory import Memory
from rules.maps.senses import Eye
from rules.refusal import Refused
from tests.support.dungeons import SQUARE, at, room
from tests.support.exports import exported
from tests.support.tiles import addresses_of, file_of, noise, pixels_of

pytestmark = pytest.mark.django_db

HALL = room(1, 1, 6, 5)
FLOOR, INK, BAND = [0xEA, 0xDF, 0xC4, 255], [0x17, 0x11, 0x0C, 255], [0x4A, 0x3C, 0x2B, 255]


def new_map(gm, *shapes, doors=(), picture=None, **more):
    layout = Layout(SQUARE, shapes, ambient="bright", picture=more.pop("box", None), **more)
    with changing(gm.viewer, "A map") as change:
        row = add_map(change, gm.membership.campaign, "Barrow", layout, Contents(tuple(doors)), picture=picture)
    show(row)
    return Map.objects.get(pk=row.pk)


def show(row):
    Showing.objects.update_or_create(campaign=row.campaign, key=Showing.KEY, defaults={"map": row})


def reveal(gm, row, area):
    with changing(gm.viewer, "Revealed") as change:
        change.update(row, fog=fog_of(row).revealing(area).chunks)
    return row


def look(gm, row, x=3, y=3):
    return reveal(gm, row, terrain_of(row, 0).in_sight([Eye(at(x, y))]))


def squares(*box):
    return shapely.box(*(side * SQUARE for side in box))


def sent(person, row, levels=(2, 3, 6)):
    """All that a player's page is told and can fetch, but for the map's own address."""
    show(row)
    [layer] = layers_of(row, is_gm=False)
    responses = [person.get(url) for level in levels for url in addresses_of(layer, level).values()]
    return layer.parts, [(each.status_code, each["Cache-Control"], each.content) for each in responses]


def tile(person, row, layer="party", level=3, x=0, y=0):
    [found] = [each for is_gm in (True, False) for each in layers_of(row, is_gm=is_gm) if each.name == layer]
    return pixels_of(person.get(addresses_of(found, level)[x, y]).content)


def colour(pixels, x, y):
    """At a place in squares, on a tile of level 3."""
    return pixels[int(y * 64), int(x * 64)].tolist()


def test_the_party_has_its_room_with_the_walls_and_nothing_beyond(gm, owner):
    row = look(gm, new_map(gm, HALL, room(1, 6.5, 6, 1.5)))
    party, whole, seen = tile(owner, row), tile(gm, row, "whole"), tile(gm, row, "seen")
    assert [colour(party, 3.5, y) for y in (3.5, 6, 6.2)] == [FLOOR, INK, BAND]
    assert not party[int(6.4 * 64) :, :, 3].any()
    assert colour(whole, 3.5, 7.5) == FLOOR
    assert [colour(seen, 3.5, y)[3] for y in (3.5, 7.5)] == [255, 0]


DIAMOND = Shape("diamond", (at(3, 0), at(7, 4), at(3, 8), at(-1, 4)))
OFF_THE_GRID = room(1, 1, 6.34, 5)
SECRET_WAYS = {
    "on the grid": (HALL, room(7, 2, 5, 1), (at(7, 2), at(7, 3))),
    "off the grid": (OFF_THE_GRID, room(7, 2.3, 5, 0.9), (at(7.34, 2.3), at(7.34, 3.2))),
    "in a recess": (HALL, room(7, 2, 5, 1), (at(7.5, 2), at(7.5, 3))),
    "in a round room": (room(0, 0, 8, 8, is_round=True), room(4, 3, 8, 1), (at(8, 3), at(8, 4))),
    "aslant": (DIAMOND, Shape("way", (at(4, 1), at(7, -2), at(8, -1), at(5, 2))), (at(4, 1), at(5, 2))),
}


@pytest.mark.parametrize("way", SECRET_WAYS)
def test_an_unfound_secret_door_is_the_wall_that_it_seems(gm, owner, way):
    hall, corridor, ends = SECRET_WAYS[way]
    door = Door("door", ends, secret=True)
    plain = look(gm, new_map(gm, hall))
    secret = look(gm, new_map(gm, hall, corridor, room(8, 2, 3, 3, kind="water"), room(30, 0, 5, 5), doors=[door]))
    assert sent(owner, secret) == sent(owner, plain)


def test_a_door_is_wall_until_the_party_remembers_it(gm, owner):
    hall, corridor, ends = SECRET_WAYS["on the grid"]
    row = look(gm, new_map(gm, hall, corridor, doors=[Door("door", ends)]))
    assert colour(tile(owner, row), 7.2, 2.5) == BAND
    with changing(gm.viewer, "Noticed") as change:
        change.update(row, remembered=Memory((Door("door", ends),)))
    assert colour(tile(owner, row), 7.1, 2.5)[3] == 0


def test_what_lies_just_inside_the_fog_leaves_no_trace(gm, owner):
    hidden = room(4.2, 2, 0.6, 0.6, kind="rock"), room(4, 3, 2, 1, kind="water"), room(4, 4, 2, 1, kind="steps")
    rows = new_map(gm, HALL), new_map(gm, HALL, *hidden, walls=(Wall("wall", (at(4.2, 1), at(4.2, 6))),))
    one, other = (sent(owner, reveal(gm, row, squares(0, 0, 4, 8))) for row in rows)
    assert one == other


def test_a_step_changes_only_the_tiles_that_it_touches_and_undo_takes_it_back(gm, owner):
    row = look(gm, new_map(gm, HALL, room(18, 2, 4, 4)))
    before = addresses_of(layers_of(row, is_gm=False)[0], 3)
    after = addresses_of(layers_of(look(gm, row, 20, 4), is_gm=False)[0], 3)
    assert after.items() - before.items() == {((2, 0), after[2, 0])}
    served = owner.get(after[2, 0])
    assert "immutable" in served["Cache-Control"]
    assert pixels_of(served.content).any()

    undo.undo(gm.viewer, gm.membership.campaign.changes.latest("id"))
    served = owner.get(after[2, 0])
    assert (served["Cache-Control"], pixels_of(served.content).any()) == ("no-store", False)
    assert served.content == owner.get(after[2, 0].replace("x=2", "x=200")).content


def test_rebuilding_what_has_been_seen_changes_its_tiles_address(gm):
    row = look(gm, new_map(gm, HALL))
    before = layers_of(row, is_gm=False)
    Map.objects.update(layout=as_json(Layout(SQUARE, (HALL, room(2, 2, 1, 1, kind="water")))))
    assert layers_of(Map.objects.get(), is_gm=False) != before


def test_a_map_that_is_revealed_ahead_has_no_tiles_until_it_is_shown(gm, owner):
    [layer] = layers_of(look(gm, new_map(gm, HALL)), is_gm=False)
    Showing.objects.update(map=None)
    assert owner.get(addresses_of(layer, 3)[0, 0]).status_code == 404


def test_no_unseen_pixel_of_a_picture_reaches_the_party_nor_does_its_size(gm, owner):
    """At 100 pixels to a square, the party sees from (1, 1) to (5, 4)."""
    small, large = noise(700, 500), noise(2100, 1300, seed=2)
    large.paste(small.crop((100, 100, 500, 400)), (100, 100))
    rows = [
        new_map(gm, picture=map_picture(file_of(each)), box=Box(0, 0, each.width * 3 // 2, each.height * 3 // 2))
        for each in (small, large)
    ]
    one, other = (sent(owner, reveal(gm, row, squares(1, 1, 5, 4)), levels=(1, 3, 5, 8)) for row in rows)
    assert one == other
    alpha = tile(owner, rows[1])[..., 3]
    assert alpha[80:240, 80:304].all()
    assert alpha[64:256, 64:320].sum() == alpha.sum()


def test_a_picture_keeps_its_detail_and_its_alpha_through_an_export(gm):
    stripes = np.zeros((256, 3000, 4), dtype=np.uint8)
    stripes[:128, :, 3], stripes[:, ::2, :3] = 255, 255
    file = file_of(Image.fromarray(stripes), compress_level=0)
    new_map(gm, picture=map_picture(file), box=Box(0, 0, 3000 * SQUARE // 64, 4 * SQUARE))
    copy = import_campaign(gm.user, BytesIO(exported(gm.membership.campaign)))
    row = Map.objects.get(campaign=copy)
    assert (row.picture.width, b"".join(original_of(row.picture))) == (3000, file)
    pixels = tile(gm, row, "whole")
    assert pixels[50, 0:20:2, 0].min() > 200 > 50 > pixels[50, 1:20:2, 0].max()
    assert not pixels[130:, :, 3].any()

    Map.objects.update(archived=True)
    discarding.clear_pictures(gm.viewer)
    assert set(PicturePiece.objects.values_list("campaign", flat=True)) == {copy.pk}


@pytest.mark.parametrize("options", [{"lossless": True, "exact": True}, {}, {"save_all": True}])
def test_a_webp_is_read_pixel_for_pixel_and_one_that_is_cut_short_is_refused(options):
    image = noise(300, 200)
    image.putalpha(noise(300, 200, seed=2).getchannel("R"))
    file = file_of(image, "WEBP", append_images=[noise(300, 200, seed=3)] * ("save_all" in options), **options)
    with scratch_file() as copy:
        copy.write(file)
        pixels = decoded(copy).read(0, np.arange(300), np.arange(200))
    assert pixels.tobytes() == Image.open(BytesIO(file)).convert("RGBa").tobytes()
    with pytest.raises(Refused, match="not a whole"):
        map_picture(file[:-2000])


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return file_of(noise(40, 30), "JPEG", exif=exif)


@pytest.mark.parametrize(
    ("make", "outcome"),
    [
        (turned, (30, 40)),
        (lambda: file_of(Image.new("CMYK", (40, 30)), "JPEG"), (40, 30)),
        (lambda: file_of(Image.new("I;16", (40, 30))), (40, 30)),
        (lambda: file_of(noise(40, 30), "WEBP"), (40, 30)),
        pytest.param(
            lambda: file_of(Image.new("L", (5100, 5100)), "WEBP", method=0), (5000, 5000), marks=pytest.mark.slow
        ),
        (lambda: file_of(noise(400, 300), "JPEG")[:20_000], "not_a_picture"),
        (lambda: file_of(noise(40, 30), "TIFF"), "not_a_picture"),
        (lambda: file_of(Image.new("1", (20_001, 1))), "picture_too_large"),
    ],
)
def test_what_is_taken_as_a_picture(make, outcome):
    try:
        picture = map_picture(make())
        found = picture.width, picture.height
    except Refused as refusal:
        found = refusal.code
    assert found == outcome
