import pytest

from tests.harness.push import PushService


@pytest.fixture
def service(db, settings):
    with PushService() as running:
        settings.FISH_TEST_PUSH_SERVICE = running.origin
        yield running
