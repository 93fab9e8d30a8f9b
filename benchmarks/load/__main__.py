"""`python -m benchmarks.load --help`. It starts its own server, and needs Linux's /proc."""

import argparse
import gc
import os
import resource
import tempfile

import django
from django.core.management import call_command


def main() -> None:
    parser = argparse.ArgumentParser(description="Load a throwaway Fish server on loopback.")
    parser.add_argument("--tables", type=int, default=500, help="of six sockets each")
    parser.add_argument("--rate", type=int, default=100, help="moves a second, for latency")
    parser.add_argument("--seconds", type=float, default=6, help="how long to measure latency")
    parser.add_argument("--moves", type=int, default=0, help="moves made beforehand at each table")
    parser.add_argument("--bot-tables", type=int, default=0, help="more, with five hard bots each")
    parser.add_argument("--reviews", type=int, default=0, help="games to review meanwhile")
    parser.add_argument("--minutes", type=int, default=0, help="play on, and print the memory")
    options = parser.parse_args()

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.set_threshold(1_000_000)  # The client's own pauses are not the server's latency.
    with tempfile.TemporaryDirectory(prefix="fish-load-") as folder:
        # Never the real site's database, whatever this shell has set.
        os.environ.update(FISH_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "fishsite.settings"
        django.setup()
        call_command("migrate", verbosity=0)
        from benchmarks.load.run import run

        run(options)


if __name__ == "__main__":
    main()
