"""Telling like foes apart. Words serve better than numbers, whose gaps would give a hidden one away."""

from collections.abc import Collection
from random import SystemRandom

LOOKS = """
    Tall Short Scarred Lean Burly Young Old Grim Swift Ragged Pale Dark Red Grey Sly Loud Silent Gaunt Shaggy Bald
    Wary Bold Sullen Hungry Muddy Stout Wiry Snarling Squinting Hulking Restless Dusty Crooked Proud Mangy Sleek
    Tawny Hoarse Sooty Fierce
""".split()  # noqa: SIM905


def foe_names(name: str, count: int, taken: Collection[str]) -> list[str]:
    if count == 1:
        return [name]
    looks = SystemRandom().sample(LOOKS, len(LOOKS))
    names = [f"{look} {name}" for look in looks] + [f"{look} {more} {name}" for look in looks for more in looks[:3]]
    return [candidate for candidate in names if candidate not in taken][:count]
