"""How long seating a club night takes: `python -m benchmarks.pairing`."""

import time
from random import Random

from games import pairing

PEOPLE, ROUNDS = 100, 8


def main() -> None:
    random = Random(1)
    ratings = {person: random.gauss(1500, 150) for person in range(PEOPLE)}
    for seats, teams in ((2, False), (4, False), (6, True), (8, True)):
        past: list[list[list[int]]] = []
        seconds = []
        for _ in range(ROUNDS):
            began = time.process_time()
            line_ups = pairing.mix(ratings, seats, teams, past, random)
            seconds.append(time.process_time() - began)
            for line_up in line_ups:
                sides = [line_up[::2], line_up[1::2]] if teams else [[each] for each in line_up]
                past.append([[each for each in side if each is not None] for side in sides])
        print(f"mixer, {seats} seats: slowest of {ROUNDS} rounds {max(seconds):.2f} s of CPU")
    for method in (pairing.round_robin, pairing.swiss):
        began = time.process_time()
        method(range(PEOPLE), [])
        print(f"{method.__name__}: {time.process_time() - began:.2f} s of CPU")


if __name__ == "__main__":
    main()
