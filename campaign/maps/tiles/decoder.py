"""A short-lived process that turns the picture on its standard input into rows of pixels on its standard output.

libvips streams a picture where Pillow holds it whole, and whatever it does hold is given back when the process ends.
The first line written is JSON: the width and height, or why the picture is refused.
"""

import json
import mmap
import os
import sys
import time
from threading import Thread
from typing import Any

MILLION = 1_000_000
MOST_PIXELS = 120 * MILLION
MOST_HELD_PIXELS = 25 * MILLION
"""For the kinds that cannot be read a few rows at a time."""
LONGEST_SIDE = 20_000
LOADERS = ("Jpeg", "Png", "Webp", "Nsgif")
TOO_LARGE, UNREADABLE = 3, 4
"""Exit codes."""


def main() -> int:
    os.environ["VIPS_CONCURRENCY"] = "1"
    import pyvips  # Only this process pays for it.

    pyvips.cache_set_max(0)
    pyvips.operation_block_set("VipsForeignLoad", True)
    for loader in LOADERS:
        pyvips.operation_block_set(f"VipsForeignLoad{loader}", False)
    try:
        kind = _webp_kind()
        # Lossy, with no transparency or orientation, as map makers export it. It can be shrunk while it is read.
        can_shrink = kind == b"VP8 "
        if kind and hasattr(mmap, "MADV_DONTNEED"):
            source = pyvips.Source.new_from_memory(_mapped_lightly())
        else:
            # Given the descriptor, libvips would keep all of a JPEG's file in memory.
            source = pyvips.SourceCustom()
            source.on_read(sys.stdin.buffer.read)
            source.on_seek(sys.stdin.buffer.seek)
        image = pyvips.Image.new_from_source(source, "", access="sequential", fail_on="error")
        if reason := _too_large(image, can_shrink):
            print(json.dumps(reason))
            return TOO_LARGE
        pixels = image.width * image.height
        if can_shrink and pixels > MOST_HELD_PIXELS:
            scale = (MOST_HELD_PIXELS / pixels) ** 0.5
            image = pyvips.Image.new_from_source(source, "", access="sequential", fail_on="error", scale=scale)
        elif _field(image, "orientation") not in (None, 1):
            image = pyvips.Image.new_from_source(source, "", fail_on="error").autorot()
        image = image.colourspace("srgb")
        image = image if image.hasalpha() else image.addalpha()
        print(json.dumps([image.width, image.height]), flush=True)
        image.rawsave_target(pyvips.Target.new_to_descriptor(sys.stdout.fileno()))
    except pyvips.Error:
        return UNREADABLE
    return 0


def _field(image: Any, name: str) -> Any:
    return image.get(name) if image.get_typeof(name) else None


def _webp_kind() -> bytes:
    """Empty unless it is a WebP."""
    start = os.read(sys.stdin.fileno(), 16)
    os.lseek(sys.stdin.fileno(), 0, os.SEEK_SET)
    return start[12:] if start[8:12] == b"WEBP" else b""


def _mapped_lightly() -> mmap.mmap:
    """A WebP is mapped whole, beside two copies of its pixels. What has been read of it need not stay resident."""
    mapped = mmap.mmap(sys.stdin.fileno(), 0, access=mmap.ACCESS_READ)

    def let_go() -> None:
        while True:
            time.sleep(0.02)
            mapped.madvise(mmap.MADV_DONTNEED)

    Thread(target=let_go, daemon=True).start()
    return mapped


def _too_large(image: Any, can_shrink: bool) -> str:
    pixels = image.width * image.height
    is_streamed = _field(image, "vips-loader").startswith(("jpeg", "png")) and not _field(image, "interlaced")
    if max(image.width, image.height) > LONGEST_SIDE:
        return f"That picture is over {LONGEST_SIDE:,} pixels on a side."
    if pixels > MOST_PIXELS:
        return f"That picture is over {MOST_PIXELS // MILLION} million pixels."
    if pixels > MOST_HELD_PIXELS and not (is_streamed or can_shrink):
        return (
            f"That picture is over {MOST_HELD_PIXELS // MILLION} million pixels, the most for its kind. "
            "Save it as a PNG or JPEG that is not interlaced or progressive."
        )
    return ""


if __name__ == "__main__":
    sys.exit(main())
