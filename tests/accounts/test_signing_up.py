import pytest
from django.db import IntegrityError
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.models import NAME_TAKEN, User
from tests.accounts.helpers import log_in, make_account, sign_up, who

pytestmark = pytest.mark.django_db


def test_a_name_and_a_password_are_enough(client, mailoutbox):
    assert sign_up(client, "Ann").status_code == 302
    assert (who(client).username, who(client).email) == ("Ann", "")
    assert mailoutbox == []


def test_logging_in_and_out(client):
    ann = make_account("Ann")
    assert "do not go together" in log_in(client, "Ann", "wrong").text
    assert not who(client).is_authenticated
    log_in(client, "aNN")
    assert who(client) == ann
    client.get("/accounts/logout/")
    assert who(client) == ann
    client.post("/accounts/logout/")
    assert not who(client).is_authenticated


def test_a_name_is_taken_in_every_letter_case(client):
    make_account("Ann")
    assert str(NAME_TAKEN) in sign_up(client, "aNN").text
    with pytest.raises(IntegrityError):
        make_account("ANN")


@pytest.mark.django_db(transaction=True)
def test_losing_a_race_for_a_name_is_a_form_error(client, monkeypatch):
    make_account("ann")
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, name: name)
    assert str(NAME_TAKEN) in sign_up(client, "ANN").text


@pytest.mark.parametrize(
    "name",
    [
        *("", "a", "x" * 31, "..", ".ann", "-ann", "a b", "a/b", "a?b", "a#b", "a%41", "a\0b"),
        *("<b>ann</b>", "=1+1", "ann@example.com", "\N{CYRILLIC SMALL LETTER A}nn"),
        *("bot", "Hard_Bot", "easy-bot2", "Guest", "guest-4821", "guest~00", "deleted.player"),
    ],
)
def test_names_that_are_unsafe_or_misleading_are_refused(client, name):
    response = sign_up(client, name)
    assert list(response.context["form"].errors) == ["username"]
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["Jo", "abbot", "my-fish-bot", "Ann_B.2", "007", "x" * 30])
def test_ordinary_names_are_accepted(client, name):
    sign_up(client, name)
    assert who(client).username == name


@pytest.mark.parametrize("password", ["short", "password123"])
def test_a_weak_password_is_refused(client, password):
    response = sign_up(client, "ann", password1=password, password2=password)
    assert list(response.context["form"].errors) == ["password1"]


def test_next_never_leads_off_the_site(client):
    page = "/accounts/signup/?next=https://example.com/"
    assert sign_up(client, "ann", page).url == "/accounts/recovery-code/?next=%2F"
    assert client.get("/accounts/recovery-code/?next=//example.com/").context["onward"] == ""
    client.logout()
    assert sign_up(client, "bob", page, email="bob@example.com").url == "/"


def test_a_banned_player_is_told_so_and_not_logged_in(client):
    make_account("ann", is_active=False)
    assert "do not go together" in log_in(client, "ann", "wrong").text
    assert log_in(client, "ann").url == "/accounts/inactive/"
    assert "_auth_user_id" not in client.session


def test_a_club_behind_one_router_can_all_sign_up_and_fumble_a_password():
    for number in range(30):
        assert sign_up(Client(), f"member{number}").status_code == 302
        assert "do not go together" in log_in(Client(), f"member{number}", "oops").text
        assert log_in(Client(), f"member{number}").status_code == 302


def test_guessing_a_password_is_stopped_whatever_address_is_claimed(client):
    make_account("ann")
    for number in range(10):
        log_in(client, "ann", "wrong", headers={"X-Forwarded-For": f"192.0.2.{number}"})
    assert "Too many wrong passwords" in log_in(client, "ANN").text


def test_the_right_password_neither_counts_as_a_guess_nor_clears_those_made():
    make_account("ann")
    for _ in range(9):
        log_in(Client(), "ann", "wrong")
    assert [log_in(Client(), "ann").status_code for _ in range(2)] == [302, 302]
    assert "do not go together" in log_in(Client(), "ann", "wrong").text
    assert "Too many wrong passwords" in log_in(Client(), "ann").text


def test_the_limit_on_sign_ups_cannot_be_reset_by_a_header(settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "2/m/ip"}
    statuses = [
        sign_up(Client(), f"ann{n}", headers={"X-Forwarded-For": f"192.0.2.{n}"}).status_code
        for n in range(3)
    ]
    assert statuses == [302, 302, 429]
    assert sign_up(Client(), "bob")["Retry-After"] == "60"


@pytest.mark.parametrize("page", ["/faq/", "/accounts/login/?next=/faq/"])
def test_the_header_links_lead_back_to_the_page(client, page):
    assert 'href="/accounts/signup/?next=%2Ffaq%2F"' in client.get(page).text
