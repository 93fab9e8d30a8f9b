"""Finished games stored directly, for tests that need many or need particular scores."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection, transaction
from django.utils import timezone

from games.engine import rules_for
from games.models import Game, Rating, RatingChange, Result, Seat, Table
from games.ratings.ratings import rate_game


@transaction.atomic
def store_game(players, scores, variant="go-fish", at=None, leavers=(), rate=True, **fields):
    """`players` is by seat: a user or a bot's level. In a team game, give the two teams' scores."""
    rules, at = rules_for(variant, len(players)), at or timezone.now()
    scores = [scores[rules.side(seat)] for seat in range(rules.seats)]
    pool = "bots" if any(isinstance(player, str) for player in players) else "people"
    fields = {"rated": True, "private": False, "ending": "complete", "pool": pool} | fields
    table = Table.objects.create(
        variant=variant,
        seat_count=rules.seats,
        status="finished",
        started_at=at,
        unrated_reason="" if fields["rated"] else "friendly",
    )
    game = Game.objects.create(table=table, variant=variant, finished_at=at, moves=50, **fields)
    seats, results = [], []
    for seat, player in enumerate(players):
        who = {"bot_level": player} if isinstance(player, str) else {"user": player}
        rivals = [s for s in rules.opponents(seat) if rules.teams or s not in leavers]
        lead = scores[seat] - max((scores[rival] for rival in rivals), default=-1)
        outcome = "loss" if seat in leavers or lead < 0 else "win" if lead else "tie"
        how = {"score": scores[seat], "outcome": outcome, "leaver": seat in leavers}
        seats.append(Seat(table=table, number=seat, **who))
        results.append(
            Result(game=game, seat=seat, side=rules.side(seat), finished_at=at, **who, **how)
        )
    Seat.objects.bulk_create(seats)
    Result.objects.bulk_create(results)
    if rate:
        rate_game(game)
    return game


def rating_of(user, variant="go-fish", pool="people"):
    return Rating.objects.get(user=user, variant=variant, pool=pool)


def shown(users, variant="go-fish", pool="people"):
    return [round(rating_of(user, variant, pool).value) for user in users]


def all_numbers():
    """Every rating and every change, without the row ids that a rebuild may renew."""
    fields = [field.attname for field in Rating._meta.fields if not field.primary_key]
    changes = RatingChange.objects.values_list(
        "game_id", "rating__user_id", "before", "after", "played_at"
    )
    return sorted(Rating.objects.values_list(*fields)), sorted(changes)


def at_once(function, items):
    """Call it for each item, on threads that start together."""
    together = Barrier(len(items))

    def call(item):
        try:
            together.wait()
            return function(item)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(call, items))
