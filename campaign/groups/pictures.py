"""Uploaded pictures. Each is decoded and written afresh, so nothing of the file but its pixels is kept."""

from io import BytesIO
from typing import Any

from django import forms
from django.http import HttpResponse
from PIL import Image, ImageOps

from campaign.groups.models import Picture

MOST_BYTES = 10 * 1024 * 1024
MOST_PIXELS = 50_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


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
            with Image.open(upload, formats=FORMATS) as image:
                if image.width * image.height > MOST_PIXELS:
                    raise Image.DecompressionBombError
                pixels = ImageOps.exif_transpose(image).convert("RGBA")
        except Image.DecompressionBombError:
            raise forms.ValidationError("That picture is over 50 million pixels.") from None
        except (OSError, ValueError, SyntaxError):
            raise forms.ValidationError("That file is not a whole JPEG, PNG, WebP or GIF picture.") from None
        pixels.thumbnail((self.longest_side, self.longest_side))
        return encoded(pixels)


def encoded(pixels: Image.Image) -> Picture:
    content = BytesIO()
    pixels.save(content, "WEBP", quality=82)
    return Picture(content=content.getvalue(), width=pixels.width, height=pixels.height)


def picture_response(picture: Picture) -> HttpResponse:
    """Put the picture's key in its address: a picture never changes, so browsers may keep it."""
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(bytes(picture.content), content_type="image/webp", headers=headers)
