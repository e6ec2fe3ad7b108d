"""A picture's pixels in temporary files, whole and halved again and again, so that any piece is quick to read."""

import ctypes
import json
import os
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryFile
from threading import Lock
from typing import IO
from weakref import finalize

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from campaign.lib import decoding
from campaign.maps.tiles import decoder
from rules.refusal import Refused

HALVINGS = 6
STRIP = 1 << HALVINGS

Pixels = NDArray[np.uint32]
"""By row and then column. Each is four bytes of RGBA, premultiplied, so zero is transparent."""


class Pyramid:
    """A pixel that has been halved is the mean of the four under it, and owes nothing to any other."""

    def __init__(self, width: int, height: int, rows: IO[bytes]) -> None:
        self.width, self.height = width, height
        self._lock = Lock()
        # They have no names, so they go when the server does.
        self._files = [scratch_file() for _ in range(HALVINGS + 1)]
        for file in self._files:
            finalize(self, file.close)
        for top in range(0, height, STRIP):
            size = width, min(STRIP, height - top)
            strip = Image.frombytes("RGBA", size, rows.read(4 * size[0] * size[1])).convert("RGBa")
            for file in self._files:
                file.write(strip.tobytes())
                strip = strip.reduce(2)
        for file in self._files:
            file.flush()

    def size(self, halvings: int) -> tuple[int, int]:
        return -(-self.width >> halvings), -(-self.height >> halvings)

    def read(self, halvings: int, columns: NDArray[np.int64], rows: NDArray[np.int64]) -> Pixels:
        """The columns and rows must rise. Any that are off the picture are transparent."""
        width, height = self.size(halvings)
        pixels = np.zeros((len(rows), len(columns)), dtype=np.uint32)
        start, end = np.searchsorted(columns, (0, width)).tolist()
        top, bottom = np.searchsorted(rows, (0, height)).tolist()
        if start == end or top == bottom:
            return pixels
        first, wanted = int(columns[start]), columns[start:end] - columns[start]
        file, length, lines = self._files[halvings].fileno(), 4 * (int(wanted[-1]) + 1), []
        with self._lock:
            for row in rows[top:bottom].tolist():
                # Past the file's buffer, which would be filled afresh for every row.
                os.lseek(file, 4 * (row * width + first), os.SEEK_SET)
                lines.append(os.read(file, length))
        block = np.frombuffer(b"".join(lines), dtype=np.uint32).reshape(bottom - top, -1)
        pixels[top:bottom, start:end] = block.take(wanted, axis=1)
        return pixels


def as_image(pixels: Pixels) -> Image.Image:
    return Image.frombytes("RGBa", pixels.shape[::-1], pixels.tobytes())


def scratch_file() -> IO[bytes]:
    """In the data folder, since the system's folder for such files may be held in memory."""
    folder = os.environ.get("TALLYSTICK_DATA_DIR", "")
    return TemporaryFile(dir=folder if os.access(folder, os.W_OK) else None)


def decoded(file: IO[bytes]) -> Pyramid:
    """``file`` must be one of the system's, not one in memory."""
    file.flush()
    os.lseek(file.fileno(), 0, os.SEEK_SET)
    return decoding.worker.submit(_decoded, file).result()


def _give_back_memory() -> None:
    """The decoder may need 200 MB, and glibc keeps what the server has freed until it is asked for it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _decoded(file: IO[bytes]) -> Pyramid:
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("TALLYSTICK_", "DATABASE_"))
    }
    _give_back_memory()
    command = [sys.executable, "-P", decoder.__file__]
    with subprocess.Popen(command, stdin=file, stdout=subprocess.PIPE, env=environment) as process:
        assert process.stdout
        heading, pyramid = json.loads(process.stdout.readline() or "null"), None
        if isinstance(heading, list):
            with suppress(ValueError):  # If the rows stop short, the exit code says why.
                pyramid = Pyramid(heading[0], heading[1], process.stdout)
    if process.returncode == decoder.TOO_LARGE:
        raise Refused(heading, code="picture_too_large")
    if process.returncode == decoder.UNREADABLE:
        raise Refused("That file is not a whole JPEG, PNG, WebP or GIF picture.", code="not_a_picture")
    if process.returncode or pyramid is None:
        raise Refused("The server could not read that picture. Its log may say why.", code="picture_not_read")
    return pyramid
