"""From a tap on the offer, through a push service of our own, to the real service worker."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.clubs import members
from games.friends import challenges
from games.models import Look, Notification, PushKey, Subscription
from tests.browser.test_installing import DEVICE, HASHED, installed, until
from tests.clubs.helpers import make_club, make_night
from tests.factories import make_users, started_table, waiting_table
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll
from tests.harness.push import PushService
from tests.harness.server import ROOT
from tests.harness.waiting import wait_until
from tests.notifications.helpers import DAY, pass_the_turn

# Subscribing for real would call the browser's maker. And no person is there to give leave.
SUBSCRIBING = """
const made = %s;
const unsubscribe = async () => delete localStorage.siteKey;
const subscription = { ...made, toJSON: () => made, unsubscribe };
Object.defineProperty(Notification, "permission", { get: () => localStorage.leave ?? "default" });
Notification.requestPermission = async () => (localStorage.leave = "granted");
PushManager.prototype.getSubscription = async () => (localStorage.siteKey ? subscription : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.siteKey = btoa(String.fromCharCode(...applicationServerKey));
    return subscription;
};
"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Safari/604.1"
# Chromium's headless shell has nowhere to show one. A whole Chromium shows them for real.
SCREEN = """async () => {
    if (await registration.showNotification("Trial").then(() => true, () => false)) {
        return (await registration.getNotifications()).forEach((each) => each.close());
    }
    const shown = new Map();
    registration.showNotification = async (title, options) =>
        shown.set(options.tag, { title, ...options, close: () => shown.delete(options.tag) });
    registration.getNotifications = async ({ tag } = {}) =>
        [...shown.values()].filter((each) => !tag || each.tag === tag);
}"""
SHOWN = """async (tag) => (await registration.getNotifications({ tag }))
    .map(({ title, body, renotify }) => [title, body, renotify])"""
TAP = """(tag) => new Promise(async (went) => {
    WindowClient.prototype.focus = async function () {
        went(["focus", new URL(this.url).pathname]);
    };
    clients.openWindow = async (path) => went(["open", path]);
    const [notification] = await registration.getNotifications({ tag });
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
})"""


@pytest.fixture
def service():
    with PushService() as running:
        yield running


@pytest.fixture
def server(make_server, service):
    return make_server(
        HASHED,
        FISH_TEST_PUSH_SERVICE=service.origin,
        FISH_HEARTBEAT_SECONDS=0.5,
        STATICFILES_DIRS=[str(ROOT / "games/static"), str(ROOT / "accounts/static")],
        STATICFILES_FINDERS=["django.contrib.staticfiles.finders.FileSystemFinder"],
    ).start()


class Worker:
    def __init__(self, page, origin):
        (self.worker,) = page.context.service_workers
        self.worker.evaluate(SCREEN)
        self.cdp, found = page.context.new_cdp_session(page), []
        self.cdp.on(
            "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
        )
        self.cdp.send("ServiceWorker.enable")
        wait_until(lambda: page.evaluate("true") and found)
        self.address = {"origin": origin, "registrationId": found[0]["registrationId"]}

    def show(self, message, buzzes=True):
        data = {**self.address, "data": json.dumps(message)}
        self.cdp.send("ServiceWorker.deliverPushMessage", data)
        expected = [[message["title"], message["body"], buzzes]]
        wait_until(lambda: self.worker.evaluate(SHOWN, message["tag"]) == expected)

    def tap(self, message):
        return self.worker.evaluate(TAP, message["tag"])


def test_a_phone_is_told_only_while_nobody_looks_at_it(server, service, new_page):
    ann, ben = make_users("ann", "ben")
    table = started_table([ann, ben], first=1, turn_seconds=DAY)
    device, path = (
        service.new_device(wait_until(PushKey.objects.first).public),
        f"/tables/{table.id}/",
    )
    page = new_page(ann, phone=True, service_workers="allow", permissions=["notifications"])
    page.add_init_script(DEVICE)
    made = json.dumps({"endpoint": device.endpoint, "keys": device.keys})
    page.add_init_script(SUBSCRIBING % made)
    page.goto(path)
    offer = page.get_by_role("button", name="Notify me")
    expect(offer).to_be_visible()
    assert page.evaluate("localStorage.leave") is None
    offer.click()
    until(page, "localStorage.siteKey")
    given = page.evaluate("localStorage.siteKey").translate(str.maketrans("+/", "-_", "="))
    assert given == device.site_key
    installed(page)
    worker = Worker(page, server.url)
    wait_until(lambda: page.evaluate("true") and Look.objects.count() == 2)

    table = pass_the_turn(table)
    wait_until(Notification.objects.exists)
    page.evaluate("device.hide(true)")
    wait_until(Notification.objects.filter(waiting=False).exists)
    table = pass_the_turn(pass_the_turn(table))
    boss, _ = make_club(0)
    members.join(boss.club, ann, boss.club.invite)
    night = make_night(boss, starts_at=timezone.now() + timedelta(minutes=10))
    asked = challenges.make(ben, ann, "go-fish", turn_seconds=DAY)
    wait_until(lambda: len(device.messages) >= 3)
    challenge, club_night, turn = sorted(device.take(), key=lambda each: each["tag"])
    assert (turn["title"], turn["occasion"] > 0) == ("It’s your turn.", True)
    for message in (challenge, club_night, turn):
        worker.show(message)
    worker.show(turn, buzzes=False)
    assert [worker.tap(each) for each in (challenge, club_night, turn)] == [
        ["open", "/friends/"],
        ["open", f"/events/{night.pk}/"],
        ["focus", path],
    ]

    page.goto("/notifications/")
    switch = page.get_by_role("checkbox", name="Notify me on this device")
    expect(switch).to_be_checked()
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    switch.uncheck()
    wait_until(lambda: page.evaluate("true") and not Subscription.objects.exists())
    challenges.refuse(asked.pk, ann)
    pass_the_turn(table)
    page.goto(f"/tables/{waiting_table([ann, None], turn_seconds=DAY).id}/")
    expect(offer).to_be_visible()

    iphone = new_page(ann, phone=True, user_agent=IPHONE, service_workers="block")
    iphone.add_init_script("delete window.PushManager")
    iphone.goto(f"/clubs/{boss.club.pk}/")
    expect(iphone.locator("[data-notify]")).to_contain_text("Add to Home Screen")
    expect(iphone.locator("[data-notify]")).to_be_visible()
