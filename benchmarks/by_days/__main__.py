"""What open games by days cost the runner and the lobby: python -m benchmarks.by_days

Each piece of work is measured on a small site, and again once the games have been added. Beside
the median time is the count of SQLite's own steps, which no other load on the machine can change.
"""

import argparse
from statistics import median
from time import perf_counter

from benchmarks.scratch import scratch_site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--repeats", type=int, default=60)
    options = parser.parse_args()
    with scratch_site():
        from benchmarks.by_days import work

        def measure(task: work.Task) -> tuple[float, int]:
            times = []
            for _ in range(options.repeats):
                began = perf_counter()
                task()
                times.append(perf_counter() - began)
            return median(times) * 1000, work.steps_of(task)

        site = work.small_site()
        tasks = work.constant_work(site) | work.rare_work()
        without = {name: measure(task) for name, task in tasks.items()}
        work.add_games(site, options.games)
        print(f"| Work | ms without | with {options.games:,} | Steps without | with |")
        print("| --- " * 5 + "|")
        for name, task in tasks.items():
            (time, steps), (time_with, steps_with) = without[name], measure(task)
            print(f"| {name} | {time:.2f} | {time_with:.2f} | {steps:,} | {steps_with:,} |")


if __name__ == "__main__":
    main()
