"""One decision's facts, and the moves that every level makes alike."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.deduction.teams import SET_SIZE, Leanings, Odds, placed_cards, read_clues
from games.engine import Ask, Claim, Event, Pass, View, legal_moves

Mask = NDArray[np.bool_]

SURE = 0.999
# Counting exactly is quick in small positions, and in large ones the approximation is close.
EXACT_LIMIT = 500


class Guess(NamedTuple):
    number: int  # of the set
    claim: Claim
    chance: float


class Turn:
    """Arrays are indexed [set, card, seat], or by the first of those."""

    def __init__(self, view: View, events: Sequence[Event]) -> None:
        if view.seat is None:
            raise ValueError("A spectator has no moves.")
        self.view, self.seat, self.team = view, view.seat, view.rules.side(view.seat)
        self.moves = legal_moves(view)
        self.clues = read_clues(view, events)
        self.ours = slice(self.team, None, 2)
        self.theirs = slice(1 - self.team, None, 2)

    def odds(self, leanings: Leanings | None = None) -> Odds:
        return Odds(self.view, self.clues, leanings, EXACT_LIMIT)

    def mask(self, cards: Sequence[str]) -> Mask:
        deck = self.view.rules.deck
        mask = np.zeros(len(deck.cards), dtype=bool)
        mask[[deck.position[card] for card in cards]] = True
        return mask.reshape(-1, SET_SIZE)

    @cached_property
    def in_hand(self) -> Mask:
        return self.mask(self.view.hand)

    @cached_property
    def shown(self) -> Mask:
        return self.mask(list(self.clues.shown))

    @cached_property
    def legal_asks(self) -> Mask:
        targets = np.zeros(self.view.rules.seats, dtype=bool)
        targets[list(self.moves.ask_targets)] = True
        return self.mask(self.moves.wanted)[:, :, None] & targets

    @cached_property
    def honest_asks(self) -> Mask:
        """Bots never ask for a card that they hold: it would fool their partners too."""
        return self.legal_asks & ~self.in_hand[:, :, None]

    def best_ask(self, worth: ArrayLike, allowed: Mask, random: Random) -> Ask:
        """Ties are broken at random, since a fixed choice among hopeless asks would never end."""
        scores = np.where(allowed, worth, -np.inf)
        best = random.choice(np.flatnonzero(scores >= scores.max() - 1e-9).tolist())
        position, target = divmod(best, self.view.rules.seats)
        return Ask(self.seat, target, card=self.view.rules.deck.cards[position])

    def pass_by(self, strength: Sequence[float]) -> Pass:
        """To the strongest partner, or else to the weakest opponent."""
        targets = self.moves.pass_targets
        choose = max if self.view.rules.side(targets[0]) == self.team else min
        return Pass(self.seat, choose(targets, key=strength.__getitem__))

    def certain_claim(self, odds: Odds) -> Claim | None:
        for number in np.flatnonzero(~odds.possible[:, :, self.theirs].any(axis=(1, 2))):
            if holders := odds.certain_claim(int(number), self.team):
                return Claim(self.seat, holders)
        return None

    def claim_out_of_turn(self) -> Claim | None:
        """This is asked after every move, so it counts only if the team plainly has a whole set."""
        view, lacks = self.view, self.clues.lacks
        placed = placed_cards(view, self.clues)
        seen = list(placed.values())
        rivals = [s for s in view.rules.opponents(self.seat) if view.counts[s] > seen.count(s)]

        def is_ours(card: str) -> bool:
            if card in placed:
                return view.rules.side(placed[card]) == self.team
            return all((card, rival) in lacks for rival in rivals)

        groups = view.rules.deck.groups
        if any(all(map(is_ours, groups[group].cards)) for group in self.moves.claim_groups):
            return self.certain_claim(self.odds())
        return None

    def forced_claim(self, odds: Odds) -> Claim:
        """The surest goes first: what it shows makes the next one surer."""
        claims = (odds.best_claim(number, self.team) for number in odds.in_play)
        return Claim(self.seat, max(claims, key=lambda claim: claim[1])[0])

    def guesses(self, odds: Odds, least: float) -> list[Guess]:
        """The claims with at least this chance of being right."""
        bounds = odds.chances[:, :, self.ours].max(axis=2).min(axis=1)
        claims = {n: odds.best_claim(n, self.team) for n in odds.in_play if bounds[n] >= least}
        return [
            Guess(number, Claim(self.seat, holders), chance)
            for number, (holders, chance) in claims.items()
            if chance >= least
        ]

    def has_a_secret_in(self, number: int) -> bool:
        """If not, any partner with a card of the set knows more, and the guess is theirs."""
        return bool((self.in_hand[number] & ~self.shown[number]).any())

    def claim_if_stuck(self, odds: Odds, patience: int) -> Claim | None:
        """Once `patience` asks have gone by with no claim, ever poorer guesses are good enough."""
        overdue = self.view.idle_asks - patience
        guesses = self.guesses(odds, max(1 - overdue / 60, 0.02)) if overdue > 0 else []
        return max(guesses, key=lambda guess: guess.chance).claim if guesses else None
