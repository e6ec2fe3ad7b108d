"""A third rule set, which writes only what it must, gets a whole campaign from the apps."""

import re
from html import unescape
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve, reverse

from campaign.characters.models import Character
from campaign.encounters.models import Fight
from campaign.groups.access import Viewer
from campaign.groups.changes import changing
from campaign.groups.models import Campaign, Membership, User
from campaign.maps.building.operations import add_map
from rules.maps.contents import Token
from tests.support.dungeons import at, two_rooms
from tests.support.pages import Page
from tests.support.sessions import signed_in

LINK = re.compile(r'<(?:a|button)\b[^>]* (?:href|hx-get)="([/?][^"]*)"')

REFUSED = 409
"""A dialog that says why it cannot be used just now, as "Pass time" does during a fight."""

FOREIGN_WORDS = re.compile(
    r"BrandonQuest|Perrin|RuneQuest|D&D|\bgp\b|\bgold\b|\bsilver\b|penn(?:y|ies)|strike.rank|hit.location|\bphases?\b"
    r"|\b(?:STR|CON|SIZ|INT|POW|DEX|APP|SR)\b|magic.points|spell.points|\bcults?\b|saving.throw|experience.check",
    re.IGNORECASE,
)


class Table:
    """A GM and a player, with Ann (the player's) and Bob (nobody's). Both characters were made through the pages."""

    def __init__(self):
        self.gm = signed_in(User.objects.create(username="Gm"))
        self.gm.post(reverse("campaigns"), {"name": "Nursery", "rule_set": "toy"})
        self.campaign = Campaign.objects.get()
        user = User.objects.create(username="Player")
        Membership.objects.create(campaign=self.campaign, user=user, name="Player", role=Membership.Role.PLAYER)
        self.player = signed_in(user)
        Page(self.player, self.url("new-character")).press(name="Ann")
        Page(self.gm, self.url("new-character")).press(name="Bob")
        self.ann, self.bob = Character.objects.order_by("name")

    def url(self, name, *keys):
        return reverse(name, args=[self.campaign.key, *keys])

    def prepare(self):
        Page(self.gm, self.url("fight-new")).press(name="The sandpit", party=[self.ann.key])
        self.fight = Fight.objects.get()
        Page(self.gm, self.url("fight-characters", self.fight.key)).press(keys=[self.bob.key], side="foes")

    def page(self, person):
        return Page(person, self.fight.get_absolute_url())

    def press(self, person, **typed):
        response = self.page(person).press(**typed)
        assert response.status_code == 204, response.text

    def to_anns_die(self):
        self.prepare()
        self.player.post(self.url("dice-habit"), {"dice": "own"})
        self.press(self.gm)
        self.press(self.player)


@pytest.fixture
def table(db):
    return Table()


def test_a_player_edits_his_sheet(table):
    sheet = table.ann.get_absolute_url()
    assert "HP 10" in Page(table.player, sheet).text
    Page(table.player, table.url("sheet-edit", table.ann.key, "characteristics")).press(hit_points="7")
    text = Page(table.gm, sheet).text
    assert "HP 7" in text
    assert "Hit points 10 → 7" in text


def test_time_passes(table):
    assert table.gm.post(table.url("pass-time"), {"amount": 1, "unit": "hours"}).status_code == 204
    assert Campaign.objects.get().clock == table.campaign.clock + 3600


def test_a_fight_is_played_to_its_end_with_a_typed_die_and_an_undo(table):
    gm, player = table.gm, table.player
    table.to_anns_die()
    assert table.page(gm).title == "Damage"
    assert "Your roll" in Page(player, table.url("home")).text
    table.press(player, dice=["2"])
    assert "Bob: 8 HP" in table.page(player).text

    assert table.page(gm).send("undo").status_code == 204
    assert "Bob: 10 HP" in table.page(player).text
    table.press(player, dice=["6"])
    assert table.page(gm).title == "Bob’s turn"
    table.press(gm)
    table.press(player)
    table.press(player, dice=["4"])

    assert "Left standing: the party." in table.page(gm).text
    table.press(gm)
    assert Fight.objects.get().stage == "closed"
    assert "Ann hits Bob for 4." in table.page(player).text
    assert "HP 0" in Page(gm, table.bob.get_absolute_url()).text


def test_a_fight_on_a_map_hides_whoever_is_not_seen(table):
    gm = Viewer(Membership.objects.get(role="gm"))
    Character.objects.filter(pk=table.bob.pk).update(is_foe=True)
    with changing(gm, "A map") as change:
        terrain = two_rooms("open", ambient="bright")
        terrain.put(Token(table.ann.key, at(4, 0.5)), Token(table.bob.key, at(10, 0.5)))
        row = add_map(change, gm.campaign, "Two rooms", terrain.layout, terrain.contents)
    assert table.gm.post(table.url("fight-here", row.key)).status_code == 204
    table.fight = Fight.objects.get()
    assert "Bob" not in table.page(table.player).text
    table.gm.post(table.url("fight-move", table.fight.key, table.bob.key), {"x": 300, "y": 300})
    assert "Bob: 10 HP" in table.page(table.player).text
    row.refresh_from_db()
    assert [token["at"] for token in row.contents["tokens"]] == [[600, 75], [300, 300]]


def test_an_export_made_while_a_die_is_awaited_is_imported_and_plays_on(table):
    table.to_anns_die()
    file = SimpleUploadedFile("toy.zip", table.gm.get(table.url("campaign-file")).getvalue())
    response = table.gm.post(reverse("import-campaign"), {"file": file, "name": "Copy"})
    assert response.status_code < 400, response.context["form"].errors
    copy = Fight.objects.get(campaign__name="Copy").get_absolute_url()
    assert Page(table.gm, copy).press(dice=["3"]).status_code == 204
    assert "Bob: 7 HP" in Page(table.gm, copy).text
    assert "Bob: 10 HP" in table.page(table.gm).text


def crawl(person, start, within):
    """Follow every link and dialog once. Returns the routes that were reached, and what was wrong."""
    queue, seen, faults = [(start, "")], set(), []
    person.raise_request_exception = False
    while queue:
        url, origin = queue.pop()
        parts = urlsplit(url)
        address = (parts.path, *parse_qs(parts.query))
        if address in seen:
            continue
        seen.add(address)
        response = person.get(url)
        if response.status_code == 302:
            queue.append((response["Location"], url))
        elif response.status_code not in (200, REFUSED):
            faults.append(f"{response.status_code} from {url}, linked from {origin}: {response.exc_info}")
        elif url.startswith(within) and response["Content-Type"].startswith("text/html"):
            text = unescape(re.sub(r"<[^>]*>", " ", response.text))
            faults += [f"“{word}” on {url}" for word in set(FOREIGN_WORDS.findall(text))]
            links = LINK.findall(response.text)
            queue += [(urljoin(url, unescape(link)), url) for link in links]
    return {resolve(path).url_name for path, *_ in seen}, faults


@pytest.mark.slow
@pytest.mark.parametrize("who", ["gm", "player"])
def test_every_link_opens_and_no_page_speaks_of_another_rule_set(table, who):
    table.to_anns_die()
    routes, faults = crawl(getattr(table, who), f"{table.url('search')}?q=Ann", table.url("home"))
    assert not faults, "\n".join(faults)
    assert routes >= {
        "sheet",
        "sheet-edit",
        "fight-page",
        "fight-log",
        "fights",
        "home",
        "chronicle",
        "planner",
        "money",
    }


@pytest.mark.slow
def test_so_do_the_links_of_a_prepared_fight_and_of_a_closed_one(table):
    table.prepare()
    page = table.fight.get_absolute_url()
    routes, faults = crawl(table.gm, page, page)
    assert not faults, "\n".join(faults)
    assert "fight-settings" in routes
    table.press(table.gm)
    assert table.gm.post(table.url("fight-end", table.fight.key)).status_code == 204
    _, faults = crawl(table.gm, page, page)
    assert not faults, "\n".join(faults)


def test_its_fight_hints_only_at_keys_that_it_has(table):
    table.to_anns_die()
    main = table.page(table.gm).main.partition("</main>")[0]
    *_, hints = re.findall(r"<ul[^>]* data-keys hidden>(.*?)</ul>", main, re.DOTALL)  # The map's own come first.
    assert re.findall(r"<kbd>(.*?)</kbd>", hints) == ["Enter", "0–9"]


def test_what_it_leaves_out_of_a_fight_is_not_found(table):
    table.to_anns_die()
    fight, ann = table.fight.key, table.ann.key
    of_the_fight = [table.url(f"fight-{name}", fight) for name in ("situation", "skip", "rehearsal")]
    of_a_fighter = [table.url(f"fight-{name}", fight, ann) for name in ("correct", "plan", "preview", "harm")]
    assert {table.gm.get(url).status_code for url in of_the_fight + of_a_fighter} == {404}
    buttons = [table.url(f"fight-{name}", fight, ann) for name in ("hide", "remove", "plan", "abort")]
    assert {table.gm.post(url).status_code for url in buttons} == {404}
