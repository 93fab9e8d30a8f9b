"""Reports, blocks and decisions that are sent after the site has moved on."""

import logging
from datetime import timedelta

import pytest
from django.test import Client

from accounts import lifecycle, sanctions
from accounts.models import Decision, User
from games.clubs import clubs
from games.friends import follows
from games.models import Block, Challenge, Follow, Report
from games.moderation import blocking, reports
from games.moderation.cases import Desk, open_reports
from tests.accounts.helpers import become_guest, client_of, log_in, make_account, sign_up
from tests.clubs.helpers import make_night
from tests.factories import started_table
from tests.harness.forms import Browser

pytestmark = pytest.mark.django_db


@pytest.fixture
def molly():
    return User.objects.create_user("molly", is_moderator=True)


@pytest.fixture
def pest():
    return make_account("Stinker")


@pytest.mark.parametrize(
    ("page", "button"),
    [
        *(("/moderation/", button) for button in ("Nothing to do", "Rename", "Ban")),
        *(("/moderation/players/Stinker/", button) for button in ("Rename", "Ban")),
    ],
)
def test_a_decision_closes_only_the_reports_that_were_on_screen(six, pest, molly, page, button):
    for reporter in six[:2]:
        reports.report(reporter, pest, "name")
    form = Browser(molly).form(page, button)
    reports.report(six[2], pest, "name", "from someone new")
    reports.report(six[0], pest, "name", "more from the first")
    assert form.send().status_code == 302
    assert {each.note for each in open_reports()} == {"from someone new", "more from the first"}


def test_a_decision_does_not_undo_one_that_was_made_since(pest, molly):
    page, browser = "/moderation/players/Stinker/", Browser(molly)
    rename, ban = browser.form(page, "Rename"), browser.form(page, "Ban")
    sanctions.rename(molly, pest, "Sweetpea")
    sanctions.ban(molly, pest, timedelta(days=1))
    lift = browser.form(page, "Lift the ban")
    sanctions.ban(molly, pest)
    assert [form.send().status_code for form in (rename, ban, lift)] == [409] * 3
    pest.refresh_from_db()
    assert (pest.username, pest.is_active, pest.banned_until) == ("Sweetpea", False, None)


@pytest.mark.parametrize("notes", [("", ""), ("", "two"), ("one", ""), ("same", "same")])
def test_one_player_reported_from_two_tables_keeps_both(ann, pest, molly, notes):
    tables = [started_table([ann, pest]).id for _ in notes]
    for table, note in [*zip(tables, notes, strict=True)] * 2:
        fields = {"reason": "cheating", "table": table, "note": note}
        assert client_of(ann).post("/players/Stinker/report/", fields).status_code == 302
    (case,) = Desk(molly).cases()
    assert [(r.table_id, r.note) for r in case.reports] == [*zip(tables, notes, strict=True)]


def rename_and_give_the_name_away(user):
    """As an operator can, in the admin."""
    User.objects.filter(pk=user.pk).update(username="Sweetpea")
    return make_account(user.username)


def report_and_block_forms(reporter, subject):
    browser = Browser(reporter)
    people = f"/tables/{started_table([reporter, subject]).id}/people/"
    link = browser.get(people).text.split("/report/?")[1].split('"')[0].replace("&amp;", "&")
    report = browser.form(f"/players/{subject.username}/report/?{link}", "Send the report")
    return report.typing({"reason": "pestering", "note": "my words"}), browser.form(people, "Block")


@pytest.mark.parametrize("change", ["renamed", "name taken", "banned", "signed up", "logged in"])
def test_a_report_and_a_block_find_their_subject_whatever_has_become_of_them(
    ann, pest, molly, change, django_capture_on_commit_callbacks
):
    theirs = Client()
    subject = become_guest(theirs, "Jo") if change in ("signed up", "logged in") else pest
    forms = report_and_block_forms(ann, subject)
    with django_capture_on_commit_callbacks(execute=True):
        {
            "renamed": lambda: sanctions.rename(molly, pest, ""),
            "name taken": lambda: rename_and_give_the_name_away(pest),
            "banned": lambda: sanctions.ban(molly, pest, timedelta(hours=1)),
            "signed up": lambda: sign_up(theirs, "Joanna"),
            "logged in": lambda: log_in(theirs, "Stinker"),
        }[change]()
    assert [form.send().status_code for form in forms] == [302, 302]
    meant = pest if change == "logged in" else subject
    report = Report.objects.get()
    assert (report.user, report.note, bool(report.table_id)) == (meant, "my words", True)
    assert Block.objects.get().blocked == meant


def test_an_address_that_was_typed_follows_a_moderator_s_renaming(ann, pest, molly):
    sanctions.rename(molly, pest, "Sweetpea")
    assert client_of(ann).post("/players/Stinker/block/").status_code == 302
    assert Block.objects.get().blocked == pest
    for who in (str(molly.pk), f"{molly.pk}:made-up", "\0"):
        assert client_of(ann).post("/players/molly/block/", {"who": who}).status_code == 404


def test_no_form_lands_on_whoever_took_the_name(six, pest, molly):
    follows.follow(six[1], pest)
    blocking.block(six[2], pest)
    forms = [
        Browser(six[0]).form("/players/Stinker/", "Follow"),
        Browser(six[1]).form("/players/Stinker/", "Stop following"),
        Browser(six[2]).form("/safety/", "Unblock"),
        Browser(six[3]).form("/players/Stinker/challenge/", "Send the challenge"),
    ]
    ban = Browser(molly).form("/moderation/players/Stinker/", "Ban")
    rename_and_give_the_name_away(pest)
    assert [form.send().status_code for form in forms] == [302] * 4
    assert (Follow.objects.get().follower, Follow.objects.get().followed) == (six[0], pest)
    assert not Block.objects.exists()
    assert Challenge.objects.get().opponent == pest
    ban.send()
    assert User.objects.get(is_active=False) == pest


def test_nothing_lands_on_whoever_took_a_deleted_player_s_name(ann, pest):
    forms = report_and_block_forms(ann, pest)
    lifecycle.delete_account(pest)
    make_account("Stinker")
    for form in forms:
        assert "has gone" in form.send(follow=True).text
    assert not Report.objects.exists()
    assert not Block.objects.exists()


def test_a_report_about_the_only_moderator_reaches_the_operator_unsigned(ann):
    olive = User.objects.create_superuser("olive")
    table = started_table([ann, olive])
    reports.report(ann, olive, "cheating", "she peeks", table.id)
    browser = Browser(olive)
    assert "1 report is waiting" in browser.get("/accounts/").text
    page = browser.get("/moderation/").text
    assert ("she peeks" in page, ">ann<" in page, table.id in page) == (True, False, False)
    form = browser.form("/moderation/", "Nothing to do")

    oscar = User.objects.create_superuser("oscar")
    assert "she peeks" not in browser.get("/moderation/").text
    assert form.send().status_code == 403
    assert ">ann<" in Browser(oscar).get("/moderation/").text

    lifecycle.ban(oscar)
    assert form.send().status_code == 302
    assert Decision.objects.get().moderator == olive


def test_the_log_tells_of_reports_that_are_on_no_desk(ann, bob, molly, caplog):
    caplog.set_level(logging.WARNING)
    reports.report(ann, bob, "name")
    assert caplog.messages == []
    reports.report(ann, molly, "name")
    reports.clean_up()
    assert [each.split(".")[0][-9:] for each in caplog.messages] == ["answer: 1"] * 2
    assert Desk(User.objects.create_superuser("olive")).waiting() == 2


def test_a_moderator_neither_sees_nor_answers_reports_about_their_own_club(ann, molly):
    visit = clubs.found(molly, "Stinkers")
    for subject in (visit.club, make_night(visit, [])):
        reports.report(ann, subject, "name", "a secret")
    desk = client_of(molly)
    assert "a secret" not in desk.get("/moderation/").text
    assert Desk(molly).waiting() == 0
    for report in Report.objects.all():
        for do in ("dismiss", "rename"):
            fields = {"do": do, "name": "Stinkers"}
            assert desk.post(f"/moderation/reports/{report.pk}/", fields).status_code == 403
    assert Desk(User.objects.create_user("max", is_moderator=True)).waiting() == 2


def test_moderators_find_guests_by_the_names_that_pages_give_them(molly):
    desk, first = client_of(molly), become_guest(Client(), "Zoë Jo")
    assert first.username in desk.get("/moderation/", {"player": "zoë jo"}).url.replace("%7E", "~")
    second = become_guest(Client(), "Zoë Jo")
    page = desk.get("/moderation/", {"player": "Zoë Jo (2)"})
    assert page.context["found"] == [second, first]
    assert "No player has" not in page.text
    assert "No player has" in desk.get("/moderation/", {"player": "Zo\0"}).text
