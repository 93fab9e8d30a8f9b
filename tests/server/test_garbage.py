import gc
import weakref

from fishsite.server import garbage


class Cycle:
    def __init__(self):
        self.itself = self


def test_old_garbage_waits_until_memory_has_grown_by_more_than_new_sockets_explain(monkeypatch):
    blocks, sockets, tables = 1000, 0, 0
    monkeypatch.setattr(garbage.cache, "number_cached", lambda: tables)
    monkeypatch.setattr(garbage, "STEPS_BETWEEN_COUNTS", 1)
    monkeypatch.setattr(garbage.sockets, "number_open", lambda: sockets)
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: blocks)
    collector, cycle = garbage.Collector(), Cycle()
    gc.collect()
    old = weakref.ref(cycle)
    del cycle
    young = weakref.ref(Cycle())

    blocks = 1200
    collector.step()
    assert young() is None
    assert old() is not None

    blocks, sockets = 1000 + 50 * garbage.BLOCKS_A_SOCKET, 50
    collector.step()
    assert old() is not None

    blocks, tables = blocks + 50 * garbage.BLOCKS_A_TABLE, 50
    collector.step()
    assert old() is not None

    blocks *= 1.3
    collector.step()
    assert old() is None
