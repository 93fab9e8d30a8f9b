"""The replay viewer, its download, and playing on from one of its positions."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.common import pages
from games.common.refusals import Refusal
from games.common.wording import all_translated
from games.engine import (
    Event,
    Step,
    event_to_json,
    rules_to_json,
    view_of,
    view_to_json,
    visible_events,
)
from games.replays import replays
from games.tables.setup.forms import LEVEL_NAMES

_POSITION_FIELDS = ("turn", "counts", "pond", "books", "scores", "winners")


@require_safe
def viewer(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        record = replays.record_for(game_id, pages.viewer(request))
    except Refusal:
        return missing(request)
    game, rules = record.game, record.replay.rules
    made_by = [None, *(logged.made_by for logged in record.log)]
    own = [r.seat for r in game.seats if r.user_id and r.user_id == request.user.pk]
    data: dict[str, Any] = replays.summary(game) | {
        "rules": rules_to_json(rules),
        "own_seat": own[0] if own else None,
        "frames": list(map(_frame, record.replay.steps(), made_by)),
    }
    # The crown goes to whoever won, which is not always whom the cards favour.
    data["frames"][-1]["position"]["winners"] = data["verdict"]["winners"]
    context = {"game": game, "rules": rules, "data": all_translated(data), "levels": LEVEL_NAMES}
    return render(request, "replays/viewer.html", context)


@require_safe
def download(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        game = replays.export_game(game_id, pages.viewer(request))
    except Refusal:
        return missing(request)
    disposition = content_disposition_header(True, f"{game['variant']}-{game_id}.json")
    return JsonResponse(game, headers={"Content-Disposition": disposition})


def missing(request: HttpRequest) -> HttpResponse:
    """The same page for a game in play as for no game at all."""
    return render(request, "replays/missing.html", status=404)


def _frame(step: Step, made_by: str | None) -> dict[str, Any]:
    view = view_to_json(view_of(step.state, None))
    position = {field: view[field] for field in _POSITION_FIELDS} | {"hands": step.state.hands}
    events = [_event_by_viewer(event, step.state.rules.seats) for event in step.events]
    return {"position": position, "events": events, "by": made_by}


def _event_by_viewer(event: Event, seats: int) -> dict[str, Any]:
    """The event as a spectator saw it, and whole, with the seats that saw it so."""
    (public,) = visible_events([event], None)
    if public == event:
        return {"public": event_to_json(public)}
    seen_by = [seat for seat in range(seats) if visible_events([event], seat) == (event,)]
    return {"public": event_to_json(public), "whole": event_to_json(event), "seen_by": seen_by}


urlpatterns = [
    path("replays/<str:game_id>/", viewer, name="replay"),
    path("replays/<str:game_id>/download/", download, name="replay-download"),
]
