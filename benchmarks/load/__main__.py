"""`python -m benchmarks.load --help`. It starts its own servers, and needs Linux's /proc."""

import argparse
import gc
import os
import resource
import tempfile

import django


def main() -> None:
    parser = argparse.ArgumentParser(description="Load a throwaway Fish site on loopback.")
    parser.add_argument("scenarios", nargs="*", default=["peak"], help="see scenarios.py, or `all`")
    parser.add_argument("--tables", type=int, default=500, help="of six sockets each")
    parser.add_argument("--rate", type=int, default=100, help="moves a second, for latency")
    parser.add_argument("--seconds", type=float, default=10, help="how long to measure latency")
    parser.add_argument("--moves", type=int, default=80, help="most made beforehand at a table")
    parser.add_argument("--games", type=int, default=20_000, help="of the veteran's account")
    parser.add_argument("--bot-tables", type=int, default=0, help="more, with five hard bots each")
    parser.add_argument("--reviews", type=int, default=0, help="games to review meanwhile")
    parser.add_argument("--minutes", type=int, default=0, help="play on, and print the memory")
    parser.add_argument("--keep", metavar="FOLDER", help="seed SQLite here once, for many runs")
    parser.add_argument("--database-url", default="", help="an empty PostgreSQL database")
    parser.add_argument("--redis-url", default="")
    parser.add_argument("--processes", type=int, default=1, help="over one needs those two")
    options = parser.parse_args()

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory(prefix="fish-load-") as folder:
        # Never the real site's database, whatever this shell has set.
        os.environ.update(
            FISH_DATA_DIR=options.keep or folder,
            DATABASE_URL=options.database_url,
            REDIS_URL=options.redis_url,
            DJANGO_SETTINGS_MODULE="fishsite.settings",
        )
        django.setup()
        from benchmarks.load.run import run

        gc.disable()  # The client's own pauses are not the server's latency.
        run(options)


if __name__ == "__main__":
    main()
