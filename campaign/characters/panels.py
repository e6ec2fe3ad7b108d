"""The live parts of a sheet: those that every sheet has, and the drawing of them with a rule set's own.

To add one, write a function that gives its context, list it in the rule set's ``panels``, draw it in
``sheet/panels/<name>.html``, and give it a place in ``sheet/sheet.html``.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.db.models import QuerySet
from django.template.loader import select_template

from campaign.characters.editing import Subject
from campaign.characters.queries import eyes_of
from campaign.contacts.panels import for_sheet
from campaign.contacts.queries import veil_for
from campaign.economics.panels import purse_of
from campaign.groups.access import Viewer
from campaign.groups.changes import row_name
from campaign.groups.models import WALKS, Campaign, Change, Picture
from campaign.groups.notices import Area
from campaign.groups.queries import newest_first
from campaign.groups.undo import may_undo
from campaign.groups.veil import Veil
from campaign.live import log
from campaign.live.panels import Feed, Panel, Shared, Source
from campaign.writing.rendering import render
from rules.tactics import USUAL

Context = dict[str, Any]

LATEST_CHANGES = 6
LATEST_ROLLS = 20


def sheet_template(campaign: Campaign, name: str) -> str:
    """The rule set's own template of this name, or else the one that every sheet shares."""
    found = select_template([f"rulesets/{campaign.rule_set}/sheet/{name}.html", f"characters/sheet/{name}.html"])
    return str(found.origin.template_name)


def sheet_context(subject: Subject[Any]) -> Context:
    """What every template of a sheet is given."""
    return {
        "viewer": subject.viewer,
        "character": subject.character,
        "figure": subject.figure,
        "plays": subject.is_played,
        "campaign": subject.viewer.campaign.key,
    }


def _veil(viewer: Viewer, shared: Shared) -> Veil:
    return shared.once(("veil", viewer.is_gm), lambda: veil_for(viewer))


def roll_log(viewer: Viewer, shared: Shared) -> Feed:
    return log.feed("roll-log", log.told(viewer.campaign), eyes_of(viewer), _veil(viewer, shared), most=LATEST_ROLLS)


def roll_log_source() -> Source:
    """Who may read a line depends on whose characters are whose, and on which contacts are secret."""
    return Source(lambda viewer, shared: [roll_log(viewer, shared)], Area.ROLLS | Area.CHARACTERS | Area.CONTACTS)


def _portrait_key(subject: Subject[Any]) -> str:
    # The key alone, or every push would read the whole picture.
    pictures = Picture.objects.values_list("key", flat=True)
    return pictures.get(pk=picture) if (picture := subject.character.portrait_id) else ""


def head(subject: Subject[Any]) -> Context:
    part = subject.viewer.campaign.rules.characters
    return {
        "portrait": _portrait_key(subject),
        "kind": part.kind(subject.figure),
        "scores": part.scores(subject.figure),
        "edits_scores": "characteristics" in part.editors,
        "has_hardships": bool(part.hardships),
    }


def purse(subject: Subject[Any]) -> Context:
    return purse_of(subject.character)


def contacts(subject: Subject[Any]) -> Context:
    return for_sheet(subject.viewer, subject.character)


def conduct(subject: Subject[Any]) -> Context:
    """For the rule sets whose sheets have one."""
    return {"conduct": subject.figure.sheet.conduct or USUAL}


def own_notes(subject: Subject[Any]) -> Context:
    character = subject.character
    return {"notes": render(subject.viewer, character.notes, (character, "notes"), gm_only=character.is_foe)}


def gm_notes(subject: Subject[Any]) -> Context:
    viewer, character = subject.viewer, subject.character
    return {"notes": render(viewer, character.gm_notes, (character, "gm_notes"), gm_only=True) if viewer.is_gm else ""}


def changes_to(subject: Subject[Any]) -> QuerySet[Change]:
    """What the viewer may know of this sheet's history, newest first."""
    rows = [row_name(subject.character), row_name(subject.character.sheet_row)]
    changes = Change.objects.filter(rows__overlap=rows).exclude(WALKS).select_related("by", "undoes")
    changes = changes.defer("touched", "answers", "undoes__touched", "undoes__answers")
    return newest_first(changes if subject.viewer.is_gm else changes.filter(secret=False), subject.viewer.campaign)


def history_lines(subject: Subject[Any], changes: QuerySet[Change], shared: Shared) -> list[tuple[Change, bool]]:
    """Each change, and whether the viewer is offered its Undo. A fight's steps are undone in the fight."""
    shown = _veil(subject.viewer, shared).changes(changes)
    return [(change, _may_revert(subject, change)) for change in shown]


def _may_revert(subject: Subject[Any], change: Change) -> bool:
    return subject.is_played and not (change.undone or change.topic) and may_undo(subject.viewer, change)


def history(subject: Subject[Any], shared: Shared) -> Context:
    return {"changes": history_lines(subject, changes_to(subject)[:LATEST_CHANGES], shared)}


COMMON_PANELS: dict[str, Callable[[Subject[Any]], Context]] = {
    "head": head,
    "purse": purse,
    "contacts": contacts,
    "notes": own_notes,
    "gm-notes": gm_notes,
}


class Drawer:
    """Draws one open sheet. Most changes in a campaign leave its figure alone, and then its long lists are kept."""

    def __init__(self, often_rolled: Sequence[str] = ()) -> None:
        self._often_rolled = often_rolled  # as when the page opened, so that no button moves under a finger
        self._drawn_from: object = None
        self._kept: dict[str, Panel] = {}

    def draw(self, subject: Subject[Any], shared: Shared) -> Iterator[Panel]:
        campaign, figure = subject.viewer.campaign, subject.figure
        part = campaign.rules.characters
        if not subject.is_played:
            campaign.rules.conditions.hide_secrets(figure)
        source = (figure.sheet, figure.rules, figure.now, subject.viewer.is_gm, subject.is_played)
        if source != self._drawn_from:
            self._drawn_from, self._kept = source, {}
        contexts = dict(COMMON_PANELS)
        contexts["history"] = lambda each: history(each, shared)
        contexts.update(part.panels)
        for name, context in contexts.items():
            template = sheet_template(campaign, f"panels/{name.replace('-', '_')}")
            panel = self._kept.get(name) or Panel.draw(name, template, sheet_context(subject) | context(subject))
            if name in part.figure_panels:
                self._kept[name] = panel
            yield panel
        if "usual" not in self._kept and (usual := campaign.rules.checks.usual(figure, self._often_rolled)):
            template = sheet_template(campaign, "panels/usual")
            self._kept["usual"] = Panel.draw("usual", template, sheet_context(subject) | {"usual": usual})
        if "usual" in self._kept:
            yield self._kept["usual"]
