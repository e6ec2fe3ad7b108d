"""What the GM rules for those whom a trap has stopped. Each is one Change, and in a fight one of its steps."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from msgspec import structs

from campaign.characters.models import Character
from campaign.characters.party import AnyParty
from campaign.characters.queries import party
from campaign.characters.rolls import resolver_for
from campaign.encounters.queries import is_in_started_fight, running_fight
from campaign.encounters.steps import Step
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, changing
from campaign.groups.models import Campaign
from campaign.maps.models import Pin
from campaign.table.checks import operations as checks
from campaign.table.checks.queries import asked_rolls
from campaign.table.checks.rolling import roll_for
from campaign.table.danger import traps
from rules.checks import Check
from rules.events import EVERYONE, Name, listed, revealing
from rules.maps.contents import Caught
from rules.maps.traps import Trap
from rules.refusal import Refused


@dataclass(frozen=True)
class Stopped:
    """Those whom one trap holds."""

    pin: Pin
    trap: Trap
    characters: Sequence[Character]
    caught: Mapping[str, Caught]

    @property
    def names(self) -> str:
        return listed([each.name for each in self.characters])


def outcomes(campaign: Campaign, caught: Mapping[str, Caught]) -> dict[str, bool | None]:
    """Whether each made the roll, or None while he is being asked. One who has none to answer is left out."""
    found: dict[str, bool | None] = {key: each.made_it for key, each in caught.items() if each.made_it is not None}
    if keys := {each.asked for each in caught.values() if each.asked}:
        for asked in asked_rolls(campaign).filter(key__in=keys):
            for key in (key for key, each in caught.items() if each.asked == asked.key):
                if key in asked.rolled:
                    found[key] = asked.rolled[key].made
                elif asked.is_open:
                    found[key] = None
    return found


@contextmanager
def _ruling(gm: Viewer, map: str, key: str) -> Iterator[tuple[Draft, Stopped]]:
    with changing(gm) as change:
        pin = traps.pin_for(gm, map, key)
        trap, caught = traps.trap_of(pin), traps.caught_by(pin)
        if not (characters := list(party(gm.campaign).filter(key__in=caught))):
            raise Refused("That trap has been ruled on already.", code="already_ruled")
        yield change, Stopped(pin, trap, characters, caught)


def _yet_to_roll(gm: Viewer, stopped: Stopped) -> tuple[Check, list[Character]]:
    rolled = outcomes(gm.campaign, stopped.caught)
    characters = [each for each in stopped.characters if each.key not in rolled]
    if not (characters and stopped.trap.roll):
        raise Refused("Nobody has that trap’s roll still to make.", code="already_rolled")
    return gm.campaign.rules.checks.read(gm.campaign, stopped.trap.roll), characters


def roll_in_secret(gm: Viewer, map: str, key: str) -> None:
    with _ruling(gm, map, key) as (change, stopped):
        check, characters = _yet_to_roll(gm, stopped)
        change.label = f"Secret roll: {check.title}"
        results = roll_for(gm, change, check, characters, in_secret=True)
        rolled = {each: Caught(key, made_it=result.made) for each, result in results.items()}
        traps.note_caught(change, stopped.pin, {**stopped.caught, **rolled})


def ask(gm: Viewer, map: str, key: str) -> None:
    with _ruling(gm, map, key) as (change, stopped):
        check, characters = _yet_to_roll(gm, stopped)
        change.label = f"Asked for {check.open_title}"
        keys = [each.key for each in characters]
        asked = checks.ask_in(gm, change, check, keys)
        traps.note_caught(change, stopped.pin, {**stopped.caught, **dict.fromkeys(keys, Caught(key, asked=asked.key))})


def spring(gm: Viewer, map: str, key: str, *, even_if_made: bool = False) -> None:
    """It harms all who have not made its roll. The party knows of it from then on."""
    with _ruling(gm, map, key) as (change, stopped):
        trap, made = stopped.trap, outcomes(gm.campaign, stopped.caught)
        victims = [each.key for each in stopped.characters if even_if_made or not made.get(each.key)]
        spared = [each.name for each in stopped.characters if each.key not in victims]
        traps.let_go(gm, change, stopped.pin)
        resolver = resolver_for(gm)
        verb = "escapes" if len(spared) == 1 else "escape"
        escapes = f" {listed(spared)} {verb} it." if spared else ""
        resolver.tell(["A trap springs: ", Name(trap.name), ".", escapes], EVERYONE)
        change.tell(resolver.events if trap.is_found else revealing(resolver.events))
        change.label = f"Springing the trap “{trap.name}”"
        change.update(
            stopped.pin, trap=structs.replace(trap, state="armed" if trap.repeats else "sprung", is_found=True)
        )
        if victims:
            _harm(gm, change, stopped, victims)


def _harm(gm: Viewer, change: Draft, stopped: Stopped, keys: Sequence[str]) -> None:
    campaign, part, trap = gm.campaign, gm.campaign.rules.traps, stopped.trap
    if trap.harm in part.harms:
        fighting = [key for key in keys if is_in_started_fight(campaign, key)]
        if fighting and (fight := running_fight(campaign)):
            step = Step(gm, change, campaign.rules.fights.load(fight))
            step.command(part.harm_in_a_fight(trap, fighting))
            if fight.map_id != stopped.pin.map_id:  # On its own map, the end of the Change makes it a step.
                change.topic = fight.key
        if others := [key for key in keys if key not in fighting]:
            everyone: AnyParty[Any, Any] = AnyParty(campaign)
            resolver = resolver_for(gm)
            part.harm(resolver, trap, [everyone.figures[key] for key in others])
            everyone.save(change)
            change.tell(resolver.events, resolver.answers)
    if trap.condition in dict(campaign.rules.conditions.choices(campaign)):
        campaign.rules.conditions.put(gm, change, keys, trap.condition)


def wave_off(gm: Viewer, map: str, key: str) -> None:
    """Nothing happens. The trap stays as it was."""
    with _ruling(gm, map, key) as (change, stopped):
        change.label = f"Letting {stopped.names} go on"
        traps.let_go(gm, change, stopped.pin)
        resolver = resolver_for(gm)
        resolver.tell([Name(stopped.names), " may go on."], EVERYONE)
        change.tell(resolver.events)
