"""The table as `hard` reads it: what is likely, once asks are taken as habits, and its scores.

A habit weighs the deals that fit, and never by zero, so none can contradict a proof.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property

from games.bots.quartets import habits as quartet_habits
from games.bots.quartets import hard as quartet_hard
from games.bots.quartets.appraisal import Appraisal
from games.bots.quartets.hearsay import Hearsay
from games.bots.teams import hard as team_hard
from games.bots.teams.turn import EXACT_LIMIT, Turn
from games.deduction import Knowledge
from games.deduction.quartets import QuartetKnowledge
from games.deduction.quartets.evidence import GROUP_SIZE, POND
from games.deduction.teams import Floats, TeamKnowledge
from games.engine import Ask, Claim, Event, Holders, Pass

from .heard import Heard

# The chance that these players' habits are nothing like those that `hard` has met.
DOUBT = 0.15
_UNPROVED = 1e-9


class Reading(ABC):
    def __init__(self, knowledge: Knowledge, events: Sequence[Event]) -> None:
        self.knowledge, self.view, self._events = knowledge, knowledge.view, events
        self.heard = Heard(self.view.rules, events)

    @property
    @abstractmethod
    def cards(self) -> Floats:
        """[group, card, seat]: where each card is, if the habits are taken at their word."""

    @abstractmethod
    def scores(self) -> Mapping[Ask, float] | Mapping[Ask | Claim, float]:
        """Of the moves that `hard` would consider, for a seat on turn that may ask."""

    def likely(self, subject: str, seat: int) -> float:
        """As `Knowledge.chance`, with the asks read as habits. Only a proof gives 0 or 1."""
        if self.knowledge.is_certain(subject, seat):
            return 1
        if self.knowledge.is_impossible(subject, seat):
            return 0
        return _hedged(self._read(subject, seat), self.knowledge.chance(subject, seat))

    def asks_by(self, subject: str, seat: int) -> tuple[int, ...]:
        """The indexes of the seat's asks in the group of this card, rank or set."""
        return tuple(self.heard.asks.get((self.heard.numbers[subject], seat), ()))

    def _read(self, subject: str, seat: int) -> float:
        rules = self.view.rules
        return float(self.cards.reshape(-1, rules.seats)[rules.deck.position[subject], seat])

    # Only the team games have claims and passes; the others keep these answers.

    def plain_move(self) -> Pass | Claim | None:
        """The move to make, where there is nothing to weigh."""
        return None

    def likely_claim(self, holders: Holders) -> float:
        """As `Knowledge.claim_chance`."""
        return 0.0

    def best_claim(self, group: str) -> Holders:
        """The likeliest way for the viewer's team to name a set in play."""
        return ()


class TeamReading(Reading):
    def __init__(self, knowledge: TeamKnowledge, events: Sequence[Event]) -> None:
        super().__init__(knowledge, events)
        self._conduct = team_hard.Conduct(self.view.rules, events)
        self._odds = knowledge.weighed(team_hard.read_habits(self.view, self._conduct), EXACT_LIMIT)

    @property
    def cards(self) -> Floats:
        return self._odds.chances

    @cached_property
    def _turn(self) -> Turn:
        return Turn(self.view, self._events)

    def scores(self) -> Mapping[Ask | Claim, float]:
        return team_hard.score_moves(self._turn, self._conduct, self._odds)

    def plain_move(self) -> Pass | Claim | None:
        if self.view.turn == self.view.seat:
            return team_hard.plain_move(self._turn, self._conduct, self._odds)
        return self._turn.certain_claim(self._odds) if self._turn.moves.claim_groups else None

    def likely_claim(self, holders: Holders) -> float:
        chance = self.knowledge.claim_chance(holders)
        if chance in (0, 1):
            return chance
        return _hedged(self._odds.claim_chance(self.heard.numbers[holders[0][0]], holders), chance)

    def best_claim(self, group: str) -> Holders:
        return self._odds.best_claim(self.heard.numbers[group], self._turn.team)[0]


class QuartetReading(Reading):
    def __init__(self, knowledge: QuartetKnowledge, events: Sequence[Event]) -> None:
        super().__init__(knowledge, events)
        self._hearsay = Hearsay(self.view.rules, events)
        self._odds = quartet_habits.read_habits(knowledge, self._hearsay)

    @cached_property
    def cards(self) -> Floats:
        return self._odds.cards[:, :POND].reshape(-1, GROUP_SIZE, self.view.rules.seats)

    def scores(self) -> Mapping[Ask, float]:
        appraisal = Appraisal(self.view, self._hearsay, self._odds)
        style = quartet_hard.style_of(self.view, self._hearsay)
        return quartet_hard.score_asks(self.view, style, appraisal)

    def likely_in_pond(self, subject: str) -> float:
        """As `QuartetKnowledge.pond_chance`."""
        return self.likely(subject, POND)

    def _read(self, subject: str, seat: int) -> float:
        if self.view.rules.ask == "rank":
            return float(1 - self._odds.counts[self.heard.numbers[subject], seat, 0])
        return float(self._odds.cards[self.view.rules.deck.position[subject], seat])


def read_table(knowledge: Knowledge, events: Sequence[Event]) -> Reading:
    """`events` are those that the knowledge was deduced from."""
    if isinstance(knowledge, QuartetKnowledge):
        return QuartetReading(knowledge, events)
    assert isinstance(knowledge, TeamKnowledge)
    return TeamReading(knowledge, events)


def _hedged(read: float, chance: float) -> float:
    return min(max((1 - DOUBT) * read + DOUBT * chance, _UNPROVED), 1 - _UNPROVED)
