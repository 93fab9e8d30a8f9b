"""People with a browser each. The test stands in for their sockets and for the site's jobs."""

import re
from datetime import UTC, datetime, timedelta
from itertools import count

from bs4 import BeautifulSoup
from django.core.cache import cache
from django.test import Client

from accounts import sanctions
from accounts.models import User
from games.clubs import attendance
from games.friends import challenges
from games.matchmaking import matcher
from games.models import Presence
from games.online import banners, sightings
from games.tables.presence import connections
from games.tables.setup import starting
from games.tables.state import loading
from games.tables.wire.presenting import table_view
from tests.accounts.helpers import become_guest, client_of, make_account, who
from tests.factories import connect

HEARTBEAT = 10
_TABLE_PAGE = re.compile(r"/tables/([a-z0-9]{12})/(pictures/)?")
_socket_ids = count()


class Person:
    def __init__(self, site, browser):
        self.site, self.browser = site, browser
        self.pk = who(browser).pk
        self.address = self.socket = None
        self.open("/")

    def __repr__(self):
        return f"<person {self.pk}>"

    @property
    def user(self):
        return User.objects.get(pk=self.pk)

    @property
    def sees_banners(self):
        return bool(self.pk and self.address and not self.address.endswith("/pictures/"))

    @property
    def at(self):
        """The id of the table whose page is open."""
        return self.socket and self.socket.table_id

    def open(self, address):
        """What a page's sockets do. With None, the browser is closed."""
        heard = self.sees_banners
        if self.socket:
            connections.disconnect_all([self.socket])
        self.address, self.socket = address, None
        if self.pk and (found := _TABLE_PAGE.fullmatch(address or "")):
            self.socket = connections.Connection(f"s{next(_socket_ids)}", found[1], self.pk)
            connect(self.socket)
        if self.sees_banners:
            sightings.record_sockets([self.pk], ())
        elif heard:
            sightings.record_sockets((), [self.pk])
        return self

    def go_to(self, table_id):
        return self.open(f"/tables/{table_id}/")

    def post(self, address, **fields):
        answer = self.browser.post(address, fields)
        if answer.status_code == 302:
            self.open(answer.url)
        return answer

    def command(self, name, table_id=None, **fields):
        """By the API, but without the minute's presence that a call gives a program."""
        table_id = table_id or self.at
        address = f"/api/v1/tables/{table_id}/{name}/"
        answer = self.browser.post(address, fields, content_type="application/json")
        Presence.objects.filter(user=self.pk, is_socket=False).delete()
        return answer

    def view(self, table_id=None):
        return table_view(loading.load(table_id or self.at), self.pk)

    @property
    def banners(self):
        return banners.banners_for([self.pk]).get(self.pk, [])

    @property
    def told(self):
        return [banner.text for banner in self.banners]

    @property
    def buttons(self):
        return {
            button.label: button for banner in reversed(self.banners) for button in banner.buttons
        }

    def press(self, button):
        """A banner's button, or its label."""
        button = self.buttons[button] if isinstance(button, str) else button
        if button.post:
            return self.post(button.url, **button.fields, next=self.address)
        answer = self.browser.get(button.url)
        self.open(button.url)
        return answer

    def offers(self, page, address):
        """Whether the page has a link to this address, or a live button that posts to it."""
        soup = BeautifulSoup(self.browser.get(page).text, "html.parser")
        targets = [link["href"] for link in soup.select("main a[href]")]
        for button in soup.select("main button:not([disabled], [type=button])"):
            form = (
                soup.find(id=button["form"]) if button.get("form") else button.find_parent("form")
            )
            targets.append(button.get("formaction") or form.get("action", page))
        return address in (target.split("?")[0] for target in targets)

    def join_queue(self, variant="go-fish"):
        return self.post("/queue/", variant=variant)

    def challenge(self, other, **fields):
        return self.post(f"/players/{other.user.username}/challenge/", variant="go-fish", **fields)

    def block(self, other):
        return self.post(f"/players/{other.user.username}/block/", next="/")

    def open_table(self, seats=2, **fields):
        self.post("/tables/new/", variant="go-fish", seats=seats, **fields)
        return self.at

    def sit(self, table_id):
        return self.go_to(table_id).post(f"/tables/{table_id}/")


class Site:
    def __init__(self):
        self.people, self._now = [], datetime.now(UTC)

    def tick(self):
        self._now += timedelta(microseconds=50)
        return self._now

    def accounts(self, *names):
        return [self._add(client_of(make_account(name))) for name in names]

    def guest(self, name):
        browser = Client()
        become_guest(browser, name)
        return self._add(browser)

    def wait(self, seconds, each_step=lambda: None):
        """Open pages beat, and the jobs run."""
        while seconds > 0:
            self._now += timedelta(seconds=min(seconds, HEARTBEAT))
            seconds -= HEARTBEAT
            cache.clear()
            sockets = [person.socket for person in self.people if person.socket]
            connections.renew_leases({socket.table_id for socket in sockets}, sockets)
            sightings.record_sockets([each.pk for each in self.people if each.sees_banners], ())
            self.run_jobs()
            each_step()

    def skip(self, **time):
        """With every browser closed."""
        for person in self.people:
            person.open(None)
        self._now += timedelta(**time)
        cache.clear()
        self.run_jobs()

    def run_jobs(self):
        matcher.run()
        challenges.settle()
        starting.deal_for_absent_hosts()
        attendance.find_no_shows()
        sanctions.lift_bans_that_have_run_out()

    def _add(self, browser):
        self.people.append(Person(self, browser))
        return self.people[-1]
