"""A notebook is its writer's alone, loses no mark, and is judged by the moment of each."""

import json
from random import Random

import pytest

from accounts import lifecycle, signals
from accounts.devices import token_key
from accounts.models import User
from games.models import Notebook, Seat
from games.notes import notebooks, receivers
from games.notes.notebooks import Mark
from games.tables import commands
from games.tables.state.changes import record_change
from tests.accounts.helpers import client_of
from tests.api.helpers import Api, refusal
from tests.factories import Companion, any_move, make_move, play_on, started_table, turn_to

pytestmark = pytest.mark.django_db


def mark(api, table, *marks, **fields):
    body = {"marks": [Mark(*each)._asdict() for each in marks], **fields}
    return api.post(f"tables/{table.id}/notes/", body)


def notes(api, table):
    return {Mark(**each) for each in api.get(f"tables/{table.id}/notes/").json()["marks"]}


def exported(user):
    return [json.loads(line) for line in receivers.files_of(user)["notes.ndjson"]]


def test_two_devices_undo_nothing_of_each_others_even_while_paused(ann, bob):
    table = play_on(started_table([ann, bob], turn_seconds=86400), 6)
    commands.perform(table.id, ann.pk, "pause")
    phone, laptop = Api(ann), Api(ann)

    mark(phone, table, ("K", 1, "has", 2), ("Q", 1, "maybe", 2))
    mark(laptop, table, ("K", 1, "has_not", 5), ("Q", 1, None, 5))
    # The phone heard no answer, so it sends its marks again, with one more.
    late = mark(phone, table, ("K", 1, "has", 2), ("Q", 1, "maybe", 2), ("2", 1, "has", 3))

    wanted = {("K", 1, "has_not", 5), ("Q", 1, None, 5), ("2", 1, "has", 3)}
    assert notes(laptop, table) == {Mark(**each) for each in late.json()["marks"]} == wanted
    assert notes(Api(bob), table) == set()


@pytest.mark.parametrize("history", ["recent", "last"])
def test_a_table_that_tests_memory_has_no_notes(ann, history):
    table, api = started_table([ann, "easy"], history=history), Api(ann)
    assert refusal(mark(api, table, ("K", 1, "has", 0))) == (403, "no_notes")
    assert refusal(api.get(f"tables/{table.id}/notes/")) == (403, "no_notes")
    assert not Notebook.objects.exists()


def test_a_bad_mark_is_refused_with_all_that_came_with_it(ann):
    api, good = Api(ann), ("2C", 1, "has", 0)
    table = started_table([ann, *["easy"] * 5], "russian-fish")
    for bad in [("8C", 1, "has", 0), ("K", 1, "has", 0), ("2C", 6, "has", 0), ("2C", 1, "x", 0)]:
        assert mark(api, table, good, bad).status_code == 400, bad
    assert mark(api, table, *[good] * 51).status_code == 400
    assert refusal(mark(api, table, good, seat=2)) == (403, "not_your_seat")
    assert not Notebook.objects.exists()
    mark(api, table, ("2C", 1, "has", 10**9))
    assert notes(api, table) == {good}


def test_a_full_notebook_drops_only_marks_that_were_replaced(ann, monkeypatch):
    monkeypatch.setattr(notebooks, "MOST_KEPT", 4)
    table, api = play_on(started_table([ann, "easy"]), 8), Api(ann)
    mark(api, table, ("2", 1, "has", 0), *[("K", 1, "maybe", move) for move in range(8)])
    stored = notebooks.marks_in(Notebook.objects.get())
    assert [(each.subject, each.move) for each in stored] == [
        ("2", 0),
        *zip("KKK", (5, 6, 7), strict=True),
    ]


def test_those_who_share_an_account_each_have_their_own(ann):
    tablet, other = Api(ann), Api(ann)
    device = token_key(ann.tokens.latest("pk").pk)
    table = started_table([ann, Companion(), Companion(device)])
    mark(tablet, table, ("K", 1, "has", 0))
    mark(other, table, ("3", 0, "has", 0))

    table = turn_to(table, 1)
    late = mark(tablet, table, ("Q", 1, "has", 0), seat=0)

    assert (late.status_code, late.content) == (204, b"")
    assert notes(tablet, table) == set()
    assert refusal(mark(tablet, table, seat=2)) == (403, "not_your_seat")
    assert exported(ann) == []
    table = turn_to(table, 0)
    assert notes(tablet, table) == {("K", 1, "has", 0), ("Q", 1, "has", 0)}
    table = play_on(table)
    for api, seats in ((tablet, [0]), (other, [2])):
        judged = api.get(f"games/{table.id}/notes/").json()["notebooks"]
        assert [each["seat"] for each in judged] == seats
    assert [row["seat"] for row in exported(ann)] == [0, 2]


def test_whoever_is_given_a_seat_does_not_get_its_notes(ann, bob):
    table = started_table([ann, "easy"])
    mark(Api(ann), table, ("K", 1, "has", 0))
    Seat.objects.filter(user=ann).update(user=bob)
    record_change(table)
    assert notes(Api(bob), table) == set()
    assert refusal(Api(ann).get(f"tables/{table.id}/notes/")) == (403, "not_seated")


def test_notes_follow_a_guest_to_an_account_and_go_with_it(ann):
    guest = User.objects.create_user("guest-1", is_guest=True)
    alone, together = started_table([guest, "easy"]), started_table([guest, ann])
    for table in (alone, together):
        notebooks.write(table, guest.pk, "", 0, [Mark("K", 1, "has", 0)])

    signals.guest_logged_in.send(None, guest_id=guest.pk, user_id=ann.pk)

    assert notes(Api(ann), alone) == {("K", 1, "has", 0)}
    assert notes(Api(ann), together) == set()
    marks = [{"subject": "K", "holder": 1, "mark": "has", "move": 0}]
    assert exported(ann) == [{"table": alone.id, "seat": 0, "marks": marks}]
    lifecycle.delete_account(ann)
    assert not Notebook.objects.exists()


@pytest.mark.parametrize(("variant", "seats"), [("go-fish", 2), ("literature", 4)])
def test_a_mark_is_judged_by_where_the_card_was_when_it_was_made(ann, bob, variant, seats):
    table, api = started_table([ann, bob, "easy", "easy"][:seats], variant), Api(ann)
    random = Random(1)
    while True:  # Until Ann has taken from Bob something that she does not put down.
        before, table = table, make_move(table, ask := any_move(table.state, random))
        taken = set(before.state.hands[1]) & set(table.state.hands[0])
        if taken and (ask.seat, ask.target) == (0, 1):
            break
    then, now = before.moves, table.moves
    mark(api, table, (ask.wanted, 1, "has", then), (ask.wanted, 0, "maybe", then))
    mark(api, table, (ask.wanted, 1, "has", now), (ask.wanted, 0, None, now))
    assert api.get(f"games/{table.id}/notes/").status_code == 404
    table = commands.perform(table.id, bob.pk, "leave")
    table = play_on(table)
    mark(api, table, (ask.wanted, 1, "has_not", table.moves))

    (notebook,) = api.get(f"games/{table.id}/notes/").json()["notebooks"]

    judged = [(each["mark"], each["right"], 1 in each["held_by"]) for each in notebook["marks"]]
    assert judged[:3] == [("has", True, True), ("maybe", None, True), ("has", False, False)]
    assert judged[3] == ("has_not", True, False)
    assert Api(bob).get(f"games/{table.id}/notes/").json() == {"notebooks": []}
    assert b"has_not" not in client_of(bob).get(f"/replays/{table.id}/").content
