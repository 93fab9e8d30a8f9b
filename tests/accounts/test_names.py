from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.appearance import appearance
from accounts.models import User
from accounts.names import clean_nickname, validate_new_username
from tests.accounts.helpers import become_guest, client_of, log_in, make_account, sign_up, who

LENGTHENS = "\N{DEVANAGARI LETTER QA}"  # Two characters, once normalised.


@pytest.mark.parametrize(
    "names",
    [
        ("Robin", "robin", "R0bin", "Rob1n", "Robín", "R\N{CYRILLIC SMALL LETTER O}bin", "Ｒobin"),
        ("Bill", "BiII", "Bi11", "\N{GREEK CAPITAL LETTER BETA}ill"),
        ("Mum & Dad", "Murn Dad", "mum_dad"),
        ("Саша", "саша", "Cаша"),
    ],
)
def test_look_alikes_have_one_appearance(names):
    assert len(set(map(appearance, names))) == 1


def test_different_names_do_not():
    names = [
        "Robin",
        "Robyn",
        "Robin 2",
        "Ann",
        "Anna",
        "小明",
        "小红",
        "Саша",
        "Маша",
        "علي",
        "עדי",
    ]
    assert len(set(map(appearance, names))) == len(names)


@pytest.mark.parametrize(
    "name",
    [
        *("Moderat0r", "M0der4t0r7", "rnoderator", "admin", "Adm1n", "AdmIn_2", "ADMIN", "4dmin"),
        *("Fish-Staff", "support.team", "Hard_B0t", "Gue5t101", "De1eted-player", "Y0u"),
    ],
)
def test_reserved_names_are_judged_by_appearance(name):
    for check in (validate_new_username, clean_nickname):
        with pytest.raises(ValidationError, match="mistaken"):
            check(name)


@pytest.mark.parametrize("name", ["\N{CYRILLIC SMALL LETTER A}dmin", "ＢＯＴ", "Modérator", "ΒΟΤ"])
def test_another_alphabet_is_no_way_round(name):
    with pytest.raises(ValidationError, match="mistaken"):
        clean_nickname(name)


@pytest.mark.parametrize("name", ["Mum & Dad", "Jo + Sam", "Badminton", "Stafford", "Yousef", "7"])
def test_ordinary_names_are_kept(name):
    assert clean_nickname(name) == name


def test_length_is_measured_after_normalising():
    assert clean_nickname("e\u0308" * 20) == "ë" * 20
    for name in (LENGTHENS * 11, "e" + "\u0308\u0323" * 50_000):
        with pytest.raises(ValidationError, match="20 characters"):
            clean_nickname(name)


def test_a_name_stored_too_long_is_shortened(db):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite could store one.")
    guest = User.objects.create_user("guest~1", nickname="é" * 40, is_guest=True)
    import_module("accounts.migrations.0003_shorten_nicknames").shorten(apps, None)
    guest.refresh_from_db()
    assert guest.nickname == "é" * 20


def test_an_operator_may_be_admin_and_old_accounts_keep_their_names(db, client):
    assert "mistaken" in sign_up(Client(), "admin").text
    call_command("createsuperuser", username="admin", interactive=False, verbosity=0)
    old = make_account("Moderat0r")
    log_in(client, "moderat0r")
    assert who(client) == old

    operator = client_of(User.objects.get(username="admin"))
    page = f"/admin/accounts/user/{old.pk}/change/"
    assert operator.post(page, {"username": "Moderat0r", "is_active": "on"}).status_code == 302
    assert "mistaken" in operator.post(page, {"username": "Hard_B0t", "is_active": "on"}).text


def test_a_guest_can_change_their_name(db, client, heard):
    guest = become_guest(client, "Jo")
    assert "/accounts/name/" in client.get("/accounts/").text
    assert "mistaken" in client.post("/accounts/name/", {"name": "Adm1n"}).text
    assert who(client).display_name == "Jo"
    client.post("/accounts/name/", {"name": " Mum  & Dad"})
    assert who(client).display_name == "Mum & Dad"
    assert heard == [("profile_changed", {"user_id": guest.pk})]
