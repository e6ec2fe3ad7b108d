from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.groups import links
from campaign.groups.models import Campaign, User
from campaign.groups.queries import open_invitations
from campaign.transfer.saves.loading import import_campaign
from campaign.transfer.saves.tables import CAMPAIGN
from campaign.transfer.saves.values import plain_value
from rules.refusal import Refused


class Command(BaseCommand):
    help = "Make a new campaign from an exported file, and print a link for each of its players."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--gm", required=True, help="the account that becomes its game master")
        parser.add_argument("--name", default="", help="a new name for the campaign")
        parser.add_argument(
            "--trust", action="store_true", help="for a file of your own: take any size, and do not try its pages"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if (user := User.objects.named(options["gm"]).first()) is None:
            raise CommandError(f"No account is named “{options['gm']}”.")
        try:
            name = options["name"] and plain_value(CAMPAIGN.columns["name"], options["name"])
            with options["file"].open("rb") as file:
                campaign = import_campaign(user, file, name=name, trusted=options["trust"])
        except OSError as error:
            raise CommandError(f"Could not read {options['file']}: {error.strerror}.") from None
        except Refused as refusal:
            raise CommandError(f"{refusal} Nothing was imported.") from None
        self._print_links(campaign)

    def _print_links(self, campaign: Campaign) -> None:
        site = settings.PUBLIC_URL or settings.LOCAL_URL
        self.stdout.write(f"Imported {campaign}: {site}{campaign.get_absolute_url()}")
        for invitation in reversed(open_invitations(campaign)):
            self.stdout.write(f"{invitation}: {site}{links.invitation_path(invitation)}")
