"""Working ratings out again from the games: to check them, fix them, or take a game back.

A game moves every rating that meets its players afterwards, so a board is always recounted whole.
The long read holds no lock, and games go on ending meanwhile. Only the differences are written.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from django.db import transaction
from django.db.models import QuerySet

from games.common import locks
from games.models import Game, Rating, RatingChange, Result
from games.ratings import ratings
from games.tables.state import loading
from games.tables.state.changes import record_change
from games.tables.state.damage import skip_if_damaged

_BATCH = 500
_T = TypeVar("_T")


class Tally(NamedTuple):
    """How many games and ratings a board has, and how many of each were stored otherwise."""

    games: int
    ratings: int
    wrong_games: int
    wrong_ratings: int


def rebuild(variant: str, pool: str, *, write: bool = True) -> Tally:
    """Make a board's ratings and their history what its games say."""
    strays = list(Game.objects.filter(variant=variant, pool=pool, rated=True, rating_order=None))
    if write:
        _number(strays)
        return _recount(variant, pool, {}, write=True)
    tally = _recount(variant, pool, {}, write=False)
    return tally._replace(wrong_games=tally.wrong_games + len(strays))


def set_voided(games: Iterable[Game], voided: bool) -> list[Game]:
    """Void these games' ratings, or restore them. Returns the games that this changed."""
    changed = [game for game in games if game.rated and game.voided != voided]
    boards: defaultdict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    for game in changed:
        boards[game.variant, game.pool][game.pk] = voided
    for (variant, pool), rulings in boards.items():
        _recount(variant, pool, rulings, write=True)
    for game in changed:  # Pages that are still open on it say so at once.
        with skip_if_damaged(game.pk), transaction.atomic():
            record_change(loading.lock(game.pk))
    return changed


def _recount(variant: str, pool: str, rulings: dict[str, bool], *, write: bool) -> Tally:
    while True:
        recount = _Recount(variant, pool, rulings)
        recount.catch_up()
        suspects = recount.wrong_ratings(recount.everyone())
        with transaction.atomic():
            locks.lock_ratings()
            if recount.is_overtaken():
                continue
            wrong = recount.wrong_ratings(suspects | recount.catch_up())
            if write:
                recount.store(wrong)
        return Tally(recount.counted, len(recount.ratings), len(recount.wrong_games), len(wrong))


class _Recount:
    """One board, played through in memory beside what is stored."""

    def __init__(self, variant: str, pool: str, rulings: dict[str, bool]) -> None:
        self.board = {"variant": variant, "pool": pool}
        self.rulings = rulings  # game id: whether it is about to be void
        self.voided = self._voided_now()
        self.ratings: dict[int, Rating] = {}
        self.wrong_games: dict[str, list[RatingChange]] = {}  # with the changes that they need
        self.reached = 0
        self.counted = 0

    def catch_up(self) -> set[int]:
        """Play the games rated since the last call, and return their players."""
        players: set[int] = set()
        # The board is picked out here, so that the database keeps to the index on rating_order.
        later = Game.objects.order_by("rating_order").values_list(
            "rating_order", "pk", "variant", "pool"
        )
        while rows := list(later.filter(rating_order__gt=self.reached)[:_BATCH]):
            self.reached = rows[-1][0] or 0
            ids = [pk for _, pk, *board in rows if board == list(self.board.values())]
            players |= self._play(ids)
        return players

    def everyone(self) -> set[int]:
        return {*self.ratings, *self._stored().values_list("user_id", flat=True)}

    def wrong_ratings(self, user_ids: Collection[int]) -> set[int]:
        wrong = set()
        for batch in _batches(user_ids):
            stored = {rating.user_id: rating for rating in self._stored().filter(user__in=batch)}
            wrong |= {u for u in batch if _numbers(stored.get(u)) != _numbers(self.ratings.get(u))}
        return wrong

    def is_overtaken(self) -> bool:
        """Someone else voided or restored a game since this recount began."""
        return self._voided_now() != self.voided

    def store(self, wrong: set[int]) -> None:
        for game_id, voided in self.rulings.items():
            Game.objects.filter(pk=game_id).update(voided=voided)
        for game_ids in _batches(self.wrong_games):
            RatingChange.objects.filter(game__in=game_ids).delete()
            Game.objects.filter(pk__in=game_ids).update(leads=None)  # to be measured again
        for user_ids in _batches(wrong - self.ratings.keys()):
            self._stored().filter(user__in=user_ids).delete()

        changes = [change for needed in self.wrong_games.values() for change in needed]
        touched = (wrong & self.ratings.keys()) | {change.rating.user_id for change in changes}
        # This also gives each rating its id, which the changes need.
        Rating.objects.bulk_create(
            [self.ratings[user_id] for user_id in touched],
            batch_size=_BATCH,
            update_conflicts=True,
            unique_fields=["user", "variant", "pool"],
            update_fields=ratings.RUNNING_FIELDS,
        )
        RatingChange.objects.bulk_create(changes, batch_size=_BATCH)
        ratings.relist(self._stored())

    def _play(self, game_ids: list[str]) -> set[int]:
        results: defaultdict[str, list[Result]] = defaultdict(list)
        for result in Result.objects.filter(game__in=game_ids).order_by("seat"):
            results[result.game_id].append(result)
        stored = defaultdict(set)
        for game_id, *change in RatingChange.objects.filter(game__in=game_ids).values_list(
            "game_id", "rating__user_id", "before", "after", "played_at"
        ):
            stored[game_id].add(tuple(change))

        for game in Game.objects.filter(pk__in=game_ids).order_by("rating_order"):
            changes = self._apply(game, results[game.pk])
            due = {(c.rating.user_id, c.before, c.after, c.played_at) for c in changes}
            if due != stored[game.pk]:
                self.wrong_games[game.pk] = changes
        return {r.user_id for line_up in results.values() for r in line_up if r.user_id}

    def _apply(self, game: Game, results: list[Result]) -> list[RatingChange]:
        if not game.rated or self.rulings.get(game.pk, game.pk in self.voided):
            return []
        self.counted += 1
        for result in results:
            if result.user_id and not result.as_bot and result.user_id not in self.ratings:
                self.ratings[result.user_id] = Rating(user_id=result.user_id, **self.board)
        return ratings.apply_game(game, results, self.ratings)

    def _stored(self) -> QuerySet[Rating]:
        return Rating.objects.filter(**self.board)

    def _voided_now(self) -> set[str]:
        return set(Game.objects.filter(voided=True, **self.board).values_list("pk", flat=True))


def _number(strays: Iterable[Game]) -> None:
    """Rated games that were stored some other way than by being played count last, by date."""
    for batch in _batches(sorted(strays, key=lambda game: (game.finished_at, game.pk))):
        with transaction.atomic():
            locks.lock_ratings()
            for game in batch:
                ratings.record_bot_ratings(game, list(game.results.all()))
                ratings.take_place_in_order(game)


def _numbers(rating: Rating | None) -> list[object] | None:
    return [getattr(rating, field) for field in ratings.RUNNING_FIELDS] if rating else None


def _batches(items: Iterable[_T]) -> Iterator[list[_T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _BATCH)):
        yield batch
