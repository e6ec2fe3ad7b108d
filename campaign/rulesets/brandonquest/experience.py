"""Handing out experience checks outside a fight, and telling what a character has gained."""

from collections.abc import Iterator, Sequence

from django import forms

from campaign.characters.continuation import Continuation
from campaign.characters.operations import server_die
from campaign.encounters.queries import are_fighting
from campaign.groups.access import Viewer
from campaign.groups.changes import changing
from campaign.rulesets.brandonquest.clock import Party
from campaign.rulesets.brandonquest.hardships.forms import GroupForm
from rules.asking import Resolver
from rules.brandonquest.combat.aftermath import MOST_CHECKS
from rules.brandonquest.figure import Figure
from rules.events import EVERYONE, Name, counted, joined, signed
from rules.refusal import Refused

MOST_UNASSIGNED = 99


class ExperienceForm(GroupForm):
    title, rule, usually_shared = "Experience", "skill.experience", True

    checks = forms.IntegerField(
        label="Checks for each",
        min_value=1,
        max_value=MOST_CHECKS,
        initial=1,
        help_text="Players assign them to skills on their sheets.",
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )

    def apply(self, continuation: Continuation) -> None:
        give_checks(continuation.viewer, self.sufferers(), self.cleaned_data["checks"])


def give_checks(gm: Viewer, keys: Sequence[str], checks: int) -> None:
    with changing(gm, f"Experience: {counted(checks, 'check')} each", secret=False) as change:
        gm.require_gm()
        party = Party(gm.campaign)
        if not (figures := [figure for key, figure in party.figures.items() if key in keys]):
            raise Refused("Choose someone of the party.", code="nobody_chosen")
        if are_fighting(gm.campaign, [figure.key for figure in figures]):
            raise Refused("They are in the running fight. Hand out checks in its aftermath.", code="fight_running")
        for figure in figures:
            if figure.sheet.free_checks + checks > MOST_UNASSIGNED:
                raise Refused(
                    f"{figure.name} would have over {MOST_UNASSIGNED} checks to assign.", code="checks_out_of_range"
                )
            figure.sheet.free_checks += checks
        party.save(change)
        resolver, each = Resolver(server_die), counted(checks, "check")
        resolver.line("Experience", "skill.experience", each, "Each player ticks skills on the sheet", EVERYONE)
        resolver.tell([f"Experience: {each} for ", joined([Name(one.name) for one in figures], ", "), "."], EVERYONE)
        change.tell(resolver.events)


def gained(before: Figure, after: Figure) -> Iterator[str]:
    """From the sheets' own figures, which no spell or item alters."""
    old, new, catalogue = before.sheet, after.sheet, after.rules.catalogue
    for name, score in new.characteristics.items():
        if score > old.characteristics.get(name, score):
            yield f"{name} {signed(score - old.characteristics[name])}"
    for key, gain in new.skills.items():
        if gain > old.skills.get(key, 0):
            yield f"{catalogue.skill_name(key)} {signed(gain - old.skills.get(key, 0))}"
    known = {each.spell: each.points for each in old.spells}
    for each in new.spells:
        if each.points > known.get(each.spell, 0) and each.spell in catalogue.spells:
            yield f"the spell {catalogue.spells[each.spell].name} {each.points}"
    checks = new.free_checks + sum(new.checks.values()) - old.free_checks - sum(old.checks.values())
    if checks > 0:
        yield counted(checks, "experience check")
