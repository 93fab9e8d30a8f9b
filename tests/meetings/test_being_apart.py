"""A block parts two people wherever they are, and nothing is offered that it would refuse."""

import pytest

from games.models import Block, Status, Strike, Table, Ticket
from games.moderation import blocking
from games.tables.setup import starting
from games.tables.state import loading
from tests.factories import finished_table, make_users, started_table, waiting_table
from tests.harness.clients import Socket
from tests.meetings.test_being_free import called


@pytest.fixture
def three(site):
    return site.accounts("ann", "bob", "cat")


def names(table_id):
    return [person.name for person in loading.load(table_id).people]


def test_a_block_calls_off_the_queue_s_table_at_no_cost(site, three):
    ann, bob, _ = three
    table_id = called(site, *three)
    bob.go_to(table_id)
    ann.block(bob)
    site.wait(1)
    assert loading.load(table_id).status == Status.ABANDONED
    assert (Strike.objects.count(), Ticket.objects.count()) == (0, 3)
    site.wait(20)
    assert names(ann.banners[0].table) in (["ann", "cat"], ["cat", "ann"])


@pytest.mark.parametrize(
    ("blocker", "blocked", "left"),
    [(0, 1, ["ann", "cat"]), (1, 0, ["ann", "cat"]), (2, 1, ["ann", "bob"])],
)
def test_a_host_who_blocks_stays_and_anyone_else_leaves(three, blocker, blocked, left):
    table = waiting_table([person.user for person in three])
    three[blocker].block(three[blocked])
    assert names(table.id) == left
    told = "You have left" in three[blocker].browser.get("/").text
    assert told == (blocker != 0)


def test_the_deal_asks_again(three):
    ann, bob, cat = three
    table = waiting_table([person.user for person in three])
    Block.objects.create(blocker=bob.user, blocked=cat.user)
    assert starting.why_not(table).code == "blocked"
    assert ann.command("start", table.id).status_code == 409
    ann.go_to(table.id)
    assert names(table.id) == ["ann", "cat"]


def test_the_result_sheet_offers_nothing_that_would_be_refused(three):
    ann, bob, cat = three
    over = finished_table([person.user for person in three])
    assert ann.view(over.id)["may_challenge"] == [1, 2]
    ann.block(bob)
    assert [each.view(over.id)["may_challenge"] for each in three] == [[2], [2], [0, 1]]
    for one, other in ((ann, "bob"), (bob, "ann")):
        for page in (f"/players/{other}/", f"/tables/{over.id}/people/"):
            assert not one.offers(page, f"/players/{other}/challenge/")
            assert not one.offers(page, f"/players/{other}/follow/")
        assert one.browser.get(f"/players/{other}/challenge/").status_code == 403
    assert cat.offers("/players/ann/", "/players/ann/challenge/")

    rematch = cat.command("rematch", over.id).json()["rematch"]
    assert [each.view(over.id)["rematch_offer"] for each in three] == ["join", "join", "waiting"]
    assert bob.command("rematch", over.id).status_code == 200
    assert loading.load(rematch).reserved == (), "Nobody waits for her."
    view = ann.view(over.id)
    assert (view["rematch_offer"], "rematch" in view["can"]) == ("watch", False)
    assert "join" not in ann.view(rematch)["can"]


def test_the_lobby_lists_no_table_across_a_block(three):
    ann, bob, cat = three
    table = waiting_table([ann.user, None])
    ann.block(bob)
    assert [table.id in each.browser.get("/lobby/").text for each in (bob, cat)] == [False, True]


def test_can_leaves_out_a_seat_that_would_be_refused(site, three):
    ann, bob, cat = three
    guest = site.guest("Jo")
    rated = waiting_table([ann.user, cat.user, None], rated=True)
    ann.command("remove", rated.id, seat=1)
    late = started_table([ann.user, "easy", "easy"], late_arrivals=True)
    cat.command("take-over", late.id)
    cat.command("leave", late.id)
    ann.block(bob)
    for person, table, command, code in (
        (guest, rated, "join", "needs_account"),
        (cat, rated, "join", "removed"),
        (bob, rated, "join", "blocked"),
        (bob, late, "take-over", "blocked"),
        (cat, late, "take-over", "had_a_seat"),
    ):
        view = person.view(table.id)
        assert (view["can"], view["no_seat"]["code"]) == ([], code)
        assert person.command(command, table.id).json()["code"] == code
    assert guest.view(late.id)["can"] == ["take-over"]
    assert Table.objects.count() == 2


def test_open_sockets_lose_the_offer_and_the_talk(server, ann, bob):
    (cat,) = make_users("cat")
    table = started_table([ann, cat, "easy"], late_arrivals=True, turn_seconds=None, pace="slow")
    blocking.block(bob, ann)
    with (
        Socket(server, table.id, ann) as anns,
        Socket(server, table.id, bob) as bobs,
        Socket(server, table.id, cat) as cats,
    ):
        view = bobs.until("view")
        anns.until("view")
        cats.until("view")
        anns.send({"type": "say", "phrase": "hello"})
        assert cats.until("said")["seat"] == 0
        cats.send({"type": "say", "phrase": "oops"})
        assert bobs.until("said")["seat"] == 1
        anns.send({"type": "pace", "pace": "normal"})
        assert (view | bobs.until("update"))["can"] == []
        anns.send({"type": "leave"})
        assert (view | bobs.until("update"))["can"] == ["take-over"]
