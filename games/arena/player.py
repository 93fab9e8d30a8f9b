"""Whoever sits in a seat of the arena."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from time import monotonic, thread_time

from games.bots import choose_action
from games.engine import Action, Event, View
from games.review import Judge, Sight


class Player(ABC):
    """It is handed its own seat's view and events, and has no way to reach the rest."""

    view: View

    @abstractmethod
    def begin(self, number: int, view: View, events: Sequence[Event]) -> None:
        """Game `number` has been dealt."""

    @abstractmethod
    def see(self, view: View, events: Sequence[Event]) -> None:
        """Someone has moved."""

    @abstractmethod
    def move(self) -> Action | None:
        """A legal action; or None, if it is another seat's turn."""

    def clock(self) -> float:
        """The seconds by which its thinking is timed. Another process's CPU time is not known."""
        return monotonic()


class SiteBot(Player):
    def __init__(self, level: str, seed: int) -> None:
        self._level, self._seed = level, seed

    def begin(self, number: int, view: View, events: Sequence[Event]) -> None:
        self._random = Random(f"{self._seed} game {number} seat {view.seat}")
        self.view, self._events = view, tuple(events)

    def see(self, view: View, events: Sequence[Event]) -> None:
        self.view, self._events = view, (*self._events, *events)

    def move(self) -> Action | None:
        return choose_action(self._level, self.view, self._events, self._random)

    def clock(self) -> float:
        return thread_time()


class Coach(SiteBot):
    """A player who obeys every hint."""

    def move(self) -> Action | None:
        return Judge(Sight(self.view, self._events)).best
