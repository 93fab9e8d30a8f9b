from datetime import timedelta

from django.utils import timezone

from games.models import Delivery, Look
from games.notifications import deciding, deliveries
from games.online import looks
from tests.accounts.helpers import client_of
from tests.browser.playing import a_miss
from tests.factories import make_move

BROWSER = "/notifications/browser/"
DAY = 86400


def subscribe(service, user=None, client=None, **headers):
    """A device that has turned notifications on, and whose page has since been closed."""
    client = client or client_of(user)
    device = service.new_device(client.get(BROWSER).json()["key"])
    answer = client.post(BROWSER, {"endpoint": device.endpoint, **device.keys}, headers=headers)
    assert answer.status_code == 204
    Look.objects.filter(connection__startswith="request").delete()
    device.client = client
    return device


def run():
    """One round of the job, to its end."""
    deciding.decide(timezone.now())
    deliveries.deliver(deliveries.take_due())


def retry_now():
    Delivery.objects.update(due_at=timezone.now())
    run()


def told(device):
    run()
    return [(each["title"], each["body"], each["url"]) for each in device.take()]


def pass_the_turn(table):
    seat = table.state.turn
    while table.state.turn == seat:
        table = make_move(table, a_miss(table.state))
    return table


def look(user, page, seconds_ago=0):
    """As a page reports it. After `looks.LEASE`, it has gone silent."""
    fresh, ago = looks.report("tab", user.pk, page, goes_on=True), timedelta(seconds=seconds_ago)
    looks.record([fresh._replace(seen_at=fresh.seen_at - ago, until=fresh.until - ago)])
