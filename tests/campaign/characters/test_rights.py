from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.characters.items.urls import urlpatterns as item_patterns
from campaign.characters.models import Character
from campaign.characters.panels import Drawer
from campaign.characters.urls import sheet_patterns
from campaign.groups.models import Membership
from campaign.live.panels import Shared
from campaign.rulesets.brandonquest.editing import subject_of
from campaign.rulesets.brandonquest.sheet.editors import EDITORS
from campaign.rulesets.brandonquest.sheet.urls import urlpatterns as brandonquest_patterns
from tests.support.characters import text
from tests.support.sheets import Tab, edit, last_change, page, url_of

READS = ("sheet", "sheet-stream", "sheet-history", "portrait")
WRITES = ("change-portrait", "archive-character", "sheet-roll", "sheet-tick", "sheet-experience")


def statuses(person, character):
    reads = {person.get(url_of(route, character)).status_code for route in READS}
    editors = [url_of("sheet-edit", character, part) for part in EDITORS]
    writes = {person.post(url).status_code for url in (*editors, *(url_of(route, character) for route in WRITES))}
    return reads, writes | {person.get(url).status_code for url in editors}


def upload(person, character):
    content = BytesIO()
    Image.new("RGB", (1024, 600), "teal").save(content, "PNG")
    return person.post(
        url_of("change-portrait", character), {"picture": SimpleUploadedFile("a.png", content.getvalue())}
    )


def test_every_route_is_tried_here():
    """Those of items are tried for each rule set, from ``tests/support/rights/items.py``."""
    routes = {route.name for route in (*sheet_patterns, *brandonquest_patterns) if route not in item_patterns}
    assert routes == {*READS, *WRITES, "sheet-edit", "new-character"}


def test_other_players_only_read_and_outsiders_find_nothing(yrsa, owner, other, outsider):
    upload(owner, yrsa)
    assert statuses(other, yrsa) == ({200, 204}, {403})
    assert statuses(outsider, yrsa) == ({404}, {404})
    read = other.get(url_of("sheet", yrsa)).text
    assert not any(control in read for control in ('form="roller"', "/edit/", "Undo"))


def test_to_a_player_a_foe_does_not_exist(make_character, gm, owner):
    foe = make_character("Lurker", is_foe=True)
    upload(gm, foe)
    reads, writes = statuses(owner, foe)
    assert (reads, writes) == ({404}, {404})
    assert (reads, writes) == statuses(owner, Character(campaign=foe.campaign, key="nobody"))


def test_the_gms_notes_and_their_history_stay_his(yrsa, gm, owner):
    before = owner.get(url_of("sheet", yrsa)).context["panels"]
    edit(gm, yrsa, "gm-notes", text="A changeling")
    assert "A changeling" in page(gm, yrsa)
    assert "GM’s notes edited" in page(gm, yrsa)
    assert owner.get(url_of("sheet", yrsa)).context["panels"] == before
    assert "notes" not in text(owner.get(url_of("sheet-history", yrsa)))
    assert {owner.get(url_of("sheet-edit", yrsa, part)).status_code for part in ("gm-notes", "checks")} == {403}


def test_a_borrower_edits_while_the_owner_is_away_but_cannot_archive(yrsa, owner, other):
    Character.objects.filter(pk=yrsa.pk).update(lent_to=other.membership)
    assert other.get(url_of("sheet-edit", yrsa, "notes")).status_code == 403
    Membership.objects.filter(pk=owner.membership.pk).update(away=True)
    edit(other, yrsa, "notes", text="Borrowed")
    assert other.post(url_of("archive-character", yrsa)).status_code == 403

    assert "Archive Yrsa?" in text(owner.get(url_of("archive-character", yrsa)))
    owner.post(url_of("archive-character", yrsa))
    assert (owner.get(url_of("sheet", yrsa)).status_code, last_change(yrsa).label) == (404, "Yrsa: archived")


def test_only_the_gm_gives_a_character_to_another_player(yrsa, gm, owner, other, outsider):
    assert "owner" not in Tab(owner, yrsa, "details").values
    assert "owner" in Tab(gm, yrsa, "details").save(owner=outsider.membership.key)
    edit(gm, yrsa, "details", owner=other.membership.key, name="Ursa")
    assert last_change(yrsa).label == "Yrsa: name Yrsa → Ursa, player Owner → Other"
    assert owner.get(url_of("sheet-edit", yrsa, "details")).status_code == 403


def test_notes_are_markdown_and_never_markup(yrsa, owner, other):
    edit(
        owner,
        yrsa,
        "notes",
        text="# Debts\r\n**Hesk** <script>x</script> [a](javascript:x) ![b](https://example.org/b)",
    )
    notes = other.get(url_of("sheet", yrsa)).context["panels"]["notes"]
    assert "<h3>Debts</h3>" in notes
    assert "<strong>Hesk</strong> &lt;script&gt;" in notes
    assert not any(markup in notes for markup in ("<script", "<img", 'href="javascript'))


@pytest.mark.parametrize(("part", "field", "most"), [("notes", "text", 20_000), ("details", "name", 60)])
def test_text_has_a_stated_limit(yrsa, owner, part, field, most):
    tab = Tab(owner, yrsa, part)
    assert tab.save({field: "é" * (most + 1)}) == {field: f"At most {most} characters; this has {most + 1}."}
    assert tab.save({field: "é" * most}) == {}


def test_a_portrait_is_shrunk_shown_and_removed(yrsa, owner, other):
    url = url_of("change-portrait", yrsa)
    assert "not a whole JPEG" in text(owner.post(url, {"picture": SimpleUploadedFile("a.png", b"words")}))
    assert upload(owner, yrsa).status_code == 204
    assert Image.open(BytesIO(other.get(url_of("portrait", yrsa)).content)).size == (512, 300)
    owner.post(url, {"remove": "on"})
    assert other.get(url_of("portrait", yrsa)).status_code == 404


def test_an_open_page_loses_its_controls_when_the_character_changes_hands(yrsa, gm, owner, other):
    drawer = Drawer()

    def has_controls():
        return any('form="roller"' in panel.html for panel in drawer.draw(subject_of(owner.viewer, yrsa.key), Shared()))

    assert has_controls()
    edit(gm, yrsa, "details", owner=other.membership.key)
    assert not has_controls()
