import json

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Presence
from games.tables.admission import Arrival, admit_all, record_departures
from games.tables.presence.attendance import present_seats
from tests.factories import make_users, started_table


def arrival(table_id, user=None, **headers):
    if user:
        client = Client()
        client.force_login(user)
        headers["cookie"] = f"sessionid={client.session.session_key}"
    return Arrival(table_id, headers, "en-gb")


def test_each_of_a_batch_gets_their_own_view_or_their_own_refusal(ann, bob):
    table = started_table([ann, bob])
    arrivals = [
        arrival(table.id, bob),
        arrival("nosuchtable0", ann),
        arrival(table.id),
        arrival(table.id, ann, authorization="Bearer wrong"),
        arrival(table.id, ann),
    ]
    bobs, lost, spectators, wrong, anns = admit_all(arrivals)
    hands = [json.loads(admitted.view)["hand"] for admitted in (anns, bobs, spectators)]
    assert hands == [*map(list, table.state.hands), []]
    assert (lost.code, wrong.code) == ("not_found", "bad_token")
    assert (present_seats(table), Presence.objects.count()) == ([0, 1], 2)
    record_departures(arrivals[:-1])
    assert present_seats(table) == [0]


def test_a_batch_is_identified_in_two_queries(db):
    people = make_users(*"abcdef")
    table = started_table(people, "russian-fish")
    arrivals = [arrival(table.id, person) for person in people]
    with CaptureQueriesContext(connection) as queries:
        admit_all(arrivals)
    reads = [query["sql"].partition(" FROM ")[2] for query in queries]
    assert sum(read.startswith(('"django_session"', '"accounts_user"')) for read in reads) == 2


def test_a_table_that_is_cached_is_not_read_again_as_its_clock_starts(transactional_db):
    people = make_users(*"abcdef")
    table = started_table(people, "russian-fish")
    arrivals = [arrival(table.id, person) for person in people]
    with CaptureQueriesContext(connection) as queries:
        admit_all(arrivals)
    assert not [query for query in queries if 'FROM "games_seat"' in query["sql"]]
    assert len(queries) <= 3 * len(people) + 9
