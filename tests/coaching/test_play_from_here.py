import pytest

from accounts.models import User
from games.coaching import reviews
from games.models import Figures, Game, Table
from games.replays.replays import record_of
from games.tables.state import loading
from tests.factories import finished_table, play_on
from tests.replays.helpers import short_game


def play(client, game_id, **fields):
    return client.post(f"/replays/{game_id}/play/", {"move": 3, "seat": 1} | fields, follow=True)


@pytest.mark.parametrize("private", [False, True])
def test_it_opens_that_position_in_that_seat(client, people, private):
    ann, ben, cy = people
    game = short_game([ann, ben, *["easy"] * 4], "russian-fish", private=private, rated=True)
    client.force_login(cy)
    response = play(client, game.pk, move=4, seat=3, level="hard")

    table = loading.load(Table.objects.get(practice=True).pk)
    assert response.redirect_chain == [(f"/tables/{table.id}/", 302)]
    assert table.state == list(record_of(game.pk).replay.steps())[4].state
    assert [seat.level for seat in table.seats] == ["hard"] * 3 + [None] + ["hard"] * 2
    assert table.seat_of(cy.pk).number == 3
    assert (table.private, table.rated, table.coach_allowed) == (private, False, True)


def test_a_visitor_plays_as_a_guest_and_it_counts_for_nothing(client, people):
    play(client, short_game(people[:2], options={"book": 2}).pk, move=0, seat=0)
    table = play_on(loading.load(Table.objects.get(practice=True).pk))
    assert (table.seats[0].kind, table.rules.book) == ("guest", 2)
    reviews.review_of(table.id)
    assert Game.objects.get(pk=table.id).assisted
    assert not Figures.objects.filter(game=table.id).exists()


def test_a_start_that_makes_no_sense_opens_nothing(client, people):
    table = finished_table(people[:2], options={"book": 2})
    for fields, message in [
        ({"move": table.moves}, "The game is over by then"),
        ({"move": 999}, "Choose a move from 0"),
        ({"move": "x"}, "must be a whole number"),
        ({"seat": 2}, "Choose a seat from 0 to 1"),
        ({"level": "random"}, "must be one of"),
    ]:
        assert message in play(client, table.id, **fields).text
    assert (Table.objects.count(), User.objects.count()) == (1, 3)
