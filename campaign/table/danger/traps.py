"""Setting a pin's trap, and marking it found, disarmed or set again. Each operation is one Change."""

from collections.abc import Callable, Mapping
from typing import Literal

import msgspec
from django.shortcuts import get_object_or_404
from msgspec import structs

from campaign.characters.rolls import resolver_for
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, changing
from campaign.groups.models import Campaign
from campaign.maps.building.edits import building, map_for, pins_of
from campaign.maps.building.pins import pin_on, pin_words
from campaign.maps.loading import maps
from campaign.maps.models import Pin
from campaign.table.checks.operations import close_in
from campaign.table.checks.queries import open_rolls
from rules.events import EVERYONE, Name, revealing
from rules.maps.contents import Caught, Contents
from rules.maps.traps import Trap
from rules.refusal import Refused

Mark = Literal["found", "disarmed", "reset"]


def pin_for(gm: Viewer, map: str, key: str) -> Pin:
    return get_object_or_404(pins_of(map_for(gm, map)), key=key)


def trap_of(pin: Pin) -> Trap:
    if not pin.trap:
        raise Refused("That pin no longer holds a trap.", code="no_trap")
    return msgspec.convert(pin.trap, Trap)


def harm_words(campaign: Campaign, trap: Trap) -> str:
    """Such as "a fall of 3 m, and Dazed". Empty if it does none."""
    words = []
    if kind := campaign.rules.traps.harms.get(trap.harm):
        words.append(kind.words.format(dice=trap.dice, depth=trap.depth))
        words += [f"potency {trap.potency}"] if trap.potency else []
    if trap.condition and (name := dict(campaign.rules.conditions.choices(campaign)).get(trap.condition)):
        words.append(name)
    return ", ".join(words)


def set_trap(gm: Viewer, map: str, key: str, trap: Trap | None) -> None:
    """None takes it away. One that is changed stays as found, and as armed, as it was."""
    with building(gm, map) as edit:
        pin = pin_on(edit, key)
        if trap is None:
            edit.say(f"took the trap off {pin_words(pin)}")
            let_go(gm, edit.change, pin)
        else:
            edit.say(f"{'changed the trap on' if pin.trap else 'set a trap on'} {pin_words(pin)}")
            if pin.trap:
                before = trap_of(pin)
                trap = structs.replace(trap, state=before.state, is_found=before.is_found)
        edit.change.update(pin, trap=trap or {})


def mark(gm: Viewer, map: str, key: str, how: Mark, *, also: Callable[[Draft], None] | None = None) -> None:
    """The party is told of a trap that it finds, and of the disarming of one that it has found."""
    with changing(gm) as change:
        pin = pin_for(gm, map, key)
        before, resolver = trap_of(pin), resolver_for(gm)
        label, after = {
            "found": ("Finding", structs.replace(before, is_found=True)),
            "disarmed": ("Disarming", structs.replace(before, state="disarmed")),
            "reset": ("Resetting", structs.replace(before, state="armed", is_found=False)),
        }[how]
        if after == before:
            return
        change.label = f"{label} the trap “{before.name}”"
        change.update(pin, trap=after)
        if also:
            also(change)
        if how == "disarmed":
            let_go(gm, change, pin)
        if after.is_found:
            resolver.tell([f"A trap is {how}: ", Name(after.name), "."], EVERYONE)
        else:
            resolver.tell(["The trap ", Name(after.name), f" is {how}."])
        change.tell(resolver.events if before.is_found else revealing(resolver.events))


def caught_by(pin: Pin) -> dict[str, Caught]:
    """By the character's key."""
    tokens = msgspec.convert(pin.map.contents, Contents).tokens
    return {token.key: token.caught for token in tokens if token.caught and token.caught.trap == pin.key}


def note_caught(change: Draft, pin: Pin, caught: Mapping[str, Caught]) -> None:
    """Write how the ruling stands for each whom the trap holds. Any who is left out is let go."""
    # The Change may have written to the map since the pin was read.
    row = maps(pin.campaign).get(pk=pin.map_id)
    contents = msgspec.convert(row.contents, Contents)
    held = [token for token in contents.tokens if token.caught and token.caught.trap == pin.key]
    change.update(row, contents=contents.put(*(structs.replace(t, caught=caught.get(t.key)) for t in held)))


def let_go(gm: Viewer, change: Draft, pin: Pin) -> None:
    """Nobody is left with its roll to answer."""
    for asked in open_rolls(gm.campaign).filter(key__in=[each.asked for each in caught_by(pin).values()]):
        close_in(gm, change, asked)
    note_caught(change, pin, {})
