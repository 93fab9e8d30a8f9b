import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

# The same examples on every run, however busy the machine is.
settings.register_profile(
    "fish", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("fish")


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()
