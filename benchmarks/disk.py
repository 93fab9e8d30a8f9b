"""How much a finished game adds to the database, with its review, its puzzles and every index.

    python -m benchmarks.disk [--games N]

Six people's accounts play Russian Fish at a public, rated table, with the moves of the load
benchmark. The database is a throwaway SQLite file, and is never compacted.
"""

import argparse
from random import Random

from django.db import connection

from benchmarks.load.moves import choose_move
from benchmarks.scratch import scratch_site
from games import engine

RULES = engine.rules_for("russian-fish", 6)
# The first games fill the page that each empty table and index already has.
UNCOUNTED = 5


def play_game(seed: int) -> tuple[str, int]:
    """Returns the game's id and its number of moves."""
    from accounts.models import User
    from games.tables.play import playing
    from games.tables.setup import opening, starting
    from games.tables.setup.table_settings import TableSettings

    random = Random(seed)
    users = [User.objects.get_or_create(username=f"player{n}")[0] for n in range(RULES.seats)]
    settings = TableSettings.checked(
        variant=RULES.variant.name, seats=RULES.seats, rated=True, turn_seconds=120
    )
    waiting = opening.make_table(settings, [user.pk for user in users], host=users[0])
    table = starting.begin(waiting.id, engine.shuffled_deal(RULES, random))
    while (seat := table.state.turn) is not None:
        legal = engine.view_to_json(engine.view_of(table.state, seat))["legal"]
        move = choose_move(legal, table.state.hands, random)
        table = playing.play(table.id, table.seats[seat].user_id, table.seq, move)
    return table.id, table.moves


def file_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return cursor.fetchone()[0]


def measure(seeds: range) -> dict[str, float]:
    """The mean for a game, of its moves and of the bytes that each step adds."""
    from games.coaching import reviews
    from games.puzzles import mining

    before = file_bytes()
    games = dict(play_game(seed) for seed in seeds)
    totals = {"moves": sum(games.values()), "game": file_bytes() - before}
    for name, step in {"review": reviews.review_of, "puzzles": mining.mine}.items():
        start = file_bytes()
        for game_id in games:
            step(game_id)
        totals[name] = file_bytes() - start
    totals["all"] = file_bytes() - before
    return {name: total / len(games) for name, total in totals.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=30)
    games = parser.parse_args().games
    with scratch_site():
        measure(range(UNCOUNTED))
        means = measure(range(UNCOUNTED, UNCOUNTED + games))
    print(f"The mean of {games} games, of {means.pop('moves'):.0f} moves:")
    for name, size in means.items():
        print(f"{name:8}{size / 1000:6.1f} KB")


if __name__ == "__main__":
    main()
