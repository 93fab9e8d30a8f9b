"""Founding, joining and leaving, and what becomes of a club when an account does."""

import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.test import Client
from django.utils import timezone

from accounts import lifecycle, signals
from accounts.guests import delete_stale_guests
from accounts.models import User
from games.clubs import access, attendance, clubs, limits, members, standings
from games.clubs.names import clean_name
from games.common.refusals import Refusal
from games.models import Club, Member, Role
from tests.accounts.helpers import PASSWORD, become_guest, client_of, make_account, streamed
from tests.clubs.helpers import enter, make_club, make_night, play_round, ratings
from tests.factories import make_users

pytestmark = pytest.mark.django_db


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def owner_of(club):
    return club.members.get(role=Role.OWNER).user.username


def refused(function, *args):
    with pytest.raises(Refusal) as refusal:
        function(*args)
    return refusal.value.code


@pytest.mark.parametrize("name", ["", " ", "!!!", "x" * 51, "a\0b", "a\u202eb", "a\ud800"])
def test_a_bad_name_is_refused(name):
    assert refused(clean_name, name) == "bad_name"


def test_a_name_is_tidied_and_may_be_in_any_alphabet():
    assert clean_name("  Рыба\n& Cafe\u0301 🐟 ") == "Рыба & Café 🐟"


def test_only_the_current_link_lets_people_in_and_never_someone_removed(ann):
    boss, (member,) = make_club(1)
    old = boss.club.invite
    clubs.renew_invite(boss)
    boss.club.refresh_from_db()
    assert refused(members.join, boss.club, ann, old) == "not_found"
    assert Client().get(f"/clubs/join/{old}/").status_code == 404
    assert members.join(boss.club, ann, boss.club.invite) == members.join(boss.club, ann)

    members.set_role(boss, member.me.pk, Role.REMOVED)
    assert refused(members.join, boss.club, member.me.user, boss.club.invite) == "removed"
    members.set_role(boss, member.me.pk, Role.MEMBER)
    assert refused(access.visit, boss.club.pk, member.me.user) == "not_found"
    assert members.join(boss.club, member.me.user, boss.club.invite).me == member.me


def test_limits_are_above_a_large_club_and_are_kept(monkeypatch, ann):
    assert limits.MAX_MEMBERS > 200
    assert limits.MAX_AT_A_NIGHT > 100
    boss, people = make_club(3)
    monkeypatch.setattr(limits, "MAX_MEMBERS", 4)
    monkeypatch.setattr(limits, "MAX_AT_A_NIGHT", 2)
    monkeypatch.setattr(limits, "MAX_CLUBS_A_PERSON", 1)
    monkeypatch.setattr(limits, "MAX_NIGHTS_TO_COME", 1)
    assert refused(members.join, boss.club, ann, boss.club.invite) == "club_full"
    assert refused(make_night, boss, people) == "event_full"
    assert refused(make_night, boss) == "too_many_events"
    assert refused(clubs.found, boss.me.user, "Another") == "too_many_clubs"
    page = Client().post(f"/clubs/join/{boss.club.invite}/", {"nickname": "Jo"})
    assert "This club is full" in page.text
    assert not User.objects.filter(is_guest=True).exists()


def test_only_the_owner_makes_and_unmakes_organisers():
    boss, (helper, other, member) = make_club(3)
    for each in (helper, other):
        members.set_role(boss, each.me.pk, Role.ORGANISER)
    assert refused(members.set_role, member, other.me.pk, Role.REMOVED) == "not_organiser"
    for whom, role in [(other, "removed"), (boss, "removed"), (member, "organiser")]:
        assert refused(members.set_role, helper, whom.me.pk, role) == "not_owner"
    assert refused(members.set_role, boss, boss.me.pk, Role.MEMBER) == "needs_owner"
    members.set_role(boss, member.me.pk, Role.OWNER)
    assert owner_of(boss.club) == "p02"
    assert refused(clubs.disband, boss) == "not_owner"


def test_a_club_always_has_an_owner_and_goes_with_its_last_member(committed):
    boss, (first, second, organiser) = make_club(3)
    User.objects.filter(pk=first.me.user_id).update(is_guest=True)
    members.set_role(boss, organiser.me.pk, Role.ORGANISER)
    play_round(boss, make_night(boss, [first, second]))
    members.leave(boss)
    assert owner_of(boss.club) == "p02"
    with committed():
        lifecycle.ban(organiser.me.user)
    assert owner_of(boss.club) == "p01"  # An account comes before a guest.
    lifecycle.delete_account(second.me.user)  # Unheard, as in a crash.
    members.keep_clubs_running()
    assert owner_of(boss.club) == "p00"
    members.leave(first)
    assert not Club.objects.exists()


def test_a_lone_owner_s_ban_keeps_the_club_for_whoever_comes_next(committed, ann):
    boss, _ = make_club(0)
    clubs.set_public(boss, True)
    with committed():
        lifecycle.ban(boss.me.user)
    assert not Club.objects.get().public
    assert members.join(boss.club, ann, boss.club.invite).me.owns


def test_an_owner_banned_for_a_time_keeps_the_club_when_someone_joins(committed, ann):
    boss, _ = make_club(0)
    with committed():
        lifecycle.ban(boss.me.user, timezone.now() + timedelta(hours=1))
    members.join(boss.club, ann, boss.club.invite)
    assert owner_of(boss.club) == "p-owner"


@pytest.mark.parametrize(("size", "heir"), [(1, "p00"), (2, "p01")])
def test_a_member_banned_for_a_time_inherits_the_club_if_nobody_else_can(committed, size, heir):
    boss, (banned, *_) = make_club(size)
    with committed():
        lifecycle.ban(banned.me.user, timezone.now() + timedelta(hours=1))
    members.leave(boss)
    assert owner_of(boss.club) == heir


def test_someone_deleted_banned_or_removed_leaves_the_standings_whole(committed):
    boss, (a, b, c, d) = make_club(4)
    for other in (b, c, d):
        enter(boss, (a, 9), (other, 4))
    before = ratings(boss.club)
    with committed():
        lifecycle.delete_account(b.me.user)
        lifecycle.ban(c.me.user)
    members.set_role(boss, d.me.pk, Role.REMOVED)
    before["Deleted player"] = before.pop("p01")
    assert ratings(boss.club) == before
    for page in ("", "ladder/", "games/", "members/"):
        assert "p01" not in client_of(boss.me.user).get(f"/clubs/{boss.club.pk}/{page}").text


def guest_in(club, name="Granny Jo"):
    browser = Client()
    browser.post(f"/clubs/join/{club.invite}/", {"nickname": name})
    return browser, access.visit(club.pk, User.objects.get(nickname=name))


def test_a_guest_is_never_cleared_away_and_keeps_their_standing_on_signing_up(committed):
    boss, (rival,) = make_club(1)
    browser, guest = guest_in(boss.club)
    enter(boss, (guest, 9), (rival, 4))
    User.objects.update(date_joined="2020-01-01T00:00Z")
    assert delete_stale_guests() == 0
    with committed():
        fields = {"username": "josephine", "password1": PASSWORD, "password2": PASSWORD}
        browser.post("/accounts/signup/", fields)
    assert ratings(boss.club) == {"josephine": 1520, "p00": 1480}


def test_logging_in_brings_a_guest_s_club_along(committed):
    account, browser = make_account("josephine"), Client()
    guest = clubs.found(become_guest(browser, "Jo"), "The Family")
    with committed():
        browser.post("/accounts/login/", {"login": "josephine", "password": PASSWORD})
    assert access.visit(guest.club.pk, account).me.owns


def test_a_guest_who_was_a_member_already_becomes_one_player():
    boss, (jo, rival) = make_club(2)
    _, guest = guest_in(boss.club)
    members.set_role(boss, guest.me.pk, Role.OWNER)
    night = make_night(boss, [guest])
    enter(boss, (guest, 9), (rival, 4))
    enter(boss, (jo, 9), (rival, 4))
    signals.guest_logged_in.send(None, guest_id=guest.me.user_id, user_id=jo.me.user_id)
    assert ratings(boss.club) == {"p00": 1538, "p01": 1462}
    assert owner_of(boss.club) == "p00"
    assert night.check_ins.get().member == jo.me
    assert not Member.objects.get(pk=guest.me.pk).is_current


def test_coming_back_as_a_guest_and_logging_in_keeps_one_s_team():
    boss, (jo, *others) = make_club(4)
    night = make_night(boss, [jo, *others], format="swiss")
    play_round(boss, night)
    _, guest = guest_in(boss.club)
    attendance.check_out(jo, night)
    signals.guest_logged_in.send(None, guest_id=guest.me.user_id, user_id=jo.me.user_id)
    play_round(boss, night)
    assert [len(row.games) for row in standings.of(night)] == [2, 2, 2, 2]


def test_the_export_has_one_s_own_rows_and_nobody_else_s():
    boss, (a, b) = make_club(2)
    play_round(boss, make_night(boss, [a, b]))
    enter(a, (a, 9), (b, 4))
    (stranger,) = make_users("stranger")

    def counts(user):
        files = ZipFile(io.BytesIO(streamed(client_of(user).get("/accounts/export/"))))
        return {
            name.removesuffix(".ndjson"): len(list(map(json.loads, files.read(name).splitlines())))
            for name in files.namelist()
            if name.startswith("club")
        }

    assert counts(a.me.user) == {
        "clubs": 1,
        "club-ladders": 1,
        "club-games": 2,
        "club-games-entered": 1,
        "club-check-ins": 1,
        "club-seats": 1,
        "club-placings": 0,
        "club-calendars": 0,
    }
    assert set(counts(stranger).values()) == {0}
