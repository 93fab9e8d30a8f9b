"""A club's ladder and games, and the form for a game played with real cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.translation import gettext as _

from accounts.resending.policies import repeatable
from accounts.views.account import posted
from games.clubs import by_hand, ladder
from games.clubs.access import Visit
from games.clubs.names import Roster
from games.clubs.pages.forms import GameForm, errors_on
from games.clubs.pages.past import night_champions
from games.clubs.pages.serving import act, page, show
from games.clubs.results import is_contested
from games.common.pages import check_unchanged, chosen_game, number
from games.common.refusals import Refusal
from games.engine import VARIANTS, Variant
from games.models import ClubGame, ClubResult, Member, Outcome, Part, Season

PAGE_SIZE = 25
RECENT_GAMES = 100


@dataclass(frozen=True)
class ListedSide:
    players: Sequence[tuple[str, int | None, str]]  # a name, its change of rating, and its part
    score: int | None  # None where the cards did not count
    won: bool
    forfeited: bool


@dataclass(frozen=True)
class Listed:
    game: ClubGame
    variant: Variant
    sides: Sequence[ListedSide]
    may_confirm: bool
    may_correct: bool
    may_strike: bool

    @property
    def state(self) -> object:
        return by_hand.state(self.game)

    @property
    def needs_both_sides(self) -> bool:
        return by_hand.side_that_agrees(self.game) is None


def listed(games: QuerySet[ClubGame], visit: Visit, roster: Roster) -> list[Listed]:
    def player(result: ClubResult) -> tuple[str, int | None, str]:
        who = result.played_by
        name = roster.name(who) if who and who in roster.members else _("Bot")
        part = "" if result.part == Part.BOT else result.get_part_display()
        return name, None if result.change is None else round(result.change), part

    def side(game: ClubGame, results: list[ClubResult]) -> ListedSide:
        first, won = results[0], any(result.outcome == Outcome.WIN for result in results)
        score = first.score if is_contested(game.results.all()) and not first.forfeited else None
        won = won and game.status != by_hand.STRUCK
        return ListedSide([player(result) for result in results], score, won, first.forfeited)

    rights = by_hand.may_confirm, by_hand.may_correct, by_hand.may_strike
    games = games.annotate(recorded_as=F("recording"))
    return [
        Listed(
            game,
            VARIANTS[game.variant],
            [side(game, results) for results in _sides(game)],
            *(visit.me is not None and may(visit.me, game) for may in rights),
        )
        for game in games.select_related("table__round__night").prefetch_related("results__place")
    ]


@repeatable
@page
def ladder_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    def start_season() -> HttpResponse:
        visit.organiser()
        seen = number(request.POST, "season")
        if seen != ladder.season_of(visit.club).number:
            messages.info(request, _("A new season had been started already."))
        ladder.start_season(visit, after=seen)
        return redirect(reverse("club-ladder", args=[visit.club.pk], query={"season": seen}))

    if request.method == "POST":
        return act(request, {"new-season": start_season})
    season = chosen_season(request, visit)
    past_nights = visit.club.nights.filter(
        rounds__number=1, rounds__started_at__gte=season.started_at
    )
    if season.ended_at:
        past_nights = past_nights.filter(starts_at__lt=season.ended_at)
    roster = Roster(visit.club)
    rungs = ladder.rungs(season, roster)
    return show(
        request,
        "ladder",
        visit,
        season=season,
        seasons=visit.club.seasons.order_by("-number"),
        rungs=rungs,
        leaders=[rung for rung in rungs if rung.rank == 1],
        past_nights=night_champions(past_nights.order_by("-starts_at")[:200], roster),
    )


@repeatable
@page
def game_list(request: HttpRequest, visit: Visit) -> HttpResponse:
    def settle(how: Callable[[Visit, int, object], object], status: str) -> None:
        game = by_hand.find(visit, number(request.POST, "game"))
        if game.status != status:
            check_unchanged(request, by_hand.state(game))
            how(visit, game.pk, by_hand.state(game))

    if request.method == "POST":
        visit.member()
        buttons = {
            "confirm": lambda: settle(by_hand.confirm, by_hand.CONFIRMED),
            "strike": lambda: settle(by_hand.strike, by_hand.STRUCK),
        }
        return act(request, buttons)
    season = chosen_season(request, visit)
    ids = season.games.order_by("-id").values_list("pk", flat=True)
    shown = Paginator(ids, PAGE_SIZE).get_page(request.GET.get("page"))
    games = season.games.filter(pk__in=list(shown)).order_by("-id")
    return show(
        request,
        "games",
        visit,
        season=season,
        seasons=visit.club.seasons.order_by("-number"),
        page=shown,
        games=listed(games, visit, Roster(visit.club)),
    )


@page
def enter_game(request: HttpRequest, visit: Visit, game_id: int | None = None) -> HttpResponse:
    """With `game_id`, a correction."""
    game = None if game_id is None else by_hand.find(visit, game_id)
    form = _game_form(request, visit, game)
    if form.is_valid():
        played = form.variant, form.sides(), form.cleaned_data.get("pairs")
        with errors_on(form):
            if game:
                game = by_hand.correct(visit, game.pk, *played, seen=by_hand.state(game))
            else:
                game = by_hand.enter(visit, *played)
            if game.status == by_hand.PENDING:
                messages.success(request, _("It counts once an opponent or an organiser confirms."))
            elif game.status == by_hand.STRUCK:
                messages.success(request, _("Corrected. The game is still struck out."))
            return redirect(_listed_at(game))
    return show(request, "enter_game", visit, form=form, game=game, variants=VARIANTS.values())


def _game_form(request: HttpRequest, visit: Visit, game: ClubGame | None) -> GameForm:
    me = visit.member()
    if game and not by_hand.may_correct(me, game):
        raise Refusal("not_organiser", _("Only an organiser can correct this game."), 403)
    variant = chosen_game(request, game.variant if game else visit.club.house_rules["variant"])
    sides = [
        by_hand.Side([r.member_id for r in results if r.member_id], results[0].score)
        for results in (_sides(game) if game else [])
    ]
    people = _likely_first(visit, [member for side in sides for member in side.members])
    form = GameForm(variant, people, posted(request), sides, by_hand.plays_pairs(visit.club))
    if game:
        form.watch(by_hand.state(game))
        form.note_game(game.variant)
    elif form.teams and not me.organises:
        form.initial[f"member-{me.pk}"] = "0"
    return form


def _listed_at(game: ClubGame) -> str:
    """The page of its own season's list that has it."""
    season, newer = game.season, game.season.games.filter(pk__gt=game.pk).count()
    query = {"season": season.number} if season.ended_at else {}
    query |= {"page": newer // PAGE_SIZE + 1} if newer >= PAGE_SIZE else {}
    fragment = f"game-{game.pk}" if newer else None
    return reverse("club-games", args=[season.club_id], query=query, fragment=fragment)


def _likely_first(visit: Visit, playing: Sequence[int]) -> list[tuple[Member, str]]:
    """Those in the game, oneself, and then whoever played last."""
    roster, me = Roster(visit.club), visit.member()
    latest = ladder.season_of(visit.club).games.order_by("-id").values("pk")[:RECENT_GAMES]
    recent = ClubResult.objects.filter(game__in=latest).order_by("game")
    last_game = dict(recent.values_list("member", "game"))
    ids = {*playing, *(member.pk for member, _name in roster.current())}

    def order(pair: tuple[Member, str]) -> tuple[bool, bool, int]:
        return pair[0].pk not in playing, pair[0] != me, -(last_game.get(pair[0].pk) or 0)

    return sorted(roster.by_name(ids), key=order)


def _sides(game: ClubGame) -> list[list[ClubResult]]:
    return [list(side) for _side, side in groupby(game.results.all(), lambda result: result.side)]


def chosen_season(request: HttpRequest, visit: Visit) -> Season:
    wanted = number(request.GET, "season") if "season" in request.GET else None
    return ladder.season_of(visit.club, wanted)


urlpatterns = [
    path("clubs/<slug:club_id>/ladder/", ladder_page, name="club-ladder"),
    path("clubs/<slug:club_id>/games/", game_list, name="club-games"),
    path("clubs/<slug:club_id>/games/new/", enter_game, name="club-enter-game"),
    path("clubs/<slug:club_id>/games/<int:game_id>/", enter_game, name="club-correct-game"),
]
