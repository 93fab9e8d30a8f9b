import asyncio
from itertools import accumulate, repeat

import pytest

from games.live import background


@pytest.mark.parametrize(
    ("shares", "seconds"),
    [([0.01], 1), ([0.5, 0.3, 0.1], 3), (repeat(0.9), background.LONGEST_PUT_OFF_SECONDS)],
)
def test_work_that_can_wait_is_put_off_while_the_process_is_busy_but_not_for_ever(
    monkeypatch, shares, seconds
):
    totals, used = accumulate(shares), [0]

    async def sleep(_):
        used.append(next(totals))

    with monkeypatch.context() as patched:
        patched.setattr(background.asyncio, "sleep", sleep)
        patched.setattr(background.time, "process_time", lambda: used[-1])
        asyncio.run(background.quiet_spell())
    assert len(used) - 1 == seconds
