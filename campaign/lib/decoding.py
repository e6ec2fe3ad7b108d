"""Reading the pixels of a picture file. The limits keep a server within 400 MB while it does so."""

from concurrent.futures import ThreadPoolExecutor
from typing import IO

from PIL import Image, ImageOps, JpegImagePlugin, WebPImagePlugin

from rules.refusal import Refused

# Unless the plugin for WebP is loaded, Pillow loads all its fifty to look for it.
FORMATS = ("JPEG", "PNG", WebPImagePlugin.WebPImageFile.format, "GIF")
UNREADABLE = (OSError, ValueError, SyntaxError, EOFError)
MILLION = 1_000_000
MOST_JPEG_PIXELS = 50 * MILLION  # it is shrunk as it is read
MOST_JPEG_SAMPLES = 75 * MILLION  # but if it has several scans, it is first held whole, at two bytes a sample
MOST_PROGRESSIVE_SAMPLES = 40 * MILLION  # a progressive one always has several
MOST_WEBP_PIXELS = 9 * MILLION  # it is held four times over
MOST_OPAQUE_PIXELS = 30 * MILLION  # a PNG of plain colour or grey is held once
MOST_OTHER_PIXELS = 17 * MILLION  # they are held twice
LONGEST_SIDE = 30_000

worker = ThreadPoolExecutor(1, "pictures")
"""All decoding is done here, so that one picture is in memory at a time."""


def shrunk(file: IO[bytes], longest_side: int) -> Image.Image:
    """Upright, and in RGBA."""
    try:
        pixels = _opened(file, longest_side)
        if not _is_opaque(pixels):
            # With its alpha premultiplied, or shrinking would make another whole copy to do that.
            pixels = _in_rgba(pixels)
            pixels = pixels.convert("RGBa")
        pixels.thumbnail((longest_side, longest_side))
        return ImageOps.exif_transpose(pixels.convert("RGBA"))
    except Image.DecompressionBombError:
        raise Refused(
            f"That picture is over {MOST_JPEG_PIXELS // MILLION} million pixels.", code="picture_too_large"
        ) from None
    except UNREADABLE:
        raise Refused("That file is not a whole JPEG, PNG, WebP or GIF picture.", code="not_a_picture") from None


def _opened(file: IO[bytes], longest_side: int) -> Image.Image:
    image = Image.open(file, formats=FORMATS)
    most = _most_pixels(image)
    if image.width * image.height > most:
        raise Refused(
            f"That picture is over {most // MILLION} million pixels, the most for its kind. "
            f"Make it smaller: {longest_side:,} pixels on its longer side is all that is kept.",
            code="picture_too_large",
        )
    if max(image.size) > LONGEST_SIDE:
        raise Refused(f"That picture is over {LONGEST_SIDE:,} pixels on a side.", code="picture_too_large")
    scale = longest_side / max(image.size)
    image.draft(None, (max(1, round(image.width * scale)), max(1, round(image.height * scale))))
    return image


def _most_pixels(image: Image.Image) -> int:
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        samples = [across * down for _, across, down, _ in image.layer]
        most = MOST_PROGRESSIVE_SAMPLES if image.info.get("progressive") else MOST_JPEG_SAMPLES
        return min(MOST_JPEG_PIXELS, most * max(samples, default=1) // max(1, sum(samples)))
    if image.format == "WEBP":
        return MOST_WEBP_PIXELS
    return MOST_OPAQUE_PIXELS if _is_opaque(image) else MOST_OTHER_PIXELS


def _is_opaque(image: Image.Image) -> bool:
    return image.mode in ("RGB", "L") and not image.has_transparency_data


def _in_rgba(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":
        # Pillow's own conversion of 16-bit grey clips at 255, which turns nearly all of it white.
        image = image.point(lambda level: level / 257 + 0.5)
    return image.convert("RGBA")
