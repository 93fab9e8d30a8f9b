import gc
import shutil
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import override_settings
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests.factories import make_users

pytest.register_assert_rewrite(
    "tests.harness.browser", "tests.harness.play", "tests.harness.visiting"
)

from tests.api import conformance  # noqa: E402
from tests.harness import pseudo  # noqa: E402
from tests.harness.cluster import ON_CLUSTER, Postgres, Redis  # noqa: E402
from tests.harness.migrated import migrated_database  # noqa: E402
from tests.harness.server import SERVE, Server, UsualServer  # noqa: E402

# The same examples on every run, however busy the machine is.
settings.register_profile(
    "fish", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("fish")


def pytest_collection_finish():
    # All that is imported stays, so the garbage collector need not walk it again and again.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def cluster():
    """PostgreSQL and Redis under `make test-cluster`, else None."""
    if not ON_CLUSTER:
        yield None
        return
    with TemporaryDirectory(prefix="fish-postgres-") as folder:
        services = SimpleNamespace(postgres=Postgres(folder), redis=Redis())
        try:
            services.postgres.start()
            services.redis.start()
            yield services
        finally:
            services.postgres.crash()
            services.redis.crash()


@pytest.fixture(scope="session")
def migrated(request):
    return migrated_database(request.config.cache.mkdir("migrated"))


@pytest.fixture(scope="session")
def django_db_keepdb(request, django_db_modify_db_settings):
    """SQLite starts from a copy, since migrating takes seconds."""
    if not ON_CLUSTER:
        shutil.copy(request.getfixturevalue("migrated"), connection.settings_dict["TEST"]["NAME"])
    return not ON_CLUSTER


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def departures_from_the_schema():
    """An answer of the API that its schema does not describe fails the test that received it."""
    with conformance.listening() as found:
        yield found
    assert not found, "\n".join(dict.fromkeys(found))


@pytest.fixture
def make_server(transactional_db, tmp_path, request):
    """Makes servers on the test's own database. One that logs an error fails the test."""
    marks = reversed(list(request.node.iter_markers("server_settings")))
    marked = {name: value for mark in marks for name, value in mark.kwargs.items()}
    servers = []

    def make(env=None, command=SERVE, cold=False, **settings):
        if servers or env or marked or settings or cold or command != SERVE:
            folder = tmp_path / f"server-{len(servers)}"
            servers.append(Server(folder, env, marked | settings, command, cold))
        else:
            servers.append(UsualServer())
        return servers[-1]

    yield make
    for server in servers:
        server.kill()
    for server in servers:
        print(server.log)
        assert server.may_log_errors or not server.errors, server.log


@pytest.fixture
def server(make_server):
    return make_server().start()


@pytest.fixture(scope="session")
def pseudo_settings(tmp_path_factory):
    return pseudo.build(tmp_path_factory.mktemp("locale"))


@pytest.fixture
def pseudo_locale(pseudo_settings):
    """The test's own process offers the pseudo-locale."""
    with override_settings(**pseudo_settings), translation.override(translation.get_language()):
        yield


@pytest.fixture
def pseudo_server(make_server, pseudo_settings):
    """A server that offers the pseudo-locale, to a browser with `locale=pseudo.LANGUAGE`."""
    return make_server(**pseudo_settings).start()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("cluster") and not ON_CLUSTER:
            item.add_marker(pytest.mark.skip(reason="runs under `make test-cluster`"))
    # Playwright keeps an event loop running in this thread, which breaks async tests after it.
    items.sort(key=lambda item: "browser" in item.fixturenames)


@pytest.fixture
def ann(db):
    return make_users("ann")[0]


@pytest.fixture
def bob(db):
    return make_users("bob")[0]


@pytest.fixture
def six(db):
    return make_users("ann", "ben", "cleo", "dev", "eve", "finn")


NO_SETTINGS = dict.fromkeys(
    ["DATABASE_URL", "REDIS_URL", "SECRET_KEY", "DJANGO_SETTINGS_MODULE", "FISH_COLLECT_STATIC"]
)


@pytest.fixture
def new_site(make_server, cluster, request):
    """Makes sites as a newcomer gets one: the real settings, and an empty data folder.

    A `migrated` one has its database already, for a test that is not about making it.
    """
    if cluster:
        pytest.skip("These sites run on SQLite whatever the tests do.")

    def make(command=SERVE, cold=False, migrated=False, **env):
        site = make_server(NO_SETTINGS | env, command, cold)
        if migrated:
            (site.folder / "data").mkdir()
            shutil.copy(request.getfixturevalue("migrated"), site.folder / "data/fish.sqlite3")
        return site

    return make
