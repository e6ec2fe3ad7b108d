from collections.abc import Mapping
from typing import Any

from campaign.downtime.forms.task import TaskForm
from campaign.groups.models import Campaign
from rules.downtime.people import Body


class _Unchanging(Body):
    """He neither heals nor learns."""

    def __init__(self, *, dead: bool) -> None:
        self._dead = dead

    @property
    def dead(self) -> bool:
        return self._dead


class DowntimePart:
    """What the days between adventures do. As it stands they move money and contacts, and leave sheets as they are."""

    trains: bool = False
    """Whether the planner speaks of training, cults and magic."""

    task_form: type[TaskForm] = TaskForm
    """For one thing in a plan."""

    queue_buttons: str = ""
    """A template of more buttons for a queue, given ``campaign``, ``who``, ``name``, ``is_dead`` and ``is_gm``."""

    def bodies(self, campaign: Campaign, figures: Mapping[str, Any]) -> Mapping[str, Body]:
        """The party's figures as the days act on them, by the same keys."""
        is_dead = campaign.rules.characters.is_dead
        return {key: _Unchanging(dead=is_dead(figure)) for key, figure in figures.items()}
