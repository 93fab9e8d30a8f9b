import time
from concurrent.futures import ThreadPoolExecutor

from django.core.cache import cache

from accounts.limits import RateLimit


def test_a_limit_says_how_long_to_wait_and_then_opens_again(monkeypatch, settings):
    # Redis would keep to the real time.
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    limit = RateLimit("test", uses=2, seconds=60)

    def spend_at(moment, who="ann"):
        monkeypatch.setattr(time, "time", lambda: 1_000_000 + moment)
        return limit.spend(who)

    assert [spend_at(moment) for moment in (0, 1, 2, 45)] == [0, 0, 58, 15]
    assert spend_at(45, "bob") == 0
    assert [spend_at(moment) for moment in (60, 61, 62)] == [0, 0, 58]


def test_a_cache_that_keeps_nothing_stops_nobody(settings):
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
    assert cache.get("anything") is None
    assert [RateLimit("test", 1, 60).spend("ann") for _ in range(3)] == [0, 0, 0]


def test_uses_that_come_together_are_counted_exactly(settings, tmp_path):
    shared = {"BACKEND": "fishsite.ops.cache.SharedCache", "LOCATION": str(tmp_path)}  # As `serve`.
    settings.CACHES = {"default": shared}
    with ThreadPoolExecutor(8) as threads:
        waits = list(threads.map(RateLimit("test", uses=50, seconds=600).spend, ["ann"] * 80))
    assert waits.count(0) == 50
