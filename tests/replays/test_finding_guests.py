"""The archive finds whomever it lists."""

from django.test import Client

from tests.accounts.helpers import become_guest, client_of
from tests.replays.test_archive import listed_game


def listed(client, **query):
    page = client.get("/replays/", query)
    assert "Nobody has that name" not in page.text
    return {game.pk for game in page.context["page"].games}


def test_guests_are_found_by_name_in_the_games_that_the_viewer_may_see(ann, bob):
    one, other = (become_guest(Client(), "Jo Jo") for _ in range(2))
    won, lost = listed_game([one, ann]).pk, listed_game([bob, other]).pk
    both, private = listed_game([one, other]).pk, listed_game([one, ann], private=True).pk
    listed_game([ann, bob])
    assert listed(Client(), player="jo jo") == {won, lost, both}
    assert listed(client_of(ann), player="Jo Jo (2)") == {won, lost, both, private}
    assert listed(Client(), player="Jo Jo", result="loss") == {lost, both}


def test_a_name_that_is_an_account_s_too_offers_both(ann, bob):
    guests, own = listed_game([become_guest(Client(), "Ann"), bob]), listed_game([ann, bob])
    assert listed(Client(), player="Ann") == {own.pk}
    assert "?player=Ann&amp;guest=true" in Client().get("/replays/?player=Ann").text
    assert listed(Client(), player="Ann", guest="true") == {guests.pk}
