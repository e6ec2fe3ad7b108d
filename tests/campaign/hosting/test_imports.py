import subprocess
import sys

import pytest

SELDOM_NEEDED = {"charset_normalizer", "openpyxl", "pyvips", "rapidfuzz", "rattler", "segno"}

START = """
import sys
import campaign.asgi, campaign.hosting.serve, campaign.hosting.server, campaign.hosting.demo, campaign.urls
from campaign.rulesets.registry import rule_sets
rule_sets()
print(*sys.modules)
"""


@pytest.mark.slow
def test_the_server_with_all_its_views_leaves_large_libraries_unloaded():
    loaded = subprocess.run([sys.executable, "-c", START], check=True, capture_output=True, text=True).stdout.split()
    assert "campaign.rulesets.perrin.fight.panels.page" in loaded
    assert not SELDOM_NEEDED.intersection(loaded)
