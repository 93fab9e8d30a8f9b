"""The overview of the boards, and two players side by side."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.common.people import reference
from games.ratings import overview
from games.ratings.ratings import relist
from tests.ratings.helpers import shown, store_game


def test_only_boards_with_players_are_shown_and_the_viewers_come_first(client, six):
    store_game(six, [5, 3], "literature")
    store_game([six[5], "easy"], [7, 6])

    def boards():
        page = client.get("/leaderboards/")
        assert len(page.context["empty"]) == 10
        return page, [(each.variant.name, each.players) for each in page.context["boards"]]

    page, order = boards()
    assert order == [("literature", 6), ("go-fish", 1)]
    assert "You are not on a board yet" in page.text
    client.force_login(six[5])
    page, _ = boards()
    literature = page.context["boards"][0]
    assert [row.user for row in literature.rows] == [six[n] for n in (0, 2, 4, 1, 3, 5)]
    assert literature.own_is_apart
    assert literature.rivals == [six[5], six[0]]
    assert "A rank comes after 9 more games." in page.text

    board = client.get("/leaderboards/?variant=authors&pool=people")
    assert "The top spot is free" in board.text
    offered = [(variant.name, pool) for variant, pool in board.context["variants"]]
    assert offered == [("go-fish", "bots"), ("authors", "people"), ("literature", "people")]


def test_movers_are_this_months_gains_and_leave_with_their_accounts(six, monkeypatch):
    ann, bob, cy, dee, *_ = six
    for _ in range(3):
        store_game([ann, bob], [7, 6], at=timezone.now() - timedelta(days=40))
    (before,) = shown([bob])
    store_game([bob, ann], [7, 6])
    store_game([cy, dee], [7, 6])
    store_game([cy, "easy"], [7, 6])

    def movers():
        return [(mover.user, mover.change) for mover in overview.movers()]

    assert movers() == [(bob, shown([bob])[0] - before), (cy, 20)]
    monkeypatch.setattr(overview, "MANY_RATINGS", 1)
    overview.keep_movers()
    store_game(six[4:], [7, 6])
    assert len(movers()) == 2
    User.objects.filter(pk=bob.pk).update(is_active=False)
    relist(bob.ratings.all())
    assert movers() == [(cy, 20)]


def test_a_comparison_counts_private_games_only_for_the_two(client, six):
    ann, bob, cy, *_ = six
    public = store_game([ann, bob], [7, 6])
    partners = store_game([ann, cy, bob, six[3]], [5, 3], "literature")
    private = store_game([ann, bob], [6, 7], private=True)
    store_game([ann, cy], [7, 6])

    def seen_by(viewer):
        client.force_login(viewer)
        page = client.get(f"/players/{ann.username}/compare/?other={bob.username}").context
        assert page["alongside"][1:] == (1, 1, 0, 0)
        return page["pair"], page["against"][1:], page["recent"]

    assert seen_by(cy) == ((ann, bob), (1, 1, 0, 0), [partners, public])
    assert seen_by(bob) == ((bob, ann), (2, 1, 0, 1), [private, partners, public])


def test_a_comparison_follows_a_new_name_and_explains_a_wrong_one(client, ann, bob):
    who = reference(ann)
    User.objects.filter(pk=ann.pk).update(username="anna")

    def page(other):
        return client.get("/players/ann/compare/", {"who": who, "other": other})

    assert page("BOB").context["pair"] == (ann, bob)
    assert "Choose someone else" in page("anna").text
    assert "No player’s page has that name" in page("<\0>").text
    assert "pair" not in page("").context
