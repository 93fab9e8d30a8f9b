"""Which positions of a game make good puzzles, and at which a player went wrong."""

from collections.abc import Collection, Iterator
from itertools import chain, islice, zip_longest
from random import Random
from typing import Any, TypedDict

from games.engine import (
    Action,
    Ask,
    Asked,
    Claim,
    Event,
    Replay,
    action_to_json,
    view_of,
    visible_events,
)
from games.review import Sight
from games.review.choices import group_of
from games.review.report import succeeded
from games.review.themes import THEME_OF, THEMES
from games.review.wording import say

from .proving import Step, prove
from .refuting import as_made, why_not
from .solving import (
    BETTER_MOVE,
    CLAIM,
    LIKELY_ASK,
    LIKELY_PLAYER,
    QUIET_ASK,
    SAFE_ASK,
    SIGNAL,
    SOLVERS,
    SURE_CARD,
    Position,
    answers,
)

MOST_SOLUTIONS = 3
MOST_STEPS = {
    SURE_CARD: 8,
    LIKELY_ASK: 7,
    LIKELY_PLAYER: 7,
    QUIET_ASK: 3,
    SIGNAL: 8,
    CLAIM: 14,
    SAFE_ASK: 8,
}
#: In moves. What was seen more lately than this is no test of anything.
YOUNGEST_CLUE = 3
LONGEST_STRETCH = 36
#: A stretch is a multiple of this, so that its first move is seldom the clue.
STRETCH_UNIT = 6
#: Outside the team games the deduction may miss a certainty, which then looks very likely. A
#: position with such an ask is dropped, or a right answer might be refused.
SUSPICIOUS_CHANCE = 0.75
MOST_MISTAKES = 5

#: Where a kind has two, the second is for a puzzle that is solved by ruling out.
_THEMES = {
    SURE_CARD: ("listening", "counting"),
    LIKELY_ASK: ("guessing", "counting"),
    LIKELY_PLAYER: ("guessing", "counting"),
    SAFE_ASK: ("turn",),
    QUIET_ASK: ("hiding",),
    SIGNAL: ("signalling",),
    CLAIM: ("claiming",),
    BETTER_MOVE: ("guessing",),
}
#: The kinds in which each solution has a proof of its own.
_PROVED_APART = (SURE_CARD, CLAIM)


class Found(TypedDict):
    kind: str
    theme: str
    position: int  # after this many moves
    start: int  # the position from which a solver watches
    solutions: list[dict[str, Any]]  # the easiest first
    proofs: list[list[Step]]  # by solution, as far as they go. The first serves for the rest.
    rating: float


def find_puzzles(replay: Replay, most: int, themes: Collection[str] = THEMES) -> list[Found]:
    """As even a mix of themes as the game has. No two are about the same thing."""
    found = [
        (puzzle, _topics(kind, at, puzzle))
        for position, at in positions_in(replay, range(len(replay.actions)))
        for kind in MOST_STEPS
        if not set(themes).isdisjoint(_THEMES[kind]) and (puzzle := _as_test(at, kind, position))
    ]
    Random(len(replay.actions)).shuffle(found)
    by_theme = [[each for each in found if each[0]["theme"] == theme] for theme in themes]
    by_theme.sort(key=len)  # The rarer go first.
    chosen: list[Found] = []
    used: set[object] = set()
    for puzzle, topics in filter(None, chain.from_iterable(zip_longest(*by_theme))):
        if len(chosen) < most and used.isdisjoint(topics):
            chosen.append(puzzle)
            used |= topics
    return chosen


def find_mistakes(replay: Replay, positions: Collection[int]) -> list[Found]:
    """The costliest of the judge's lapses among the moves made from these positions."""
    lapses = []
    for position, at in positions_in(replay, positions):
        played = replay.actions[position]
        # A claim out of turn has no position of its own to play from.
        if played.seat == at.seat and (lapse := at.judge.lapse(played)):
            lapses.append((lapse, position, at))
    made = (
        _as_mistake(at, position, replay.actions[position], THEME_OF[lapse.kind])
        for lapse, position, at in sorted(lapses, key=lambda each: -each[0].cost)
    )
    chosen = islice(filter(None, made), MOST_MISTAKES)
    return sorted(chosen, key=lambda puzzle: puzzle["position"])


def find_again(replay: Replay, position: int, kind: str, own: bool) -> Found | None:
    """A stored puzzle as it would be made today. None if it would not be."""
    if own:
        return next(iter(find_mistakes(replay, [position])), None)
    return as_puzzle(position_in(replay, position), kind, position)


def position_in(replay: Replay, position: int) -> Position:
    return next(positions_in(replay, [position]))[1]


def refute(so_far: Replay, kind: str, move: Ask | Claim, outcome: Event) -> list[Step]:
    """Why a legal move by the seat on turn is no answer."""
    at = position_in(so_far, len(so_far.actions))
    steps = why_not(at, kind, move)
    if succeeded(outcome) and at.judge.likely(move) < 1:
        steps.append(Step(move=None, says=[say("by_luck")]))
    return steps


def as_puzzle(at: Position, kind: str, position: int) -> Found | None:
    solutions = answers(kind, at)
    if not solutions or not _is_complete(at, kind, solutions):
        return None
    if kind in _PROVED_APART:
        proved = {each: proof for each in solutions[:6] if (proof := prove(at, kind, [each]))}
    else:
        proved = {solutions[0]: proof} if (proof := prove(at, kind, solutions)) else {}
    if not proved:
        return None
    order = sorted(proved, key=lambda each: _rating(proved[each], position))
    easiest = proved[order[0]]
    stretch = (_age(easiest, position) // STRETCH_UNIT + 1) * STRETCH_UNIT
    return Found(
        kind=kind,
        theme=_THEMES[kind][-1 if _rules_out(kind, easiest) else 0],
        position=position,
        start=max(0, position - stretch),
        solutions=[action_to_json(each) for each in dict.fromkeys([*order, *solutions])],
        proofs=[proved[each] for each in order],
        rating=_rating(easiest, position),
    )


def _rules_out(kind: str, proof: list[Step]) -> bool:
    codes = {sentence["code"] for step in proof for sentence in step["says"]}
    if kind == LIKELY_ASK:
        return "keen" not in codes and not codes.isdisjoint(("had_not", "lacked", "no_draws"))
    return not codes.isdisjoint(("only_place", "only_card", "so_only_player"))


def _as_mistake(at: Position, position: int, played: Action, theme: str) -> Found | None:
    """The plainest kind that the move fails. Its proofs begin with what was played, and why not."""
    for kind in (CLAIM, SURE_CARD, *(each for each in SOLVERS if each not in _PROVED_APART)):
        puzzle = as_puzzle(at, kind, position)
        if puzzle and action_to_json(played) not in puzzle["solutions"]:
            # The move that the review names must be the one that is explained.
            best = puzzle["solutions"].index(action_to_json(at.judge.best or played))
            if best >= len(puzzle["proofs"]):
                continue
            puzzle["solutions"].insert(0, puzzle["solutions"].pop(best))
            puzzle["proofs"].insert(0, puzzle["proofs"].pop(best))
            assert isinstance(played, Ask | Claim)
            told = as_made(at.rules, played, "played")
            before = [Step(move=position + 1, says=[told]), *why_not(at, kind, played)]
            return puzzle | {"theme": theme, "proofs": [before + each for each in puzzle["proofs"]]}
    return None


def positions_in(replay: Replay, wanted: Collection[int]) -> Iterator[tuple[int, Position]]:
    events: list[Event] = []
    for position, step in enumerate(replay.steps()):
        events += step.events
        if position in wanted and (seat := step.state.turn) is not None:
            yield position, Position(Sight(view_of(step.state, seat), visible_events(events, seat)))


def _as_test(at: Position, kind: str, position: int) -> Found | None:
    """A puzzle that a guess or a glance at the last move would usually fail, with a short proof."""
    moves = SOLVERS[kind](at)
    if not moves or (kind in _PROVED_APART and len(moves) > MOST_SOLUTIONS):
        return None
    if kind == CLAIM:
        claims = (each for each in moves if isinstance(each, Claim))
        if any(all(seat == at.seat for _card, seat in claim.holders) for claim in claims):
            return None
    elif kind == SURE_CARD:
        asks = [event for event in at.sight.events if isinstance(event, Asked)][1 - YOUNGEST_CLUE :]
        fresh = {(ask.seat, ask.wanted) for ask in asks}
        if any(isinstance(each, Ask) and (each.target, each.wanted) in fresh for each in moves):
            return None
    puzzle = as_puzzle(at, kind, position)
    if puzzle is None or len(puzzle["proofs"][0]) > MOST_STEPS[kind]:
        return None
    guesses = 4 if kind in (SURE_CARD, LIKELY_ASK) else 2
    if kind != CLAIM and len(puzzle["solutions"]) * guesses > len(at.chances):
        return None
    is_memory = kind not in (SAFE_ASK, QUIET_ASK, SIGNAL)
    is_old = not is_memory or _age(puzzle["proofs"][0], position) + 1 >= YOUNGEST_CLUE
    return puzzle if is_old and position - puzzle["start"] <= LONGEST_STRETCH else None


def _topics(kind: str, at: Position, puzzle: Found) -> set[object]:
    """What it is about, and where. Two puzzles from one game never share any of it."""
    if kind in (SAFE_ASK, QUIET_ASK):
        return {puzzle["position"], (kind, at.seat)}
    named = puzzle["solutions"]
    subjects = (each.get("card") or each.get("rank") or min(each["holders"]) for each in named)
    groups = {(kind, group_of(at.rules, each)) for each in subjects}
    return {puzzle["position"], *groups}


def _is_complete(at: Position, kind: str, solutions: list[Action]) -> bool:
    """Whether no other answer could be provable too."""
    if at.rules.teams or kind == BETTER_MOVE:
        return True
    others = (ask for ask in at.chances if ask not in solutions)
    chance = at.sight.knowledge.chance
    return all(chance(ask.wanted, ask.target) < SUSPICIOUS_CHANCE for ask in others)


def _rating(proof: list[Step], position: int) -> float:
    """A first guess, which solvers' results then correct."""
    return min(950 + 70 * len(proof) + 12 * _age(proof, position), 2200)


def _age(proof: list[Step], position: int) -> int:
    """How many moves have been made since the earliest that it cites."""
    return position - min((step["move"] for step in proof if step["move"]), default=position)
