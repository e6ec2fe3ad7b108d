from django.db import models
from django.urls import reverse

from campaign.groups.models import FORMAT, Campaign, Membership, Picture, Tracked


class Character(Tracked):
    """Anyone with a sheet. A foe is a character that only the GM can see."""

    name = models.CharField(max_length=60)
    description = models.CharField(max_length=120, blank=True)
    is_foe = models.BooleanField(default=False)
    owner = models.ForeignKey(Membership, models.RESTRICT, null=True, blank=True, related_name="+")
    lent_to = models.ForeignKey(Membership, models.RESTRICT, null=True, blank=True, related_name="+")
    portrait = models.ForeignKey(Picture, models.RESTRICT, null=True, blank=True, related_name="+")
    notes = models.TextField(blank=True, max_length=20_000)
    gm_notes = models.TextField(blank=True, max_length=20_000)

    class Meta(Tracked.Meta):
        constraints = [
            *Tracked.Meta.constraints,
            models.CheckConstraint(
                condition=models.Q(is_foe=False) | models.Q(owner=None, lent_to=None), name="nobody_owns_a_foe"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign.key, self.key])

    @property
    def player(self) -> Membership | None:
        """Whoever answers for him now: the player he is lent to while his own is away, else his own."""
        for seat in (self.owner, self.lent_to):
            if seat is not None and not (seat.away or seat.archived):
                return seat
        return None

    @property
    def sheet_row(self) -> "BrandonQuestSheet | PerrinSheet":
        return self.perrin if self.campaign.rule_set == Campaign.RuleSet.PERRIN else self.brandonquest


class BrandonQuestSheet(Tracked):
    """``data`` is a ``rules.brandonquest.sheet.Sheet``. The row has its character's key."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="brandonquest")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    data = models.JSONField()

    def __str__(self) -> str:
        return f"Sheet {self.key}"


class PerrinSheet(Tracked):
    """``data`` is a ``rules.perrin.sheet.Sheet``. The row has its character's key."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="perrin")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    data = models.JSONField()

    def __str__(self) -> str:
        return f"Sheet {self.key}"


class CatalogueEntry(Tracked):
    """A campaign's change or addition to the shipped catalogue. Its key is ``kind--entry``."""

    class Kind(models.TextChoices):
        WEAPONS = "weapons"
        ARMOUR = "armour"
        SKILLS = "skills"
        SPECIES = "species"
        MONSTERS = "monsters"
        SPELLS = "spells"
        CULTS = "cults"

    kind = models.CharField(max_length=10, choices=Kind)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    data = models.JSONField()

    def __str__(self) -> str:
        return self.key
