"""However many pictures arrive at once, and whatever they unpack to, the server stays within 400 MB."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from campaign.maps.tiles import decoder

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="The peak is read from /proc")]

AT_ONCE = 4
"""More than the server lets write to one campaign together."""
TAKEN, REFUSED = 204, 422
LOSSLESS = {"lossless": True, "method": 0}
FULL_COLOUR = {"progressive": True, "subsampling": 0}
# Each that is taken is as large as its kind may be.
PICTURES = {
    "a 1 kB WebP of 49 million pixels": ("WEBP", "RGB", (7000, 7000), LOSSLESS, REFUSED),
    "a PNG of 50 million": ("PNG", "1", (7070, 7070), {}, REFUSED),
    "a photo of 50 million": ("JPEG", "RGB", (8160, 6120), {}, TAKEN),
    "a PNG": ("PNG", "RGBA", (4123, 4123), {"compress_level": 1}, TAKEN),
    "an opaque PNG": ("PNG", "RGB", (5477, 5477), {"compress_level": 1}, TAKEN),
    "a GIF": ("GIF", "P", (4123, 4123), {}, TAKEN),
    "a progressive JPEG in full colour": ("JPEG", "RGB", (3651, 3651), FULL_COLOUR, TAKEN),
    "a WebP": ("WEBP", "RGBA", (3000, 3000), LOSSLESS, TAKEN),
    "a progressive JPEG": ("JPEG", "RGB", (5163, 5163), {"progressive": True}, TAKEN),
}


def peak_mb(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024 // 1_000_000


def test_pictures_sent_at_once_stay_within_the_bound(group):
    group.site.start()
    assert group.gm.get(group.fight).status_code == 200
    outcomes, peaks = {}, {"at rest": peak_mb(group.site.server)}
    for name, (kind, mode, size, options, _) in PICTURES.items():
        image = Image.new(mode, size, "teal")
        if mode == "RGBA":  # Noise, for a large file that is hard to encode.
            image.paste(Image.frombytes(mode, (1000, 1000), Random(1).randbytes(4_000_000)))
        image.save(file := BytesIO(), kind, **options)

        def upload(content):
            return group.gm.request("POST", f"{group.home}table/show/", files={"picture": content}).status_code

        with ThreadPoolExecutor(AT_ONCE) as threads:
            outcomes[name] = set(threads.map(upload, [file.getvalue()] * AT_ONCE))
        peaks[name] = peak_mb(group.site.server)
    group.gm.request("POST", f"{group.home}clear-pictures/")
    save = group.gm.get(f"{group.home}export/campaign/").content
    imported = group.gm.request("POST", "/import/", files={"file": save})
    peaks["a save with the last of them"] = peak_mb(group.site.server)
    print(peaks)
    assert "HX-Redirect" in imported.headers, imported.text
    assert outcomes == {name: {row[-1]} for name, row in PICTURES.items()}
    assert max(peaks.values()) <= 400, peaks


def test_the_decoder_of_a_map_does_not_hold_a_jpegs_file_beside_its_pixels(tmp_path):
    # A child's peak starts at its parent's size, so a small process stands between.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    size, path, peaks = (3000, 2000), tmp_path / "map.jpg", []
    for image in (Image.new("RGB", size), Image.frombytes("RGB", size, Random(1).randbytes(18_000_000))):
        image.save(path, quality=95, subsampling=0)
        with path.open("rb") as file:
            command = [sys.executable, "-c", measure, sys.executable, "-P", decoder.__file__]
            peaks.append(1024 * int(subprocess.check_output(command, stdin=file)))
    assert peaks[1] - peaks[0] < path.stat().st_size / 2
