"""The CPU time of storing and announcing a move, early in a game and late.

python -m benchmarks.late_moves
"""

import statistics
import time
from random import Random

from benchmarks.scratch import scratch_site

TABLES = 4
MOVES = 290  # All are asks, and 300 of those would end the game.
SAMPLE = 50


def measure() -> None:
    from accounts.models import User
    from games import engine
    from games.tables.play import playing
    from games.tables.setup import opening, starting
    from games.tables.setup.table_settings import TableSettings
    from games.tables.state import loading

    random = Random(0)
    rules = engine.rules_for("russian-fish", 6)
    settings = TableSettings.checked(variant=rules.variant.name, seats=rules.seats)
    users = User.objects.bulk_create(User(username=f"player{n}") for n in range(rules.seats))
    times: list[list[float]] = [[] for _ in range(MOVES)]
    for _ in range(TABLES):
        table_id = opening.make_table(settings, [user.pk for user in users], host=users[0]).id
        starting.begin(table_id, engine.shuffled_deal(rules, random), [])
        table = loading.load(table_id)
        while table.state and table.on_turn and table.moves < MOVES:
            asks = engine.legal_asks(engine.view_of(table.state, table.on_turn.number))
            if not asks:
                break
            action, began = engine.action_to_json(random.choice(asks)), time.process_time()
            table = playing.play(table.id, table.on_turn.user_id, table.seq, action)
            times[table.moves - 1].append(time.process_time() - began)
    for first in (0, MOVES - SAMPLE):
        median = statistics.median(t for move in times[first : first + SAMPLE] for t in move)
        print(f"moves {first + 1} to {first + SAMPLE}: {median * 1000:.2f} ms of CPU")


if __name__ == "__main__":
    with scratch_site():
        measure()
