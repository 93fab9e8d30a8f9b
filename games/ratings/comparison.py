"""Two players side by side."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.common.people import find_player
from games.engine import VARIANTS
from games.ratings import players
from games.ratings.board_views import POOL_TITLES
from games.ratings.leaderboards import Standing
from games.ratings.player_views import RECENT_GAMES
from games.replays import archive


@require_safe
def compare(request: HttpRequest, username: str) -> HttpResponse:
    """With the player named as `other`, or else with the viewer."""
    player = find_player(request, username)
    if not player.has_page:
        raise Http404
    viewer = request.user if isinstance(request.user, User) else None
    sought = request.GET.get("other", "").strip()
    other = User.objects.answering_to(sought).first() if sought else viewer
    context: dict[str, Any] = {"subject": player}
    if other and other.has_page and other != player:
        pair = (other, player) if other == viewer else (player, other)
        context |= _side_by_side(*pair, viewer)
    elif sought:
        context["sought"] = sought
        context["problem"] = (
            _("Choose someone else to compare with.")
            if other == player
            else _("No player’s page has that name. A guest has no page.")
        )
    known = (record.user for record in players.rivals_of(player))
    context["rivals"] = [user for user in known if user.has_page and user != other]
    return render(request, "ratings/compare.html", context)


def _side_by_side(left: User, right: User, viewer: User | None) -> dict[str, Any]:
    is_theirs = viewer in (left, right)
    standings = [players.standings_of(each) for each in (left, right)]
    together, graded = archive.Filters(left, company=right), players.most_graded(left, right)
    return {
        "pair": (left, right),
        "is_theirs": is_theirs,
        "against": players.record_against(left, right, private_too=is_theirs),
        "alongside": players.record_alongside(left, right, private_too=is_theirs),
        "boards": _boards(*standings),
        "records": list(map(_record, standings)),
        "figures": [players.figures_of(each, graded) for each in (left, right)],
        "graded": VARIANTS.get(graded or ""),
        "recent": archive.find_games(together, viewer, size=RECENT_GAMES).games,
    }


def _boards(*standings: list[Standing]) -> list[dict[str, Any]]:
    """Each that either is on, and first those that both are."""
    by_board = [{(row.variant, row.pool): row for row in theirs} for theirs in standings]
    boards = []
    for variant, pool in by_board[0] | by_board[1]:
        rows = [theirs.get((variant, pool)) for theirs in by_board]
        ratings = {row.rating for row in rows if row}
        best = max(ratings) if len(ratings) > 1 else None
        title, among = VARIANTS[variant].title, POOL_TITLES[pool]
        boards.append({"title": title, "pool": among, "rows": rows, "best": best})
    return sorted(boards, key=lambda board: None in board["rows"])


def _record(standings: list[Standing]) -> dict[str, int]:
    counts = ("games", "wins", "ties", "losses")
    return {name: sum(getattr(row, name) for row in standings) for name in counts}


urlpatterns = [path("players/<str:username>/compare/", compare, name="compare")]
