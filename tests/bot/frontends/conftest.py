import pytest

from tests.support.matrix import Accounts
from tests.support.synapse import synapse

__all__ = ["synapse"]


@pytest.fixture
async def accounts(synapse):
    async with Accounts(synapse) as accounts:
        yield accounts
