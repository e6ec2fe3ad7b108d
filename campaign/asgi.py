import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
django_application = get_asgi_application()

from campaign.groups.live.streams import with_streams  # noqa: E402 - needs the apps loaded

application = with_streams(django_application)
