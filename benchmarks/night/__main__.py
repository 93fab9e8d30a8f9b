"""How soon every phone at a large club night is up to date as a round ends, and what that costs.

    python -m benchmarks.night [--people N] [--round N] [--seconds N]

A Swiss at Go Fish for two is played on a throwaway SQLite database, until every game of a round is
one move from its end. A real server then takes those moves. Each player has a phone, in one of the
site's languages, and there is an organiser and a projector.

In one round every phone has the night's page open throughout. In the next, each player is at their
table until its game ends, and then loads the page.
"""

import argparse
import asyncio

from benchmarks.scratch import scratch_site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=150)
    parser.add_argument("--round", type=int, default=3, help="the first of the two to be measured")
    parser.add_argument("--seconds", type=float, default=10, help="from first game's end to last")
    options = parser.parse_args()
    with scratch_site():
        from benchmarks.load.servers import Servers
        from benchmarks.night.room import Room
        from benchmarks.night.seeding import Tournament

        tournament, servers = Tournament(options.people, options.round + 1), Servers(1)
        for _ in range(options.round - 1):
            tournament.finish(tournament.deal())
        for name, arriving in (("Pages open", False), ("Pages loaded after each game", True)):
            last_moves = tournament.deal()
            servers.start()
            try:
                room = Room(servers, tournament, arriving)
                print(f"{name}: {asyncio.run(room.end_the_round(last_moves, options.seconds))}")
            finally:
                servers.kill()


if __name__ == "__main__":
    main()
