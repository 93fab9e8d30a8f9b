"""The leaderboards, and the page that explains their numbers."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games import bots, elo
from games.engine import VARIANTS
from games.models import Pool, Rating
from games.ratings import overview, ratings
from games.ratings.leaderboards import Board, boards_in_use
from games.tables.setup import eligibility

PAGE_SIZE = 50
POOL_TITLES: dict[str, Promise] = {Pool.PEOPLE: _("Among people"), Pool.BOTS: _("With bots")}

RATING_RULES = {
    "start": round(elo.START),
    "scale": elo.SCALE,
    "provisional_games": elo.PROVISIONAL_GAMES,
    "provisional_k": elo.PROVISIONAL_K,
    "settled_k": elo.SETTLED_K,
    "ranked_games": ratings.RANKED_GAMES,
    "ranked_opponents": ratings.RANKED_OPPONENTS,
    "active_days": ratings.ACTIVE_FOR.days,
    "daily_cap": eligibility.DAILY_CAP,
}

_ALONE = {
    "Ann": elo.Entrant(elo.START, games=0, side=0, score=5),
    "Ben": elo.Entrant(elo.START, games=0, side=1, score=4),
    "Cleo": elo.Entrant(elo.START, games=0, side=2, score=4),
    "Dev": elo.Entrant(elo.START, games=0, side=3, score=0),
}
_IN_TEAMS = {
    "Ann": elo.Entrant(1520, games=3, side=0, score=elo.WIN),
    "Cleo": elo.Entrant(1400, games=25, side=0, score=elo.WIN),
    "Eve": elo.Entrant(1430, games=40, side=0, score=elo.WIN),
    "Ben": elo.Entrant(1600, games=60, side=1, score=elo.LOSS),
    "Dev": elo.Entrant(1550, games=12, side=1, score=elo.LOSS),
    "Finn": elo.Entrant(1500, games=0, side=1, score=elo.LOSS),
}


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    names_a_board = {"variant", "pool", "programs", "page"} & request.GET.keys()
    return _one_board(request) if names_a_board else _overview(request)


def _overview(request: HttpRequest) -> HttpResponse:
    boards = overview.summaries(request.user if isinstance(request.user, User) else None)
    used = {(board.variant.name, board.pool) for board in boards}
    context = {
        "boards": boards,
        "movers": overview.movers(),
        "empty": [
            (v, p) for v in VARIANTS.values() for p in Pool.values if (v.name, p) not in used
        ],
        "variant": boards[0].variant if boards else next(iter(VARIANTS.values())),
        "rule": RATING_RULES,
    }
    return render(request, "ratings/overview.html", context)


def _one_board(request: HttpRequest) -> HttpResponse:
    board = _chosen_board(request)
    page = Paginator(range(board.count()), PAGE_SIZE).get_page(request.GET.get("page"))
    rows = board.rows((page.number - 1) * PAGE_SIZE, PAGE_SIZE)
    own = next((row for row in rows if row.user == request.user), None)
    if own is None and request.user.is_authenticated:
        own = board.standing_of(request.user)
    context = {
        **_neighbours(board),
        "variant": VARIANTS[board.variant],
        "pool": board.pool,
        "programs": board.programs,
        "among": f"pool={board.pool}{'&programs=true' if board.programs else ''}",
        "page": page,
        "ranked": [row for row in rows if row.rank],
        "unranked": [row for row in rows if not row.rank],
        "own": own,
        "own_page": own and own.position // PAGE_SIZE + 1,
        "bots": _bot_ratings(board.variant) if board.pool == Pool.BOTS else None,
        "rule": RATING_RULES,
    }
    return render(request, "ratings/leaderboards.html", context)


@require_safe
def explanation(request: HttpRequest) -> HttpResponse:
    context = {
        "rule": RATING_RULES,
        "leads": {lead: elo.expected_score(lead, 0) for lead in (0, 50, 100, 200, 400)},
        "alone": _worked(_ALONE, teams=False),
        "in_teams": _worked(_IN_TEAMS, teams=True),
        "team_means": [_mean_rating(list(_IN_TEAMS.values()), side) for side in (0, 1)],
        "levels": bots.LEVELS,
        "bots": {variant.title: _bot_ratings(name) for name, variant in VARIANTS.items()},
    }
    return render(request, "ratings/explanation.html", context)


def _neighbours(board: Board) -> dict[str, Any]:
    """The boards to offer beside this one, leaving out the empty ones."""
    offered = {*boards_in_use(), (board.variant, board.pool)}
    variants = []
    for name, variant in VARIANTS.items():
        if pools := [pool for pool in (board.pool, *Pool.values) if (name, pool) in offered]:
            variants.append((variant, pools[0]))
    programs = Board(board.variant, Pool.BOTS, programs=True)
    return {
        "variants": variants,
        "pools": {p: title for p, title in POOL_TITLES.items() if (board.variant, p) in offered},
        "has_programs": board.programs or (board.pool == Pool.BOTS and not programs.is_empty()),
    }


def _chosen_board(request: HttpRequest) -> Board:
    """What the address leaves open goes to the viewer's latest board, or else one with players."""
    variant, pool = request.GET.get("variant", ""), request.GET.get("pool", "")
    if variant not in ("", *VARIANTS) or pool not in ("", *Pool.values):
        raise Http404
    if request.GET.get("programs") == "true":
        return Board(variant or next(iter(VARIANTS)), Pool.BOTS, programs=True)
    if variant and pool:
        return Board(variant, pool)
    if request.user.is_authenticated:
        asked = {field: value for field, value in (("variant", variant), ("pool", pool)) if value}
        own = Rating.objects.filter(user=request.user, **asked).order_by("-played_at").first()
        if own:
            return Board(own.variant, own.pool)
    pools, variants = [pool] if pool else Pool.values, [variant] if variant else VARIANTS
    boards, used = [(name, each) for each in pools for name in variants], boards_in_use()
    return Board(*next((board for board in boards if board in used), boards[0]))


def _bot_ratings(variant: str) -> dict[str, int]:
    return {level: round(bots.bot_rating(variant, level)) for level in bots.LEVELS}


def _worked(entrants: dict[str, elo.Entrant], *, teams: bool) -> list[dict[str, Any]]:
    verdicts = elo.rate(list(entrants.values()), teams=teams)
    return [
        {
            "name": name,
            "entrant": entrant,
            "verdict": verdict,
            "change": round(entrant.rating + verdict.change) - round(entrant.rating),
            "after": round(entrant.rating + verdict.change),
        }
        for (name, entrant), verdict in zip(entrants.items(), verdicts, strict=True)
    ]


def _mean_rating(entrants: Sequence[elo.Entrant], side: int) -> int:
    team = [entrant.rating for entrant in entrants if entrant.side == side]
    return round(sum(team) / len(team))


urlpatterns = [
    path("leaderboards/", leaderboards, name="leaderboards"),
    path("ratings/", explanation, name="ratings"),
]
