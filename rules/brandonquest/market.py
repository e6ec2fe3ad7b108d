"""Buying and selling. Each deal alters the figure that it is given, and says what that costs."""

from collections.abc import Collection, Mapping
from decimal import Decimal

from msgspec import Struct, structs

from rules.brandonquest import gear, prices
from rules.brandonquest.bodies import Location
from rules.brandonquest.catalogue import TENTHS_OF_A_SUIT, Catalogue
from rules.brandonquest.figure import Figure
from rules.brandonquest.prices import Listing
from rules.brandonquest.sheet import MOST_COUNT, MOST_ITEMS, Item
from rules.money import LUNARS, ZERO, figures
from rules.refusal import Refused


class Ware(Struct, frozen=True):
    """Its key is ``weapons--``, ``armour--`` or ``goods--`` and then the thing's own."""

    key: str
    name: str
    price: Decimal | None
    metal: bool = False
    enc: Decimal | None = None

    @property
    def kind(self) -> str:
        return self.key.partition("--")[0]

    @property
    def thing(self) -> str:
        return self.key.partition("--")[2]


class Bargain(Struct, frozen=True):
    """``price`` is None where the list has none. ``also`` is what it takes besides money."""

    what: str
    price: Decimal | None
    working: str = ""
    rule: str = "money.prices"
    is_sale: bool = False
    traded: str = ""
    trade_in: Decimal = ZERO
    also: str = ""


def wares(catalogue: Catalogue, own: Mapping[str, Listing]) -> dict[str, Ware]:
    """What is on offer, with a campaign's own lines laid over the price list."""
    listings = prices.LIST | dict(own)
    names = {
        f"weapons--{key}": each.name for key, each in catalogue.weapons.items() if not (each.retired or each.natural)
    }
    names |= {f"armour--{key}": each.name for key, each in catalogue.armour.items() if not each.retired}
    names |= {key: each.name for key, each in listings.items() if key.startswith("goods--")}
    lines = ((key, name, listings.get(key, Listing())) for key, name in names.items())
    return {key: Ware(key, name, line.price, line.metal, line.enc) for key, name, line in lines}


def _in_iron(name: str) -> str:
    return f"Iron {name}"[:60]


def _counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} × {count}"


def _priced(ware: Ware, what: str, count: Decimal | int, *, iron: bool, off: int) -> Bargain:
    if ware.price is None:
        return Bargain(what, None)
    working = LUNARS.show(ware.price) + f" × {figures(count)}" * (count != 1) + f" × {prices.IRON} for iron" * iron
    return Bargain(what, prices.goods(ware.price, count, iron=iron, off=off), working)


def stow(figure: Figure, item: Item) -> None:
    """Add something to a sheet, in the bundle of its like if there is one that is not in hand."""
    for bundle in figure.sheet.items:
        alike = structs.replace(bundle, key=item.key, count=item.count) == item
        if alike and bundle.count + item.count <= MOST_COUNT:
            bundle.count += item.count
            return
    if len(figure.sheet.items) >= MOST_ITEMS:
        raise Refused(f"A sheet holds at most {MOST_ITEMS} things. Sell or remove one first.")
    figure.sheet.items.append(item)


def buy(figure: Figure, key: str, ware: Ware, count: int = 1, *, iron: bool = False, off: int = 0) -> Bargain:
    """A weapon, or goods. ``key`` is for the new item."""
    name = _in_iron(ware.name) if iron else ware.name
    if ware.kind == "weapons":
        place = gear.stowed_place(figure.rules.catalogue.weapons[ware.thing])
        stow(figure, Item(key, ware.thing, name if iron else "", count, place=place))
    else:
        stow(figure, Item(key, name=name, count=count, enc=ware.enc, place="stored" if ware.enc is None else "pack"))
    return _priced(ware, _counted(name, count), count, iron=iron, off=off)


def _of_a_suit(places: Collection[Location]) -> Decimal:
    return Decimal(sum(TENTHS_OF_A_SUIT[place.area] for place in places)) / 10


def _pieces(figure: Figure, name: str, places: Collection[Location]) -> str:
    whole = len(places) == len(figure.body.locations)
    return f"{name} ({'suit' if whole else ', '.join(place.name.lower() for place in places)})"


def _places(figure: Figure, keys: Collection[str]) -> list[Location]:
    if places := [place for place in reversed(figure.body.locations) if place.key in keys]:
        return places
    raise Refused("Choose at least one piece.")


def _take_off(figure: Figure, places: Collection[Location]) -> dict[str, list[Location]]:
    """What he wore there, by kind of armour."""
    worn: dict[str, list[Location]] = {}
    for place in places:
        if kind := figure.sheet.armour.pop(place.key, ""):
            worn.setdefault(kind, []).append(place)
        if place.key in figure.sheet.loose_armour:
            figure.sheet.loose_armour.remove(place.key)
    return worn


def _dealers_price(figure: Figure, price: Decimal, count: Decimal | int, *, iron: bool = False) -> Decimal:
    return prices.goods(price, count, iron=iron, off=100 - figure.rules.switches.buy_back)


def buy_armour(
    figure: Figure,
    key: str,
    stock: Mapping[str, Ware],
    ware: Ware,
    pieces: Collection[str],
    *,
    iron: bool = False,
    keep_old: bool = False,
    off: int = 0,
) -> Bargain:
    """He puts it on. What he wore there is traded in, or left at home if he keeps it or the list has no price."""
    places, traded, trade_in = _places(figure, pieces), [], ZERO
    for number, (kind, worn) in enumerate(_take_off(figure, places).items()):
        name, old = _pieces(figure, figure.rules.catalogue.armour[kind].name, worn), stock.get(f"armour--{kind}")
        if keep_old or old is None or old.price is None:
            stow(figure, Item(f"{key}{number}", name=name[:60], place="stored"))
        else:
            traded.append(name)
            trade_in += _dealers_price(figure, old.price, _of_a_suit(worn))
    figure.sheet.armour |= {place.key: ware.thing for place in places}
    what = _pieces(figure, _in_iron(ware.name) if iron else ware.name, places)
    if iron:
        # A sheet keeps only the kind of armour on each part, so the metal is noted among the gear.
        stow(figure, Item(key, name=what[:60], enc=Decimal(0), place="pack"))
    bargain = _priced(ware, what, _of_a_suit(places), iron=iron, off=off)
    return structs.replace(bargain, traded=", ".join(traded), trade_in=trade_in)


def worth(figure: Figure, stock: Mapping[str, Ware], item: Item, count: int) -> Decimal | None:
    """What a dealer gives. Plain gear is known by its name, and so is iron. What is broken has no list price."""
    goods = (each for each in stock.values() if each.kind == "goods" and item.name in (each.name, _in_iron(each.name)))
    ware = stock.get(f"weapons--{item.weapon}") if item.weapon else next(goods, None)
    if ware is None or ware.price is None or item.broken:
        return None
    return _dealers_price(figure, ware.price, count, iron=ware.metal and item.name == _in_iron(ware.name))


def _sale(figure: Figure, what: str, price: Decimal | None) -> Bargain:
    return Bargain(what, price, f"{figure.rules.switches.buy_back}% of the list price", is_sale=True)


def sell(figure: Figure, stock: Mapping[str, Ware], key: str, count: int) -> Bargain:
    item = figure.item(key)
    if item is None:
        raise Refused("That is no longer on the sheet.")
    if count > item.count:
        raise Refused(f"{figure.name} has only {item.count}.")
    item.count -= count
    if not item.count:
        figure.sheet.items.remove(item)
    return _sale(figure, _counted(figure.item_name(item), count), worth(figure, stock, item, count))


def armour_worth(figure: Figure, stock: Mapping[str, Ware], kind: str, places: Collection[Location]) -> Decimal | None:
    ware = stock.get(f"armour--{kind}")
    return None if ware is None or ware.price is None else _dealers_price(figure, ware.price, _of_a_suit(places))


def wearing(figure: Figure, kind: str) -> list[Location]:
    return [place for place in reversed(figure.body.locations) if figure.sheet.armour.get(place.key) == kind]


def sell_armour(figure: Figure, stock: Mapping[str, Ware], kind: str, pieces: Collection[str]) -> Bargain:
    places = _places(figure, pieces)
    if any(place not in wearing(figure, kind) for place in places):
        raise Refused(f"{figure.name} no longer wears that.")
    _take_off(figure, places)
    what = _pieces(figure, figure.rules.catalogue.armour[kind].name, places)
    return _sale(figure, what, armour_worth(figure, stock, kind, places))


def commission(figure: Figure, key: str, name: str, points: int, rate: Decimal, *, off: int = 0) -> Bargain:
    """The enchanter gives the POW. What the enchantment does is for the GM to say."""
    price, what = prices.enchantment(points, rate, off=off), f"{name} ({points} POW)"
    stow(figure, Item(key, name=what, enc=Decimal(0)))
    return Bargain(what, price, f"{LUNARS.show(rate)} × {points} POW", "money.enchantment")
