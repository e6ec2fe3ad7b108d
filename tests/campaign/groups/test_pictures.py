from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.groups.models import Picture
from campaign.groups.pictures import PictureField, picture_response


def encoded(kind, size=(40, 20), mode="RGB", colour="red", **options):
    content = BytesIO()
    Image.new(mode, size, colour).save(content, kind, **options)
    return content.getvalue()


def cleaned(content):
    return PictureField(longest_side=100).clean(SimpleUploadedFile("portrait.png", content))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_picture_is_shrunk_and_written_afresh(kind):
    picture = cleaned(encoded(kind, (400, 200)) + b"<script>")
    image = Image.open(BytesIO(picture.content))
    assert (image.format, image.size, picture.width, picture.height) == ("WEBP", (100, 50), 100, 50)
    assert image.getpixel((50, 25))[0] > 240
    assert b"<script>" not in picture.content


def test_a_phones_photo_is_turned_upright_and_loses_its_tags():
    tags = Image.Exif()
    tags.update({0x0112: 6, 0x010E: "taken at home"})
    picture = cleaned(encoded("JPEG", exif=tags))
    assert (picture.width, picture.height) == (20, 40)
    assert b"taken at home" not in picture.content


def test_transparency_is_kept():
    picture = cleaned(encoded("PNG", mode="RGBA", colour=(0, 0, 0, 0)))
    assert Image.open(BytesIO(picture.content)).getpixel((0, 0))[3] == 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a whole"),
        (lambda: encoded("BMP"), "not a whole"),
        (lambda: encoded("PNG", (400, 400))[:200], "not a whole"),
        (lambda: bytes(10 * 1024 * 1024 + 1), "over 10 MB"),
        (lambda: encoded("PNG", (7100, 7100), "1", 0), "over 50 million pixels"),
    ],
)
def test_a_bad_file_is_named(content, message):
    with pytest.raises(ValidationError, match=message):
        cleaned(content())


def test_no_file_is_no_picture():
    assert PictureField(longest_side=100, required=False).clean(None) is None


def test_a_stored_picture_is_served_for_its_reader_alone(campaign):
    picture = cleaned(encoded("PNG"))
    picture.campaign = campaign
    picture.save()
    response = picture_response(Picture.objects.get())
    assert (response.content, response["Content-Type"]) == (picture.content, "image/webp")
    assert response["Cache-Control"].startswith("private")
