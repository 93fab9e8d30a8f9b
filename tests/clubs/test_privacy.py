"""An outsider learns nothing of a private club, even with its ids in hand."""

import re

import pytest
from django.test import Client

from games.clubs import api, clubs, members, news
from games.clubs.pages import calendar, files, past, planning, results
from games.clubs.pages import club as club_pages
from games.clubs.pages import night as night_pages
from games.common.refusals import Refusal
from games.live import notices
from games.models import Role
from games.online import banners
from games.tables import commands
from games.tables.wire import announcing
from tests.access.world import ROUTES, World
from tests.accounts.helpers import client_of, make_account
from tests.clubs.helpers import enter, make_club, make_night, play_round, seat
from tests.factories import play_on

pytestmark = pytest.mark.django_db
NAME = "Secret Anglers"
FIXED_TEXT = ("/api/docs/", "/api/schema/", "/rules/", "/faq/")


@pytest.fixture
def club():
    """With a finished round, one in play, a club table, a game by hand, and two ex-members."""
    boss, (a, b, c, left, removed) = make_club(5, NAME)
    night = make_night(boss, [a, b, c], seats=4, name="Moonlit Meeting")
    tables = [*play_round(boss, night), *seat(boss, night), clubs.open_table(a)]
    game = enter(boss, (a, 9), (left, 4))
    members.leave(left)
    members.set_role(boss, removed.me.pk, Role.REMOVED)
    return boss, night, tables, game, [left.me.user, removed.me.user]


def paths(club_id, night_id, game):
    for module in (club_pages, night_pages, results, api, calendar, files, past, planning):
        prefix = "/api/v1/" if module is api else "/"
        for route in map(str, (each.pattern for each in module.urlpatterns)):
            if "<" in route:
                of_a_night = route.startswith("events/")
                route = re.sub(r"<int:\w+>", str(game), route)
                yield prefix + re.sub(r"<.*?>", night_id if of_a_night else club_id, route)


def answer(browser, method, path, *ids):
    as_json = {"content_type": "application/json"} if path.startswith("/api/") else {}
    fields = {"do": "check-in", "invite": "wrong"}
    response = browser.get(path) if method == "GET" else browser.post(path, fields, **as_json)
    text = re.sub(r"\b[A-Za-z0-9]{64}\b", "csrf", response.text)
    return response.status_code, re.sub("|".join(ids), "id", text)


def test_each_of_its_routes_answers_as_for_a_club_that_does_not_exist(club):
    boss, night, _, game, former = club
    real, unreal = (boss.club.pk, night.pk), ("a" * 12, "b" * 12)
    pairs = list(zip(paths(*real, game.pk), paths(*unreal, game.pk), strict=True))
    assert len(pairs) > 25
    for browser in (Client(), *map(client_of, former)):
        for path, nowhere in pairs:
            for method in ("GET", "POST"):
                got = answer(browser, method, path, *real)
                assert got == answer(browser, method, nowhere, *unreal), (method, path)
                assert got[0] in (401, 404, 405)


def test_no_other_page_or_route_lists_it_until_it_is_public(club):
    boss, night, tables, _, former = club
    world, outsider = World(), client_of(former[1])
    world.users["host"] = boss.club.members.get(user__username="p00").user
    secrets = [NAME, night.name, boss.club.pk, boss.club.invite, night.pk]
    secrets += [table.id for table in tables]

    def found():
        reads = (r for r in ROUTES if r.method == "GET" and not r.path.startswith(FIXED_TEXT))
        everything = b"".join(world.send(outsider, route).body for route in reads)
        return {secret for secret in secrets if secret.encode() in everything}

    assert found() == set()
    clubs.set_public(boss, True)
    assert found() == set(secrets) - {boss.club.invite, night.name}
    clubs.set_public(boss, False)
    assert found() == set()


def test_a_table_s_link_shows_that_table_and_nothing_of_the_club(club):
    boss, night, tables, _, _ = club
    outsider = make_account("outsider")
    for table in tables:
        for path in (
            f"/tables/{table.id}/",
            f"/api/v1/tables/{table.id}/",
            f"/replays/{table.id}/",
        ):
            text = client_of(outsider).get(path).text
            assert not [each for each in (NAME, boss.club.pk, night.pk) if each in text], path
    assert night.pk in client_of(boss.me.user).get(f"/tables/{tables[1].id}/").text
    assert banners.banners_for([outsider.pk]) == {}
    with pytest.raises(Refusal):
        commands.perform(tables[1].id, outsider.pk, "take-over")


def test_sockets_hear_only_of_its_tables_and_of_their_own_calls(
    monkeypatch, django_capture_on_commit_callbacks
):
    heard = []
    monkeypatch.setattr(notices, "_outlet", heard.append)
    boss, people = make_club(2, NAME)
    with django_capture_on_commit_callbacks(execute=True):
        (table,) = play_round(boss, make_night(boss, people))
    assert {notice["group"] for notice in heard} == {
        announcing.table_group(table.id),
        banners.GROUP,
        news.GROUP,  # It names the night, for the server to redraw its pages.
    }
    called = {user for notice in heard for user in notice.get("users", ())}
    assert called == {visit.me.user_id for visit in people}
    assert NAME not in str(heard)
    assert boss.club.pk not in str(heard)


def test_a_public_club_s_invitation_is_still_for_its_members(club):
    boss, night, _, game, _ = club
    clubs.set_public(boss, True)
    for path in paths(boss.club.pk, night.pk, game.pk):
        response = Client().get(path)
        assert response.status_code in (200, 403, 404, 405), path
        assert boss.club.invite.encode() not in response.getvalue(), path


def test_a_member_cannot_make_its_table_or_that_table_s_rematch_public():
    boss, (member,) = make_club(1, NAME)
    host, table = member.me.user, clubs.open_table(member)

    def publish(table_id):
        address = f"/api/v1/tables/{table_id}/settings/"
        return client_of(host).post(address, {"private": False}, content_type="application/json")

    assert publish(table.id).json()["code"] == "private_club"
    form = client_of(host).get(f"/tables/{table.id}/settings/").text
    assert re.search(r'<input[^>]*name="private"[^>]*disabled', form)
    changed = client_of(host).post(f"/tables/{table.id}/settings/", {"variant": "go-fish"})
    assert changed.status_code == 204
    commands.perform(table.id, boss.me.user_id, "join")
    commands.perform(table.id, host.pk, "fill", {"level": "easy"})
    play_on(commands.perform(table.id, host.pk, "start"))
    rematch = commands.perform(table.id, host.pk, "rematch").rematch_id
    assert publish(rematch).status_code == 403
    assert Client().get("/api/v1/tables/").json()["results"] == []
    clubs.set_public(boss, True)
    assert publish(clubs.open_table(member).id).status_code == 200
