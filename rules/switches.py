"""How a rule set describes its switches, so that the settings page and the rulebook can be drawn from them."""

from msgspec import Meta


def choice(title: str, rule: str, description: str, **labels: str) -> Meta:
    return Meta(title=title, description=description, extra={"rule": rule, "labels": labels})


def number(title: str, rule: str, description: str, least: int, most: int) -> Meta:
    return Meta(title=title, description=description, ge=least, le=most, extra={"rule": rule})
