"""Every stream of the table is opened on the real server, and must end when its member is removed."""

from contextlib import ExitStack

import httpx
import pytest

from campaign.groups import operations
from tests.rights.table import TABLE
from tests.rights.world import BRANDONQUEST, World, at_peace, fighting
from tests.serving import PATIENCE

pytestmark = pytest.mark.slow


def events(response):
    """Each but the heartbeats, as its name and the first line of its data."""
    lines, beats = response.iter_lines(), 0
    for line in lines:
        if line == "event: beat":
            beats += 1
            assert beats < 12, f"Nothing came from {response.url}"
        elif line.startswith("event: "):
            yield line.removeprefix("event: "), next(lines).removeprefix("data: ")


def test_removal_ends_every_open_stream(server, transactional_db):
    world = World(BRANDONQUEST)
    fighting(world)
    lines = [line for line in TABLE if line.name.endswith("stream") and line.given in (at_peace, fighting)]
    for who in ("owner", "co-GM"):
        session = world.people[who].cookies["sessionid"].value
        headers = {"Cookie": f"sessionid={session}", "Accept": "text/event-stream"}
        paths = {f"{line.path(world)}?running={world.fight.key}" for line in lines if who in line.who}
        assert len(paths) > 8
        with ExitStack() as stack:
            client = httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=PATIENCE)
            stack.enter_context(client)
            responses = {path: stack.enter_context(client.stream("GET", path)) for path in paths}
            assert {each.headers["Content-Security-Policy"] for each in responses.values()} == {"default-src 'none'"}
            # The list of fights has no panels, and so no first event.
            streams = {path: events(response) for path, response in responses.items()}
            firsts = {next(stream)[0] for path, stream in streams.items() if "/fights/stream/" not in path}
            assert firsts == {"panels"}

            operations.remove_member(world.viewer("GM"), world.seats[who])
            lasts = {path: list(stream)[-1] for path, stream in streams.items()}
            assert lasts == dict.fromkeys(paths, ("go", "/"))
            assert {client.get(path).text for path in paths} == {"event: go\ndata: /\n\n"}
