"""The whole truth of a game at one moment. Only `views` may turn it into something to send."""

from dataclasses import dataclass
from typing import NamedTuple

from .cards import Card
from .variants import Rules


class Book(NamedTuple):
    """Cards that have left play: a book laid, or a set claimed."""

    group: str
    cards: tuple[Card, ...]
    owner: int | None  # a side (see `Rules.side`); None for a cancelled set


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    hands: tuple[tuple[Card, ...], ...]  # each in deck order, so that order tells nothing
    pond: tuple[Card, ...]
    books: tuple[Book, ...]
    scores: tuple[int, ...]  # by seat
    turn: int | None
    idle_asks: int = 0  # since the last book, draw or claim

    @classmethod
    def before_deal(cls, rules: Rules) -> "State":
        return cls(rules, ((),) * rules.seats, (), (), (0,) * rules.seats, turn=0)

    @property
    def finished(self) -> bool:
        return self.turn is None

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.finished:
            return ()
        best = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)
