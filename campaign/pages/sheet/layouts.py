"""What a sheet is made of, under each rule set."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.characters.editing import Subject
from campaign.characters.roll_forms import RollingForm
from campaign.groups.access import Viewer
from campaign.groups.models import Campaign
from campaign.pages.perrin import editors as perrin_editors
from campaign.pages.perrin import panels as perrin_panels
from campaign.pages.perrin.sheet_forms import RollForm as PerrinRollForm
from campaign.pages.sheet.editors import EDITORS
from campaign.pages.sheet.editors.base import Editor
from campaign.pages.sheet.forms import RollForm
from campaign.pages.sheet.panels import ON_EVERY_SHEET, PANELS, Context, Drawer


@dataclass(frozen=True)
class Layout:
    folder: str  # of its templates
    panels: Mapping[str, Callable[[Subject[Any]], Context]]
    editors: Mapping[str, type[Editor[Any]]]
    roller: type[RollingForm]

    def drawer(self) -> Drawer:
        return Drawer(self.panels, self.folder)


_COMMON = {name: panel for name, panel in PANELS.items() if name in ON_EVERY_SHEET}
_LAYOUTS: dict[str, Layout] = {
    Campaign.RuleSet.BRANDONQUEST: Layout("pages/sheet", PANELS, EDITORS, RollForm),
    Campaign.RuleSet.PERRIN: Layout(
        "pages/perrin", {**perrin_panels.PANELS, **_COMMON}, perrin_editors.EDITORS, PerrinRollForm
    ),
}


def layout_of(viewer: Viewer) -> Layout:
    return _LAYOUTS[viewer.campaign.rule_set]
