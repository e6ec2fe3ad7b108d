"""A fight read from the database, with everything that a step or a page needs."""

import hashlib
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from copy import copy
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

import msgspec
from django.core.exceptions import PermissionDenied
from django.utils.functional import cached_property

from campaign.characters.models import Character
from campaign.characters.operations import server_die
from campaign.characters.queries import characters, plays
from campaign.encounters.models import Fight
from campaign.encounters.waiting import HeldAction, State, WaitingAction
from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, as_json
from campaign.groups.models import Membership
from campaign.groups.patches import Edit, differences, patched, value_at
from campaign.live.kept import Bulky
from campaign.maps.loading import armed_traps, fog_of, terrain_of
from campaign.maps.models import Map
from rules.asking import GM, Answer, Done, Habits, Question, Refusal, Resolver, Waiting, run
from rules.field import Point
from rules.maps.contents import Contents, Token
from rules.maps.memory import Memory
from rules.maps.terrain import Terrain
from rules.maps.traps import PlacedTrap

if TYPE_CHECKING:
    from campaign.rulesets.base.fights import AnyCommand, AnyScene

S = TypeVar("S", bound="AnyScene")
T = TypeVar("T")

ASKED_EVERYTHING = Habits(chooses=True, dice="all")


class _FromSheet(NamedTuple):
    data: object  # A write gives the row a new one.
    clock: int
    values: dict[Hashable, Any]


class LoadedFight(Bulky, Generic[S]):
    """Each rule set has a subclass, for its own type of scene. ``campaign.rules.fights.load`` makes one."""

    scene_type: ClassVar[type[Any]]
    """Makes a scene from a fight's state, its fighters' figures and, on a map, the terrain."""
    asking_commands: ClassVar[Any]
    """The union of the commands that can wait for answers. One that waits is stored under its tag."""
    settled: ClassVar[Collection[str]] = ()
    """The fields of the state that an action keeps as they were, once one of its dice has fallen."""

    def __init__(self, fight: Fight, newcomers: Iterable[str] = ()) -> None:
        campaign = fight.campaign
        self.fight = fight
        self.part = campaign.rules.fights
        self.rules = campaign.rules.characters.house_rules(campaign)
        keys = [fighter["key"] for fighter in fight.state["fighters"]]
        # They all share the fight's campaign, which would cost as much to read for each as his sheet does.
        cast = characters(campaign).select_related(None).filter(key__in=[*keys, *newcomers])
        self.characters = {c.key: c for c in cast.select_related("sheet_row", "owner", "lent_to")}
        for character in self.characters.values():
            character.campaign = campaign
            # Django reads each sheet with keys of its own, which are a third of it. msgspec's are shared.
            character.sheet_row.data = as_json(character.sheet_row.data)
        self._from_sheets: dict[str, _FromSheet] = {}
        self._map: Map | None = None
        self._traps: tuple[PlacedTrap, ...] = ()
        self.last_look: object = None  # what the party's sight rested on, when that was last worked out

    # What a rule set may override

    @property
    def stage_id(self) -> str:
        """The id of what the fight as a whole asks: to start, to go on, or to end."""
        return self.id_of(self.fight.stage, self.fight.state["round"])

    @property
    def moment(self) -> str:
        """The part of the fight that players see it to be in. An action that is held does not outlast it."""
        return f"{self.fight.stage} {self.fight.state['round']}"

    def is_unseen(self, command: Any, scene: S) -> bool:
        """Whether players are to know nothing of a command while it waits for the GM's own answers."""
        return False

    def hidden_go_first(self, command: Any) -> bool:
        """Whether a command takes a turn that has come on the players' screens, but comes after a hidden fighter's."""
        return False

    def deferral(self, command: Any) -> "AnyCommand[S] | None":
        """What brings the hidden fighter's turn up on the GM's page while that command is held, if anything must."""
        return None

    def pass_time_elsewhere(self, change: Draft, resolver: Resolver, seconds: int, fighting: Collection[str]) -> None:
        """Move the clock on. Override it if those who are not in the fight heal or tire meanwhile.

        It must write the clock to ``self.fight.campaign``, and nothing to those who are ``fighting``.
        """
        change.update(self.fight.campaign, clock=self.fight.campaign.clock + seconds)

    def reconciled(self, edit: Edit) -> Edit:
        """An action's edit to the state, allowing for what the GM changed while the action waited.

        A token that he moved is pushed on from where he put it, as far as the walls allow.
        """
        if len(edit.path) == 3 and edit.path[0] == "fighters" and edit.path[2] == "at":
            if (put := value_at(self.fight.state, edit.path)) in (edit.before, msgspec.UNSET):
                return edit
            goal = Point(*(now + new - old for now, old, new in zip(put, edit.before, edit.after, strict=True)))
            radius = self.fight.campaign.rules.maps.radius(self.scene[edit.path[1]])
            end = self.new_terrain().stop(Point(*put), goal, radius)
            return msgspec.structs.replace(edit, after=[end.x, end.y])
        return edit

    def new_figure(self, character: Character) -> Any:
        """A figure of its own, which may be changed freely."""
        campaign = self.fight.campaign
        return campaign.rules.characters.figure_of(character, self.rules, campaign.clock)

    # The map

    @property
    def map(self) -> Map | None:
        """Without its layout. A fight keeps its map even if that is archived."""
        fight = self.fight
        if fight.map_id is None:
            return None
        if self._map is None or self._map.pk != fight.map_id:
            self._map = Map.objects.defer("layout").get(pk=fight.map_id)
            self._map.campaign = fight.campaign
            self.__dict__.pop("_terrain", None)
            self._traps = armed_traps(self._map)
        return self._map

    @cached_property
    def _terrain(self) -> Terrain:
        assert self._map is not None
        terrain = terrain_of(self._map, self.fight.campaign.clock)
        terrain.traps = self._traps
        # Where nothing is built, a way through the fog gives nothing away.
        if not terrain.is_open_field:
            terrain.fog = fog_of(self._map)
            terrain.known = terrain.fog.is_seen
        return terrain

    def new_terrain(self) -> Terrain:
        """A terrain of its own, which may be changed freely."""
        if self.map is None:
            return Terrain()
        terrain = self._terrain.copy()
        terrain.now = self.fight.campaign.clock
        return terrain

    def lies_in_wait(self, key: str) -> bool:
        """Whether a fighter is hidden by the GM's choice, and not merely out of sight."""
        token = self.scene.terrain.contents.find(Token, key)
        return self.scene[key].fighter.hidden and (token is None or token.concealed)

    # Scenes

    def from_sheet(self, key: str, name: Hashable, work: Callable[[], T]) -> T:
        """Something that follows from one fighter's sheet and the time alone. It is kept until either changes."""
        data, clock = self.characters[key].sheet_row.data, self.fight.campaign.clock
        known = self._from_sheets.get(key)
        if known is None or known.data is not data or known.clock != clock:
            known = self._from_sheets[key] = _FromSheet(data, clock, {})
        if name not in known.values:
            known.values[name] = work()
        value: T = known.values[name]
        return value

    def new_scene(self, state: State | None = None) -> S:
        """A scene of its own, which may be changed freely."""
        figures = [self.new_figure(character) for character in self.characters.values()]
        on_a_map = [self.new_terrain()] if self.fight.map_id else []
        scene: S = self.scene_type(msgspec.convert(state or self.fight.state, self.part.state), figures, *on_a_map)
        return scene

    def new_seen_scene(self) -> S:
        """The same, as players see it."""
        return self.as_players_see(self.new_scene())

    def as_players_see(self, scene: S) -> S:
        """Without the hidden, and without what has been done to the map out of their sight."""
        if (believed := self._believed(scene)) is not None:
            scene = copy(scene)
            scene.terrain = scene.terrain.copy()
            scene.terrain.contents = believed
        seen: S = scene.as_players_see_it()
        return seen

    def _believed(self, scene: S) -> Contents | None:
        """None if the party has it right."""
        if self.map is None:
            return None
        contents = scene.terrain.contents
        believed = msgspec.convert(self.map.remembered, Memory).believed(contents)
        return None if believed == contents else believed

    @cached_property
    def url(self) -> str:
        return self.fight.get_absolute_url()

    @cached_property
    def scene(self) -> S:
        """For reading only."""
        return self.new_scene()

    @cached_property
    def seen(self) -> S:
        """The scene as players see it. For reading only."""
        hides_some = any(combatant.fighter.hidden for combatant in self.scene.cast.values())
        if hides_some or self.scene.is_over or self._believed(self.scene):
            return self.as_players_see(self.scene)
        return self.scene

    def moved_on(self, *, scene_too: bool = True, map_too: bool = False) -> None:
        """Forget what was worked out from rows that have since been written."""
        stale = ["waiting", "held", "_asked_today"]
        if scene_too:
            stale += ["scene", "seen"]
        if map_too:
            stale.append("_terrain")
        for name in stale:
            self.__dict__.pop(name, None)

    def shed(self) -> None:
        """A scene's fighters refer back to it, so one that had grown old would be freed only by a full collection."""
        self.moved_on()

    # Actions that cannot finish yet

    @cached_property
    def waiting(self) -> WaitingAction | None:
        return msgspec.convert(self.fight.waiting, WaitingAction) if self.fight.waiting else None

    @cached_property
    def held(self) -> HeldAction | None:
        return msgspec.convert(self.fight.held, HeldAction) if self.fight.held else None

    def command_of(self, action: WaitingAction | HeldAction) -> "AnyCommand[S]":
        command: AnyCommand[S] = msgspec.convert(action.command, self.asking_commands)
        return command

    def state_to_resume(self, waiting: WaitingAction) -> State:
        return waiting.state_to_resume(self.fight.state, self.settled)

    def merged(self, before: State, after: State) -> State:
        """Today's state, with what an action did to the state that it started from."""
        return patched(self.fight.state, [self.reconciled(edit) for edit in differences(before, after)])

    def try_out(
        self, command: "AnyCommand[S]", scene: S, answers: Mapping[str, Answer], resumed: WaitingAction | None = None
    ) -> Done[None] | Waiting | Refusal:
        """How far a command gets on the answers that it has. No die is rolled."""
        habits = dict.fromkeys([GM, *scene.figures], ASKED_EVERYTHING)
        resolver = Resolver(server_die, answers, habits, rolled_against=resumed.rolled_against if resumed else None)
        return run(lambda resolver: command.perform(resolver, scene), resolver)

    @cached_property
    def _asked_today(self) -> dict[str, Question]:
        """The waiting action's questions as they would be put now, with any new chances and dice."""
        if (waiting := self.waiting) is None:
            return {}
        scene = self.new_scene(self.state_to_resume(waiting))
        outcome = self.try_out(self.command_of(waiting), scene, waiting.answers, waiting)
        return {question.key: question for question in outcome.questions} if isinstance(outcome, Waiting) else {}

    def has_stale_questions(self) -> bool:
        """Whether the waiting action asks for something that it no longer needs."""
        return self.waiting is not None and any(q.key not in self._asked_today for q in self.waiting.questions)

    # What one viewer may see and do

    def scene_for(self, viewer: Viewer) -> S:
        return self.scene if viewer.is_gm else self.seen

    def waiting_for(self, viewer: Viewer) -> WaitingAction | None:
        return self.waiting if self.waiting and (viewer.is_gm or not self.waiting.quiet) else None

    def is_busy_for(self, viewer: Viewer) -> bool:
        """Whether he sees the fight waiting. To a player, a held action looks like one that waits for the GM's dice."""
        return bool(self.waiting_for(viewer) or (self.held and not viewer.is_gm))

    def runs(self, viewer: Viewer, key: str) -> bool:
        """Whether the viewer may act and answer for a fighter."""
        return viewer.is_gm or (key in self.characters and plays(viewer, self.characters[key]))

    def require_runs(self, viewer: Viewer, key: str) -> None:
        actor = self.scene_for(viewer)[key]
        if not self.runs(viewer, key):
            raise PermissionDenied(f"You do not play {actor.name}.")

    def stand_in(self, key: str) -> str:
        return self.characters[key].stand_in

    def questions_for(self, viewer: Viewer) -> list[Question]:
        asked = self.waiting.questions if self.waiting else []
        return [self._asked_today.get(question.key, question) for question in asked if self.runs(viewer, question.who)]

    def is_left_to_defaults(self, key: str) -> bool:
        """A foe, or a character whose player is away and has not lent him."""
        character = self.characters[key]
        return character.is_foe or (character.owner is not None and character.player is None)

    def habits(self, viewer: Viewer, scene: S, *, unseen: bool) -> dict[str, Habits]:
        """A command that players can see never waits for a hidden fighter's dice: the pause would give him away."""
        gm = viewer.membership
        if not viewer.is_gm:
            gms = Membership.objects.filter(campaign=viewer.campaign, role=Membership.Role.GM, archived=False)
            gm = gms.order_by("away", "id").first() or gm
        asked = [key for key, combatant in scene.cast.items() if unseen or not combatant.fighter.hidden]
        return {GM: _habits(gm, chooses=True)} | {key: self._habits_of(self.characters[key], gm) for key in asked}

    def _habits_of(self, character: Character, gm: Membership) -> Habits:
        if character.is_foe:
            return _habits(gm, chooses=self.fight.asks_for_foes)
        if self.is_left_to_defaults(character.key):
            return Habits()
        return _habits(character.player or gm, chooses=True)

    # The ids of what is being asked. A form carries one, so that an answer is never taken for a later question's.

    def question_id(self, question: Question) -> str:
        return self.id_of(self.waiting.stamp if self.waiting else None, question.key)

    def id_of(self, *parts: object) -> str:
        return hashlib.blake2s(repr((self.fight.salt, parts)).encode(), digest_size=8).hexdigest()


def _habits(member: Membership, *, chooses: bool) -> Habits:
    return msgspec.convert({"chooses": chooses, "dice": member.dice}, Habits)
