from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from accounts.appearance import appearance
from accounts.models import User
from games.common.identities import BOT_NAMES, line_up
from games.models import Table


def guest(pk, name):
    return User(pk=pk, username=f"guest~{pk}", nickname=name, is_guest=True)


def names_of(*users):
    """None is a bot."""
    players = [
        SimpleNamespace(user=user, bot_level="" if user else "easy", face="", companion=0)
        for user in users
    ]
    return [each["name"] for each in line_up(Table(), enumerate(players)).values()]


def test_an_account_keeps_its_name_and_guests_are_numbered_whatever_their_seats():
    account, first, second = User(pk=9, username="Robin"), guest(1, "robin"), guest(2, "R0bin")
    assert names_of(second, first, account) == ["R0bin (3)", "robin (2)", "Robin"]
    assert names_of(account, second, first) == ["Robin", "R0bin (3)", "robin (2)"]


def test_deleted_players_are_numbered():
    gone = [User(pk=pk, is_deleted=True) for pk in (1, 2)]
    assert names_of(*gone) == ["Deleted player", "Deleted player (2)"]


def test_a_bot_gives_up_a_name_that_a_person_has():
    assert names_of(guest(1, "C0ral"), None, None) == ["C0ral", "Finn", "Gill"]


@given(st.lists(st.none() | st.sampled_from([*BOT_NAMES, "F1nn", "Ray 2"]), max_size=8))
def test_no_two_seats_share_a_name(typed):
    names = names_of(*(name and guest(pk, name) for pk, name in enumerate(typed, 1)))
    assert len({(appearance(name), "(" in name) for name in names}) == len(typed)
