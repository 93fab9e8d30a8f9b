"""A guest moves to a second device, loses both, and is given their seat on a third."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import SignInLink
from games.models import Presence, Sighting
from games.online import sightings
from games.tables.presence.attendance import present_seats
from games.tables.state import loading
from tests.accounts.helpers import become_guest
from tests.factories import make_users, started_table
from tests.harness.browser import assert_accessible, assert_no_sideways_scroll
from tests.harness.waiting import wait_until


def test_a_guest_follows_their_seat_from_device_to_device(new_page, server):
    (ann,), jo = make_users("ann"), become_guest(Client(), "Jo")
    table = started_table([ann, jo, "easy", "easy", "easy"], first=1, turn_seconds=None)
    address = f"{server.url}/tables/{table.id}/"
    phone, tablet = new_page(jo, phone=True), new_page()
    phone.goto(address)
    phone.get_by_role("button", name="Rules and settings").click()
    phone.get_by_role("button", name="Continue on another device").click()
    link = phone.get_by_label("Or send yourself this link").input_value()
    assert_no_sideways_scroll(phone)
    assert_accessible(phone)

    referrers = []
    tablet.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    tablet.goto(link)
    assert not SignInLink.objects.get().used
    tablet.get_by_role("button", name="Continue as Jo").click()
    expect(tablet).to_have_url(address)
    expect(tablet.locator("#prompt")).to_contain_text("Your turn")
    expect(phone.get_by_role("main")).to_contain_text("your other device is in")
    key = link.split("/")[-2]
    assert key not in "".join([*referrers, server.log])

    for device in (phone, tablet):
        device.goto("about:blank")
    wait_until(lambda: not (present_seats(table) or sightings.online_among([jo.pk])))
    earlier = timezone.now() - timedelta(minutes=3)
    Presence.objects.update(until=earlier)
    Sighting.objects.update(seen_at=earlier)
    host, new = new_page(ann), new_page(phone=True)
    for page in (host, new):
        page.goto(address)
    new.get_by_role("link", name="Get my seat back").click()
    new.get_by_role("button", name="I am Jo").click()
    expect(new.get_by_role("main")).to_contain_text("Waiting for ann")
    host.get_by_role("button", name="Give it back").click()
    expect(new).to_have_url(address)
    expect(new.locator("#prompt")).to_contain_text("Your turn")
    assert loading.load(table.id).seats[1].user_id != jo.pk
