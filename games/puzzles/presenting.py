"""A puzzle as its solver sees it, and the reply to an answer. Cards come through engine views."""

from dataclasses import replace
from typing import Annotated, Any, TypedDict, cast

from accounts.models import User
from games import engine
from games.common.identities import Identity, identity
from games.common.refusals import Refusal
from games.common.wording import translated
from games.engine.messages import gettext as _
from games.models import Puzzle, Status
from games.puzzles import lesson, scoring, wording
from games.puzzles.choosing import LESSON
from games.puzzles.proving import Step
from games.puzzles.solving import SAFE_ASK, SOLVERS
from games.replays.replays import players_of, record_of
from games.tables.wire import types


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
    kind: Annotated[str, [*SOLVERS, lesson.TOLD]]
    title: str
    question: str
    rating: Annotated[int | None, "Null for your own mistake, or a step of the lesson."]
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
    played: Annotated[PuzzleFrame | None, "A right answer, played."]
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
    chapter = LESSON.get(puzzle.pk)
    return PosedPuzzle(
        id=puzzle.pk,
        kind=puzzle.kind,
        title=chapter.title if chapter else wording.TITLES[puzzle.kind],
        question=chapter.question if chapter else wording.question(puzzle.kind, rules),
        rating=None if chapter or puzzle.owner_id else round(puzzle.rating),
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
    which = solutions.index(written) if correct and puzzle.kind != SAFE_ASK else 0
    rating = scoring.record(viewer, puzzle, correct) if viewer else None
    reply = _reply(puzzle, viewer, correct, _proof(puzzle, which, replay, players))
    reply["played"], reply["rating"] = _frame(played, action.seat) if correct else None, rating
    return reply


def earlier_reply(puzzle: Puzzle, viewer: User | None) -> PuzzleReply | None:
    """For the day's puzzle, once it has been answered."""
    daily = _daily(puzzle, viewer)
    if daily is None or daily["correct"] is None:
        return None
    return _reply(puzzle, viewer, daily["correct"], _proof(puzzle, 0, *_game_so_far(puzzle)))


def _proof(
    puzzle: Puzzle, which: int, replay: engine.Replay, players: list[Identity]
) -> list[ProofStep]:
    names = [player["name"] for player in players]
    return [_in_words(step, replay.rules, names) for step in puzzle.proofs[which]]


def _reply(
    puzzle: Puzzle, viewer: User | None, correct: bool, steps: list[ProofStep]
) -> PuzzleReply:
    return PuzzleReply(
        correct=correct,
        solutions=puzzle.solutions,
        explanation=" ".join(map(_numbered, steps)),
        steps=steps,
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


def _in_words(step: Step, rules: engine.Rules, names: list[str]) -> ProofStep:
    text = " ".join(translated(wording.in_words(each, rules, names)) for each in step["says"])
    return ProofStep(move=step["move"], text=text, cards=wording.cards_named(step["says"], rules))


def _numbered(step: ProofStep) -> str:
    if step["move"] is None:
        return step["text"]
    return translated(_("Move %(number)s: %(text)s", number=step["move"], text=step["text"]))
