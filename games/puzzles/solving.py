"""Every right answer to each kind of puzzle. The judge's best move is always one of them."""

from collections.abc import Callable, Mapping
from functools import cached_property

from games.engine import Action, Ask, Card, Claim, legal_moves
from games.review import Judge, Sight
from games.review.choices import AskKind, kind_of_ask
from games.review.facts import CLEARLY_LIKELIER
from games.review.judge import CLEAR_GAP

from .notes import Notes, Reason

SURE_CARD, CLAIM, SAFE_ASK = "sure_card", "claim", "safe_ask"
LIKELY_ASK, LIKELY_PLAYER = "likely_ask", "likely_player"
QUIET_ASK, SIGNAL = "quiet_ask", "signal"
BETTER_MOVE = "better_move"  # only for a player's own lapse that is of no other kind
#: Their question names the card or the rank, and leaves only whom to ask.
OF_A_PLAYER = (LIKELY_PLAYER, SAFE_ASK)

# Chances this close are as good as each other.
_ALIKE = 0.05
_LEAST_LIKELY = 0.4


class Position:
    """What the seat on turn has to go by."""

    def __init__(self, sight: Sight) -> None:
        self.sight, self.view, self.rules = sight, sight.view, sight.view.rules
        self.seat, self.judge = sight.view.seat or 0, Judge(sight)
        self.facts, self.chances = self.judge.facts, self.judge.facts.chances

    @cached_property
    def notes(self) -> Notes:
        return Notes(self.sight)

    @cached_property
    def exposed(self) -> dict[str, list[Card]]:
        """By group, what the solver's side took in front of everyone and still has."""
        found: dict[str, list[Card]] = {}
        for card, (seat, _) in self.notes.shown.items():
            if seat in self.rules.allies(self.seat):
                found.setdefault(self.rules.deck.group_of[card], []).append(card)
        return found

    def threat(self, seat: int) -> tuple[str, Reason] | None:
        """A group that is exposed, and why this opponent may ask for it."""
        held = ((group, self.notes.has(group, seat)) for group in self.exposed)
        return next(((group, reason) for group, reason in held if reason), None)

    @cached_property
    def is_open(self) -> bool:
        """Whether there is a guess to make: nothing sure should be done first."""
        return isinstance(self.judge.best, Ask) and not (sure_asks(self) or sure_claims(self))


def answers(kind: str, at: Position) -> list[Action]:
    """The judge's best comes first. None, unless it is among them and none of them is a lapse:
    whoever does as the puzzle asks must be right."""
    found = SOLVERS[kind](at)
    if not found or (best := at.judge.best) not in found or any(map(at.judge.fault, found)):
        return []
    return sorted(found, key=lambda move: move != best)


def sure_asks(at: Position) -> list[Action]:
    return [ask for ask, chance in at.chances.items() if chance == 1]


def sure_claims(at: Position) -> list[Action]:
    groups = legal_moves(at.view).claim_groups
    claims = filter(None, map(at.sight.knowledge.certain_claim, groups))
    return [Claim(at.seat, holders) for holders in claims]


def safe_asks(at: Position) -> list[Action]:
    """For the judge's card, when a player who is as likely to have it is a threat.

    There are none where a miss does not give the turn to the player asked, or where anyone may ask
    for anything.
    """
    if at.rules.hand_size or not at.rules.must_hold or not at.is_open:
        return []
    threats = {seat for seat in legal_moves(at.view).ask_targets if at.threat(seat)}
    asks = {ask: each for ask, each in at.chances.items() if ask.wanted == at.judge.best_ask.wanted}
    safe = {ask: chance for ask, chance in asks.items() if ask.target not in threats}
    risky = [chance for ask, chance in asks.items() if ask.target in threats]
    if not (safe and any(risky)) or max(risky) < max(safe.values()) - _ALIKE:
        return []
    return [ask for ask, chance in safe.items() if chance]


def likely_asks(at: Position) -> list[Action]:
    """Of one player and in one group, when every other ask is clearly less likely."""
    most = max(at.chances.values(), default=0)
    near = [ask for ask, chance in at.chances.items() if chance > most - CLEARLY_LIKELIER]
    if most < _LEAST_LIKELY or len({(ask.target, at.facts.group(ask)) for ask in near}) > 1:
        return []
    is_clear = len(near) < len(at.chances) and all(at.chances[ask] >= most - _ALIKE for ask in near)
    return [*near] if is_clear and at.is_open else []


def likely_players(at: Position) -> list[Action]:
    """Of the player who is twice as likely as any other to have what the judge would ask for."""
    if not isinstance(best := at.judge.best, Ask) or not at.is_open:
        return []
    others = [c for ask, c in at.chances.items() if ask.wanted == best.wanted and ask != best]
    return [best] if others and at.chances[best] >= max(2 * max(others), 2 * _ALIKE) else []


def quiet_asks(at: Position) -> list[Action]:
    """Those that could hit and tell nothing new, when naming a hidden group would be a lapse."""
    asks = [ask for ask, chance in at.chances.items() if chance and at.facts.held(ask)]
    quiet: list[Action] = [ask for ask in asks if not at.facts.reveals(ask)]
    return quiet if quiet and at.is_open and best_hidden(at) else []


def best_hidden(at: Position) -> Ask | None:
    """The likeliest ask that the judge faults for giving away two cards or more."""
    for ask in at.judge.tempting:
        fault = at.facts.reveals(ask) > 1 and at.judge.fault(ask)
        if fault and fault.kind in ("set_given_away", "rank_given_away"):
            return ask
    return None


def signals(at: Position) -> list[Action]:
    """For a card that a partner must have, and that the solver is not yet known to lack."""
    rivals, named = at.rules.opponents(at.seat), at.sight.reading.heard.named
    return [
        ask
        for ask, chance in at.chances.items()
        if at.rules.teams
        and not chance
        and ask.wanted not in at.sight.shown
        and (ask.wanted, at.seat) not in named
        and all(at.sight.knowledge.is_impossible(ask.wanted, seat) for seat in rivals)
        and kind_of_ask(at.sight, ask) is AskKind.SIGNAL
        and at.is_open
    ]


def better_moves(at: Position) -> list[Action]:
    """The best move, and any that is as good by `hard`'s lights or at least as likely to work."""
    judge = at.judge
    if not isinstance(best := judge.best, Ask | Claim):
        return []
    least = judge.likely(best) - _ALIKE if judge.likely(best) else 1
    asks = [
        ask
        for ask, chance in at.chances.items()
        if chance >= least or (isinstance(best, Ask) and judge.gap(ask) < CLEAR_GAP)
    ]
    return [
        move for move in dict.fromkeys([best, *sure_claims(at), *asks]) if not judge.fault(move)
    ]


SOLVERS: Mapping[str, Callable[[Position], list[Action]]] = {
    SAFE_ASK: safe_asks,
    SIGNAL: signals,
    CLAIM: sure_claims,
    QUIET_ASK: quiet_asks,
    LIKELY_ASK: likely_asks,
    LIKELY_PLAYER: likely_players,
    SURE_CARD: sure_asks,
    BETTER_MOVE: better_moves,
}
