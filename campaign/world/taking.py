"""Taking what a roll offers. Each marks the offer in the Change that it makes, so one undo does both."""

from collections.abc import Sequence

from campaign.characters.queries import living, party
from campaign.characters.rolls import resolver_for
from campaign.encounters.bestiary.operations import Arrival, Band, Kept, bring_on
from campaign.encounters.models import USUAL_NAME, Fight
from campaign.encounters.operations import lay_out
from campaign.encounters.steps import Step, fight_step
from campaign.groups.access import Viewer
from campaign.groups.changes import changing
from campaign.treasure import hoards
from campaign.treasure.models import Pile
from campaign.world.offers import mark_taken, still_open


def bring_to_fight(gm: Viewer, key: str, fight: str, bands: Sequence[Band | Kept], arrival: Arrival) -> None:
    with still_open(gm, "foes", key) as offer, fight_step(gm, fight, f"adding {_named(bands)}") as step:
        bring_on(step, bands, arrival)
        mark_taken(gm, step.change, offer.key)


def prepare_fight(gm: Viewer, key: str, bands: Sequence[Band | Kept], arrival: Arrival) -> Fight:
    campaign = gm.campaign
    with still_open(gm, "foes", key) as offer, changing(gm, f"Prepared a fight with {_named(bands)}") as change:
        fight = lay_out(gm, change, USUAL_NAME, living(campaign, party(campaign)))
        bring_on(Step(gm, change, campaign.rules.fights.load(fight)), bands, arrival)
        mark_taken(gm, change, offer.key)
    return fight


def _named(bands: Sequence[Band | Kept]) -> str:
    return ", ".join(map(str, bands))


def make_hoard(gm: Viewer, key: str, lines: str, *, opened: bool) -> Pile:
    """An ``opened`` one is put before the players, as a second Change."""
    with still_open(gm, "treasure", key) as offer:
        with changing(gm, "Made a hoard") as change:
            pile = hoards.add(gm, change, lines)
            held, resolver = pile.holdings(), resolver_for(gm)
            resolver.tell(f"A hoard is ready: {hoards.in_words(gm.campaign, held.items, held.coins, as_gm=True)}.")
            change.tell(resolver.events)
            mark_taken(gm, change, offer.key)
        if opened:
            hoards.open_to_players(Viewer(gm.membership), pile.key)
    return pile


def put_condition(gm: Viewer, key: str, condition: str, who: Sequence[str], *, secret: bool) -> None:
    part = gm.campaign.rules.conditions
    with still_open(gm, "condition", key) as offer, changing(gm) as change:
        change.label = f"Put on {part.entry(gm.campaign, condition).name}"
        part.put(gm, change, who, condition, secret=secret)
        mark_taken(gm, change, offer.key)
