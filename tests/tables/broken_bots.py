"""Bots for a worker process to import."""

import os
import threading

from games.engine import Ask


def raises(view, events, random):
    raise KeyError(view.hand)


def cheats(view, events, random):
    return Ask(view.seat, view.seat, rank="2")


def sulks(view, events, random):
    return None


def dies(view, events, random):
    os._exit(1)


def hangs(view, events, random):
    threading.Event().wait()


def spins():
    while True:
        pass
