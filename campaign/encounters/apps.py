from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "campaign.encounters"

    def ready(self) -> None:
        from campaign.encounters.calls.views import bar_for
        from campaign.groups.live.panels import ON_EVERY_PAGE

        ON_EVERY_PAGE.append(bar_for)
