"""How long a page of /replays/ takes with 100,000 finished games, in each order and filter.

    python -m benchmarks.archive [--games N] [--sort ORDER] [--plans]

It fills a throwaway SQLite database, then fetches each page through Django, template included.
One player sits in every game and another in a tenth: the hardest cases for the two query plans.
"""

import argparse
import itertools
import statistics
import time
from datetime import UTC, datetime, timedelta
from random import Random

from benchmarks.scratch import scratch_site

START = datetime(2025, 1, 1, tzinfo=UTC)
BETWEEN_GAMES = timedelta(minutes=5)
BATCH = 2000
SORTS = ("newest", "closest", "comeback", "rating")
# Nobody plays Authors here, so that one filter has to read the whole archive and finds nothing.
PLAYED = ("go-fish",) * 6 + ("russian-fish",) * 3 + ("literature", "canadian-fish")


def fill(count: int) -> None:
    from accounts.models import User
    from games.engine import VARIANTS
    from games.models import Game, Result, Table

    random = Random(1)
    names = ["everywhere", "regular", "newcomer", *(f"player{number}" for number in range(500))]
    everywhere, regular, _, *others = User.objects.bulk_create(
        User(username=name) for name in names
    )
    for first in range(0, count, BATCH):
        tables, games, results = [], [], []
        for number in range(first, min(first + BATCH, count)):
            variant = VARIANTS[random.choice(PLAYED)]
            seats, at = variant.usual_seats, START + number * BETWEEN_GAMES
            table = Table(variant=variant.name, seat_count=seats, status="finished")
            game = Game(
                table=table,
                variant=variant.name,
                finished_at=at,
                ending="abandoned" if random.random() < 0.02 else "complete",
                moves=100,
                private=random.random() < 0.2,
                rated=random.random() < 0.5,
                pool="people",
                tied=random.random() < 0.1,
                leads=list(itertools.accumulate(random.choices((-1, 1), k=13), initial=0)),
                closeness=random.choice((0, 181, 300, 444, 625, 857, 1000)),
                comeback=random.choice((0, 0, 0, 76, 153, 230)),
            )
            game.rating = random.randrange(1200, 1900) if game.rated else 0
            winner = random.randrange(2)
            users = [everywhere, *random.sample(others, seats - 1)]
            if number % 10 == 0:
                users[1] = regular
            for seat, user in enumerate(users):
                side = seat % 2 if variant.family == "teams" else seat
                outcome = "tie" if game.tied else "win" if side == winner else "loss"
                fields = {"seat": seat, "side": side, "score": 4, "outcome": outcome}
                results.append(Result(game=game, user=user, finished_at=at, **fields))
            tables.append(table)
            games.append(game)
        Table.objects.bulk_create(tables)
        Game.objects.bulk_create(games)
        Result.objects.bulk_create(results)


def queries(count: int, sort: str) -> list[dict[str, str]]:
    from games.common import cursors
    from games.replays.archive import FIGURES, Filters, find_games

    early = (START + count // 20 * BETWEEN_GAMES).date()
    deep = find_games(Filters(until=early)).next_cursor or ""
    if sort in FIGURES:  # Near the end of the longest run of equals.
        deep = cursors.write(FIGURES[sort], [0, *cursors.read("finished_at", deep)])
    combinations = itertools.product(
        ("", "everywhere", "regular", "newcomer"),
        ("", "russian-fish", "authors"),
        ("", "win", "tie", "abandoned"),
        ("", "true"),
        ({}, {"until": early.isoformat()}, {"since": early.isoformat()}, {"cursor": deep}),
    )
    return [
        dict(player=player, variant=variant, result=result, rated=rated, sort=sort, **place)
        for player, variant, result, rated, place in combinations
    ]


def measure(count: int, sort: str, plans: bool) -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from accounts.models import User

    member = Client()
    member.force_login(User.objects.get(username="player3"))
    timings, most_queries = [], 0
    slowest_by_plan: dict[str, float] = {}
    for client, query in itertools.product((Client(), member), queries(count, sort)):
        walls, cpus = [], []
        for _ in range(3):
            wall, cpu = time.perf_counter(), time.process_time()
            with CaptureQueriesContext(connection) as made:
                assert client.get("/replays/", query).status_code == 200
            walls.append(1000 * (time.perf_counter() - wall))
            cpus.append(1000 * (time.process_time() - cpu))
            most_queries = max(most_queries, len(made))
        timings.append((statistics.median(cpus), statistics.median(walls), query))
        if plans:
            for plan in plans_of([each["sql"] for each in made]):
                slowest_by_plan[plan] = max(slowest_by_plan.get(plan, 0), statistics.median(walls))
    cpu, wall, query = max(timings, key=lambda timing: timing[0])
    print(f"{sort}: {count:,} games, {len(timings)} pages, at most {most_queries} queries a page")
    print(f"median page:  {statistics.median(t[1] for t in timings):.0f} ms")
    print(f"slowest page: {max(t[1] for t in timings):.0f} ms")
    print(f"most CPU:     {cpu:.0f} ms, for { ({k: v for k, v in query.items() if v}) }")
    for plan, slowest in slowest_by_plan.items():
        print(f"{slowest:4.0f} ms  {plan}")


def plans_of(statements: list[str]) -> list[str]:
    """How SQLite finds the page's games, which is in the one statement that sorts by date."""
    from django.db import connection

    found = []
    with connection.cursor() as cursor:
        for statement in statements:
            if statement.endswith("DESC LIMIT 26"):
                cursor.execute(f"EXPLAIN QUERY PLAN {statement}")
                found.append("; ".join(row[-1] for row in cursor.fetchall()))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--sort", choices=SORTS, help="only this order")
    parser.add_argument("--plans", action="store_true", help="print the query plans too")
    options = parser.parse_args()
    with scratch_site():
        fill(options.games)
        for sort in [options.sort] if options.sort else SORTS:
            measure(options.games, sort, options.plans)


if __name__ == "__main__":
    main()
