import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import lifecycle
from accounts.credentials import revoked
from accounts.tokens import BadToken, create_token, revoke_token
from tests.accounts.helpers import client_of, identify, make_account

pytestmark = pytest.mark.django_db


def by_session(client):
    return identify({"cookie": f"theme=dark; sessionid={client.session.session_key}"})


def by_token(user):
    return identify({"authorization": f"bearer {create_token(user, 'test')}"})


@pytest.mark.parametrize(
    "headers",
    [{}, {"cookie": "sessionid=unknown"}, {"cookie": "sessionid=\0"}, {"authorization": "Basic x"}],
)
def test_anyone_else_is_a_visitor(headers):
    assert identify(headers) is None


@pytest.mark.parametrize("header", ["Bearer", "Bearer wrong", "Bearer \udc80"])
def test_a_bad_token_is_an_error_even_beside_a_good_cookie(client, ann, header):
    with pytest.raises(BadToken):
        identify({"authorization": header, "cookie": f"sessionid={client.session.session_key}"})


def change_password(user):
    user.set_password("another password")
    user.save()


@pytest.mark.parametrize(
    ("happening", "lost"),
    [
        (lambda user, client: None, set()),
        (lambda user, client: client.post("/accounts/logout/"), {"laptop"}),
        (lambda user, client: revoke_token(user.tokens.get()), {"token"}),
        (lambda user, client: change_password(user), {"laptop", "phone"}),
        (
            lambda user, client: Session.objects.update(expire_date=timezone.now()),
            {"laptop", "phone"},
        ),
        (lambda user, client: lifecycle.ban(user), {"laptop", "phone", "token"}),
    ],
    ids=["nothing", "log-out", "token revoked", "new password", "expiry", "ban"],
)
def test_what_revokes_what(client, ann, happening, lost):
    held = {
        "laptop": by_session(client),
        "phone": by_session(client_of(ann)),
        "token": by_token(ann),
    }
    assert {credential.user_id for credential in held.values()} == {ann.pk}
    happening(ann, client)
    assert revoked(held.values()) == {held[name] for name in lost}


def test_logging_out_is_announced(client, ann, heard):
    client.post("/accounts/logout/")
    assert heard == [("access_revoked", {"user_id": ann.pk})]


def test_many_are_checked_in_three_queries(django_assert_num_queries):
    users = [make_account(f"player{number}") for number in range(10)]
    held = [each for user in users for each in (by_token(user), by_session(client_of(user)))]
    with django_assert_num_queries(3):
        assert revoked(held) == set()


def test_a_session_key_is_never_printed(client, ann):
    assert client.session.session_key not in repr(by_session(client))
