import re
from html import unescape

import pytest


def text(markup):
    """What a person would read."""
    markup = markup.content.decode() if hasattr(markup, "content") else markup
    return " ".join(unescape(re.sub(r"<[^>]+>", "", markup)).split())


@pytest.fixture
def dice(monkeypatch):
    """The faces that the server's dice will show, in order."""
    faces = []
    monkeypatch.setattr("campaign.characters.rolls.server_die", lambda sides: faces.pop(0))
    return faces
