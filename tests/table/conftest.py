import pytest

from tests.talk import Talk


@pytest.fixture
def talk():
    return Talk()
