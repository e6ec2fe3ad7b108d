import pytest

from campaign.hosting.data import DataDir
from campaign.hosting.postgres.cluster import Cluster


@pytest.fixture
def data_dir(tmp_path):
    """Not made yet, with an awkward name, and inside a folder that is closed to other users."""
    path = tmp_path / "Éowyn's data 100%"
    yield path
    if (path / "postgres/postmaster.pid").exists():  # Left by a test that failed.
        with Cluster(DataDir(path)).running():
            pass
