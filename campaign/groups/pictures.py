"""Uploaded pictures. Each is decoded and written afresh, so nothing of the file but its pixels is kept."""

from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any

from django import forms
from django.db.models import QuerySet, Sum
from django.db.models.functions import Coalesce, Length
from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver
from django.http import HttpResponse
from PIL import Image

from campaign.groups.models import Picture, PicturePiece
from campaign.lib import decoding
from rules.refusal import Refused

MB = 1024 * 1024
MOST_BYTES = 10 * MB
MOST_KEPT = 200 * MB
"""By one campaign, as they are exported. It leaves room for the rest in a file that can be imported from a page."""
PIECE = MB // 4
"""Each connection to Postgres keeps buffers of four times the largest that has passed through it."""


class PictureField(forms.FileField):
    """Cleans to an unsaved ``Picture``, shrunk to fit ``longest_side``."""

    def __init__(self, *, longest_side: int, **options: Any) -> None:
        options.setdefault("help_text", "JPEG, PNG, WebP or GIF, up to 10 MB.")
        super().__init__(widget=forms.FileInput({"accept": "image/*"}), **options)
        self.longest_side = longest_side

    def clean(self, data: Any, initial: Any = None) -> Picture | None:
        upload = super().clean(data, initial)
        if not upload:
            return None
        if upload.size > MOST_BYTES:
            raise forms.ValidationError("That file is over 10 MB.")
        try:
            return decoding.worker.submit(lambda: encoded(decoding.shrunk(upload, self.longest_side))).result()
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class PortraitForm(forms.Form):
    """Its ``picture`` cleans to nothing if the portrait is to be removed."""

    picture = PictureField(longest_side=512, required=False)
    remove = forms.BooleanField(label="Remove the portrait", required=False)

    def __init__(self, *args: Any, has_one: bool) -> None:
        super().__init__(*args)
        if not has_one:
            del self.fields["remove"]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["picture"] or self.cleaned_data.get("remove")):
            self.add_error("picture", "Choose a picture.")


def size_of(pictures: QuerySet[Picture]) -> int:
    size: int = pictures.aggregate(size=Sum(Length(Coalesce("imported", "content")), default=0))["size"]
    size += PicturePiece.objects.filter(picture__in=pictures).aggregate(size=Sum(Length("content"), default=0))["size"]
    return size


@receiver(pre_save, sender=Picture)
def _require_room(instance: Picture, **_: Any) -> None:
    """Here, so that it holds for every way of adding one. A Change has the campaign's lock by now."""
    if not instance._state.adding:
        return
    others = Picture.objects.filter(campaign=instance.campaign_id)
    size = len(instance.imported or instance.content) + (instance.original.seek(0, 2) if instance.original else 0)
    if size_of(others) + size > MOST_KEPT:
        raise Refused(
            f"A campaign keeps at most {MOST_KEPT // MB} MB of pictures, and this one is full. "
            "Its game master can make room with “Clear out old pictures”, on the Members page.",
            code="too_many_pictures",
        )


@receiver(post_save, sender=Picture)
def _keep_original(instance: Picture, created: bool, **_: Any) -> None:
    if created and instance.original:
        instance.original.seek(0)
        keep_original(instance, instance.original)


def keep_original(picture: Picture, file: IO[bytes]) -> None:
    while piece := file.read(PIECE):
        PicturePiece.objects.create(campaign_id=picture.campaign_id, picture=picture, content=piece)


def original_of(picture: Picture) -> Iterator[bytes]:
    """A piece at a time. Nothing, unless it was kept as it came."""
    for piece in picture.pieces.order_by("id").values_list("content", flat=True).iterator(1):
        yield bytes(piece)


def copy_whole(picture: Picture, file: IO[bytes]) -> None:
    """The best that is kept of it."""
    file.writelines(original_of(picture) if picture.pieces.exists() else [picture.imported or picture.content])


def encoded(pixels: Image.Image) -> Picture:
    content = BytesIO()
    pixels.save(content, "WEBP", quality=82)
    return Picture(content=content.getvalue(), width=pixels.width, height=pixels.height)


def picture_response(picture: Picture) -> HttpResponse:
    """Put the picture's key in its address: a picture never changes, so browsers may keep it."""
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(picture.content), content_type="image/webp", headers=headers)
