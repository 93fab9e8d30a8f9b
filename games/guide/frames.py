"""A few moves of a game, played by the real engine, as frames that a page can draw.

Only the notes are prose. Who holds what, whose turn it is and why a move is refused all
come from the engine, so an example cannot teach a rule that the site does not play.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import NamedTuple

from games import engine
from games.engine import Action, Card, Deal, Event, Rules, State
from games.engine.cards import as_asked_for, the_group
from games.engine.messages import gettext as _
from games.engine.messages import ngettext

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn")
_TEAM_SCORES = (_("The Orange team scores."), _("The Blue team scores."))


class Lesson(NamedTuple):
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
    happened: Sequence[str]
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
    moves: tuple[Lesson, ...]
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
        frames = [self._frame(_("The deal"), (), self.opening, state, state)]
        for move in self.moves:
            frames.append(self._play(move, frames[-1].state))
        return frames

    def _play(self, move: Lesson, state: State) -> Frame:
        heading = self._heading(move.action, move.refused)
        try:
            after, events = engine.apply(state, move.action)
        except engine.IllegalAction as refusal:
            if not move.refused:
                raise
            told = _("Not allowed. “%(reason)s”", reason=refusal.message)
            frame = self._frame(heading, [told], move.note, state, state)
            return frame._replace(refused=True)
        if move.refused:
            raise ValueError(f"The rules allow this: {heading}")
        return self._frame(heading, list(self._tell(events)), move.note, state, after)

    def _frame(
        self, heading: str, happened: Sequence[str], note: str, before: State, after: State
    ) -> Frame:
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

    def _heading(self, action: Action, refused: bool) -> str:
        deck, name = self.rules.deck, self.names[action.seat]
        if isinstance(action, engine.Claim):
            group = deck.groups[deck.group_of[action.holders[0][0]]]
            return _("%(name)s claims %(the_group)s", name=name, the_group=the_group(group))
        assert isinstance(action, engine.Ask)
        wanted = as_asked_for(action.wanted)
        ask = {"name": name, "target": self.names[action.target], "wanted": wanted}
        if refused:
            return _("%(name)s tries to ask %(target)s for %(wanted)s", **ask)
        return _("%(name)s asks %(target)s for %(wanted)s", **ask)

    def _tell(self, events: Iterable[Event]) -> Iterator[str]:
        names = self.names
        for event in events:
            match event:
                case engine.Asked(target=seat, cards=()):
                    miss = self.rules.variant.miss_phrase
                    yield _("%(name)s says “%(words)s”", name=names[seat], words=miss)
                case engine.Asked(target=seat, cards=cards):
                    yield ngettext(
                        "%(name)s hands over %(count)s card.",
                        "%(name)s hands over %(count)s cards.",
                        len(cards),
                        name=names[seat],
                    )
                case engine.Drew(seat=seat, cards=(card,), lucky=lucky):
                    draw = {"name": names[seat], "card": engine.the_card(card)}
                    if lucky:
                        yield _("%(name)s draws %(card)s and shows it.", **draw)
                    else:
                        yield _("%(name)s draws %(card)s in secret.", **draw)
                case engine.Booked(seat=seat, group=group):
                    book = the_group(self.rules.deck.groups[group])
                    yield _("%(name)s lays down %(book)s.", name=names[seat], book=book)
                case engine.Claimed(team=None):
                    yield _("The claim is mixed up, and nobody scores.")
                case engine.Claimed(outcome=outcome, team=int(team)):
                    yield (
                        _("The claim is right.") if outcome == "right" else _("The claim is wrong.")
                    )
                    yield _TEAM_SCORES[team]


def _deal_evenly(cards: list[Card], hands: list[list[Card]]) -> None:
    """One at a time round the table, so that no hand is dealt a whole book by accident."""
    share, extra = divmod(len(cards) + sum(map(len, hands)), len(hands))
    seats = cycle(range(len(hands)))
    for card in cards:
        seat = next(seat for seat in seats if len(hands[seat]) < share + (seat < extra))
        hands[seat].append(card)
