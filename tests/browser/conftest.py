import pytest

from tests.browser.devices import devices_for


@pytest.fixture
def store_kind():
    """The page cannot tell the stores apart, so a test that wants both says so."""
    return "sqlite"


@pytest.fixture
async def devices(server):
    async with devices_for(server.url) as made:
        yield made
