"""A file that cannot be taken is refused with the reason, and changes nothing."""

import zipfile
from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.urls import reverse

from campaign.characters import roster
from campaign.characters.queries import characters, party
from campaign.encounters.queries import fights, running_fight
from campaign.groups.models import Campaign, Membership
from campaign.transfer.saves import archive
from rules.refusal import Refused
from tests.support.exports import exported, packed, unpacked
from tests.support.lived_in import RULE_SETS, gm_of, signed_in
from tests.support.pages import Page
from tests.support.refusals import refused
from tests.support.seeds import repeats

SHEET = ("characters.charactersheet", 0, "data")
GONE = object()


def put(parts, path, value):
    *way, last = path
    for step in way:
        parts = parts[step]
    if value is GONE:
        del parts[last]
    else:
        parts[last] = value


def nested(depth):
    return ["]", nested(depth - 1)] if depth else []


def touching(row, path, before, after):
    return [{"row": row, "edits": [{"path": path, "before": before, "after": after}]}]


FAULTS = [
    (("manifest.json", "version"), 99, "newer Tallystick: it has version 99"),
    (("manifest.json", "tallystick"), "character", "holds a character, not a campaign"),
    (("manifest.json",), GONE, "has no manifest.json"),
    (("dragons.hoard",), [{}], "newer Tallystick: it holds dragons.hoard"),
    ((*SHEET[:2], "format"), 9, "newer Tallystick: it has a document of format 9"),
    (("groups.campaign",), [], "exactly one campaign"),
    (("groups.campaign", 0, "rule_set"), "chess", "“chess” is not one of its choices"),
    (("groups.campaign", 0, "is_demo"), True, "a field “is_demo”"),
    (("groups.campaign", 0, "clock"), -1, "clock: Ensure this value is greater"),
    (("groups.campaign", 0, "own_calendar"), {"seasons": []}, "seasons must be 1 to 24"),
    (("groups.campaign", 0, "name"), "a\0b", "NUL"),
    (("groups.membership", 0, "user"), 1, "a field “user”"),
    (("groups.membership", 0, "role"), "player", "nobody is the game master"),
    (("groups.picture", 0, "width"), 5, "not of the size"),
    (("maps.map", -1, "layout", "square"), 0, "map “The bank” is not sound. The side of a square"),
    (("maps.map", -1, "layout", "walls"), [{"key": "a", "points": [[0, 0], [9, 9]] * 2501}], "at most 5,000 walls"),
    (("maps.map", -1, "contents", "doors"), [{"key": "a", "ends": [[1, 1], [1, 1]]}], "a door of no width"),
    (("maps.map", -1, "contents", "tokens"), GONE, "no list of tokens"),
    (("maps.map", -1, "fog"), {"0,0": "AAAA"}, "fog that cannot be read"),
    (("maps.map", -1, "remembered"), {"bodies": [{"key": "a", "at": [10**11, 0]}]}, "reaches at most"),
    (("characters.character", 0, "name"), "x" * 61, "character, row 1, name: .* at most 60"),
    (("characters.character", 0, "owner"), 1, "owner is “1”, which is not among"),
    (("characters.character", 0, "is_foe"), True, "nobody_owns_a_foe"),
    ((*SHEET, "skills"), [], r"Expected `object`, got `array` - at `\$.skills`"),
    ((*SHEET, "species"), "unicorn", "Yrsa.*’s sheet has an entry among the species, “unicorn”"),
    (
        ("downtime.agenda", 0, "data", "tasks"),
        [{"key": "a", "kind": "train", "subject": "x"}],
        "planner would not open",
    ),
    ((*SHEET, "items", 0, "enc"), "NaN", "NaN is out of range"),
    ((*SHEET, "later"), nested(70), "nested over 60 deep"),
    (("economics.entry", 0, "source"), "pauper", "A purse cannot go below zero"),
    (("economics.entry", 0, "amount"), "1.005", "decimal places"),
    (("encounters.fight", 0, "state", "fighters", 0, "key"), "nobody", "has the fighter “nobody”"),
    (("encounters.fight", 0, "waiting", "command", "type"), "Explode", "Invalid value 'Explode'"),
    (("groups.change", 0, "undoes"), "later", "not among the earlier rows"),
    (("groups.change", 0, "events"), [{"sentence": [["cited", "x", "a/b"]]}], "cannot be a rule’s id"),
    (("groups.change", 0, "touched"), touching("groups.user:Host", ["is_active"], False, True), "not in the file"),
    (("groups.change", 0, "touched"), touching("groups.campaign:this", ["key"], "a", "b"), "which no change can"),
    (("groups.change", 0, "touched"), touching("groups.campaign:this", ["clock"], "noon", 1), "clock: Expected"),
    (("groups.change", 0, "touched"), touching("groups.campaign:this", ["switches", "buy_back"], 101, 1), "<= 100"),
]


@pytest.mark.parametrize(("path", "value", "reason"), FAULTS, ids=[reason for *_, reason in FAULTS])
def test_a_fault_is_named(exports, bring, path, value, reason):
    parts = unpacked(exports["brandonquest"])
    put(parts, path, value)
    with pytest.raises(Refused, match=reason):
        bring(packed(parts))
    assert not Campaign.objects.exists()


def test_the_page_gives_the_reason_and_nothing_is_kept(exports, host, census):
    client, whole = signed_in(host), exports["perrin"]
    parts = unpacked(whole)
    parts["groups.change"].pop()
    flipped = bytearray(whole)
    flipped[whole.index(b"groups.change.jsonl") + 900] ^= 1
    before = census()
    for content, reason in [
        (b"", "That file is empty"),
        (b"Day,Amount\n1,2", "not a Tallystick export"),
        (whole[: len(whole) // 2], "cut short"),
        (bytes(flipped), "That file is damaged"),
        (packed(parts, recount=False), "groups.change does not have the"),
        (packed(parts, method=zipfile.ZIP_BZIP2), "a method other than deflate"),
    ]:
        response = client.post(reverse("import-campaign"), {"file": SimpleUploadedFile("a.zip", content)})
        assert (response.status_code, reason in response.text) == (422, True), reason
    assert census() == before


def test_a_file_that_unpacks_hugely_is_refused_unread(exports, bring):
    with zipfile.ZipFile(file := BytesIO(exports["perrin"]), "a", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("pictures/big.webp", bytes(40 * archive.MB))
    with refused("file_too_large", "unpacks to 40 MB"):
        bring(file.getvalue())


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("MOST_BYTES", "That file is over"), ("MOST_ROWS", "over 100 rows"), ("MOST_UNPACKED", "unpacks")],
)
def test_a_file_over_a_limit_is_taken_only_on_trust(exports, bring, monkeypatch, limit, reason):
    monkeypatch.setattr(archive, limit, 100)
    with pytest.raises(Refused, match=f"{reason}.*import --trust"):
        bring(exports["perrin"])
    assert exported(bring(exports["perrin"], trusted=True)) == exports["perrin"]


def test_a_party_far_over_its_limit_is_taken_only_on_trust(exports, bring, monkeypatch):
    size = sum(not (row["is_foe"] or row["archived"]) for row in unpacked(exports["perrin"])["characters.character"])
    monkeypatch.setattr(roster, "MOST_IN_A_PARTY", 1)
    with pytest.raises(Refused, match=f"has {size} characters.*at most 1.*import --trust"):
        bring(exports["perrin"])
    assert not Campaign.objects.exists()
    assert party(bring(exports["perrin"], trusted=True)).count() == size
    monkeypatch.setattr(roster, "MOST_IN_A_PARTY", size - 1)
    assert party(bring(exports["perrin"])).count() == size


def test_a_file_cannot_reach_the_rows_of_another_campaign(exports, bring):
    other = Campaign.objects.create(name="Elsewhere")
    seat = Membership.objects.create(campaign=other, name="Theirs")
    for path, value in [
        (("characters.character", 0, "owner"), seat.key),
        (("groups.change", 0, "touched"), touching(f"groups.campaign:{other.key}", ["name"], "Mine", other.name)),
        (("groups.change", 0, "touched"), touching(f"groups.membership:{seat.key}", ["role"], "gm", "player")),
    ]:
        put(parts := unpacked(exports["perrin"]), path, value)
        with pytest.raises(Refused, match=r"not in the file|not among"):
            bring(packed(parts))


def test_an_imported_change_cannot_undo_a_sheet_into_nonsense(exports, bring):
    parts = unpacked(exports["brandonquest"])
    row = f"{SHEET[0]}:{parts[SHEET[0]][0]['key']}"
    touched = touching(row, ["data", "free_checks"], 10**6, parts[SHEET[0]][0]["data"]["free_checks"])
    parts["groups.change"].append(parts["groups.change"][0] | {"key": "forged", "touched": touched})
    campaign = bring(content := packed(parts), trusted=True)
    response = signed_in(gm_of(campaign).membership.user).post(reverse("undo", args=[campaign.key, "forged"]))
    assert "imported history is damaged" in response.text
    assert "free_checks must be 0 to 9,999" in response.text
    assert unpacked(exported(campaign)) == unpacked(content)


MOST_TRIES = 20
ODD = [GONE, None, True, -1, 0, 1, 999, 10**6, 10**30, 0.5, "", "x", "a/b", "<b>", "NaN", "-5", "9" * 9, [], {}, [{}]]


def mutate(parts, random):
    """Put something odd, or a value from nearby, at a random depth of a random row."""
    tables = [name for name, rows in parts.items() if isinstance(rows, list) and rows]
    rich = [name for name in tables if name.endswith(("sheet", "fight", "change", "agenda"))]
    path = [random.choice(tables + rich * 4)]
    parent, value = parts, parts[path[0]]
    while isinstance(value, list | dict) and value and (len(path) < 3 or random.random() < 0.9):
        steps = list(value) if isinstance(value, dict) else range(len(value))
        deep = [step for step in steps if isinstance(value[step], list | dict) and value[step]]
        path.append(random.choice(deep if deep and random.random() < 0.6 else steps))
        parent, value = value, value[path[-1]]
    pool = [*ODD, *(parent.values() if isinstance(parent, dict) else parent)]
    alike = [each for each in pool if type(each) is type(value) and each != value]
    odd = random.choice(alike if alike and random.random() < 0.8 else pool)
    put(parts, path, odd)
    return path, odd


def use(campaign):
    """Any failure inside a view is raised here."""
    client, key = signed_in(gm_of(campaign).membership.user), campaign.key
    for character in characters(campaign):
        for route in ("sheet", "sheet-history", "skill-history", "market", "character-file"):
            client.get(reverse(route, args=[key, character.key]))
    for fight in fights(campaign):
        client.get(reverse("fight-log", args=[key, fight.key]))
    for route in ("money-csv", "members", "claims", "rolls", "search", "preview-advance"):
        client.get(reverse(route, args=[key]), {"q": "a", "days": 7})
    for _ in range(6):
        if (fight := running_fight(campaign)) and len((page := Page(client, fight.get_absolute_url())).primaries) == 1:
            page.press()
    for change in campaign.changes.filter(undone=False, undoes=None).order_by("-id")[:30]:
        if change.topic:
            client.post(reverse("fight-undo", args=[key, change.topic]), {"last": change.key})
        else:
            client.post(reverse("undo", args=[key, change.key]))
    for route in ("home", "planner", "fight", "chronicle"):
        client.get(reverse(route, args=[key]), follow=True)


@pytest.mark.slow
@pytest.mark.parametrize("rule_set", RULE_SETS)
@pytest.mark.parametrize("seed", range(repeats(1, 4)))
def test_a_mutated_file_is_refused_or_else_plays(exports, bring, census, rule_set, seed):
    random, before, taken = Random(f"{rule_set} {seed}"), census(), 0
    for _ in range(MOST_TRIES):
        parts = unpacked(exports[rule_set])
        print(mutate(parts, random))
        try:
            with transaction.atomic():
                campaign = bring(packed(parts))
                connection.check_constraints()
                use(campaign)
                taken += 1
                transaction.set_rollback(True)
        except Refused as refusal:
            print(refusal)
            assert census() == before
        if taken == 2:
            break
    assert taken


@pytest.mark.slow
def test_a_file_with_any_bytes_changed_is_refused_or_the_same(exports, bring):
    random, whole = Random(5), exports["perrin"]
    refused = 0
    for _ in range(25):
        content = bytearray(whole)
        # Half of them land in the zip's own list of members, at its end.
        content[random.randrange(random.choice([0, len(whole) - 1500]), len(whole))] ^= 1 << random.randrange(8)
        try:
            assert exported(bring(bytes(content), trusted=True)) == whole
        except Refused:
            refused += 1
    assert refused > 10
