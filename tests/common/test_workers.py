import os
import signal
from concurrent.futures import BrokenExecutor
from contextvars import copy_context

import pytest

from accounts import slow_work
from games.common import analysis, workers
from games.common.refusals import Refusal
from tests.harness.waiting import PATIENCE, wait_until
from tests.tables.broken_bots import spins


@pytest.fixture
def pool(db, monkeypatch):
    monkeypatch.setattr(analysis, "_workers", pool := workers.WorkerPool(1, niceness=0))
    yield pool
    pool.kill()


def test_a_stuck_analysis_is_stopped_and_the_next_is_served(pool):
    first = analysis.compute(PATIENCE, os.getpid)
    with pytest.raises(TimeoutError):
        analysis.compute(1, spins)
    assert analysis.compute(PATIENCE, os.getpid) != first


def test_a_job_that_is_not_at_fault_is_told_that_the_site_is_busy(pool):
    stuck = pool.submit(spins)
    with pytest.raises(Refusal, match="thinking about other games"):
        analysis.compute(0.05, os.getpid)
    pool.kill()
    assert isinstance(stuck.exception(PATIENCE), BrokenExecutor)
    with pytest.raises(Refusal, match="thinking about other games"):
        analysis.compute(PATIENCE, signal.raise_signal, signal.SIGTERM)


def test_a_worker_that_dies_between_jobs_is_replaced(pool):
    first = pool.submit(os.getpid).result(PATIENCE)
    os.kill(first, signal.SIGKILL)
    wait_until(lambda: not pool._pool.active)
    assert pool.submit(os.getpid).result(PATIENCE) != first


def test_a_request_gives_up_its_place_while_it_waits_for_a_worker(pool):
    given_up, context = [], copy_context()
    context.run(slow_work.GIVE_UP_PLACE.set, lambda: given_up.append(True))
    assert context.run(analysis.compute, PATIENCE, abs, -1) == 1
    assert given_up
