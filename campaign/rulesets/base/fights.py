"""What the shared code of fights asks of a rule set, and of its scenes and commands."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import msgspec
from django.http import Http404, QueryDict

from campaign.encounters.choices import Choice
from campaign.encounters.forms import RulingForm
from campaign.encounters.loading import LoadedFight
from campaign.encounters.marks import Marks, Route
from campaign.encounters.models import Fight
from campaign.encounters.panels.prompt import Prompt
from campaign.encounters.queries import is_in_started_fight
from campaign.encounters.rehearsal.staging import Staging
from campaign.encounters.turn_alerts.finding import Wanted
from campaign.groups.access import Viewer
from campaign.groups.models import Campaign
from campaign.live.panels import Part, Shared
from rules.asking import Resolver
from rules.field import Point
from rules.maps.paths import Path
from rules.maps.terrain import Terrain
from rules.sides import Side

L = TypeVar("L", bound=LoadedFight[Any])
S_contra = TypeVar("S_contra", contravariant=True)


class AnyFighter(Protocol):
    """One of the ``fighters`` in a fight's state."""

    side: Side
    at: Point
    mark: str
    """The letters on his token."""
    hidden: bool

    @property
    def status(self) -> str:
        """One who has "fled" is left off the field."""


class AnyFigure(Protocol):
    """A character or a foe. Whatever a command does to his ``sheet`` is saved."""

    key: str
    name: str
    sheet: Any
    now: int
    """The campaign's clock, which a command may move on."""

    @property
    def is_foe(self) -> bool: ...


class AnyCombatant(AnyFigure, Protocol):
    """A figure who is in the fight."""

    @property
    def fighter(self) -> AnyFighter: ...

    @property
    def standing_in(self) -> bool:
        """Whether he can still fight."""


class AnyScene(Protocol):
    """A fight's state together with its figures. Commands change it in place."""

    fight: Any
    """The state."""
    terrain: Terrain
    """On a map, whatever a command does to its contents is saved."""

    @property
    def figures(self) -> Mapping[str, AnyFigure]:
        """The cast, and any who are about to join it."""

    @property
    def cast(self) -> Mapping[str, AnyCombatant]: ...

    @property
    def is_decided(self) -> bool:
        """Whether no two sides are left to fight each other."""

    @property
    def is_over(self) -> bool:
        """Whether the GM should be asked to end it."""

    def sides(self) -> dict[Side, bool]:
        """Whether each side has anyone who can still fight."""

    def as_players_see_it(self) -> Any:
        """The scene without its hidden fighters."""

    def hide(self, combatant: Any) -> None:
        """On a map, sight calls this and ``reveal``."""

    def reveal(self, combatant: Any) -> None:
        """It gives him his mark, if he has none."""

    def __getitem__(self, key: str) -> AnyCombatant:
        """Refuses a key that is not in the cast."""


class AnyCommand(Protocol[S_contra]):
    """One thing that is done to a scene."""

    asks: ClassVar[bool]
    """Whether it may ask for dice or choices. If so, it is one of its loaded fight's ``asking_commands``."""

    def label(self, scene: S_contra) -> str:
        """What follows the word "Undo"."""

    def perform(self, resolver: Resolver, scene: S_contra) -> None: ...


class FightsPart(ABC, Generic[L]):
    """Fights. ``L`` is the rule set's subclass of ``LoadedFight``.

    ``fighter`` is the key of one whom the viewer runs, and ``sent`` is a form's data.
    A route whose method is not overridden, or whose form is None, is a 404.
    """

    loaded_type: type[L]
    state: type[msgspec.Struct]
    """The type of ``Fight.state``, with ``stage``, ``round`` and ``fighters``. ``state()`` is an empty fight."""
    advances: Mapping[str, AnyCommand[Any]]
    """The command for each ``step`` that the GM's prompts send. "end-fight" must be among them."""
    id_fields: Collection[str] = ()
    """The fields of a state or sheet, besides the stage and round, whose undoing asks a turn or a stage anew."""
    unit: str = "m"
    """The symbol of the field's unit of length."""
    units: str = "metres"
    usual_distance: int = 5
    """How far from the middle of the field newcomers line up."""
    farthest: int = 500
    foes_choices: str = ""
    """The label of the setting by which the GM makes his foes' choices, if they have any."""
    situation_form: type[RulingForm] | None = None
    skip_form: type[RulingForm] | None = None
    fighter_form: type[RulingForm] | None = None
    """Corrects one fighter."""
    has_rehearsal: bool = False
    tools_template: str = "encounters/tools.html"
    """The buttons and the menu beside the round."""
    rewards: Mapping[str, str] = {}
    """The kinds of hardship that the GM is offered once a fight is over, each with the words for its button."""

    def is_under_way_for(self, campaign: Campaign, character: str) -> bool:
        """Whether he is in a fight that has started. It is for the apps below ``encounters``."""
        return is_in_started_fight(campaign, character)

    def load(self, fight: Fight, newcomers: Iterable[str] = ()) -> L:
        return self.loaded_type(fight, newcomers)

    # What is shown

    @abstractmethod
    def panels(self, loaded: L, viewer: Viewer, shared: Shared) -> Iterator[Part]:
        """Its panels. "round" heads the table, "roster" or "party" is on its left, and others follow the turn."""

    @abstractmethod
    def prompt(self, loaded: L, viewer: Viewer, shared: Shared) -> Prompt:
        """What the fight asks of this viewer now, or whom it waits for."""

    def marks(self, loaded: L, viewer: Viewer, shared: Shared) -> Marks:
        """What the map shows this viewer of the fight, besides where everyone stands."""
        return Marks()

    def route(self, loaded: L, viewer: Viewer, fighter: str, to: Point) -> Route:
        """What picking a place means for a fighter, whether his player picks it or the GM does."""
        path = Path((loaded.scene_for(viewer)[fighter].fighter.at, to))
        return Route(path, "", self.move(loaded, viewer, fighter, to))

    def cues(self, scene: Any, *, is_gm: bool) -> Wanted:
        """Whom the scene waits for, to be said on every page. Those who are asked for dice are told anyway."""
        return iter(())

    def preview(self, loaded: L, viewer: Viewer, fighter: str, sent: QueryDict) -> Prompt | None:
        """The turn's form again, for what has been picked in it. None if that turn is past."""
        raise Http404

    def plan_dialog(self, loaded: L, viewer: Viewer, fighter: str, sent: QueryDict) -> Prompt | None:
        """The dialog for a fighter's plan, or its form again if anything is sent. None if that form is stale."""
        raise Http404

    def is_in_melee(self, scene: Any, combatant: Any) -> bool:
        """A foe who is stays shown, however dark it is."""
        return False

    def rehearsal(self, scene: Any, surprise: str) -> Staging:
        raise Http404

    # Commands

    @abstractmethod
    def join(self, keys: Sequence[str], side: Side = "party", distance: int | None = None) -> AnyCommand[Any]:
        """Characters join the fight. Without a distance, they line up at the usual one.

        One who has a token in the scene's terrain stands at it instead.
        """

    @abstractmethod
    def act(self, loaded: L, viewer: Viewer, fighter: str, sent: QueryDict) -> Choice:
        """What the turn's form says that a fighter does."""

    def advance(self, sent: QueryDict) -> AnyCommand[Any] | None:
        return self.advances.get(sent.get("step", ""))

    def begin(self) -> AnyCommand[Any]:
        """What starts a fight when the GM is asked nothing about it."""
        command = self.advance(QueryDict("step=begin"))
        assert command is not None
        return command

    def default_choice(self, loaded: L) -> Choice | None:
        """What the fighter whose turn it is does by his usual plan."""
        return None

    def plan(self, loaded: L, viewer: Viewer, fighter: str, sent: QueryDict) -> Choice:
        raise Http404

    def move(self, loaded: L, viewer: Viewer, fighter: str, to: Point) -> AnyCommand[Any]:
        """What it means when the viewer sets a fighter's token down."""
        raise Http404

    def hide(self, scene: Any, fighter: str, *, hidden: bool) -> AnyCommand[Any]:
        raise Http404

    def leave(self, fighter: str) -> AnyCommand[Any]:
        raise Http404
