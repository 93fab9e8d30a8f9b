import pytest

from tests.harness.cluster import ON_CLUSTER


@pytest.fixture
def servers(make_server):
    """Two servers on PostgreSQL and Redis, or one on SQLite."""
    servers = [make_server() for _ in range(2 if ON_CLUSTER else 1)]
    for server in servers:
        server.launch()
    return [server.start() for server in servers]
