from tests.replays.conftest import jobs, people  # noqa: F401
