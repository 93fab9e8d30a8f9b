"""A few moves of a game, played by the real engine, as frames that a page can draw.

Only the notes are prose. Who holds what, whose turn it is and why a move is refused all
come from the engine, so an example cannot teach a rule that the site does not play.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import NamedTuple

from games import engine
from games.engine import Action, Card, Deal, Event, Rules, State
from games.guide.wording import spelt

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn")
ANN, BEN, CLEO, DEV, EVE, FINN = range(len(NAMES))
_TEAM_NAMES = ("Orange team", "Blue team")


class Move(NamedTuple):
    action: Action
    note: str
    refused: bool = False  # shown in order to teach a rule


class Hand(NamedTuple):
    name: str
    side: int
    cards: tuple[Card, ...]  # those that the example follows
    others: int
    arrived: frozenset[Card]
    on_turn: bool
    score: int


class Frame(NamedTuple):
    heading: str
    happened: str
    note: str
    hands: tuple[Hand, ...]
    laid: tuple[Card, ...]
    state: State
    refused: bool = False


@dataclass(frozen=True)
class Example:
    """`hands` and `pond` name the cards that matter; the rest of the deck is dealt around them."""

    title: str
    rules: Rules
    hands: tuple[str, ...]
    opening: str
    moves: tuple[Move, ...]
    pond: str = ""
    follow: tuple[str, ...] = ()  # the groups to draw; all, if none are named
    names: tuple[str, ...] = NAMES

    @cached_property
    def deal(self) -> Deal:
        hands, pond = [hand.split() for hand in self.hands], self.pond.split()
        named = {*pond, *(card for hand in hands for card in hand)}
        rest = [card for card in self.rules.deck.cards if card not in named]
        if self.rules.hand_size is None:
            _deal_evenly(rest, hands)
        else:
            pond += rest
        return Deal(tuple(map(tuple, hands)), tuple(pond), first=self.moves[0].action.seat)

    @cached_property
    def frames(self) -> list[Frame]:
        state = engine.start(self.rules, self.deal).state
        frames = [self._frame("The deal", "", self.opening, state, state)]
        for move in self.moves:
            frames.append(self._play(move, frames[-1].state))
        return frames

    def _play(self, move: Move, state: State) -> Frame:
        heading = self._heading(move.action, "tries to ask" if move.refused else "asks")
        try:
            after, events = engine.apply(state, move.action)
        except engine.IllegalAction as refusal:
            if not move.refused:
                raise
            frame = self._frame(heading, f"Not allowed. “{refusal}”", move.note, state, state)
            return frame._replace(refused=True)
        if move.refused:
            raise ValueError(f"The rules allow this: {heading}")
        return self._frame(heading, " ".join(self._tell(events)), move.note, state, after)

    def _frame(self, heading: str, happened: str, note: str, before: State, after: State) -> Frame:
        hands = []
        for seat, hand in enumerate(after.hands):
            shown = tuple(card for card in hand if self._is_followed(card))
            hands.append(
                Hand(
                    name=self.names[seat],
                    side=self.rules.side(seat),
                    cards=shown,
                    others=len(hand) - len(shown),
                    arrived=frozenset(hand) - frozenset(before.hands[seat]),
                    on_turn=seat == after.turn,
                    score=after.scores[seat],
                )
            )
        laid = tuple(card for book in after.books[len(before.books) :] for card in book.cards)
        return Frame(heading, happened, note, tuple(hands), laid, after)

    def _is_followed(self, card: Card) -> bool:
        return not self.follow or self.rules.deck.group_of[card] in self.follow

    def _heading(self, action: Action, asks: str) -> str:
        deck, mover = self.rules.deck, self.names[action.seat]
        match action:
            case engine.Ask(target=target, rank=rank):
                wanted = deck.groups[rank].name if rank else engine.the_card(action.wanted)
                return f"{mover} {asks} {self.names[target]} for {wanted}"
            case engine.Claim(holders=holders):
                return f"{mover} claims the {deck.groups[deck.group_of[holders[0][0]]].name}"
            case engine.Pass(target=target):
                return f"{mover} passes to {self.names[target]}"

    def _tell(self, events: Iterable[Event]) -> Iterator[str]:
        for event in events:
            match event:
                case engine.Asked(target=target, cards=()):
                    yield f"{self.names[target]} says “{self.rules.variant.miss_phrase}”"
                case engine.Asked(target=target, cards=cards):
                    what = spelt(len(cards)) if self.rules.ask == "rank" else "the card"
                    yield f"{self.names[target]} hands over {what}."
                case engine.Drew(seat=seat, cards=(card,), lucky=lucky):
                    manner = "and shows it" if lucky else "in secret"
                    yield f"{self.names[seat]} draws {engine.the_card(card)} {manner}."
                case engine.Booked(seat=seat, group=group):
                    yield f"{self.names[seat]} lays down the {self.rules.deck.groups[group].name}."
                case engine.Claimed(team=None):
                    yield "The claim is mixed up, and nobody scores."
                case engine.Claimed(outcome=outcome, team=int(team)):
                    yield f"The claim is {outcome}, so the {_TEAM_NAMES[team]} scores."


def _deal_evenly(cards: list[Card], hands: list[list[Card]]) -> None:
    """One at a time round the table, so that no hand is dealt a whole book by accident."""
    share, extra = divmod(len(cards) + sum(map(len, hands)), len(hands))
    seats = cycle(range(len(hands)))
    for card in cards:
        seat = next(seat for seat in seats if len(hands[seat]) < share + (seat < extra))
        hands[seat].append(card)
