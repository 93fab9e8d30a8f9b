"""Every club has someone who can run it, for as long as any of its members can."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import lifecycle, sanctions
from games.clubs import access, clubs, members
from games.common.refusals import Refusal
from games.models import Club, Game, Role, Table
from games.tables.commands import perform
from tests.accounts.helpers import become_guest, client_of, make_account
from tests.clubs.helpers import make_club

pytestmark = pytest.mark.django_db


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def roles(club):
    return {each.user.display_name: each.role for each in club.members.all()}


def join(club, user):
    return members.join(club, user, club.invite)


def lapse(guest):
    keys = guest.guest_sessions.values("session")
    Session.objects.filter(pk__in=keys).update(expire_date=timezone.now())


@pytest.mark.parametrize(
    ("how", "role"), [("lapse", Role.ORGANISER), ("log out", Role.ORGANISER), ("ban", Role.LEFT)]
)
def test_a_guest_who_cannot_come_back_hands_the_club_to_one_who_can(committed, client, how, role):
    owner = become_guest(client, "Jo")
    boss = clubs.found(owner, "Pond Life", "UTC")
    gone, _ = (join(boss.club, become_guest(Client(), name)) for name in ("Gone", "Here"))
    members.set_role(boss, gone.me.pk, Role.ORGANISER)
    lapse(gone.me.user)
    members.keep_clubs_running()
    assert roles(boss.club)["Jo"] == Role.OWNER

    with committed():
        if how == "lapse":
            lapse(owner)
            members.keep_clubs_running()
        elif how == "log out":
            assert "passes to another member" in client.get("/accounts/logout/").text
            client.post("/accounts/logout/")
        else:
            sanctions.ban(make_account("mod"), owner, timedelta(hours=1))
    assert roles(boss.club) == {"Jo": role, "Gone": Role.ORGANISER, "Here": Role.OWNER}


def test_a_club_that_nobody_can_run_waits_for_someone_with_its_link(ann):
    owner, other = become_guest(Client(), "Jo"), become_guest(Client(), "Al")
    boss = clubs.found(owner, "Pond Life", "UTC")
    clubs.set_public(boss, True)
    join(boss.club, other)
    lapse(owner)
    lapse(other)
    members.keep_clubs_running()
    assert not Club.objects.get().public
    assert join(boss.club, ann).me.owns


def test_a_club_that_turns_private_by_itself_takes_its_tables_off_the_lists(committed):
    owner = become_guest(Client(), "Jo")
    boss = clubs.found(owner, "Pond Life", "UTC")
    clubs.set_public(boss, True)
    played, _waiting = clubs.open_table(boss), clubs.open_table(boss)
    perform(played.id, owner.pk, "fill", {"level": "easy"})
    perform(played.id, owner.pk, "start")
    perform(played.id, owner.pk, "leave")
    assert Game.objects.filter(private=False).exists()
    lapse(owner)
    with committed():
        members.keep_clubs_running()
    assert not Table.objects.filter(private=False).exists()
    assert not Game.objects.filter(private=False).exists()


def test_a_club_is_not_handed_to_a_guest_who_has_gone():
    boss, _ = make_club(0)
    gone = join(boss.club, become_guest(Client(), "Gone"))
    page = f"/clubs/{boss.club.pk}/members/"
    assert "Make the owner" in client_of(boss.me.user).get(page).text
    lapse(gone.me.user)
    assert "Make the owner" not in client_of(boss.me.user).get(page).text
    with pytest.raises(Refusal, match="no longer come back"):
        members.set_role(boss, gone.me.pk, Role.OWNER)


def test_someone_stands_in_for_an_owner_who_is_banned_for_a_time(committed):
    boss, (first, second, _) = make_club(3)
    month = timezone.now() + timedelta(days=30)
    with committed():
        lifecycle.ban(boss.me.user, month)
    assert roles(boss.club) == {
        "p-owner": Role.OWNER,
        "p00": Role.ORGANISER,
        "p01": Role.MEMBER,
        "p02": Role.MEMBER,
    }
    members.leave(access.visit(boss.club.pk, first.me.user))
    assert roles(boss.club)["p01"] == Role.ORGANISER
    with committed():
        lifecycle.ban(second.me.user, month)
    assert roles(boss.club)["p02"] == Role.ORGANISER


def test_the_ban_dialog_says_that_any_ban_ends_a_guest():
    moderator = client_of(make_account("mod", is_moderator=True))
    for player in (become_guest(Client(), "Jo"), make_account("joe")):
        page = moderator.get(f"/moderation/players/{player.username}/")
        assert page.status_code == 200
        assert ("ends a guest for good" in page.text) == player.is_guest
