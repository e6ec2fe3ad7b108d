import re

from tests.support.cast import new_character
from tests.support.fights import swordsman


def test_no_token_covers_a_distance(prepared, gm):
    """Yrsa stands at −150, so Near is just half way to Far."""
    for name, x in (("Near", 1850), ("Far", 3850)):
        prepared.bring(new_character(gm, name, is_foe=True, sheet=swordsman(5)), x)
    labels = re.findall(r'<text class="map-text" x="(\d+)" y="0">(\d+ m)<', prepared.enter().page().html)
    places = {words: int(x) for x, words in labels}
    assert places["20 m"] == 850
    assert min(abs(places["40 m"] - x) for x in (850, 1850, 3850)) >= 300


def test_a_distance_with_no_room_among_the_tokens_is_left_out(prepared, gm):
    for number, x in enumerate((-50, 50, 150, 250)):
        prepared.bring(new_character(gm, f"Rank {number}", is_foe=True, sheet=swordsman(5)), x)
    labels = re.findall(r'<text class="map-text" x="-?\d+" y="0">(\d+) m<', prepared.enter().page().html)
    assert not {"3", "4"} & set(labels)
