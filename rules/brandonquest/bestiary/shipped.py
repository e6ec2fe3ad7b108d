"""The templates that every campaign has."""

from rules.bestiary.limits import LONGEST_NAME
from rules.brandonquest import tables
from rules.brandonquest.bestiary.template import Template
from rules.brandonquest.catalogue import Catalogue

TEMPLATES = tables.read("people", Template) | tables.read("creatures", Template)
UNSCHOOLED = (35, 50)


def templates(catalogue: Catalogue) -> dict[str, Template]:
    """Those whose species is on offer, and a plain one for each species that has none."""
    species = {key: kind for key, kind in catalogue.species.items() if not kind.retired}
    offered = {key: template for key, template in TEMPLATES.items() if template.species in species}
    covered = {template.species for template in TEMPLATES.values()}
    return offered | {
        key: Template(kind.name[:LONGEST_NAME], group="creatures", species=key, fighting=UNSCHOOLED)
        for key, kind in species.items()
        if key not in covered
    }
