"""`python -m benchmarks.load --help`. It starts its own servers, and needs Linux's /proc."""

import argparse
import gc
import os
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import django

THIS_CHECKOUT = Path(__file__).resolve().parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(description="Load a throwaway Fish site on loopback.")
    parser.add_argument("scenarios", nargs="*", default=["peak"], help="see scenarios.py, or `all`")
    parser.add_argument("--tables", type=int, default=500, help="of six sockets each")
    parser.add_argument("--rate", type=int, default=100, help="moves a second, for latency")
    parser.add_argument("--seconds", type=float, default=10, help="how long to measure latency")
    parser.add_argument("--moves", type=int, default=80, help="most made beforehand at a table")
    parser.add_argument("--games", type=int, default=20_000, help="of the veteran's account")
    parser.add_argument("--bot-tables", type=int, default=0, help="more, with five hard bots each")
    parser.add_argument("--minutes", type=int, default=0, help="play on, and print the memory")
    parser.add_argument("--keep", metavar="FOLDER", help="seed SQLite here once, for many runs")
    parser.add_argument("--database-url", default="", help="an empty PostgreSQL database")
    parser.add_argument("--redis-url", default="")
    parser.add_argument("--processes", type=int, default=1, help="over one needs those two")
    parser.add_argument("--against", metavar="CHECKOUT", help="load this one too, in turn")
    parser.add_argument("--peer", metavar="COMMAND", help="run this too, in turn")
    parser.add_argument("--rounds", type=int, default=1, help="how many times to take those turns")
    parser.add_argument("--checkout", type=Path, help="load only this one")
    options = parser.parse_args()
    if options.checkout:
        return load(options.checkout.resolve(), options)
    for _ in range(options.rounds):
        # Each seeds its site with its own code, and so needs a process of its own.
        for checkout in filter(None, [THIS_CHECKOUT, options.against]):
            again = [sys.executable, "-m", "benchmarks.load", *sys.argv[1:]]
            subprocess.run([*again, f"--checkout={checkout}"], check=True)
        if options.peer:
            subprocess.run(shlex.split(options.peer), check=True)
    return None


def load(checkout: Path, options: argparse.Namespace) -> None:
    if not (checkout / "manage.py").exists():
        raise SystemExit(f"{checkout} is not a checkout of this project.")
    sys.path.insert(0, str(checkout))
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory(prefix="fish-load-") as folder:
        # Never the real site's database, whatever this shell has set.
        os.environ.update(
            FISH_DATA_DIR=str(Path(options.keep, checkout.name)) if options.keep else folder,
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
