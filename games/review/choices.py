"""The verdict on a choice, from what the mover could see before making it.

Nothing here knows how the move turned out, so no hidden card can change a verdict.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from games.engine import Asked, Holders, Rules, legal_moves

from .perspective import Sight

# Below this chance, an ask is not held up as the one that should have been made.
USEFUL_CHANCE = 0.1


class Cell(NamedTuple):
    """A card or rank at a seat: something to ask for, and a square of the grid."""

    subject: str
    seat: int


class AskKind(Enum):
    SURE = auto()
    OPEN = auto()  # it might hit
    BLUFF = auto()  # for a card in the asker's own hand
    SIGNAL = auto()  # it cannot hit, but tells teammates something that no better ask would
    FORCED = auto()  # it cannot hit, and no other ask was much better
    HOPELESS = auto()  # it cannot hit, though a useful ask existed


@dataclass(frozen=True)
class AskVerdict:
    asked: Cell
    kind: AskKind
    chance: float
    likeliest: Cell
    sure: tuple[Cell, ...]  # every legal ask that was certain to hit
    claimable: tuple[str, ...]  # the sets that could have been claimed for certain instead
    quiet: bool  # a draw from the pond that tells nothing, where the likeliest ask would

    @property
    def deliberate(self) -> bool:
        """Whether the ask had some purpose other than to hit."""
        return self.kind in (AskKind.BLUFF, AskKind.SIGNAL)


@dataclass(frozen=True)
class ClaimVerdict:
    group: str
    chance: float
    certain: bool
    impossible: bool
    ruled_out: Cell | None  # a card that was named where it could not be
    unseen: tuple[Cell, ...]  # cards named at teammates, which had never been shown
    could_be_certain: bool
    forced: bool  # there was nothing to do but claim


def group_of(rules: Rules, subject: str) -> str:
    return rules.deck.group_of.get(subject, subject)


def judge_ask(sight: Sight, asked: Cell) -> AskVerdict:
    knowledge, moves = sight.knowledge, legal_moves(sight.view)
    legal = [Cell(subject, seat) for subject in moves.wanted for seat in moves.ask_targets]
    sure = tuple(cell for cell in legal if knowledge.is_certain(*cell))
    likeliest = sure[0] if sure else max(legal, key=lambda cell: knowledge.chance(*cell))
    likeliest_chance = knowledge.chance(*likeliest)

    if asked in sure:
        kind = AskKind.SURE
    elif asked.subject in sight.view.hand:
        kind = AskKind.BLUFF
    elif not knowledge.is_impossible(*asked):
        kind = AskKind.OPEN
    elif sight.view.rules.teams and _is_signal(sight, asked.subject, moves.ask_targets):
        kind = AskKind.SIGNAL
    else:
        kind = AskKind.HOPELESS if likeliest_chance >= USEFUL_CHANCE else AskKind.FORCED

    return AskVerdict(
        asked=asked,
        kind=kind,
        chance=knowledge.chance(*asked),
        likeliest=likeliest,
        sure=sure,
        claimable=tuple(group for group in moves.claim_groups if knowledge.certain_claim(group)),
        quiet=not sure and _is_quiet(sight, asked.subject, likeliest.subject),
    )


def _asked_before(sight: Sight) -> set[str]:
    return {e.wanted for e in sight.events if isinstance(e, Asked) and e.seat == sight.view.seat}


def _is_quiet(sight: Sight, subject: str, alternative: str) -> bool:
    rules = sight.view.rules
    given_away = {group_of(rules, wanted) for wanted in _asked_before(sight)}
    is_old_news = group_of(rules, subject) in given_away
    return bool(sight.view.pond) and is_old_news and group_of(rules, alternative) not in given_away


def _is_signal(sight: Sight, card: str, opponents: tuple[int, ...]) -> bool:
    """An ask says "I lack this card" and "I hold some of this set". It is a signal if one of the
    two is news, and no ask that could hit would have said the same."""
    view, knowledge = sight.view, sight.knowledge
    cards = view.rules.deck.groups[group_of(view.rules, card)].cards
    asked_before = _asked_before(sight)

    def out_of_reach(wanted: str) -> bool:
        return all(knowledge.is_impossible(wanted, seat) for seat in opponents)

    if out_of_reach(card) and card not in sight.shown and card not in asked_before:
        return True
    holds_some = not set(cards).isdisjoint(view.hand)
    return holds_some and asked_before.isdisjoint(cards) and all(map(out_of_reach, cards))


def judge_claim(sight: Sight, holders: Holders) -> ClaimVerdict:
    view, knowledge = sight.view, sight.knowledge
    named = [Cell(*holder) for holder in holders]
    group = group_of(view.rules, named[0].subject)
    chance = knowledge.claim_chance(holders)
    return ClaimVerdict(
        group=group,
        chance=chance,
        certain=all(knowledge.is_certain(*cell) for cell in named),
        impossible=chance == 0,
        ruled_out=next((cell for cell in named if knowledge.is_impossible(*cell)), None),
        unseen=tuple(c for c in named if c.seat != view.seat and c.subject not in sight.shown),
        could_be_certain=knowledge.certain_claim(group) is not None,
        forced=view.turn == view.seat and not legal_moves(view).wanted,
    )
