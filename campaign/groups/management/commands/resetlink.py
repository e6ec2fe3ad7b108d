from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.groups import operations
from campaign.groups.models import User
from rules.refusal import Refused


class Command(BaseCommand):
    help = "Print a link that lets someone choose a new password, and clear any lock-out of that name."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the name that the person signs in with")

    def handle(self, *args: Any, **options: Any) -> None:
        user = User.objects.named(options["name"]).first()
        if user is None:
            names = ", ".join(
                User.objects.filter(is_demo=False).order_by("username").values_list("username", flat=True)
            )
            raise CommandError(f"Nobody is named “{options['name']}”. Accounts: {names or 'none yet'}.")
        try:
            path = operations.start_password_reset(user)
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        self.stdout.write(f"Give this link to {user.username}. It works once, for three days.")
        self.stdout.write((settings.PUBLIC_URL or settings.LOCAL_URL) + path)
