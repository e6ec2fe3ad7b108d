"""The book as a campaign reads it: its own rule set's pages and those that both share, and no others."""

import re
from functools import cache

from msgspec import Struct, structs

from campaign.groups.models import Campaign
from campaign.rulebook import book
from campaign.rulebook.book import Chapter, Rule
from campaign.rulebook.tables import tables_of
from campaign.rulebook.tables.base import Table
from rules.money import GOLD, LUNARS

PERRIN_FAMILIES = ("perrin", "dnd")

_LINK = re.compile(r"\[([^\]]+)\]\(([^)]+)\)")
_LUNARS = re.compile(rf"\b{LUNARS.symbol}\b")


class Edition(Struct, frozen=True):
    rule_set: str  # empty for the whole book
    chapters: list[Chapter]
    rules: dict[str, Rule]

    def chapter_of(self, rule: Rule) -> Chapter:
        return next(chapter for chapter in self.chapters if rule in chapter.rules)

    def neighbours(self, rule: Rule) -> tuple[Rule | None, Rule | None]:
        """The rules before and after it."""
        pages = [None, *self.rules.values(), None]
        at = pages.index(rule)
        return pages[at - 1], pages[at + 1]

    def tables_of(self, rule: Rule) -> list[Table]:
        return [
            structs.replace(
                table,
                title=_priced(table.title, self.rule_set),
                columns=tuple(_priced(column, self.rule_set) for column in table.columns),
            )
            for table in tables_of(rule)
        ]


def rule_set_of(rule: Rule) -> str:
    """Empty for a rule that holds under both."""
    if rule.shared:
        return ""
    return Campaign.RuleSet.PERRIN if rule.id.partition(".")[0] in PERRIN_FAMILIES else Campaign.RuleSet.BRANDONQUEST


@cache
def edition(rule_set: str = "") -> Edition:
    kept = {key for key, rule in book.rules().items() if not rule_set or rule_set_of(rule) in ("", rule_set)}
    chapters = [
        structs.replace(chapter, rules=rules)
        for chapter in book.chapters()
        if (rules := tuple(_reworded(rule, rule_set, kept) for rule in chapter.rules if rule.id in kept))
    ]
    if rule_set == Campaign.RuleSet.PERRIN:
        # Its own chapters stand last in the whole book, after those that it only shares in.
        chapters.sort(key=lambda chapter: chapter.rules[0].shared)
    return Edition(rule_set, chapters, {rule.id: rule for chapter in chapters for rule in chapter.rules})


def _priced(text: str, rule_set: str) -> str:
    return _LUNARS.sub(GOLD.symbol, text) if rule_set == Campaign.RuleSet.PERRIN else text


def _reworded(rule: Rule, rule_set: str, kept: set[str]) -> Rule:
    """In the edition's own coin, and with no link that would lead out of it."""

    def reword(text: str) -> str:
        return _priced(_LINK.sub(lambda link: link[0] if link[2] in kept else link[1], text), rule_set)

    texts = {name: reword(getattr(rule, name)) for name in ("summary", "text", "use")}
    notes = {name: tuple(map(reword, getattr(rule, name))) for name in ("readings", "thin", "defaults", "gm")}
    source = "Tallystick" if rule.shared and rule_set == Campaign.RuleSet.PERRIN else rule.source
    return structs.replace(rule, source=source, **texts, **notes)
