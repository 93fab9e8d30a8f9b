"""Working a ladder out again after one of its games has changed, while the site plays on.

A change only raises its season's `revision`. The recount then reads and computes outside any
transaction, and stores what differs in writes that are each about as short as a move's.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeAlias, TypeVar

from django.db import transaction
from django.db.models import F

from accounts.slow_work import let_pages_go_first
from games.clubs import ladder
from games.common import sql
from games.models import Club, ClubGame, ClubResult, Season, Standing

T = TypeVar("T")
Games: TypeAlias = dict[ClubGame, list[ClubResult]]

#: A longer season is left to the job, so that no request can take long.
MOST_GAMES_AT_ONCE = 300
_GAMES_A_READ = 100
_ROWS_A_WRITE = 150


class _Overtaken(Exception):
    """The season has changed again, or has been recounted by another server, or is gone."""


def ask_for(season_id: int) -> None:
    """Call this in the transaction of the change, with the club locked."""
    Season.objects.filter(pk=season_id).update(revision=F("revision") + 1)


def catch_up(season_id: int) -> None:
    """Call this after that transaction, so that the next page of a small club is right."""
    for season in Season.objects.filter(pk=season_id, revision__gt=F("counted_revision")):
        if season.games.count() <= MOST_GAMES_AT_ONCE:
            _recount(season, in_background=False)


def recount_due() -> None:
    """A job. However many changes a season has had, it is recounted once."""
    for season in list(Season.objects.filter(revision__gt=F("counted_revision"))):
        _recount(season, in_background=True)


def _recount(season: Season, in_background: bool) -> None:
    standings: dict[int, Standing] = {}
    turn, more = 0, True
    with suppress(_Overtaken):
        while more:
            games = _read(season, after=turn, most=_GAMES_A_READ)
            for some in _in_slices(_count(games, standings)):
                with _unless_overtaken(season):
                    _store_changes(some)
            turn = max((game.turn or 0 for game in games), default=turn)
            more = len(games) == _GAMES_A_READ
            if in_background:
                let_pages_go_first()
        with _unless_overtaken(season):
            ladder.lock(season.pk)  # A game that ends from now on moves the new ladder.
            for some in _in_slices(_count(_read(season, after=turn), standings)):
                _store_changes(some)
            _store_standings(season, standings)
            Season.objects.filter(pk=season.pk).update(counted_revision=season.revision)


def _read(season: Season, after: int, most: int | None = None) -> Games:
    """Prefetching would take twice as long."""
    games = list(season.games.filter(turn__gt=after).order_by("turn")[:most])
    results: dict[int, list[ClubResult]] = {game.pk: [] for game in games}
    for result in ClubResult.objects.filter(game__in=results):
        results[result.game_id].append(result)
    return {game: results[game.pk] for game in games}


def _count(games: Games, standings: dict[int, Standing]) -> list[ClubResult]:
    """Returns the results whose change would now be shown as another figure.

    One correction shifts nearly every later change, but most of them only in a far decimal place.
    """
    moved = []
    for game, results in games.items():
        before = [_as_shown(result.change) for result in results]
        ladder.count(game, results, standings)
        moved += [r for r, was in zip(results, before, strict=True) if _as_shown(r.change) != was]
    return moved


def _as_shown(change: float | None) -> tuple[float, ...]:
    """On a page, and in a spreadsheet."""
    return () if change is None else (round(change), round(change, 1))


@contextmanager
def _unless_overtaken(season: Season) -> Iterator[None]:
    with transaction.atomic():
        # The club's lock keeps corrections out. No move takes it.
        list(Club.objects.select_for_update(no_key=True).filter(pk=season.club_id).values("pk"))
        due = Season.objects.filter(revision=season.revision, counted_revision__lt=season.revision)
        if not due.filter(pk=season.pk).exists():
            raise _Overtaken
        yield


def _store_changes(results: Sequence[ClubResult]) -> None:
    cases = "WHEN %s THEN CAST(%s AS double precision) " * len(results)
    sql.change(
        f"UPDATE games_clubresult SET change = CASE id {cases}END"
        f" WHERE id IN ({sql.marks(results)})",
        *(value for result in results for value in (result.pk, result.change)),
        *(result.pk for result in results),
    )


def _store_standings(season: Season, standings: dict[int, Standing]) -> None:
    if gone := set(season.standings.values_list("member", flat=True)) - standings.keys():
        season.standings.filter(member__in=gone).delete()
    for some in _in_slices(list(standings.values())):
        rows = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(some))
        sql.change(
            "INSERT INTO games_standing (season_id, member_id, rating, wins, ties, losses)"
            f" VALUES {rows} ON CONFLICT (season_id, member_id) DO UPDATE SET"
            " rating = excluded.rating, wins = excluded.wins, ties = excluded.ties,"
            " losses = excluded.losses",
            *(
                v
                for s in some
                for v in (season.pk, s.member_id, s.rating, s.wins, s.ties, s.losses)
            ),
        )


def _in_slices(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    return (rows[start : start + _ROWS_A_WRITE] for start in range(0, len(rows), _ROWS_A_WRITE))
