import gc
import weakref

from fishsite.server import garbage


class Cycle:
    def __init__(self):
        self.itself = self


def test_old_garbage_waits_until_memory_has_grown(monkeypatch):
    blocks = 1000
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

    blocks = 1300
    collector.step()
    assert old() is None
