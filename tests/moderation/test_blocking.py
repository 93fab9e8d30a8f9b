"""Every way of meeting someone, tried across a block."""

import pytest
from django.test import Client

from games.common.refusals import Refusal
from games.friends import challenges, follows
from games.matchmaking import tickets
from games.models import Block, Follow, Seat
from games.moderation import blocking
from games.tables import commands
from games.tables.state import loading
from tests.accounts.helpers import become_guest, client_of, log_in, make_account
from tests.factories import finished_table, make_users, started_table, waiting_table
from tests.matchmaking.test_queue import let_pass

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["the one there blocks", "the one who comes blocks"])
def block(request, ann, bob):
    blocker, blocked = (ann, bob) if request.param == "the one there blocks" else (bob, ann)
    return lambda: client_of(blocker).post(f"/players/{blocked}/block/")


def refusal(action, *arguments):
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    return refused.value.code


def test_no_seat_by_joining_taking_over_or_a_rematch(ann, bob, block):
    (cat,) = make_users("cat")
    over = finished_table([ann, bob])
    block()
    for table in (waiting_table([ann, None]), waiting_table([cat, ann, None])):
        assert refusal(commands.perform, table.id, bob.pk, "join") == "blocked"
    playing = started_table([ann, "easy"], late_arrivals=True)
    assert refusal(commands.perform, playing.id, bob.pk, "take-over") == "blocked"
    rematch = loading.read(commands.perform(over.id, ann.pk, "rematch").rematch_id)
    assert not rematch.seat_kept_for(bob.pk)
    assert refusal(commands.perform, over.id, bob.pk, "rematch") == "blocked"

    for one, other in ((ann, bob), (bob, ann)):
        client_of(one).post(f"/players/{other}/unblock/")
    assert commands.perform(playing.id, bob.pk, "take-over").seat_of(bob.pk)


def test_the_queue_never_matches_them(ann, bob, block):
    block()
    for user in (ann, bob):
        tickets.join(user, "go-fish")
    let_pass(21, still_here=[ann, bob])
    assert not Seat.objects.exists()
    (cat,) = make_users("cat")
    tickets.join(cat, "go-fish")
    let_pass(21, still_here=[ann, bob, cat])
    assert set(Seat.objects.exclude(user=None).values_list("user", flat=True)) == {ann.pk, cat.pk}


def test_follows_and_challenges_end_and_cannot_begin(ann, bob, block):
    follows.follow(bob, ann)
    challenge = challenges.make(bob, ann, "go-fish")
    block()
    assert not Follow.objects.exists()
    assert refusal(challenges.accept, challenge.pk, ann) == "challenge_over"
    assert refusal(challenges.make, bob, ann, "go-fish") == "cannot_challenge"
    assert refusal(follows.follow, bob, ann) == "cannot_follow"


def test_a_guest_is_blocked_from_the_table_and_cannot_shed_it_by_logging_in(
    ann, django_capture_on_commit_callbacks
):
    browser, account = Client(), make_account("pat")
    guest = become_guest(browser, "Jo")
    table = waiting_table([ann, guest, None])
    address = f"/players/{guest.username}/block/"
    assert address in client_of(ann).get(f"/tables/{table.id}/people/").text
    client_of(ann).post(address)
    assert not loading.read(table.id).seat_of(guest.pk)
    with django_capture_on_commit_callbacks(execute=True):
        log_in(browser, "pat")
    assert list(Block.objects.values_list("blocker", "blocked")) == [(ann.pk, account.pk)]


def test_a_blocked_account_cannot_sit_down_as_a_guest_and_then_log_in(
    ann, django_capture_on_commit_callbacks
):
    browser, account = Client(), make_account("pat")
    blocking.block(ann, account)
    table = waiting_table([ann, become_guest(browser, "Jo")])
    with django_capture_on_commit_callbacks(execute=True):
        log_in(browser, "pat")
    assert len(loading.read(table.id).people) == 1
