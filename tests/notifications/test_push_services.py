"""The guard on addresses, as a pure function. Nothing here opens a connection."""

import pytest

from games.notifications.push_services import is_a_push_service, may_post_to


@pytest.mark.parametrize(
    "address",
    [
        "https://fcm.googleapis.com/fcm/send/abc:APA91b-_x",
        "https://fcm.googleapis.com:443/wp/abc",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAB-_=",
        "https://web.push.apple.com/QGuQ-_x",
        "https://wns2-ln2p.notify.windows.com/w/?token=BQYAAA%2bab%2f%3d",
    ],
)
def test_the_browsers_own_services_pass(address):
    assert is_a_push_service(address)


@pytest.mark.parametrize(
    "address",
    [
        "",
        "fcm.googleapis.com/x",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com.example.org/x",
        "https://fcm.googleapis.com@example.org/x",
        "https://example.org@fcm.googleapis.com/x",
        "https://example.org\\@fcm.googleapis.com/x",
        "https://example.org/.push.apple.com/x",
        "https://example.org#.push.apple.com/x",
        "https://example.org?.notify.windows.com/x",
        "https://notpush.apple.com/x",
        "https://storage.googleapis.com/x",
        "https://fcm-googleapis.com/x",
        "https://\N{FULLWIDTH LATIN SMALL LETTER F}cm.googleapis.com/x",
        "https://fcm.googleapis.com/x\n",
        "https://fcm.googleapis.com/x\r\nHost: example.org",
        " https://fcm.googleapis.com/x",
        "https://localhost/x",
        "http://127.0.0.1:8000/x",
        "https://[::1]/x",
        "https://192.0.2.1/x",
    ],
)
def test_nothing_else_does(address):
    assert not may_post_to(address)


def test_a_test_s_own_service_opens_no_other(settings):
    settings.FISH_TEST_PUSH_SERVICE = own = "http://127.0.0.1:800"
    assert may_post_to(f"{own}/x")
    assert not any(may_post_to(own + rest) for rest in ("1/x", "@example.org/x"))
