from decimal import Decimal
from typing import Literal

from django.urls import reverse
from msgspec import structs

from campaign.characters.editing import Subject
from campaign.characters.models import Character
from campaign.encounters.queries import is_in_started_fight
from campaign.groups.models import Campaign
from campaign.rulesets.base.items import PUT_ON, ItemLook, ItemsPart, Move, WayToUse
from campaign.rulesets.perrin.items.acts import Drink
from campaign.rulesets.perrin.queries import house_rules
from campaign.rulesets.perrin.sheet.editors.belongings import PLACES
from rules.items import find_named, read_line
from rules.perrin import ammunition, gear, items, price_list
from rules.perrin.catalogue import Catalogue
from rules.perrin.creation import USUAL_SHOTS
from rules.perrin.equipment import name_of
from rules.perrin.figure import Figure
from rules.perrin.nature import ItemEntry
from rules.perrin.sheet import Item, Place
from rules.perrin.soundness import MOST_ITEMS

QUIVER = Move("quiver", "Add to the shots", "readies")


class PerrinItems(ItemsPart):
    item = Item
    most_on_a_sheet = MOST_ITEMS
    use = Drink

    def make(self, campaign: Campaign, line: str, key: str) -> Item:
        count, name = read_line(line)
        catalogue = house_rules(campaign).catalogue
        if entry := find_named(name, {entry.name: entry for entry in catalogue.items.values()}):
            return items.made_over(_plain(catalogue, key, entry.weapon, count), entry)
        weapons = {weapon.name: each for each, weapon in catalogue.weapons.items()}
        if weapon := find_named(name, weapons):
            return _plain(catalogue, key, weapon, count)
        stem, _, plus = name.rpartition(" +")
        if plus in tuple("123456789") and (weapon := find_named(stem, weapons)):
            return structs.replace(_plain(catalogue, key, weapon, count), plus=int(plus))
        if ware := price_list.gear_named(catalogue, name):
            return Item(key, name=ware.name, count=count, weight=ware.weight)
        return Item(key, name=name[0].upper() + name[1:], count=count)

    def names(self, campaign: Campaign) -> list[str]:
        catalogue = house_rules(campaign).catalogue
        made = sorted(entry.name for entry in catalogue.items.values() if not entry.retired)
        goods = (ware.name for ware in price_list.on_offer(catalogue).values() if not (ware.weapon or ware.armour))
        return made + sorted([*goods, *(weapon.name for weapon in catalogue.weapons.values() if not weapon.retired)])

    def looks(self, campaign: Campaign, items: list[Item], *, as_gm: bool) -> list[ItemLook]:
        catalogue = house_rules(campaign).catalogue
        return [_look(catalogue, item, as_gm=as_gm) for item in items]

    def stacks(self, one: Item, other: Item) -> bool:
        return items.stacks(one, other)

    def identified(self, item: Item) -> Item:
        return items.identified(item)

    def faults(self, catalogue: Catalogue, item: Item) -> list[str]:
        return list(items.faults(catalogue, items.entry_of(catalogue, item)))

    def from_entry(self, catalogue: Catalogue, entry: ItemEntry, key: str) -> Item:
        return items.made_over(_plain(catalogue, key, entry.weapon, 1), entry)

    def entry_of(self, catalogue: Catalogue, item: Item) -> ItemEntry:
        return items.entry_of(catalogue, item)

    def made_over(self, catalogue: Catalogue, item: Item, entry: ItemEntry) -> Item:
        if entry.weapon != item.weapon:
            item = _plain(catalogue, item.key, entry.weapon, item.count)
        return items.made_over(item, entry)

    def described(self, catalogue: Catalogue, entry: ItemEntry) -> list[str]:
        return items.described(catalogue, entry)

    def facts(self, figure: Figure, item: Item) -> list[str]:
        weight = figure.item_weight(item)
        return [PLACES[item.place].lower(), "weighs 1 coin" if weight == 1 else f"weighs {weight:,} coins"]

    def moves(self, figure: Figure, item: Item) -> list[Move]:
        if item.place == "stored" or not item.count or item in items.draughts(figure):
            return []
        if item.place == "worn":
            return [Move("carried", "Take off", "takes off")]
        if item.place != "carried":
            return [Move("carried", "Put away", "puts away")]
        if ammunition.fed_by(figure, item):
            return [QUIVER]
        return [Move("main", "Hold", "takes in hand") if item.weapon else PUT_ON]

    def put(self, figure: Figure, item: Item, place: Place | Literal["quiver"]) -> None:
        if place == "quiver":
            ammunition.load(figure, item)
        else:
            gear.put(figure, item, place)

    def way_to_use(self, subject: Subject[Figure], item: Item) -> WayToUse | None:
        keys, arm = [subject.viewer.campaign.key, subject.character.key, item.key], subject.figure.arm(item.key)
        if arm and arm.spell and arm.missile == "wand":
            return WayToUse("Use…", reverse("sheet-use-spell", args=keys))
        if item in items.draughts(subject.figure):
            return WayToUse("Drink or give…", reverse("item-use", args=keys))
        return None

    def takes_a_turn(self, character: Character) -> bool:
        return is_in_started_fight(character.campaign, character.key)


def _plain(catalogue: Catalogue, key: str, weapon: str, count: int) -> Item:
    shoots = weapon and catalogue.weapons[weapon].missile not in (None, "wand")
    return Item(key, weapon, count=count, shots=USUAL_SHOTS if shoots else None)


def _look(catalogue: Catalogue, item: Item, *, as_gm: bool) -> ItemLook:
    seems = ""
    if as_gm and item.is_unidentified:
        seems, item = item.name, items.identified(item)
    usual = catalogue.weapons[item.weapon].weight if item.weapon else 0
    weight = Decimal(usual if item.weight is None else item.weight)
    return ItemLook(name_of(catalogue, item), item.text or "", price_list.price_of(catalogue, item), weight, seems)
