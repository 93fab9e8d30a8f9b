from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts import guests, lifecycle
from accounts.guests import sign_in_guest
from accounts.limits import RateLimit
from accounts.models import User
from tests.accounts.helpers import become_guest, log_in, make_account, sign_up, visit, who

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("  Aunt \n Jo ", "Aunt Jo"), ("Zoe\u0308", "Zoë"), ("小明", "小明"), ("O'Neil", "O'Neil")],
)
def test_a_guest_is_shown_by_the_name_they_typed(client, typed, shown):
    guest = become_guest(client, typed)
    assert who(client) == guest
    assert (guest.display_name, guest.has_page) == (shown, False)
    assert not guest.has_usable_password()


def test_a_blank_name_gets_a_friendly_one(client):
    assert become_guest(client, " ").display_name.istitle()


@pytest.mark.parametrize(
    "name", ["x" * 21, "<b>Jo</b>", "Jo\0", "Jo\u202e", "\u3164", "Hard bot", "Deleted player"]
)
def test_a_bad_name_is_refused_and_makes_no_guest(name):
    with pytest.raises(ValidationError):
        sign_in_guest(visit(), name)
    assert not User.objects.exists()


def test_a_guest_does_not_use_up_a_name(client):
    become_guest(client, "ann")
    assert make_account("ann").username == "ann"


def test_becoming_a_guest_leaves_open_forms_working():
    request = visit(CSRF_COOKIE="c" * 32)
    sign_in_guest(request)
    assert request.META["CSRF_COOKIE"] == "c" * 32


def test_signing_up_keeps_the_row_and_leads_back_to_the_table(client, heard):
    guest = become_guest(client, "Jo")
    page = client.get("/accounts/signup/?next=/tables/abc/")
    assert 'name="next" value="/tables/abc/"' in page.text
    assert sign_up(client, "joanna", next="/tables/abc/").url.endswith("?next=%2Ftables%2Fabc%2F")
    user = who(client)
    assert (user.pk, user.display_name, user.is_guest) == (guest.pk, "joanna", False)
    assert ("profile_changed", {"user_id": guest.pk}) in heard


def test_a_failed_sign_up_leaves_the_guest_as_they_were(client):
    become_guest(client, "Jo")
    sign_up(client, "joanna", password2="another password")
    assert (who(client).display_name, who(client).is_guest) == ("Jo", True)


def test_a_guest_can_log_in_to_an_account_and_is_told_what_follows(client):
    ann = make_account()
    become_guest(client, "Jo")
    assert "come with you" in client.get("/accounts/login/").text
    log_in(client, "ann")
    assert who(client) == ann


def test_a_large_club_fits_behind_one_address():
    assert len({sign_in_guest(visit()).pk for _ in range(60)}) == 60


@pytest.fixture
def one_guest_each(monkeypatch):
    monkeypatch.setattr(guests, "GUESTS_PER_ADDRESS", RateLimit("guests", 1, 3600))


@pytest.mark.usefixtures("one_guest_each")
@pytest.mark.parametrize(
    ("proxies", "first", "same", "other"),
    [
        (0, ("192.0.2.1", ""), ("192.0.2.1", "192.0.2.9"), ("192.0.2.2", "")),
        (0, ("2001:db8::1", ""), ("2001:db8::2", ""), ("2001:db8:1::1", "")),
        (1, ("::1", "192.0.2.1"), ("::1", "192.0.2.9, 192.0.2.1"), ("::1", "192.0.2.2")),
    ],
)
def test_the_limit_is_by_true_address(settings, proxies, first, same, other):
    def arrive(address, forwarded):
        return sign_in_guest(visit(REMOTE_ADDR=address, HTTP_X_FORWARDED_FOR=forwarded))

    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    arrive(*first)
    with pytest.raises(ValidationError, match="try again in 60 min"):
        arrive(*same)
    assert arrive(*other).is_guest


def test_a_banned_browser_cannot_start_again_until_the_ban_ends(client):
    guest = become_guest(client, "Kim")
    lifecycle.ban(guest, timezone.now() + timedelta(hours=1))
    for refusal in (client.post("/play/", {"variant": "go-fish"}), sign_up(client, "kim")):
        assert refusal.status_code in (400, 403)
        assert "A moderator has banned you." in refusal.text
    assert User.objects.count() == 1
    lifecycle.lift_ban(guest)
    assert client.post("/play/", {"variant": "go-fish"}).status_code == 302
