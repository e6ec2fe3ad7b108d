"""What earlier versions saved must open and play on. Mend the product, never the files in ``frozen/``."""

from io import BytesIO
from math import dist
from pathlib import Path

import psycopg
import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection
from PIL import Image, ImageColor

from campaign.characters import catalogue
from campaign.characters.models import CharacterSheet
from campaign.encounters import operations as fights
from campaign.encounters.models import Fight, SavedFight
from campaign.encounters.queries import running_fight
from campaign.groups import undo
from campaign.groups.models import FORMAT, Campaign, User
from campaign.groups.operations import start_campaign
from campaign.hosting.backups import archive, operations
from campaign.hosting.data import DataDir
from campaign.maps.loading import fog_of, maps, walls_of
from campaign.pages import undoing
from campaign.spells.models import Spell
from campaign.transfer.saves import soundness, trial
from campaign.transfer.saves.archive import SUFFIX
from campaign.transfer.saves.characters import import_character
from campaign.transfer.saves.loading import import_campaign
from campaign.transfer.upgrades import STEPS, Step
from campaign.transfer.upgrades.database import upgrade_database
from rules.field import Point
from tests.support.lived_in import RULE_SETS, gm_of, play_on
from tests.support.refusals import refused

FOLDER = Path(__file__).parents[3] / "saves" / "frozen"
FROZEN = sorted(FOLDER.iterdir())
OWN_SPELLS = "0.1.0-own-spells"
PICTURES = "0.1.0-pictures"


def names(campaign, kind):
    """Of the entries on offer."""
    return {entry.name for entry in catalogue.current(campaign, kind).values() if not entry.retired}


def take_back(campaign, label):
    undoing.undo(gm_of(campaign), campaign.changes.get(label=label))


def undo_old_changes(campaign, folder):
    assert "Eel knife" in names(campaign, "weapons")
    take_back(campaign, "Catalogue: added Eel knife")
    assert "Eel knife" not in names(campaign, "weapons")
    if folder.name == OWN_SPELLS:
        undo_changes_to_spells(campaign)
    if folder.name == PICTURES:
        undo_changes_to_pictures(campaign)


def backdrop(fight):
    """The colour of its picture, and its width in units."""
    fight.refresh_from_db()
    if fight.map is None:
        return None
    layout, fog = walls_of(fight.map).layout, fog_of(fight.map)
    box = layout.picture
    assert (box.left, box.top, layout.ambient, fight.map.archived) == (-box.right, -box.bottom, "bright", False)
    assert box.height / box.width == pytest.approx(fight.map.picture.height / fight.map.picture.width, abs=0.01)
    assert fog.is_seen(Point(box.left, box.top))
    assert fog.is_seen(Point(box.right - 1, box.bottom - 1))
    pixel = Image.open(BytesIO(fight.map.picture.content)).convert("RGB").getpixel((0, 0))
    colour = min(("olive", "navy", "maroon"), key=lambda name: dist(ImageColor.getrgb(name), pixel))
    return colour, box.width // 100


def undo_changes_to_pictures(campaign):
    """Format 1 kept a picture and a width. This fight came from a saved one, and then had each changed in turn."""
    fight = Fight.objects.get(campaign=campaign, name="Redrawn")
    assert backdrop(running_fight(campaign)) == backdrop(SavedFight.objects.get(campaign=campaign)) == ("olive", 30)
    assert maps(campaign).count() == 2
    newest_first = [("maroon", 2000), ("maroon", 25), None, None, ("navy", 60), ("olive", 60)]
    for expected in newest_first:
        assert backdrop(fight) == expected
        fights.take_back(gm_of(campaign), fight, undo.standing(campaign, fight.key).first().key)
    assert backdrop(fight) == ("olive", 30)
    assert maps(campaign).count() == 1


def undo_changes_to_spells(campaign):
    """Format 1 kept them among the catalogue's other entries."""
    usual = {entry.name for entry in catalogue.shipped(campaign, "spells").values() if not entry.retired}
    assert names(campaign, "spells") - usual == {"Eel Chant", "Renamed for good"}
    with refused("later_change"):
        take_back(campaign, "Catalogue: added Eel Song")

    take_back(campaign, "Catalogue: changed Renamed for good")
    take_back(campaign, "Catalogue: changed Eel Chant")
    take_back(campaign, "Undid: Catalogue: added Added in error")
    assert names(campaign, "spells") == usual | {"Eel Song", "Added in error"}
    if campaign.rule_set == "brandonquest":
        assert "The Eel Mother" in names(campaign, "cults")
        take_back(campaign, "Catalogue: added The Eel Mother")
        assert "The Eel Mother" not in names(campaign, "cults")


def test_a_frozen_character_brings_his_own_spell(db):
    host = User.objects.create(username="Host")
    campaign = start_campaign(host, "Elsewhere", "brandonquest", "first")
    with (FOLDER / OWN_SPELLS / f"brandonquest-character{SUFFIX}").open("rb") as file:
        import_character(gm_of(campaign), file, None, with_purse=False)
    assert [spell.data["name"] for spell in Spell.objects.filter(campaign=campaign)] == ["Eel Chant"]


def test_a_step_upgrades_the_documents_of_a_database(campaign, yrsa, monkeypatch):
    def upgrade(table, row):
        if table == "characters.charactersheet":
            row = row | {"data": row["data"] | {"omen": "crows"}}
        return table, row

    monkeypatch.setitem(STEPS, FORMAT + 1, Step(upgrade, {}))
    upgrade_database(apps, to=FORMAT + 1)
    assert list(CharacterSheet.objects.values_list("format", "data__omen")) == [(FORMAT + 1, "crows")]


@pytest.mark.slow
@pytest.mark.parametrize("folder", FROZEN, ids=lambda folder: folder.name)
@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_a_frozen_export_plays_on(db, folder, rule_set):
    with (folder / f"{rule_set}{SUFFIX}").open("rb") as file:
        campaign = import_campaign(User.objects.create(username="Host"), file)
    play_on(campaign, presses=2)
    undo_old_changes(campaign, folder)
    with (folder / f"{rule_set}-character{SUFFIX}").open("rb") as file:
        twin = import_character(gm_of(campaign), file, None, with_purse=True)
    assert twin.portrait


@pytest.fixture
def empty_database(django_db_setup, django_db_blocker):
    """Django's connection leads to it for the length of the test."""
    settings, usual = connection.settings_dict, connection.settings_dict["NAME"]

    def switch_to(name):
        connection.close()
        settings["NAME"] = name
        ContentType.objects.clear_cache()

    with django_db_blocker.unblock():
        connection.cursor().execute(f"CREATE DATABASE {usual}_frozen TEMPLATE template0 ENCODING 'UTF8'")
        try:
            switch_to(f"{usual}_frozen")
            yield
        finally:
            switch_to(usual)
            connection.cursor().execute(f"DROP DATABASE {usual}_frozen WITH (FORCE)")


def load_dump(folder, data_dir):
    with psycopg.connect(**connection.get_connection_params()) as loader:
        loader.execute((folder / "database.sql").read_text(encoding="utf-8"))
    call_command("migrate", verbosity=0)


def restore_backup(folder, data_dir):
    with archive.opened(folder / "backup.zip") as backup:
        operations.restore(DataDir(data_dir), backup)


@pytest.mark.slow
@pytest.mark.parametrize("folder", FROZEN, ids=lambda folder: folder.name)
def test_a_frozen_database_migrates_and_plays_on(empty_database, folder, tmp_path):
    load = load_dump if (folder / "database.sql").exists() else restore_backup
    load(folder, tmp_path)
    assert sorted(Campaign.objects.values_list("rule_set", flat=True)) == RULE_SETS
    for model in apps.get_models():
        if hasattr(model, "format"):
            assert not model.objects.exclude(format=FORMAT).exists(), model
    for campaign in Campaign.objects.all():
        soundness.check_whole(campaign)
        soundness.check_play(campaign)
        trial.open_everything(gm_of(campaign))
        play_on(campaign, presses=2)
        undo_old_changes(campaign, folder)
