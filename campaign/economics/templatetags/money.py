from decimal import Decimal

from django import template

from rules import money

register = template.Library()

register.filter("figures", money.figures)


@register.filter
def of(amount: Decimal, currency: money.Currency) -> str:
    return currency.show(amount)


@register.filter
def in_coins(amount: Decimal, currency: money.Currency) -> str:
    return ", ".join(f"{count:,} {coin}{currency.plural * (count != 1)}" for count, coin in currency.in_coins(amount))


@register.filter
def brief(amount: Decimal) -> str:
    """For an axis, where there is room for a few digits."""
    size, letter = (10**6, "M") if amount >= 10**6 else (1000, "k") if amount >= 10_000 else (1, "")
    return f"{(amount / size).normalize():,f}{letter}"
