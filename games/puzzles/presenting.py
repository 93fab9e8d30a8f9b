"""A puzzle as its solver sees it, and the reply to an answer. Cards come through engine views."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, TypedDict, cast

from accounts.models import User
from games import engine
from games.common import analysis
from games.common.identities import Identity, identity
from games.common.refusals import Refusal
from games.common.wording import translated
from games.engine.messages import gettext as _
from games.models import Puzzle, Status
from games.puzzles import course, scoring, wording
from games.puzzles.finding import refute
from games.puzzles.proving import Step
from games.puzzles.refuting import as_made
from games.puzzles.solving import SIGNAL, SOLVERS
from games.replays.replays import players_of, record_of
from games.review.themes import THEMES
from games.review.wording import Sentence, say
from games.tables.wire import types

_SECONDS = 10
_refuters = analysis.Semaphore(4)


class PuzzleView(types.Cards, types.RulesField):
    variant: Annotated[str, list(engine.VARIANTS)]
    seats: int
    options: dict[str, Any]
    players: Annotated[list[Identity], "By seat. Outside your own games they have bots' names."]
    status: str
    moves: Annotated[int, "How many actions have been played."]
    log: Annotated[list[types.Event], "All that the solver has seen, from the deal on."]


class PuzzleFrame(TypedDict):
    events: Annotated[list[types.Event], "Those of one move."]
    after: types.Cards


class PosedPuzzle(TypedDict):
    id: str
    kind: Annotated[str, [*SOLVERS, course.TOLD]]
    theme: Annotated[str | None, f"One of {', '.join(THEMES)}. Null if its move is dictated."]
    title: str
    question: str
    wanted: Annotated[str | None, "The card or rank to ask for, if the question names it."]
    rating: Annotated[int | None, "Null for your own mistake, or a step of a lesson."]
    daily: Annotated[scoring.DailyStanding | None, "If it is the day's puzzle."]
    view: PuzzleView
    stretch: Annotated[list[PuzzleFrame], "Where to start watching, then each move up to `view`."]


class ProofStep(TypedDict):
    move: Annotated[int | None, "Counts from 1. Null for what follows from the steps before."]
    text: str
    cards: Annotated[list[str], "Those that the text names."]


class Solution(types.Move):
    seat: Annotated[int, "The solver's."]


class PuzzleReply(TypedDict):
    correct: bool
    solutions: Annotated[list[Solution], "Every right action."]
    explanation: Annotated[str, "The steps, as one text."]
    steps: Annotated[list[ProofStep], "The proof of your answer, or else of the first solution."]
    why_not: Annotated[list[ProofStep], "A wrong answer, and why it fails."]
    played: Annotated[PuzzleFrame | None, "Your answer, played."]
    rating: Annotated[scoring.PuzzleRatingChange | None, "Yours, if this answer was rated."]
    daily: scoring.DailyStanding | None
    game: Annotated[str | None, "The id of its game, if that was played here."]


def pose(puzzle: Puzzle, viewer: User | None) -> PosedPuzzle:
    replay, players = _game_so_far(puzzle)
    steps, rules, seat = list(replay.steps()), replay.rules, _seat(puzzle)
    frames = [_frame(step, seat) for step in steps]
    view: PuzzleView = {
        **frames[-1]["after"],
        "rules": cast("types.Rules", engine.rules_to_json(rules)),
        "variant": rules.variant.name,
        "seats": rules.seats,
        "options": rules.options,
        "players": players,
        "status": Status.PLAYING,
        "moves": puzzle.position,
        "log": [event for frame in frames for event in frame["events"]],
    }
    step = course.STEPS.get(puzzle.pk)
    title, question = (step.title, step.question) if step else ("", "")
    return PosedPuzzle(
        id=puzzle.pk,
        kind=puzzle.kind,
        theme=puzzle.theme or None,
        title=title or wording.TITLES[puzzle.kind],
        question=question or wording.question(puzzle.kind, puzzle.solutions[0]),
        wanted=wording.wanted_in(puzzle.kind, puzzle.solutions[0]),
        rating=None if step or puzzle.owner_id else round(puzzle.rating),
        daily=_daily(puzzle, viewer),
        view=view,
        stretch=frames[puzzle.start :],
    )


def answer(puzzle: Puzzle, viewer: User | None, sent: object) -> PuzzleReply:
    """An action that the rules forbid is refused, and is not an attempt."""
    replay, players = _game_so_far(puzzle)
    try:
        action = engine.action_from_json(sent, _seat(puzzle))
        played = engine.apply(replay.final_state(), action)
    except engine.EngineError as error:
        raise Refusal(error.code, error.message) from None
    written, solutions = engine.action_to_json(action), puzzle.solutions
    correct = written in solutions
    rating = scoring.record(viewer, puzzle, correct) if viewer else None
    which = solutions.index(written) if correct else 0
    proof = puzzle.proofs[which if which < len(puzzle.proofs) else 0]
    outcome = played.events[0]
    missed = isinstance(outcome, engine.Asked) and not outcome.cards
    if correct and missed and puzzle.kind not in (SIGNAL, course.TOLD):
        proof = [*proof, _saying(say("missed_anyway"))]
    why_not = [] if correct else _why_not(puzzle, replay, action, outcome)
    reply = _reply(puzzle, viewer, correct, _in_words(proof, replay.rules, players))
    reply["why_not"] = _in_words(why_not, replay.rules, players)
    reply["played"], reply["rating"] = _frame(played, action.seat), rating
    return reply


def _why_not(
    puzzle: Puzzle, so_far: engine.Replay, move: engine.Action, outcome: engine.Event
) -> list[Step]:
    """The answer is already stored, so a busy site leaves the reasons out and refuses nothing."""
    if isinstance(move, engine.Pass):
        return []
    steps = [_saying(as_made(so_far.rules, move, "answered"))]
    if puzzle.kind == course.TOLD and isinstance(move, engine.Ask):
        return [*steps, _saying(say("not_this_step"))]
    with suppress(Refusal, *analysis.CUT_SHORT), _refuters.take():
        steps += analysis.compute(_SECONDS, refute, so_far, puzzle.kind, move, outcome)
    return steps


def _saying(sentence: Sentence) -> Step:
    return Step(move=None, says=[sentence])


def earlier_reply(puzzle: Puzzle, viewer: User | None) -> PuzzleReply | None:
    """For the day's puzzle, once it has been answered."""
    daily = _daily(puzzle, viewer)
    if daily is None or daily["correct"] is None:
        return None
    replay, players = _game_so_far(puzzle)
    proof = _in_words(puzzle.proofs[0], replay.rules, players)
    return _reply(puzzle, viewer, daily["correct"], proof)


def _reply(
    puzzle: Puzzle, viewer: User | None, correct: bool, steps: list[ProofStep]
) -> PuzzleReply:
    return PuzzleReply(
        correct=correct,
        solutions=puzzle.solutions,
        explanation=" ".join(map(_numbered, steps)),
        steps=steps,
        why_not=[],
        played=None,
        rating=None,
        daily=_daily(puzzle, viewer),
        game=puzzle.source.game_id,
    )


def _seat(puzzle: Puzzle) -> int:
    return int(puzzle.solutions[0]["seat"])


def _game_so_far(puzzle: Puzzle) -> tuple[engine.Replay, list[Identity]]:
    game_id = puzzle.source.game_id
    record = record_of(game_id) if game_id else None
    replay = record.replay if record else engine.replay_from_json(puzzle.source.replay)
    if record and puzzle.owner_id:
        fields = Identity.__annotations__
        players = [{name: each[name] for name in fields} for each in players_of(record.game)]
    else:
        players = [
            {**identity(None, "", seat), "level": None} for seat in range(replay.rules.seats)
        ]
        players[_seat(puzzle)]["kind"] = "person"
    so_far = replace(replay, actions=replay.actions[: puzzle.position])
    return so_far, cast("list[Identity]", players)


def _frame(step: engine.Step, seat: int) -> PuzzleFrame:
    events = [engine.event_to_json(event) for event in engine.visible_events(step.events, seat)]
    after = engine.view_to_json(engine.view_of(step.state, seat))
    return cast("PuzzleFrame", {"events": events, "after": after})


def _daily(puzzle: Puzzle, viewer: User | None) -> scoring.DailyStanding | None:
    day = scoring.day_of(puzzle)
    return scoring.standing(viewer, day) if day else None


def _in_words(steps: list[Step], rules: engine.Rules, players: list[Identity]) -> list[ProofStep]:
    names = [player["name"] for player in players]
    return [
        ProofStep(
            move=step["move"],
            text=wording.in_words(step["says"], names, translated),
            cards=wording.cards_named(step["says"], rules),
        )
        for step in steps
    ]


def _numbered(step: ProofStep) -> str:
    if step["move"] is None:
        return step["text"]
    return translated(_("Move %(number)s: %(text)s", number=step["move"], text=step["text"]))
