"""Which positions of a game make good puzzles, and at which a player went wrong."""

from collections.abc import Collection, Iterator
from itertools import chain, zip_longest
from random import Random
from typing import Any, NamedTuple, TypedDict

from games.engine import (
    Action,
    Ask,
    Asked,
    Claim,
    Claimed,
    Event,
    Replay,
    action_to_json,
    legal_asks,
    view_of,
    visible_events,
)
from games.review.perspective import Sight

from .proving import Step, prove
from .solving import CLAIM, SAFE_ASK, SOLVERS, SURE_CARD

MOST_SOLUTIONS = 3
MOST_STEPS = {SURE_CARD: 8, CLAIM: 14, SAFE_ASK: 14}
#: In moves. What was seen more lately than this is no test of anything.
YOUNGEST_CLUE = 3
LONGEST_STRETCH = 36
#: A stretch is a multiple of this, so that its first move is seldom the clue.
STRETCH_UNIT = 6
#: Outside the team games the deduction may miss a certainty, which then looks very likely. A
#: position with such an ask is dropped, or a right answer might be refused.
SUSPICIOUS_CHANCE = 0.75
MOST_MISTAKES = 5
_TRIES_A_PUZZLE = 4


class Found(TypedDict):
    kind: str
    position: int  # after this many moves
    start: int  # the position from which a solver watches
    solutions: list[dict[str, Any]]  # the easiest first
    proofs: list[list[Step]]  # by solution; one, if they share it
    rating: float


class Candidate(NamedTuple):
    kind: str
    position: int
    sight: Sight
    solutions: list[Action]

    @property
    def groups(self) -> set[tuple[str, str]]:
        """What it is about. Two puzzles from one game never share any of it."""
        if self.kind == SAFE_ASK:
            return {(self.kind, str(self.sight.view.seat))}
        group_of = self.sight.view.rules.deck.group_of
        return {(self.kind, group_of.get(each, each)) for each in map(_subject, self.solutions)}


def find_puzzles(replay: Replay, most: int) -> list[Found]:
    """As even a mix of kinds as the game has."""
    random = Random(len(replay.actions))
    candidates = [each for each in _candidates(replay, None) if _is_a_test(each)]
    # A card that nobody has seen takes thought as well as memory, so those get a head start.
    candidates.sort(key=lambda each: random.random() + _was_seen(each) / 2)
    by_kind = ([each for each in candidates if each.kind == kind] for kind in SOLVERS)
    found: list[Found] = []
    used: set[tuple[str, str]] = set()
    tries = 0
    for candidate in filter(None, chain.from_iterable(zip_longest(*by_kind))):
        if len(found) == most or tries == most * _TRIES_A_PUZZLE:
            break
        if used.isdisjoint(candidate.groups):
            tries += 1
            if _is_complete(candidate) and _is_followable(puzzle := as_puzzle(candidate)):
                found.append(puzzle)
                used |= candidate.groups
    return found


def find_mistakes(replay: Replay, positions: Collection[int]) -> list[Found]:
    """Of the moves made from these positions, those that failed when a proved one was there."""
    steps = list(replay.steps())
    failed = {at for at in positions if _failed(steps[at + 1].events[0])}
    won = {(book.group, book.owner) for book in steps[-1].state.books}
    found: dict[int, Found] = {}
    used: set[tuple[str, str]] = set()
    for candidate in _candidates(replay, failed):
        if len(found) == MOST_MISTAKES:
            break
        played = replay.actions[candidate.position]
        if candidate.position in found or not used.isdisjoint(candidate.groups):
            continue
        # Keeping a sure claim for later is no mistake, unless the set was never won.
        side = replay.rules.side(played.seat)
        kept = all((group, side) in won for _kind, group in candidate.groups)
        if candidate.kind == CLAIM and isinstance(played, Ask) and kept:
            continue
        if played not in candidate.solutions and _is_complete(candidate):
            found[candidate.position] = as_puzzle(candidate)
            used |= candidate.groups
    return list(found.values())


def as_puzzle(candidate: Candidate) -> Found:
    kind, position, sight, solutions = candidate
    explained = solutions[:1] if kind == SAFE_ASK else solutions
    proofs = [prove(sight, kind, solution) for solution in explained]
    order = sorted(range(len(proofs)), key=lambda at: _rating(proofs[at], position))
    easiest = proofs[order[0]]
    stretch = (_age(easiest, position) // STRETCH_UNIT + 1) * STRETCH_UNIT
    solutions = [solutions[at] for at in order] + solutions[len(order) :]
    return Found(
        kind=kind,
        position=position,
        start=max(0, position - stretch),
        solutions=list(map(action_to_json, solutions)),
        proofs=[proofs[at] for at in order],
        rating=_rating(easiest, position),
    )


def _candidates(replay: Replay, positions: Collection[int] | None) -> Iterator[Candidate]:
    events: list[Event] = []
    for position, step in enumerate(replay.steps()):
        events += step.events
        seat = step.state.turn
        if seat is None or position == len(replay.actions):
            return
        mine = replay.actions[position].seat == seat  # and not a claim out of turn
        if positions is None or (position in positions and mine):
            sight = Sight(view_of(step.state, seat), visible_events(events, seat))
            for kind, solve in SOLVERS.items():
                if solutions := solve(sight):
                    yield Candidate(kind, position, sight, solutions)


def _is_a_test(candidate: Candidate) -> bool:
    """Whether a guess, or a glance at the last move, would usually fail."""
    kind, _position, sight, solutions = candidate
    if kind == SAFE_ASK:
        return True
    if len(solutions) > MOST_SOLUTIONS:
        return False
    if kind == CLAIM:
        claims = (each for each in solutions if isinstance(each, Claim))
        return all(any(seat != claim.seat for _card, seat in claim.holders) for claim in claims)
    asks = [event for event in sight.events if isinstance(event, Asked)][1 - YOUNGEST_CLUE :]
    fresh = {(ask.seat, ask.wanted) for ask in asks}
    if any(isinstance(each, Ask) and (each.target, each.wanted) in fresh for each in solutions):
        return False
    return len(solutions) * 4 <= len(legal_asks(sight.view))


def _is_complete(candidate: Candidate) -> bool:
    """Whether no other answer could be provable too."""
    sight = candidate.sight
    if sight.view.rules.teams:
        return True
    proved = candidate.solutions if candidate.kind == SURE_CARD else []
    others = (ask for ask in legal_asks(sight.view) if ask not in proved)
    return all(sight.knowledge.chance(a.wanted, a.target) < SUSPICIOUS_CHANCE for a in others)


def _is_followable(puzzle: Found) -> bool:
    proof, stretch = puzzle["proofs"][0], puzzle["position"] - puzzle["start"]
    if _age(proof, puzzle["position"]) + 1 < YOUNGEST_CLUE:
        return False
    return stretch <= LONGEST_STRETCH and len(proof) <= MOST_STEPS[puzzle["kind"]]


def _rating(proof: list[Step], position: int) -> float:
    """A first guess, which solvers' results then correct."""
    return min(950 + 70 * len(proof) + 12 * _age(proof, position), 2200)


def _age(proof: list[Step], position: int) -> int:
    """How many moves have been made since the earliest that it cites."""
    return position - min((step["move"] for step in proof if step["move"]), default=position)


def _was_seen(candidate: Candidate) -> bool:
    return any(_subject(each) in candidate.sight.shown for each in candidate.solutions)


def _subject(action: Action) -> str:
    if isinstance(action, Claim):
        return action.holders[0][0]
    return action.wanted if isinstance(action, Ask) else ""


def _failed(move: Event) -> bool:
    if isinstance(move, Claimed):
        return move.outcome != "right"
    return isinstance(move, Asked) and not move.cards
