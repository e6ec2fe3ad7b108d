"""The one way to write to the game.

with changing(viewer, "Yrsa: STR 13 → 14") as change:
    change.update(row, field=value)
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from django.apps import apps
from django.db import connection, transaction
from django.db.models import Model
from django.http import Http404
from django.utils.text import Truncator

from campaign.groups.access import Viewer
from campaign.groups.models import Campaign, Change, Membership, Picture, Tracked, new_key
from campaign.groups.notices import ANYTHING, NOTHING, Area, announce, area_of
from campaign.groups.patches import Edit, differences
from campaign.groups.versions import Version, read_version
from rules.asking import Answer
from rules.events import Event
from rules.refusal import Refused

Row = Tracked | Campaign
T = TypeVar("T", bound=Tracked)


class AlreadyDone(Exception):
    """The request was sent before, and its Change stands."""


class Touch(msgspec.Struct, frozen=True):
    row: str
    edits: list[Edit]


def as_json(value: object) -> Any:
    """A value as it would come back from a JSON column, so that it can be compared with one."""
    return msgspec.json.decode(msgspec.json.encode(value))


def row_name(row: Row) -> str:
    return f"{row._meta.label_lower}:{row.key}"


def model_of(name: str) -> type[Row]:
    return apps.get_model(name.partition(":")[0])


def find_row(campaign: Campaign, name: str) -> Row:
    model = model_of(name)
    if not issubclass(model, Tracked):
        return campaign
    row = model._default_manager.get(campaign=campaign, key=name.partition(":")[2])
    row.campaign = campaign
    return row


def find_rows(campaign: Campaign, names: Sequence[str]) -> dict[str, Row]:
    """With one query for each model."""
    found: dict[str, Row] = {}
    for label in {name.partition(":")[0] for name in names}:
        if issubclass(model := model_of(label), Tracked):
            keys = [name.partition(":")[2] for name in names if name.startswith(f"{label}:")]
            rows = model._default_manager.filter(campaign=campaign, key__in=keys)
            for row in rows.defer("content", "imported") if model is Picture else rows:
                row.campaign = campaign
                found[row_name(row)] = row
    return {name: found.get(name) or find_row(campaign, name) for name in names}


def touches_of(change: Change) -> list[Touch]:
    return msgspec.convert(change.touched, list[Touch])


def stored(row: Row, fields: Iterable[str]) -> dict[str, Any]:
    """What the database holds in these fields now, with related rows given by their keys."""
    columns = {name: f"{name}__key" if row._meta.get_field(name).is_relation else name for name in fields}
    values = type(row)._default_manager.values(*columns.values()).get(pk=row.pk)
    return {name: values[column] for name, column in columns.items()}


class Draft:
    """A Change in the making. Its ``label``, ``secret`` and ``topic`` may be set until it is done."""

    def __init__(self, label: str, version: Version, *, secret: bool, topic: str = "") -> None:
        self.label = label
        self.version = version  # of the campaign before it
        self.secret = secret
        self.private = False
        self.topic = topic
        self.undoes: Change | None = None
        self.touches: list[Touch] = []
        self.areas: dict[str, Area] = {}  # by row, where its edits touch less than its app's whole area
        self.settled: set[str] = set()  # the maps whose fog is known to be up to date
        self.needs_upkeep = True  # unless it is known that no other map, and no fight, can be affected
        self.events: list[Event] = []
        self.answers: dict[str, Answer] = {}
        self.saved: Change | None = None

    def create(self, row: T) -> T:
        """Save a new row. Undoing this archives it."""
        row.save(force_insert=True)
        self.private |= row.is_kept_from_gms
        self.touches.append(Touch(row_name(row), [Edit(("archived",), before=True, after=False)]))
        return row

    def create_all(self, rows: Sequence[T]) -> None:
        """Save new rows of one model in one query."""
        if rows:
            type(rows[0])._default_manager.bulk_create(rows)
            self.private |= any(row.is_kept_from_gms for row in rows)
            self.touches += [Touch(row_name(row), [Edit(("archived",), before=True, after=False)]) for row in rows]

    def update(self, row: Row, **values: Any) -> None:
        """Set fields to JSON values or to other tracked rows. Work the values out from reads made inside the Change."""
        after = {name: value.key if isinstance(value, Tracked) else as_json(value) for name, value in values.items()}
        edits = list(differences(stored(row, values), after))
        for name, value in values.items():
            setattr(row, name, value if isinstance(value, Model) else after[name])
        if edits:
            row.save(update_fields=list(values))
            self.private |= isinstance(row, Tracked) and row.is_kept_from_gms
            self.touches.append(Touch(row_name(row), edits))

    def update_documents(self, row: Row, **documents: Any) -> None:
        """The same for JSON or integer fields of a row that is known to be up to date, at half the cost. For steps."""
        texts = {name: msgspec.json.encode(document).decode() for name, document in documents.items()}
        after = {name: msgspec.json.decode(text) for name, text in texts.items()}
        if edits := list(differences({name: getattr(row, name) for name in after}, after)):
            columns = ", ".join(f"{connection.ops.quote_name(name)} = %s" for name in texts)
            with connection.cursor() as cursor:
                cursor.execute(f"UPDATE {row._meta.db_table} SET {columns} WHERE id = %s", [*texts.values(), row.pk])
            for name, document in after.items():
                setattr(row, name, document)
            self.touches.append(Touch(row_name(row), edits))

    def tell(self, events: Iterable[Event], answers: Mapping[str, Answer] | None = None) -> None:
        self.events += events
        self.answers.update(answers or {})


@contextmanager
def changing(viewer: Viewer, label: str = "", *, secret: bool = True, topic: str = "") -> Iterator[Draft]:
    """Hold the campaign's lock, and record what is written as one Change. An exception leaves nothing behind."""
    with transaction.atomic():
        version, is_repeated = _lock(viewer)
        if viewer.request_id and is_repeated:
            raise AlreadyDone
        game_time = viewer.campaign.clock
        draft = Draft(label, version, secret=secret, topic=topic)
        yield draft
        if not (draft.touches or draft.events or draft.undoes):
            return
        viewer.campaign.rules.treasure.finish(draft, viewer.campaign)
        viewer.campaign.rules.maps.finish(draft, viewer)
        viewer.campaign.rules.writing.finish(draft, viewer)
        _keep_a_gm(viewer.campaign, draft)
        draft.saved = Change.objects.create(
            campaign=viewer.campaign,
            by=viewer.membership,
            as_gm=viewer.is_gm,
            request_id=viewer.request_id or new_key(),
            label=Truncator(draft.label).chars(200),
            secret=draft.secret or draft.private,
            private=draft.private,
            topic=draft.topic,
            game_time=min(game_time, viewer.campaign.clock),  # An undo may have put the clock back.
            rows=sorted({touch.row for touch in draft.touches}),
            touched=as_json(draft.touches),
            events=as_json(draft.events),
            answers=as_json(draft.answers),
            undoes=draft.undoes,
        )
        viewer.campaign.rules.search.finish(draft, viewer.campaign)
        announce(viewer.campaign, _touched(draft))


def _touched(draft: Draft) -> Area:
    if draft.undoes:
        return ANYTHING  # It may strike out or redate any line.
    touched = NOTHING
    for touch in draft.touches:
        touched |= draft.areas.get(touch.row, area_of(touch.row.partition(":")[0]))
    if draft.topic:
        touched |= Area.STEPS
    elif draft.events:
        touched |= Area.ROLLS
    return touched


def _keep_a_gm(campaign: Campaign, draft: Draft) -> None:
    """Checked here so that it holds for every way of unseating someone, an undo too."""
    seats = [touch for touch in draft.touches if touch.row.startswith(f"{Membership._meta.label_lower}:")]
    if any(edit.before == Membership.Role.GM or edit.path == ("archived",) for seat in seats for edit in seat.edits):
        gms = Membership.objects.filter(campaign=campaign, role=Membership.Role.GM, archived=False, user__isnull=False)
        if not gms.exists():
            raise Refused(
                "That would leave the campaign without a game master. Make someone else one first.", code="last_gm"
            )


def lock_campaign(campaign: Campaign) -> None:
    """Take the campaign's row, the only lock there is, until the transaction ends."""
    try:
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update(no_key=True))
    except Campaign.DoesNotExist:
        raise Http404 from None  # It was deleted while this waited.


def lock(viewer: Viewer) -> None:
    """Lock the campaign, and bring the viewer up to date behind the lock."""
    _lock(viewer)


def _lock(viewer: Viewer) -> tuple[Version, bool]:
    """Returns the campaign's version, and whether the viewer's request has made a Change already."""
    lock_campaign(viewer.campaign)
    version, [role, is_repeated] = read_version(
        viewer.campaign.pk,
        "(SELECT role FROM groups_membership WHERE id = %(member)s AND NOT archived)",
        "EXISTS (SELECT FROM groups_change WHERE by_id = %(member)s AND request_id = %(request)s)",
        member=viewer.membership.pk,
        request=viewer.request_id,
    )
    if role is None:
        raise Http404
    was_gm, viewer.membership.role = viewer.is_gm, role
    if was_gm:
        # The view let him in as a GM, and he may have been made a player while he waited.
        viewer.require_gm()
    return version, is_repeated
