from typing import Any

from django import forms

from campaign.groups.models import Campaign
from campaign.groups.queries import seats_at
from campaign.transfer.saves.archive import MB, MOST_BYTES, SUFFIX


def _file_field(help_text: str) -> forms.FileField:
    errors = {"required": "Choose a file.", "empty": "That file is empty."}
    return forms.FileField(widget=forms.FileInput({"accept": ".zip"}), help_text=help_text, error_messages=errors)


class CampaignFileForm(forms.Form):
    file = _file_field(f"Its name ends in {SUFFIX}. Up to {MOST_BYTES // MB} MB.")
    name = forms.CharField(
        label="New name", max_length=80, required=False, help_text="Leave it empty to keep the campaign’s own."
    )


class CharacterFileForm(forms.Form):
    file = _file_field("What “Download” on a character’s sheet gave.")
    with_purse = forms.BooleanField(label="Bring the purse too", required=False, initial=True)

    def __init__(self, *args: Any, campaign: Campaign) -> None:
        super().__init__(*args)
        seats = seats_at(campaign).filter(archived=False)
        self.fields["owner"] = forms.ModelChoiceField(
            seats, to_field_name="key", label="Played by", required=False, empty_label="Nobody yet"
        )
        self.order_fields(["file", "owner"])
