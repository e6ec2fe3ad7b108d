"""For each question: the job to play, and how its answer so far is drawn. Drawing reads no database."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from msgspec import structs

from campaign.encounters.loading import LoadedFight
from campaign.encounters.rehearsal import charts, running, staging
from campaign.encounters.rehearsal.kinds import kind_of, with_newcomers
from campaign.encounters.rehearsal.questions import FairCount, Odds
from campaign.encounters.rehearsal.scores import Scores
from campaign.encounters.rehearsal.worker import Job
from campaign.live.log import Entry
from rules.events import Event
from rules.rehearsal import FINE, ROUGH, Tally, fairest

MOST_ENTRIES = 600
FIGHTS_FOR_A_COUNT = 2 * FINE + 4 * ROUGH
"""About as many as a search takes, for its bar of progress."""


class Rehearsal(NamedTuple):
    job: Job
    question: Odds | FairCount
    draw: Callable[[running.State], str]


def odds(loaded: LoadedFight[Any], staged: staging.Staging) -> Rehearsal:
    cast = charts.fighters(loaded.scene)
    question = Odds(Tally(_party(loaded)), Scores({fighter.key: fighter.side for fighter in cast}))

    def draw(state: running.State) -> str:
        context = _progress(state, staged, question.fights, question.tally.fights_needed if question.fights else 1)
        if question.fights:
            context |= charts.charts(question.tally, cast, maims=staged.maims)
        if question.typical:
            outcome, events = question.typical
            context["summary"] = charts.summary(outcome, cast)
            context["log"] = _log(events[:MOST_ENTRIES])
            context["untold"] = len(events[MOST_ENTRIES:])
        return render_to_string("encounters/rehearsal/results.html", context)

    return Rehearsal(staging.job(loaded.scene, staged), question, draw)


def counts(loaded: LoadedFight[Any], staged: staging.Staging, fighter: str) -> Rehearsal:
    kind = kind_of(loaded, fighter)
    scene, foes = with_newcomers(loaded, kind)
    question = FairCount(_party(loaded), foes, len(kind.members))
    set_count = reverse("fight-rehearsal-count", args=[loaded.fight.campaign.key, loaded.fight.key, kind.key])

    def draw(state: running.State) -> str:
        context = _progress(state, staged, question.fights, max(FIGHTS_FOR_A_COUNT, question.fights + ROUGH))
        rows = charts.by_count(question.tried)
        context |= {"kind": kind, "rows": rows, "most": len(foes), "set_count": set_count}
        if state == "done":
            count = fairest(question.tried, len(foes))
            context["fairest"] = next(row for row in rows if row["count"] == count)
        return render_to_string("encounters/rehearsal/counts.html", context)

    return Rehearsal(staging.job(scene, staged), question, draw)


def _party(loaded: LoadedFight[Any]) -> frozenset[str]:
    return frozenset(key for key, each in loaded.scene.cast.items() if each.fighter.side == "party")


def _progress(state: running.State, staged: staging.Staging, fights: int, goal: int) -> dict[str, Any]:
    return {
        "state": state,
        "staging": staged,
        "fights": fights,
        "goal": fights if state == "done" else goal,
        "minutes": running.MOST_SECONDS // 60,
    }


def _log(events: list[Event]) -> list[Entry]:
    """As the GM reads it, without buttons: none of this has happened."""
    seen = (structs.replace(event, offers=()).seen_with(None) for event in events)
    return [Entry(f"rehearsed-{number}", event, undone=False) for number, event in enumerate(seen) if event]
