"""Copies of a form that arrive together, at different processes, or after a restart."""

from concurrent.futures import ThreadPoolExecutor

from accounts.models import User
from games.models import Club
from tests.harness.clients import Http
from tests.harness.forms import Browser


def test_copies_of_a_visitor_s_form_make_one_guest_and_one_club(make_server):
    servers = [make_server().start() for _ in "ab"]
    form = Browser().form("/clubs/", to="/clubs/").typing({"name": "Anglers"})
    cookies = {"csrftoken": form.browser.cookies["csrftoken"].value}

    def send(server):
        with Http(server) as visitor:
            visitor.cookies.update(cookies)
            page = visitor.post(form.action, data=form.fields)
            return page.status_code, page.url.removeprefix(server.url)

    with ThreadPoolExecutor(6) as pool:
        ended_on = set(pool.map(send, servers * 3))
    servers[0].restart()
    ended_on.add(send(servers[0]))
    assert ended_on == {(200, f"/clubs/{Club.objects.get().pk}/")}
    assert User.objects.count() == 1
