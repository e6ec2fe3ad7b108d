from django.db import models
from django.utils import timezone


class BackupClock(models.Model):
    """One row. It is in the database so that two servers take one daily backup between them."""

    last_daily = models.DateTimeField(default=timezone.now)
    failure = models.TextField(blank=True, default="", db_default="", help_text="Why the one now due was not taken.")

    def __str__(self) -> str:
        return f"Last daily backup: {self.last_daily:%Y-%m-%d %H:%M}"
