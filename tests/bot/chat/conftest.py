import pytest


@pytest.fixture
def alice(club):
    return club.member("Alice", manager=True)


@pytest.fixture
def bob(club):
    return club.member("Bob")


@pytest.fixture
def carol(club):
    return club.member("Carol")
