import pytest

from tests.harness.server import SERVE

NO_SETTINGS = dict.fromkeys(
    ["DATABASE_URL", "REDIS_URL", "SECRET_KEY", "DJANGO_SETTINGS_MODULE", "FISH_COLLECT_STATIC"]
)


@pytest.fixture
def new_site(make_server, cluster):
    """Makes sites as a newcomer gets one: the real settings, and an empty data folder."""
    if cluster:
        pytest.skip("These sites run on SQLite whatever the tests do.")
    return lambda command=SERVE, **env: make_server(NO_SETTINGS | env, command)
