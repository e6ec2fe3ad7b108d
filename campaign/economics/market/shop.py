"""One character at the market: what he is offered, and by whom."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.http import Http404
from msgspec import structs

from campaign.characters.editing import Subject, sheets_of
from campaign.characters.rolls import resolver_for
from campaign.contacts.relations import Relation, Relations
from campaign.economics import queries
from campaign.economics.ledger import Move, post
from campaign.economics.models import WORLD, Kind
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft
from campaign.groups.models import Campaign
from rules.asking import Resolver
from rules.market import Bargain
from rules.refusal import Refused

if TYPE_CHECKING:
    from campaign.economics.market.forms import DealForm

F = TypeVar("F")
W = TypeVar("W")


@dataclass(frozen=True)
class Line:
    """A button that opens a deal's dialog. ``note`` stands under its name, and ``edit_url`` is the GM's."""

    deal: str
    thing: str
    name: str
    price: Decimal | None
    note: str = ""
    edit_url: str = ""


@dataclass(frozen=True)
class Shelf:
    title: str
    lines: list[Line]
    note: str = ""


class Market(Generic[F, W]):
    """What a rule set's market deals in. ``F`` is its figure, and ``W`` its ware."""

    rule: str
    """The id of the rule of its price list."""
    deals: "Mapping[str, type[DealForm]]"
    """By their names in addresses. Those with a teaser are listed as services."""
    services_title = "Services"
    edits_in_a_dialog = True
    """Whether ``add_url`` and each ``edit_url`` are dialogs, and not pages."""

    def stock(self, subject: Subject[Any]) -> dict[str, W]:
        raise NotImplementedError

    def shelves(self, shop: "Shop[F, W]") -> Iterable[Shelf]:
        raise NotImplementedError

    def belongings(self, shop: "Shop[F, W]") -> Shelf:
        """What he could sell, each at what a dealer would pay."""
        raise NotImplementedError

    def suggestion(self, shop: "Shop[F, W]") -> Line | None:
        """A deal that is put before all others."""
        return None

    def add_url(self, campaign: Campaign) -> str:
        """Where the GM adds to the price list."""
        raise NotImplementedError


def market_of(campaign: Campaign) -> Market[Any, Any]:
    if (market := campaign.rules.money.market) is None:
        raise Http404
    return market


@dataclass(frozen=True)
class Shop(Generic[F, W]):
    viewer: Viewer
    figure: F
    stock: dict[str, W]
    sellers: dict[str, Relation]  # those of his contacts that the viewer may see
    resolver: Resolver
    held: Decimal  # in his purse

    def ware(self, key: str) -> W:
        if key not in self.stock:
            raise Refused("That is not for sale.", code="not_for_sale")
        return self.stock[key]


def shop_for(subject: Subject[Any]) -> Shop[Any, Any]:
    viewer, key = subject.viewer, subject.character.key
    if subject.character.is_foe:
        raise Http404
    stock = market_of(viewer.campaign).stock(subject)
    sellers = {each.contact.key: each for each in Relations.seen_by(viewer).relations_of(key) if each.level}
    return Shop(viewer, subject.figure, stock, sellers, resolver_for(viewer), queries.balance(viewer.campaign, key))


class Priced(Bargain, frozen=True):
    price: Decimal


@dataclass(frozen=True)
class Deal:
    """``strike`` alters the shop's figure, given the break in percent. ``price`` is the GM's, over any other.

    ``deliver`` writes whatever does not go on his sheet.
    """

    strike: Callable[[Shop[Any, Any], int], Bargain]
    seller: str = ""
    price: Decimal | None = None
    deliver: Callable[[Shop[Any, Any], Draft], None] = lambda shop, change: None

    def bargain(self, shop: Shop[Any, Any]) -> Priced:
        """With its whole working, which the table will read: so it names no contact, and no secret one's break."""
        if self.seller and self.seller not in shop.sellers:
            raise Refused(f"That is no longer a contact of {shop.figure.name}’s.", code="contact_unavailable")
        seller = shop.sellers.get(self.seller)
        bargain = self.strike(shop, seller.price_break if seller else 0)
        price, working = bargain.price, bargain.working
        if self.price is not None:
            shop.viewer.require_gm()
            price, working = self.price, "the GM’s price"
        elif price is None:
            raise Refused("The list has no price for that, so the GM has to name one.", code="no_price")
        elif seller and seller.price_break and seller.contact.is_secret:
            working = "the GM’s price"
        elif seller and seller.price_break:
            working += f", less {seller.price_break}% from a contact"
        return Priced(**structs.asdict(bargain) | {"price": price, "working": working})


@dataclass(frozen=True)
class Quote:
    bargain: Priced
    left: Decimal
    rule: str

    @property
    def short(self) -> Decimal:
        return -self.left


def quote(viewer: Viewer, character: str, deal: Deal) -> Quote:
    """The deal, struck with a copy of the sheet that is then thrown away."""
    shop = shop_for(sheets_of(viewer).played_by(viewer, character))
    bargain = deal.bargain(shop)
    left = shop.held + bargain.trade_in + (bargain.price if bargain.is_sale else -bargain.price)
    return Quote(bargain, left, bargain.rule or market_of(viewer.campaign).rule)


def trade(viewer: Viewer, character: str, deal: Deal) -> None:
    """The money and the goods change hands in one Change, or neither does."""
    show = viewer.campaign.rules.money.currency.show
    with sheets_of(viewer).revising(viewer, character) as revision:
        # What is bought is ready at once, so armour or arrows would come out of nowhere in the middle of a round.
        if not viewer.is_gm and viewer.campaign.rules.fights.is_under_way_for(viewer.campaign, character):
            raise Refused("Buying and selling must wait until the fight is over.", code="in_running_fight")
        shop = shop_for(revision)
        bargain = deal.bargain(shop)
        price = bargain.price
        deal.deliver(shop, revision.change)
        revision.change.tell(shop.resolver.events, shop.resolver.answers)
        memo = bargain.what if bargain.working == show(price) else f"{bargain.what}: {bargain.working}"
        if bargain.is_sale:
            move = Move(WORLD, character, price, Kind.SALE, memo)
        else:
            move = Move(
                character, WORLD, price, Kind.MAGIC if bargain.rule else Kind.PURCHASE, memo, contact=deal.seller
            )
        trade_in = Move(
            WORLD, character, bargain.trade_in, Kind.SALE, f"{bargain.traded}: traded in", contact=deal.seller
        )
        post(revision.change, viewer.campaign, [trade_in, move])
        revision.say(f"{'sold' if bargain.is_sale else 'bought'} {bargain.what} for {show(price)}")
