import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from games import engine
from games.common.workers import WorkerPool
from games.tables.play import thinking
from tests.factories import make_users, started_table
from tests.tables import broken_bots


def run(coroutine):
    """On a thread of its own, since a browser test may have left a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


@pytest.mark.parametrize("fault", ["raises", "cheats", "sulks", "dies", "hangs"])
def test_a_broken_bot_is_logged_and_replaced_by_a_legal_move(db, caplog, monkeypatch, fault):
    table = started_table([*make_users("ann"), "hard"], first=1)
    if fault == "hangs":
        monkeypatch.setattr(thinking, "PATIENCE", 0.2)
    action = run(thinking.decide(getattr(broken_bots, fault), table, 1))
    assert action in engine.legal_asks(engine.view_of(table.state, 1))
    assert f"The bot in seat 1 at table {table.id} failed" in caplog.text
    assert not any(card in caplog.text for card in table.state.hands[1])

    caplog.clear()
    monkeypatch.undo()
    assert run(thinking.bot_move(table, 1, "hard")).seat == 1
    assert caplog.text == ""


def test_a_bot_that_hangs_costs_no_other_table_its_move(db, caplog, monkeypatch):
    stuck, other = (started_table([user, "hard"], first=1) for user in make_users("ann", "ben"))

    async def both():
        with monkeypatch.context() as patch:
            patch.setattr(thinking, "PATIENCE", 0.2)
            hanging = asyncio.create_task(thinking.decide(broken_bots.hangs, stuck, 1))
            await asyncio.sleep(0)
        return await asyncio.gather(hanging, thinking.bot_move(other, 1, "hard"))

    monkeypatch.setattr(thinking, "bot_workers", pool := WorkerPool(1, niceness=0))
    try:
        assert [action.seat for action in run(both())] == [1, 1]
    finally:
        pool.kill()
    assert (stuck.id in caplog.text, other.id in caplog.text) == (True, False)
