"""Applying a finished game to its players' ratings."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from games import bots, elo
from games.common.locks import lock_ratings
from games.engine import VARIANTS
from games.models import Ending, Game, Outcome, Pool, Rating, RatingChange, Result
from games.replays import archive

RANKED_GAMES = elo.PROVISIONAL_GAMES
RANKED_OPPONENTS = 3
ACTIVE_FOR = timedelta(days=30)

RUNNING_FIELDS = (
    *("value", "games", "wins", "ties", "losses"),
    *("opponents", "played_at", "ranked_until"),
)

_OUTCOME_SCORES: Mapping[str, float] = {
    Outcome.WIN: elo.WIN,
    Outcome.TIE: elo.TIE,
    Outcome.LOSS: elo.LOSS,
}
_TICK = timedelta(microseconds=1)


def rate_game(game: Game) -> None:
    """Store the rating changes of a game whose results are stored, if it is rated."""
    if not game.rated or game.voided:
        return
    with transaction.atomic(savepoint=False):
        results = list(Result.objects.filter(game=game).order_by("seat"))
        record_bot_ratings(game, results)
        lock_ratings()
        if not take_place_in_order(game):
            return
        ratings = _ratings_of(game, [r.user_id for r in results if r.user_id and not r.as_bot])
        changes = apply_game(game, results, ratings)
        newcomers = [rating for rating in ratings.values() if rating.pk is None]
        for rating in ratings.values():
            rating.save()
        if newcomers:
            relist(Rating.objects.filter(pk__in=[rating.pk for rating in newcomers]))
        RatingChange.objects.bulk_create(changes)
        before = [*(r.bot_rating for r in results if r.as_bot), *(c.before for c in changes)]
        Game.objects.filter(pk=game.pk).update(rating=archive.average(before))


@transaction.atomic(savepoint=False)
def relist(ratings: QuerySet[Rating]) -> None:
    """List on their boards those accounts that belong there now, and no others."""
    lock_ratings()
    belongs = Q(user__is_active=True) & ~Q(pool=Pool.PEOPLE, user__is_bot=True)
    ratings.filter(belongs, listed=False).update(listed=True)
    ratings.filter(~belongs, listed=True).update(listed=False)


def record_bot_ratings(game: Game, results: Sequence[Result]) -> None:
    """Keep what the bots were rated today, so that refitting them leaves old games alone."""
    for result in results:
        if result.as_bot and result.bot_rating is None:
            result.bot_rating = bots.bot_rating(game.variant, result.bot_level)
            result.save(update_fields=["bot_rating"])


def take_place_in_order(game: Game) -> bool:
    """Under the lock, number the game as the next to be rated. False if it has a number."""
    order = (Game.objects.aggregate(last=Max("rating_order"))["last"] or 0) + 1
    if not Game.objects.filter(pk=game.pk, rating_order=None).update(rating_order=order):
        return False
    game.rating_order = order
    return True


def apply_game(
    game: Game, results: Sequence[Result], ratings: Mapping[int, Rating]
) -> list[RatingChange]:
    """Move `ratings` (by user id) on by one game, in memory. A rebuild takes the same steps."""
    teams = VARIANTS[game.variant].family == "teams"
    entrants = [_entrant(game, result, ratings, teams=teams) for result in results]
    changes = []
    for result, verdict in zip(results, elo.rate(entrants, teams=teams), strict=True):
        if result.user_id is None or result.as_bot:
            continue
        rating = ratings[result.user_id]
        before = rating.value
        rating.value += min(verdict.change, 0) if result.capped else verdict.change
        _count_game(rating, game, result, results)
        changes.append(
            RatingChange(
                rating=rating,
                game_id=game.pk,
                before=before,
                after=rating.value,
                played_at=rating.played_at,
            )
        )
    return changes


def latest(user_id: int, variant: str) -> Rating | None:
    """Of their ratings at this game, or else at any, the one that they last played for."""
    theirs = Rating.objects.filter(user=user_id, variant__in=VARIANTS, listed=True, games__gt=0)
    return max(theirs, key=lambda each: (each.variant == variant, each.played_at), default=None)


def opponents_needed(pool: str) -> int:
    return RANKED_OPPONENTS if pool == Pool.PEOPLE else 0


def _ratings_of(game: Game, user_ids: list[int]) -> dict[int, Rating]:
    board = {"variant": game.variant, "pool": game.pool}
    stored = {r.user_id: r for r in Rating.objects.filter(user_id__in=user_ids, **board)}
    return {each: stored.get(each) or Rating(user_id=each, **board) for each in user_ids}


def _entrant(
    game: Game, result: Result, ratings: Mapping[int, Rating], *, teams: bool
) -> elo.Entrant:
    if teams:  # A team can win by resignation while behind, so its outcome counts, not its sets.
        score, leaver = _OUTCOME_SCORES[result.outcome], False
    else:  # Nor do the cards count in a game that was abandoned.
        score, leaver = 0 if game.ending == Ending.ABANDONED else result.score, result.leaver
    if result.user_id is None or result.as_bot:
        assert result.bot_rating is not None
        return elo.Entrant(result.bot_rating, 0, result.side, score, leaver)
    rating = ratings[result.user_id]
    return elo.Entrant(rating.value, rating.games, result.side, score, leaver, result.left_order)


def _count_game(rating: Rating, game: Game, result: Result, results: Sequence[Result]) -> None:
    rating.games += 1
    rating.wins += result.outcome == Outcome.WIN
    rating.ties += result.outcome == Outcome.TIE
    rating.losses += result.outcome == Outcome.LOSS
    # Two games that end at once may be rated in either order; the history keeps that order.
    rating.played_at = max(game.finished_at, rating.played_at + _TICK)

    needed = opponents_needed(rating.pool)
    faced = [other.user_id for other in results if not other.as_bot and other.side != result.side]
    rating.opponents = list(dict.fromkeys([*rating.opponents, *faced]))[:needed]
    if rating.games >= RANKED_GAMES and len(rating.opponents) >= needed:
        rating.ranked_until = rating.played_at + ACTIVE_FOR
