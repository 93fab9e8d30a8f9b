"""What notifications cost the pages process, with 10,000 open games by days.

    python -m benchmarks.notifications [--games N]

Both players of every game have a subscription. A move does no work for notifications, so this
times the job's round, which runs every two seconds. Nothing is posted anywhere.
"""

import argparse
import statistics
import time
from datetime import timedelta

from benchmarks.scratch import scratch_site

ROUNDS = 7


def fill(games: int) -> None:
    from django.utils import timezone

    from accounts.models import User
    from games.models import Seat, Subscription, Table

    earlier = timezone.now() - timedelta(hours=1)
    users = User.objects.bulk_create(User(username=f"player{n}") for n in range(games // 2))
    Subscription.objects.bulk_create(
        Subscription(user=user, channel="push", endpoint=f"unused-{user.pk}") for user in users
    )
    playing = {"variant": "go-fish", "seat_count": 2, "status": "playing", "turn": 0}
    times = {"moved_at": earlier, "active_at": earlier, "deadline": earlier + timedelta(days=1)}
    tables = Table.objects.bulk_create(
        Table(by_days=True, turn_seconds=86400, **playing, **times) for _ in range(games)
    )
    Seat.objects.bulk_create(
        Seat(table=table, number=seat, user=users[(number + seat) % len(users)])
        for number, table in enumerate(tables)
        for seat in (0, 1)
    )


def measure() -> None:
    from django.utils import timezone

    from games.models import Delivery, Notification, Table
    from games.notifications import deciding

    began = time.process_time()
    deciding.decide()
    seconds = time.process_time() - began
    print(f"First round, {Delivery.objects.count()} turns to tell: {seconds:.1f} s of CPU")
    began = time.process_time()
    deciding.decide()
    print(f"First round after a restart: {time.process_time() - began:.1f} s of CPU")
    for turns in (0, 100):
        moved, costs = list(Table.objects.values_list("pk", flat=True)[:turns]), []
        for _ in range(ROUNDS):
            Notification.objects.filter(topic__in=[f"turn-{pk}-0" for pk in moved]).delete()
            Table.objects.filter(pk__in=moved).update(active_at=timezone.now())
            began = time.process_time()
            deciding.decide(timezone.now())
            costs.append(time.process_time() - began)
        print(f"A round with {turns} new turns: {statistics.median(costs) * 1000:.0f} ms of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    with scratch_site():
        fill(games)
        measure()


if __name__ == "__main__":
    main()
