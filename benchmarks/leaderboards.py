"""How long a leaderboard takes with 100,000 players on it, and how fast a board is recounted.

    python -m benchmarks.leaderboards [--players N] [--games N]

It fills a throwaway SQLite database, then fetches each page through Django, template included.
Of the players, 60% are ranked, 20% inactive, 20% provisional, and one in fifty is banned.
"""

import argparse
import statistics
import time
from datetime import timedelta
from random import Random

from django.test import Client

from benchmarks.scratch import scratch_site

CHANGES_EACH = 3
REPEATS = 9


def fill_board(count: int) -> None:
    from django.utils import timezone

    from accounts.models import User
    from games.models import Game, Rating, RatingChange, Table
    from games.models.ratings import NEVER

    random, now, day = Random(1), timezone.now(), timedelta(days=1)
    users = User.objects.bulk_create(
        User(username=f"player{number}", is_active=number % 50 != 0) for number in range(count)
    )
    ratings = Rating.objects.bulk_create(
        Rating(
            user=user,
            variant="go-fish",
            pool="people",
            value=random.gauss(1500, 150),
            games=CHANGES_EACH,
            played_at=now,
            listed=user.is_active,
            ranked_until=random.choice([now + day] * 3 + [now - day, NEVER]),
        )
        for user in users
    )
    for number in range(CHANGES_EACH):
        at, table = now - 20 * number * day, Table.objects.create(variant="go-fish", seat_count=2)
        game = Game.objects.create(table=table, finished_at=at, moves=1, private=False, rated=False)
        RatingChange.objects.bulk_create(
            RatingChange(rating=rating, game=game, before=1500, after=1500, played_at=at)
            for rating in ratings
        )


def time_pages() -> None:
    from games.common import cursors
    from games.ratings import overview
    from games.ratings.board_views import PAGE_SIZE
    from games.ratings.leaderboards import Board

    board = Board("go-fish", "people")
    total = board.count()
    places = {"top": 0, "last ranked": board.ranked_count - 1, "very last": total - 2}
    print(f"{total:,} players listed; the median of {REPEATS} fetches")
    page = "/leaderboards/?variant=go-fish&pool=people"
    # Pages are read from the nearer end, so the middle of the ranked players is furthest.
    deepest = f"{page}&page={board.ranked_count // 2 // PAGE_SIZE}"
    report("a visitor: first page", Client(), page)
    began = time.perf_counter()
    overview.keep_movers()
    print(f"{'the job that finds the movers':36}{1000 * (time.perf_counter() - began):5.0f} ms")
    report("a visitor: the overview", Client(), "/leaderboards/")
    for name, position in places.items():
        (row,) = board.rows(position, 1)
        player, client = row.user, Client()
        client.force_login(player)
        own_page = f"{page}&page={position // PAGE_SIZE + 1}"
        report(f"{name}: own page of the board", client, own_page)
        report(f"{name}: the deepest page", client, deepest)
        report(f"{name}: player page", client, f"/players/{player.username}/")
        report(f"{name}: the overview", client, "/leaderboards/")
        report(f"{name}: a comparison", client, "/players/player1/compare/")
        place = cursors.write("rating", [bool(row.rank), player.ratings.get().value, player.pk])
        report(f"{name}: API from there", client, f"/api/v1/leaderboards/go-fish/?cursor={place}")


def report(name: str, client: Client, address: str) -> None:
    walls, cpus = [], []
    for _ in range(REPEATS):
        wall, cpu = time.perf_counter(), time.process_time()
        assert client.get(address).status_code == 200
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (time.process_time() - cpu))
    print(f"{name:36}{statistics.median(walls):5.0f} ms ({statistics.median(cpus):.0f} of CPU)")


def time_recount(count: int) -> None:
    """Voiding the oldest game of a small, close-knit club rewrites nearly every change."""
    from django.utils import timezone

    from accounts.models import User
    from games.models import Game, Result, Table
    from games.ratings.recount import rebuild, set_voided

    random, club, now = Random(1), list(User.objects.all()[:200]), timezone.now()
    common = {"variant": "authors", "pool": "people", "moves": 1, "private": False, "rated": True}
    tables = Table.objects.bulk_create(Table(variant="authors", seat_count=3) for _ in range(count))
    games = Game.objects.bulk_create(
        Game(table=table, finished_at=now, rating_order=order, **common)
        for order, table in enumerate(tables, 1)
    )
    Result.objects.bulk_create(
        Result(game=game, seat=n, side=n, user=user, score=n, outcome=outcome, finished_at=now)
        for game in games
        for n, (user, outcome) in enumerate(
            zip(random.sample(club, 3), ("loss", "loss", "win"), strict=True)
        )
    )
    rebuild("authors", "people")
    for name, game in (("newest", games[-1]), ("oldest", games[0])):
        wall, cpu = time.perf_counter(), time.process_time()
        set_voided([game], True)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        print(f"voiding the {name} of {count:,} games: {wall:.1f} s ({cpu:.1f} of CPU)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--games", type=int, default=10_000)
    arguments = parser.parse_args()
    with scratch_site():
        fill_board(arguments.players)
        time_pages()
        time_recount(arguments.games)


if __name__ == "__main__":
    main()
