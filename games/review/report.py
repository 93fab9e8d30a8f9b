"""A whole game's review as JSON. It is made a seat at a time, so that no one job is long."""

from collections.abc import Container, Sequence
from typing import Any

from games.engine import Asked, Claimed, Event, Replay, action_to_json

from .heard import Heard
from .perspective import Perspective
from .prospects import win_chances
from .seats import SeatReview, review_seat
from .story import turning_points
from .wording import rounded_chance, with_names

# Raise this when a review would come out differently: stored ones are then made again.
VERSION = 4


def judge_seat(replay: Replay, seat: int, made_for_them: Container[int] = ()) -> SeatReview:
    return review_seat(Perspective(replay, seat), made_for_them)


def assemble(replay: Replay, seats: Sequence[SeatReview]) -> dict[str, Any]:
    _, *steps = replay.steps()
    at_deal, *chart = _chart(replay)
    moves = []
    for move, (action, step) in enumerate(zip(replay.actions, steps, strict=True), 1):
        seat = seats[action.seat]
        lapse = seat.lapses.get(move)
        remarks = sorted((r for r in seat.remarks if r.move == move), key=lambda r: -r.weight)
        moves.append(
            {
                "move": move,
                "seat": action.seat,
                "type": action_to_json(action)["type"],
                "chance": rounded_chance(seat.chances[move]) if move in seat.chances else None,
                "likely": rounded_chance(seat.likely[move]) if move in seat.likely else None,
                "better": action_to_json(lapse.better) if lapse and lapse.better else None,
                "cost": lapse.cost if lapse else 0,
                "win_chance": chart[move - 1],
                "success": succeeded(step.events[0]),
                "scores": list(step.state.scores),
                "remarks": [remark.to_json(action.seat) for remark in remarks],
            }
        )
    players = [_figures(number, seat) for number, seat in enumerate(seats)]
    return {"version": VERSION, "win_chance": at_deal, "moves": moves, "players": players}


def review_game(replay: Replay) -> dict[str, Any]:
    return assemble(replay, [judge_seat(replay, seat) for seat in range(replay.rules.seats)])


def named(review: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """A stored review, with its turning points, and its players called what they are today."""

    def with_named_remarks(move: dict[str, Any]) -> dict[str, Any]:
        remarks = [r | {"text": with_names(r["text"], names)} for r in move["remarks"]]
        return move | {"remarks": remarks}

    return review | {
        "moves": [with_named_remarks(move) for move in review["moves"]],
        "players": [player | {"name": names[player["seat"]]} for player in review["players"]],
        "turning_points": turning_points(review),
    }


def _chart(replay: Replay) -> list[list[float]]:
    """Each side's chance of winning, at the deal and after each move."""
    heard, chart = Heard(replay.rules), []
    for move, step in enumerate(replay.steps()):
        for event in step.events:
            heard.note(move, event)
        chart.append([rounded_chance(chance) for chance in win_chances(step.state, heard)])
    return chart


def succeeded(event: Event) -> bool | None:
    if isinstance(event, Asked):
        return bool(event.cards)
    return event.outcome == "right" if isinstance(event, Claimed) else None


def _figures(number: int, seat: SeatReview) -> dict[str, Any]:
    work = seat.work_on
    return {
        "seat": number,
        "asks": seat.asks,
        "hits": seat.hits,
        "expected_hits": round(seat.expected_hits, 2),
        "luck": round(seat.hits - seat.expected_hits, 2),
        "likely_hits": round(seat.likely_hits, 2),
        "accuracy": seat.accuracy,
        "sure_offered": seat.sure_offered,
        "sure_taken": seat.sure_taken,
        "memory": round(seat.sure_taken / seat.sure_offered, 3) if seat.sure_offered else None,
        "moments": seat.moments,
        "lapses": dict(seat.lapses_by_theme),
        "work_on": work and {"theme": work.theme, "move": work.move, "count": work.lapses},
    }
