import pytest

from campaign.contacts import operations


@pytest.fixture
def haldis(gm):
    return operations.add(gm.viewer, name="Haldis", place="Heron Ford", skills={"dodge": 70}, instruct=60)


@pytest.fixture
def informant(gm):
    return operations.add(gm.viewer, name="Veiled Informant", is_secret=True, skills={"dodge": 90})
