"""The JSON behind the replay viewer and the coach. These routes serve the site's own pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts.entry import Entry
from accounts.guests import sign_in_guest
from accounts.limits import RateLimit, client_address
from accounts.preferences import preferences_of
from accounts.resending.policies import idempotent
from games.api.errors import error_response
from games.coaching import knowledge, practice, reviews, sentences
from games.common import analysis
from games.common.pages import number, viewer
from games.common.refusals import Refusal
from games.common.wording import all_translated
from games.engine.messages import ngettext
from games.replays import replays
from games.replays.views import missing
from games.review import Cell
from games.tables.pressing import opens_a_table

# Enough for a club behind one router, each stepping through a game with the grid open.
QUESTIONS = RateLimit("knowledge", uses=1200, seconds=60)
_FRESH_SECONDS = 3600


def answers_in_json(view: Callable[..., dict[str, Any]]) -> Callable[..., HttpResponse]:
    """Being too busy is a 202, which the page takes as "ask again"."""

    @wraps(view)
    def answer(request: HttpRequest, **arguments: str) -> HttpResponse:
        seconds = QUESTIONS.spend(client_address(request))
        try:
            if seconds:
                detail = ngettext(
                    "Too many questions. Wait %(count)s second.",
                    "Too many questions. Wait %(count)s seconds.",
                    seconds,
                )
                raise Refusal("rate_limited", detail, 429, retry_after=seconds)
            return JsonResponse(all_translated(view(request, **arguments)))
        except Refusal as refusal:
            response = error_response(refusal)
            if refusal.code == analysis.BUSY.code:
                response.status_code = 202
            return response

    return answer


def _cell(fields: QueryDict) -> Cell | None:
    subject = fields.get("subject")
    return Cell(subject, number(fields, "holder")) if subject else None


@answers_in_json
def _known(request: HttpRequest, game_id: str) -> dict[str, Any]:
    record, query = replays.record_for(game_id, viewer(request)), request.GET
    seat = number(query, "seat") if "seat" in query else None
    answer = knowledge.look_back(record, number(query, "move"), seat, _cell(query))
    return sentences.square_in_parts(answer)


@require_safe
def known(request: HttpRequest, game_id: str) -> HttpResponse:
    response = _known(request, game_id=game_id)
    if response.status_code == 200:
        patch_cache_control(response, private=True, max_age=_FRESH_SECONDS)
    return response


@require_safe
@answers_in_json
def review(request: HttpRequest, game_id: str) -> dict[str, Any]:
    return sentences.review_in_parts(reviews.review_of(game_id, viewer(request)))


@idempotent
@require_POST
@answers_in_json
def coach(request: HttpRequest, table_id: str) -> dict[str, Any]:
    if "hint" in request.POST:
        return sentences.hint_in_parts(knowledge.coach_hint(table_id, request.user.pk))
    answer = knowledge.coach_grid(table_id, request.user.pk, _cell(request.POST))
    return sentences.square_in_parts(answer)


@opens_a_table
@require_POST
def play_from_here(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        record = replays.record_of(game_id)
    except Refusal:
        return missing(request)
    try:
        move, seat = number(request.POST, "move"), number(request.POST, "seat")
        level = request.POST.get("level", "medium")
        practice.check_start(record, move, seat, level)  # before a guest is made for nothing
        user = sign_in_guest(request)
        table = practice.play_from(
            user, record, move, seat, level, preferences_of(request).bot_pace
        )
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        if not Entry(request).may_play:
            return redirect_to_login(reverse("replay", args=[game_id]))
    else:
        return redirect("table", table.id)
    return redirect("replay", game_id)


urlpatterns = [
    path("replays/<str:game_id>/knowledge/", known, name="replay-knowledge"),
    path("replays/<str:game_id>/review/", review, name="replay-review"),
    path("tables/<str:table_id>/coach/", coach, name="coach"),
    path("replays/<str:game_id>/play/", play_from_here, name="replay-play"),
]
