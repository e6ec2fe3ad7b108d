"""The one undo: a Change that reverses a whole earlier one, if the values that it wrote still stand."""

from collections.abc import Iterator
from typing import Any, Protocol, runtime_checkable

import msgspec
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from campaign.groups.access import Viewer
from campaign.groups.changes import Draft, Row, Touch, changing, stored
from campaign.groups.models import Campaign, Change, Tracked
from campaign.groups.patches import Edit, patched, stands
from rules.refusal import Refused

restored = Signal()
"""Sent with a ``change`` once its rows are as they were before it. A receiver may still refuse."""


@runtime_checkable
class HasConsequences(Protocol):
    """A row that stands for something which is only appended to, such as entries in the ledger."""

    def after_undo(self) -> None:
        """Append whatever reverses that, now that the row itself is restored, or refuse."""


def may_undo(viewer: Viewer, change: Change) -> bool:
    """A GM may undo anything. A player may take back the edits he made as one, but no roll or step of a fight."""
    if change.campaign_id != viewer.campaign.pk or _took_back_a_step(change):
        return False
    own = change.by_id == viewer.membership.pk and not (change.as_gm or change.secret or change.topic or change.events)
    return viewer.is_gm or (own and (change.undoes is None or may_undo(viewer, change.undoes)))


def _took_back_a_step(change: Change) -> bool:
    return bool(change.topic and change.undoes_id)


def undo(viewer: Viewer, change: Change) -> None:
    with changing(viewer, topic=change.topic) as draft:
        reverse(viewer, draft, change)


def standing(campaign: Campaign, topic: str) -> QuerySet[Change]:
    """The changes of a topic that can still be undone, newest first."""
    return campaign.changes.filter(topic=topic, undone=False, undoes=None).order_by("-id")


def reverse(viewer: Viewer, draft: Draft, change: Change) -> None:
    if _took_back_a_step(change):
        raise Refused("A step that was undone cannot be brought back. Play it again.")
    if not may_undo(viewer, change):
        raise PermissionDenied("Only the game master can undo that.")
    # Undoing an undo brings back what that undid, and so on down the chain. So its links stand and are undone by turns.
    chain = list(_chain(change))
    if any(link.undone != bool(depth % 2) for depth, link in enumerate(chain)):
        raise Refused("That has been undone already.")
    if change.topic and (newest := standing(viewer.campaign, change.topic).first()) != change:
        raise Refused(_in_the_way(viewer, newest))
    for touch in reversed(_touches(change)):
        _reverse_touch(viewer, draft, change, touch)
    restored.send(Change, change=change)
    draft.label, draft.secret, draft.undoes = f"Undid: {change.label}", change.secret, change
    for link in chain:
        link.undone = not link.undone
        link.save(update_fields=["undone"])


def _chain(link: Change | None) -> Iterator[Change]:
    while link is not None:
        link.refresh_from_db(fields=["undone"])
        yield link
        link = link.undoes


def _reverse_touch(viewer: Viewer, draft: Draft, change: Change, touch: Touch) -> None:
    row = _find(viewer.campaign, *touch.row.split(":"))
    values = stored(row, {edit.path[0] for edit in touch.edits})
    for edit in touch.edits:
        if not stands(values, edit):
            raise Refused(_in_the_way(viewer, _last_to_touch(change, touch.row, edit)))
    earlier = patched(values, [edit.reversed() for edit in reversed(touch.edits)])
    try:
        with transaction.atomic():
            draft.update(row, **{name: _resolve(viewer.campaign, row, name, earlier[name]) for name in earlier})
    except IntegrityError:
        raise Refused("That cannot be undone now: something made since has taken its place.") from None
    if isinstance(row, HasConsequences):
        row.after_undo()


def _touches(change: Change) -> list[Touch]:
    return msgspec.convert(change.touched, list[Touch])


def _find(campaign: Campaign, label: str, key: str) -> Row:
    model = apps.get_model(label)
    row: Row = campaign if model is Campaign else model._default_manager.get(campaign=campaign, key=key)
    return row


def _resolve(campaign: Campaign, row: Row, field: str, value: Any) -> Any:
    related = row._meta.get_field(field).related_model
    if value and isinstance(related, type) and issubclass(related, Tracked):
        return _find(campaign, related._meta.label_lower, value)
    return value


def _last_to_touch(change: Change, row: str, edit: Edit) -> Change | None:
    later = change.campaign.changes.filter(id__gt=change.pk, rows__contains=[row], undone=False, undoes=None)
    for other in later.select_related("by").order_by("-id").iterator():
        if any(touch.row == row and edit.overlaps(theirs) for touch in _touches(other) for theirs in touch.edits):
            return other
    return None


def _in_the_way(viewer: Viewer, later: Change | None) -> str:
    if later is None or (later.secret and not viewer.is_gm):
        return "That cannot be undone: a later change has altered the same things."
    return f"That cannot be undone while a later change stands: “{later.label}”, by {later.by}. Undo that first."
