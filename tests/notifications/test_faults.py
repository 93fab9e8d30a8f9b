"""Push services that hang, refuse or redirect, all of them our own."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.sync.client import connect

from games import engine
from games.models import Delivery, PushKey, Subscription
from games.notifications import deciding, deliveries, web_push
from games.online import sightings
from tests.browser.playing import a_miss
from tests.factories import started_table
from tests.harness.clients import Http, credentials
from tests.harness.push import HANG, PushService
from tests.harness.waiting import wait_until
from tests.notifications.helpers import (
    BROWSER,
    DAY,
    pass_the_turn,
    retry_now,
    run,
    subscribe,
    told,
)


@pytest.fixture
def table(ann, bob):
    return started_table([ann, bob], turn_seconds=DAY)


@pytest.mark.parametrize("mishap", [HANG, 500, 429, 403])
def test_a_failure_is_shown_and_tried_again_on_that_device_alone(
    service, ann, table, mishap, monkeypatch, caplog
):
    phone, laptop = subscribe(service, ann), subscribe(service, ann)
    phone.mishaps = [mishap]
    with monkeypatch.context() as patch:
        if mishap == HANG:
            patch.setattr(web_push, "PATIENCE_SECONDS", 1)
        assert (len(told(laptop)), told(phone)) == (1, [])
    assert phone.client.get(BROWSER).json()["failing"]
    assert "127.0.0.1 did not take" in caplog.text
    assert phone.endpoint not in caplog.text
    retry_now()
    assert (len(phone.take()), laptop.take()) == (1, [])
    assert not phone.client.get(BROWSER).json()["failing"]


def test_what_went_stale_during_a_failure_is_dropped(service, ann, table):
    phone = subscribe(service, ann)
    phone.mishaps = [(503, {"Retry-After": "600"})]
    run()
    assert Delivery.objects.get().due_at > timezone.now() + timedelta(minutes=9)
    pass_the_turn(table)
    retry_now()
    assert (phone.take(), Delivery.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("status", "days_failing", "kept"), [(404, 0, 0), (410, 0, 0), (403, 15, 0), (503, 15, 1)]
)
def test_a_dead_subscription_is_dropped(service, ann, table, status, days_failing, kept):
    subscribe(service, ann).mishaps = [status]
    Subscription.objects.update(failing_since=timezone.now() - timedelta(days=days_failing))
    run()
    assert Subscription.objects.count() == kept


@pytest.mark.parametrize("status", [302, 307])
def test_no_redirect_is_followed(service, ann, table, status):
    phone = subscribe(service, ann)
    phone.mishaps = [(status, {"Location": phone.endpoint})]
    assert (told(phone), len(phone.headers)) == ([], 1)


def test_a_stored_address_is_checked_again_as_it_is_used(service, ann, table, settings):
    phone = subscribe(service, ann)
    del settings.FISH_TEST_PUSH_SERVICE
    assert (told(phone), phone.headers, Subscription.objects.count()) == ([], [], 0)


def test_what_a_killed_server_had_taken_is_sent_by_another(service, ann, table):
    phone = subscribe(service, ann)
    deciding.decide()
    assert len(deliveries.take_due()) == 1
    assert told(phone) == []
    retry_now()
    assert len(phone.take()) == 1


def test_a_real_server_plays_and_tells_others_while_a_service_hangs(
    make_server, settings, ann, bob
):
    with PushService() as service:
        settings.FISH_TEST_PUSH_SERVICE = service.origin
        server = make_server(FISH_TEST_PUSH_SERVICE=service.origin).start()
        key = wait_until(PushKey.objects.first)
        hers, his = subscribe(service, ann), subscribe(service, bob)
        hers.mishaps = [HANG]
        table = started_table([ann, bob], turn_seconds=DAY)
        wait_until(lambda: hers.headers)
        move = {"seq": table.seq, "action": engine.action_to_json(a_miss(table.state))}
        assert Http(server, ann).post(f"/api/v1/tables/{table.id}/actions/", json=move).ok
        assert wait_until(his.take)[0]["url"] == f"/tables/{table.id}/"
        check_the_children_s_page_reports(server, ann)
        wait_until(lambda: not Delivery.objects.filter(subscription__user=bob).exists())

        server.restart()
        assert Http(server, bob).get(BROWSER).json()["key"] == key.public
        other = started_table([bob, ann], turn_seconds=DAY)
        assert [each["url"] for each in wait_until(his.take)] == [f"/tables/{other.id}/"]


def check_the_children_s_page_reports(server, user):
    """Nonsense does no harm, and it does not count as being online."""
    address = f"ws://127.0.0.1:{server.port}/ws/me/?banners=no"
    headers = credentials(user) | {"Origin": server.url}
    pages = [None, 7, "\0" * 500, "/rules/"]
    with connect(address, additional_headers=headers, proxy=None) as own:
        for text in ("{", "[]", *(json.dumps({"type": "looking", "page": p}) for p in pages)):
            own.send(text)
        wait_until(user.looks.filter(page="/rules/").exists)
        assert not sightings.online_among([user.pk])
