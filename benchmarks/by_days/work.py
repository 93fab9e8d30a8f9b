"""A small site, a crowd of games by days to add to it, and the work that must not notice them."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.friends import challenges
from games.matchmaking import matcher
from games.models import Pulse, Seat, Subscription, Table
from games.models.tables import DAY, new_table_id
from games.notifications import deciding
from games.online.consumer import calls_in
from games.tables import availability, cleanup, clocks
from games.tables.presence import connections
from games.tables.setup import opening, starting
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading

Task = Callable[[], object]
WAITING_BY_DAYS = 10  # As many as the lobby shows, so that it draws as many rows both times.
PAGE = 10
GAMES_EACH = 10


class Site(NamedTuple):
    people: list[User]
    sockets: list[connections.Connection]  # at the live games
    originals: list[str]  # by days: a waiting table, a public game and a private one


@transaction.atomic
def small_site(live_games: int = 10) -> Site:
    people = User.objects.bulk_create(User(username=f"live{at}") for at in range(2 * live_games))
    pairs = [(one.pk, other.pk) for one, other in zip(people[::2], people[1::2], strict=True)]
    sockets = []
    for pair in pairs:
        table_id = _table(pair, turn_seconds=300)
        sockets += [connections.Connection(f"s{pk}", table_id, pk) for pk in pair]
    for socket in sockets:
        connections.connect_locked(loading.lock(socket.table_id), socket)
    waiting = [_table(pairs[-1][:1], turn_seconds=DAY) for _ in range(WAITING_BY_DAYS)]
    dealt = [_table(pairs[0], turn_seconds=DAY, private=private) for private in (False, True)]
    return Site(people, sockets, [waiting[0], *dealt])


def _table(user_ids: tuple[int, ...], **chosen: object) -> str:
    settings = TableSettings.checked(variant="go-fish", seats=2, **chosen)
    table = opening.make_table(settings, user_ids, host_id=user_ids[0])
    return table.id if table.free_seats else starting.begin(table.id).id


@transaction.atomic
def add_games(site: Site, number: int) -> None:
    """A tenth wait for a player, and half of the rest are private. Turns end all through a day."""
    random, now = Random(0), timezone.now()
    crowd = range(2 + 2 * number // GAMES_EACH)
    people = User.objects.bulk_create(User(username=new_table_id()) for _ in crowd)
    Subscription.objects.bulk_create(
        Subscription(user=user, channel="push", endpoint=f"unused-{user.pk}") for user in people
    )
    originals = [Table.objects.filter(pk=pk).values().get() for pk in site.originals]
    tables, seats = [], []
    for row in random.choices(originals, [2, 9, 9], k=number):
        players = random.sample(people, 2 if row["deal"] else 1)
        deadline = row["deadline"] and now + timedelta(seconds=random.uniform(900, DAY))
        own = {"id": new_table_id(), "host_id": players[0].pk, "created_at": timezone.now()}
        tables.append(table := Table(**row | own | {"deadline": deadline, "due_at": deadline}))
        seats += [Seat(table=table, number=at, user=user) for at, user in enumerate(players)]
    Table.objects.bulk_create(tables)
    Seat.objects.bulk_create(seats)


def constant_work(site: Site) -> dict[str, Task]:
    client, ids = Client(headers={"host": "localhost"}), [user.pk for user in site.people]
    client.force_login(site.people[0])
    live = {socket.table_id for socket in site.sockets}

    def fetch(path: str) -> None:
        assert client.get(path).status_code == 200

    def take_a_due_table() -> None:
        Table.objects.filter(pk=site.sockets[0].table_id).update(due_at=timezone.now())
        (table,) = clocks.take_due_tables(64)
        clocks.wait_for_person(table)

    return {
        "The tables' heartbeat": partial(connections.renew_leases, live, site.sockets),
        "The runner, with nothing due": partial(clocks.take_due_tables, 64),
        "The runner, with a table due": take_a_due_table,
        "The runner's pulse": partial(_pulse_after, timedelta()),
        "The runner's pulse, after a restart": partial(_pulse_after, timedelta(seconds=5)),
        "Banners and turns": partial(calls_in, "en", ids),
        "Who is free": partial(availability.engagements, ids),
        "The queue": matcher.run,
        "Notifications, with no news": partial(
            deciding.decide, timezone.now() + timedelta(hours=1)
        ),
        "Settling challenges": challenges.settle,
        "Dealing for absent hosts": starting.deal_for_absent_hosts,
        "The lobby's lists": partial(fetch, "/lobby/lists/"),
        "The home page": partial(fetch, "/"),
        "`GET tables/`": partial(fetch, f"/api/v1/tables/?limit={PAGE}"),
        "`GET tables/?mine=true`": partial(fetch, "/api/v1/tables/?mine=true"),
    }


def rare_work() -> dict[str, Task]:
    """This has to look at every open game."""
    return {
        "Expiry, once an hour": cleanup.expire_idle_tables,
        "Giving back an outage of an hour": partial(_pulse_after, timedelta(hours=1)),
    }


@transaction.atomic
def _pulse_after(outage: timedelta) -> None:
    """The last pulse is now, and the clock is then wound on. Nothing of it is kept."""
    Pulse.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
    with patch.object(timezone, "now", return_value=timezone.now() + outage):
        clocks.pulse()
    transaction.set_rollback(True)


def steps_of(task: Task) -> int:
    """How many instructions SQLite carries out for it."""
    steps = 0

    def count() -> None:
        nonlocal steps
        steps += 1

    task()  # Whatever is cached is then cached.
    connection.connection.set_progress_handler(count, 1)
    try:
        task()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return steps
