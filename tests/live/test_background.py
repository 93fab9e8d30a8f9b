import asyncio
from itertools import repeat

import pytest

from games.common import metrics
from games.live import background


@pytest.mark.parametrize(
    ("shares", "seconds"),
    [([0.01], 1), ([0.5, 0.3, 0.1], 3), (repeat(0.9), background.LONGEST_PUT_OFF_SECONDS)],
)
def test_work_that_can_wait_is_put_off_while_the_server_is_busy_but_not_for_ever(
    monkeypatch, shares, seconds
):
    shares, slept = iter(shares), []

    async def sleep(seconds):
        slept.append(seconds)
        metrics.CORES.set(next(shares))

    with monkeypatch.context() as patched:
        patched.setattr(background.asyncio, "sleep", sleep)
        asyncio.run(background.quiet_spell())
    assert sum(slept) == seconds
