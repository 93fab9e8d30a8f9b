"""From a report to its answer."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import sanctions
from accounts.models import Decision, User
from games.clubs import access, clubs, nights
from games.common.refusals import Refusal
from games.models import Block, Club, Member, Night, Report
from games.moderation import banners, reports
from games.moderation.cases import open_reports
from tests.accounts.helpers import become_guest, client_of, log_in, make_account, sign_up, who
from tests.clubs.helpers import make_night
from tests.factories import make_users, waiting_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def desk():
    return client_of(User.objects.create_user("molly", is_moderator=True))


@pytest.fixture
def pest():
    return make_account("Stinker")


def report(reporter, user, reason="name", **fields):
    return client_of(reporter).post(
        f"/players/{user.username}/report/", {"reason": reason} | fields
    )


def answer(desk, do, **fields):
    fields |= {"do": do, "read": " ".join(str(each.pk) for each in open_reports())}
    return desk.post(f"/moderation/reports/{Report.objects.earliest('pk').pk}/", fields)


def test_reports_reach_the_queue_as_one_case_and_as_text(ann, bob, pest, desk):
    table, elsewhere = waiting_table([ann, pest]), waiting_table([bob, None], private=True)
    for _ in range(2):
        report(ann, pest, "pestering", note="<b>again</b>", table=table.id, block="on")
    report(bob, pest, table=elsewhere.id)
    page = desk.get("/moderation/")
    (case,) = page.context["page"]
    assert [each.table_id for each in case.reports] == [table.id, None]
    assert "&lt;b&gt;again" in page.text
    assert Block.objects.get().blocker == ann
    assert [answer(desk, "dismiss").status_code for _ in range(2)] == [302, 409]
    assert not open_reports().exists()
    assert "found nothing to do about <bdi>Stinker" in desk.get("/moderation/record/").text


def test_reports_have_limits_and_a_refusal_keeps_the_note(ann, pest):
    assert report(ann, ann).status_code == 403
    assert report(ann, pest, "whim").status_code == 400
    assert report(ann, pest, note="x" * 301).status_code == 400
    for user in make_users(*(f"p{number}" for number in range(reports.MAX_A_DAY))):
        reports.report(ann, user, "name")
    refused = report(ann, pest, note="my words", block="on")
    assert (refused.status_code, "my words" in refused.text) == (429, True)
    assert Block.objects.exists()


def test_a_renamed_player_is_told_and_can_log_in_by_a_name_that_nobody_can_take(ann, pest, desk):
    report(ann, pest)
    report(ann, pest, "cheating")
    for bad in ("ANN", "sh1thead", "admin", "no spaces"):
        assert answer(desk, "rename", name=bad).status_code == 400
    answer(desk, "rename")
    pest.refresh_from_db()
    assert [each.reason for each in open_reports()] == ["cheating"]
    decision = Decision.objects.get()
    assert (decision.moderator.username, decision.name) == ("molly", "Stinker")
    assert decision.new_name == pest.username != "Stinker"

    assert "already has that name" in sign_up(Client(), "stinker").text
    log_in(browser := Client(), "stinker")
    assert who(browser) == pest
    ((_, banner),) = banners.banners_for([pest.pk])
    assert pest.username in banner.text
    browser.post(banner.buttons[0].url)
    assert not list(banners.banners_for([pest.pk]))


def test_a_guest_is_renamed_too(ann, desk):
    guest = become_guest(Client(), "Stinker")
    report(ann, guest)
    answer(desk, "rename")
    guest.refresh_from_db()
    assert guest.needs_name
    assert not User.objects.answering_to("Stinker").exists()


@pytest.mark.parametrize("lifted_by", ["the job", "logging in"])
def test_a_timed_ban_lifts_itself_and_costs_no_club(
    ann, pest, desk, lifted_by, django_capture_on_commit_callbacks
):
    clubs.found(pest, "Reel Deal")
    browser = client_of(pest)
    report(ann, pest, "spoiling")
    with django_capture_on_commit_callbacks(execute=True):
        answer(desk, "ban", length="day")
    sanctions.lift_bans_that_have_run_out()
    assert who(browser).is_anonymous
    assert "banned it until" in log_in(browser, "Stinker").text
    assert "banned it until" not in log_in(browser, "Stinker", "a guess").text

    User.objects.filter(pk=pest.pk).update(banned_until=timezone.now())
    if lifted_by == "the job":
        sanctions.lift_bans_that_have_run_out()
        assert Client().get("/players/Stinker/").status_code == 200
    log_in(browser, "Stinker")
    assert who(browser) == pest
    assert Member.objects.get().owns
    assert [each.kind for each in Decision.objects.order_by("pk")] == ["banned", "ban_ended"]


def test_a_ban_for_good_replaces_a_timed_one_and_can_be_lifted(pest, desk):
    for length in ("hour", "ever"):
        desk.post("/moderation/players/Stinker/", {"do": "ban", "length": length})
    assert User.objects.filter(pk=pest.pk, is_active=False, banned_until=None).exists()
    desk.post("/moderation/players/Stinker/", {"do": "lift"})
    assert User.objects.get(pk=pest.pk).is_active


def test_a_moderator_neither_sees_nor_answers_a_report_about_themselves(ann, desk):
    User.objects.create_user("max", is_moderator=True)
    report(ann, who(desk), note="a secret")
    for page in ("/moderation/", "/moderation/players/molly/"):
        assert "a secret" not in desk.get(page).text
    assert answer(desk, "dismiss").status_code == 403
    assert desk.post("/moderation/players/max/", {"do": "ban", "length": "day"}).status_code == 403


def test_the_admin_s_bans_are_in_the_record(pest):
    operator = User.objects.create_superuser("olive")
    action = {"action": "ban", "_selected_action": pest.pk}
    client_of(operator).post("/admin/accounts/user/", action)
    assert Decision.objects.filter(moderator=operator, user=pest, kind="banned").exists()


def test_clubs_and_nights_are_filtered_reported_by_insiders_and_renamed(ann, bob, desk):
    with pytest.raises(Refusal, match="rude"):
        clubs.found(ann, "The Sh1t Club")
    club, now = clubs.found(ann, "Stinkers").club, timezone.now()
    night = make_night(access.visit(club.pk, ann), name="Smelly", weekly=True)
    nights.keep_the_calendar()
    for kind, subject in (("clubs", club), ("events", night)):
        address = f"/{kind}/{subject.pk}/report/"
        for method in (client_of(bob).get, client_of(bob).post):
            hidden = method(address)
            assert hidden.status_code == method(f"/{kind}/nosuchthing/report/").status_code == 404
            assert subject.name not in hidden.text
        assert client_of(ann).post(address).status_code == 302
        assert subject.name in desk.get("/moderation/").text
        assert answer(desk, "ban", length="day").status_code == 400
        answer(desk, "rename", name="Tuesdays")
        assert not open_reports().exists()
        Report.objects.update(closed_at=now - timedelta(days=91))
        reports.clean_up()
    assert {each.name for each in (*Club.objects.all(), *Night.objects.all())} == {"Tuesdays"}
    assert Decision.objects.count() == 2
