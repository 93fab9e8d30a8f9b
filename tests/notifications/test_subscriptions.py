"""A browser's subscription, through everything that happens to a log-in."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client

from accounts import lifecycle
from games.models import Look, Notification, Subscription
from games.notifications import job, subscriptions
from tests.accounts.helpers import (
    PASSWORD,
    become_guest,
    client_of,
    log_in,
    make_account,
    sign_up,
    streamed,
    who,
)
from tests.factories import started_table
from tests.harness.push import PushService
from tests.notifications.helpers import BROWSER, DAY, look, run, subscribe


def reached(user, *devices):
    started_table([user, "easy"], turn_seconds=DAY)
    run()
    return [bool(each.take()) for each in devices]


def test_logging_out_ends_that_browser_s_alone(service, ann):
    tablet, phone = subscribe(service, ann), subscribe(service, ann)
    tablet.client.post("/accounts/logout/")
    assert (reached(ann, tablet, phone), Subscription.objects.count()) == ([False, True], 1)


def test_turning_off_here_and_elsewhere(service, ann):
    devices = tablet, phone, _ = [subscribe(service, ann) for _ in range(3)]
    tablet.client.post(BROWSER)
    assert reached(ann, *devices) == [False, True, True]
    assert "1 other device gets" in phone.client.get("/notifications/").text
    phone.client.post("/notifications/stop-others/")
    assert reached(ann, *devices) == [False, True, False]


@pytest.mark.parametrize("way_in", [sign_up, log_in])
def test_a_guest_s_follows_them_into_an_account(
    service, way_in, django_capture_on_commit_callbacks
):
    client = Client()
    guest = become_guest(client, "Jo")
    phone = subscribe(service, client=client)
    assert reached(guest, phone) == [True]
    if way_in is log_in:
        make_account("josie")
    with django_capture_on_commit_callbacks(execute=True):
        way_in(client, "josie")
    assert client.get(BROWSER).json()["endpoint"] == phone.endpoint
    run()
    assert phone.take() == []
    assert (who(client).username, reached(who(client), phone)) == ("josie", [True])
    client.post("/accounts/logout/")
    assert not Subscription.objects.exists()


def test_a_new_password_keeps_this_browser_and_shuts_out_the_rest(service):
    ann = make_account()
    mine, stolen = subscribe(service, ann), subscribe(service, ann)
    fields = dict.fromkeys(["password1", "password2"], "four grey mullets")
    mine.client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **fields})
    assert reached(ann, mine, stolen) == [True, False]
    job.clean_up()
    assert Subscription.objects.get().endpoint == mine.endpoint


def test_a_browser_belongs_to_whoever_subscribed_last(service, ann, bob):
    tablet = subscribe(service, ann)
    client_of(bob).post(BROWSER, {"endpoint": tablet.endpoint, **tablet.keys})
    Look.objects.all().delete()
    assert (reached(ann, tablet), reached(bob, tablet)) == ([False], [True])


@pytest.mark.parametrize("close", [lifecycle.ban, lifecycle.delete_account])
def test_all_is_exported_but_its_secrets_and_goes_with_the_account(
    service, ann, close, django_capture_on_commit_callbacks
):
    phone = subscribe(service, ann)
    reached(ann, phone)
    look(ann, "/rules/")
    archive = ZipFile(BytesIO(streamed(phone.client.get("/accounts/export/"))))
    text = b"".join(map(archive.read, archive.namelist())).decode()
    assert all(each in text for each in ('"endpoint":"127.0.0.1"', '"turn-', '"/rules/"'))
    assert not any(each in text for each in (phone.endpoint, *phone.keys.values()))
    with django_capture_on_commit_callbacks(execute=True):
        close(ann)
    assert not any(model.objects.exists() for model in (Subscription, Notification, Look))


def test_a_bad_subscription_is_refused_and_the_good_one_stays(service, ann):
    phone = subscribe(service, ann)
    good = {"endpoint": phone.endpoint, **phone.keys}
    with PushService() as unlisted:
        for change, code in [
            ({"endpoint": f"{unlisted.origin}/send/x"}, "unknown_push_service"),
            ({"endpoint": phone.endpoint + "x" * 2000}, "unknown_push_service"),
            ({"p256dh": "B" + "A" * 86}, "invalid"),  # not on the curve
            ({"p256dh": "é\0"}, "invalid"),
            ({"auth": ""}, "invalid"),
        ]:
            answer = phone.client.post(BROWSER, good | change)
            assert (answer.status_code, answer.json()["code"]) == (400, code)
    assert reached(ann, phone) == [True]


def test_one_browser_too_many_takes_the_oldest_s_place(service, ann, monkeypatch):
    monkeypatch.setattr(subscriptions, "MAX_BROWSERS", 2)
    assert reached(ann, *[subscribe(service, ann) for _ in range(3)]) == [False, True, True]
