from django.apps import AppConfig


class TransferConfig(AppConfig):
    name = "campaign.transfer"

    def ready(self) -> None:
        from campaign.groups.undo import restored
        from campaign.transfer.saves.soundness import check_undone

        restored.connect(check_undone)
