from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.groups.models import Campaign
from campaign.transfer.saves.exporting import export_campaign


class Command(BaseCommand):
    help = "Write one campaign to a file that any Tallystick can import."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", help="its name, or the key in its address")
        parser.add_argument("file", type=Path, help="a file that does not exist yet")

    def handle(self, *args: Any, **options: Any) -> None:
        wanted, path, every = options["campaign"], options["file"], Campaign.objects.order_by("id")
        found = list(every.filter(key=wanted) or every.filter(name__iexact=wanted))
        if len(found) != 1:
            listed = "".join(f"\n  {each.key}  {each}" for each in found or every) or " none yet"
            raise CommandError(f"{'More than one' if found else 'No'} campaign is named “{wanted}”. Keys:{listed}")
        try:
            with path.open("xb") as file:
                try:
                    export_campaign(found[0], file)
                except BaseException:
                    path.unlink()
                    raise
        except OSError as error:
            raise CommandError(f"Could not write {path}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {found[0]} to {path}.")
