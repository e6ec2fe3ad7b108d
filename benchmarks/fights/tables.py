"""A GM and five players, each with one of the demo's characters, and a fight that is ready to start."""

from dataclasses import dataclass

from django.db import connection, transaction

from benchmarks.harness import credentials, new_campaign, new_seat
from campaign.characters.models import Character
from campaign.characters.operations import add_character
from campaign.characters.queries import rules_of
from campaign.encounters import operations
from campaign.encounters.bestiary.operations import Band, add_foes
from campaign.encounters.bestiary.queries import entry_for
from campaign.encounters.models import Fight
from campaign.groups.changes import changing
from campaign.groups.models import Change, new_key
from rules.bestiary.draws import Grade

PLAYERS = 5
FOES: dict[str, str] = {"brandonquest": "raider", "perrin": "gnoll"}


@dataclass(frozen=True)
class Table:
    fight: Fight
    people: list[dict[str, str]]  # the headers that sign each in, the GM's first

    @property
    def path(self) -> str:
        return self.fight.get_absolute_url()


@transaction.atomic
def lay_table(
    rule_set: str, fighters: int = 12, players: int = PLAYERS, foe: str = "", grade: Grade = "regular"
) -> Table:
    gm = new_campaign(rule_set)
    campaign, seats = gm.campaign, [new_seat(gm.campaign, f"Player {number}") for number in range(players)]
    demo = Character.objects.filter(campaign__is_demo=True, campaign__rule_set=rule_set, is_foe=False)
    heroes = [campaign.rules.characters.figure_of(hero, rules_of(campaign), 0) for hero in demo.order_by("id")]
    with changing(gm, "Made the party") as change:
        party = [
            add_character(change, Character(campaign=campaign, name=hero.name, owner=seat), hero.sheet).key
            for seat, hero in zip(seats, heroes * PLAYERS, strict=False)
        ]
    fight = operations.create(gm, "Benchmark", party)
    template = entry_for(campaign, rules_of(campaign), foe or FOES[rule_set]).template
    add_foes(gm, fight, [Band(template, fighters - players, grade)])
    return Table(fight, [credentials(seat.user) for seat in (gm.membership, *seats)])


def give_a_past(table: Table, played: Table, steps: int) -> None:
    """Put so many steps behind a fight: those of another, over and over."""
    fight, rows = table.fight, list(Change.objects.filter(topic=played.fight.key).order_by("id").values())
    ours = {"id": None, "campaign_id": fight.campaign_id, "topic": fight.key}
    ours["by_id"] = Change.objects.filter(topic=fight.key).earliest("id").by_id
    copies = (rows[number % len(rows)] | ours | {"key": new_key(), "request_id": new_key()} for number in range(steps))
    Change.objects.bulk_create((Change(**copy) for copy in copies), batch_size=200)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")  # As Postgres would have by itself, had they been played.
