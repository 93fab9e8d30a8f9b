"""Continuing on another device, and an operator's link."""

import re
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client

from accounts import lifecycle, sign_in_links
from accounts.credentials import revoked
from accounts.guests import delete_stale_guests
from accounts.models import Decision, SignInLink, User
from accounts.returning import can_come_back
from games.clubs import clubs
from games.models import Member
from games.tables.state import loading
from tests.accounts.helpers import (
    PASSWORD,
    become_guest,
    client_of,
    identify,
    log_in,
    make_account,
    sign_up,
    who,
)
from tests.factories import started_table
from tests.harness.forms import Browser

pytestmark = pytest.mark.django_db
ADDRESS = re.compile(r"http://[\w:]+(/accounts/link/[\w-]+/)")
NEW = {"password1": "a new password", "password2": "a new password"}


@pytest.fixture
def phone():
    """The browser of a guest called Jo."""
    browser = Browser()
    become_guest(browser, "Jo")
    return browser


def link_from(browser, page="/accounts/devices/"):
    shown = browser.form(page, to="/accounts/devices/").send(follow=True)
    return ADDRESS.search(shown.text)[1]


def use(link, browser=None, button="Continue as"):
    browser = browser or Browser()
    browser.form(link, button).send()
    return browser


def opened(link, browser=None):
    return (browser or Browser()).get(link, follow=True).text


def time_passes(**time):
    SignInLink.objects.update(expires_at=F("expires_at") - timedelta(**time))


def test_a_guest_plays_their_seat_on_both_devices(phone):
    table = started_table([make_account(), who(phone)])
    page, tablet = f"/tables/{table.id}/", Browser()
    assert tablet.form(link_from(phone, page), "Continue as Jo").send().url == page
    for device in (phone, tablet):
        assert device.get(f"/api/v1{page}").json()["hand"] == list(table.state.hands[1])


def test_a_preview_uses_nothing_up_and_no_page_has_the_key_in_its_address(phone):
    link, scanner = link_from(phone), Client()
    for answer in (scanner.get(link), scanner.head(link), scanner.get(link[:-3] + "/")):
        assert (answer.url, "no-store" in answer["Cache-Control"]) == ("/accounts/link/", True)
    assert link.split("/")[-2] not in opened(link, scanner)
    assert not who(scanner).is_authenticated
    assert "The link still works" in opened(link, phone)
    assert who(use(link)) == who(phone)


def test_of_two_devices_only_the_first_gets_in_and_the_maker_is_told(phone):
    shown = phone.form("/accounts/devices/", "Show").send(follow=True)
    link, page = ADDRESS.search(shown.text)[1], shown.wsgi_request.get_full_path()
    first, second = (Browser().form(link, "Continue as") for _ in range(2))
    first.send()
    assert "That link has been used" in second.send().text
    assert not who(second.browser).is_authenticated
    assert "logged in already" in opened(link, first.browser)
    assert phone.get(page, headers={"Accept": "application/json"}).json() == {"state": "used"}
    assert not ADDRESS.search(phone.get(page).text)


@pytest.mark.parametrize("since", ["ten minutes", "a newer link", "logging out"])
def test_a_late_link_says_so(phone, since):
    link = link_from(phone)
    form = Browser().form(link, "Continue as")
    if since == "ten minutes":
        time_passes(minutes=10)
    elif since == "a newer link":
        link_from(phone)
    else:
        phone.form("/accounts/logout/", "Log out", "/accounts/logout/").send()
    assert "That link has run out" in form.send().text
    assert "That link has run out" in opened(link)
    assert not who(form.browser).is_authenticated
    time_passes(days=8)
    sign_in_links.clean_up()
    assert not SignInLink.objects.exists()


@pytest.mark.parametrize("since", ["a ban", "a ban, lifted", "a new password", "deletion"])
def test_a_change_to_the_account_ends_its_links(since):
    ann = make_account()
    link = link_from(Browser(ann))
    form = Browser().form(link, "Continue as")
    if since == "a new password":
        client_of(ann).post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    elif since == "deletion":
        lifecycle.delete_account(ann)
    else:
        lifecycle.ban(ann)
        if since == "a ban, lifted":
            lifecycle.lift_ban(ann)
    assert "That link does not work" in form.send().text
    assert not who(form.browser).is_authenticated


def test_a_key_opens_only_its_own_link(phone):
    number, _, token = link_from(phone).split("/")[-2].partition("-")
    other = link_from(Browser(make_account())).split("/")[-2].partition("-")[0]
    for key in (f"{other}-{token}", f"{number}-{token}0", "z" * 12 + f"-{token}", "-", "é%00"):
        assert "That link does not work" in opened(f"/accounts/link/{key}/")
    stranger = Browser(make_account("bob"))
    assert not ADDRESS.search(stranger.get(f"/accounts/devices/?link={int(number, 36)}").text)


def test_a_page_never_signs_in_someone_whom_it_did_not_name(phone):
    tablet = Browser()
    form = tablet.form(link_from(phone), "Continue as Jo")
    opened(link_from(Browser(make_account())), tablet)
    assert "another link since" in form.send(follow=True).text
    assert not who(tablet).is_authenticated


@pytest.mark.parametrize("onward", ["//elsewhere.example/", "https://elsewhere.example/", "/\x00"])
def test_a_link_leads_only_to_this_site(phone, onward):
    form = phone.form("/accounts/devices/", "Show").typing({"next": onward})
    link = ADDRESS.search(form.send(follow=True).text)[1]
    assert Browser().form(link, "Continue as").send().url == "/"


def test_links_are_limited(client):
    become_guest(client)
    *allowed, refused = [client.post("/accounts/devices/").status_code for _ in range(21)]
    assert (set(allowed), refused) == ({302}, 429)


def test_a_device_that_is_another_account_is_asked_and_that_account_keeps_everything(phone):
    ann = make_account()
    table, link, tablet = started_table([ann, "easy"]), link_from(phone), Browser(ann)
    assert "logged in as <bdi>ann</bdi>" in opened(link, tablet)
    assert who(tablet) == ann
    assert who(use(link, tablet)) == who(phone)
    assert loading.load(table.id).seat_of(ann.pk)


def test_a_device_that_is_another_guest_is_asked_and_brings_its_seats_and_clubs(
    phone, django_capture_on_commit_callbacks
):
    tablet = Browser()
    kim, jo, link = become_guest(tablet, "Kim"), who(phone), link_from(phone)
    kims_other = use(link_from(tablet))
    table = started_table([kim, "easy"])
    clubs.found(kim, "Anglers")
    assert "Go on only if both are you" in opened(link, tablet)
    with django_capture_on_commit_callbacks(execute=True):
        use(link, tablet)
    assert (who(tablet), Member.objects.get().user) == (jo, jo)
    assert loading.load(table.id).seat_of(jo.pk)
    assert not who(kims_other).is_authenticated
    assert not can_come_back(kim)


def test_a_device_cannot_become_its_opponent_in_mid_game(phone):
    tablet = Browser()
    kim, link = become_guest(tablet, "Kim"), link_from(phone)
    form = tablet.form(link, "Continue as")
    started_table([kim, who(phone)])
    assert "in the same game" in form.send().text
    assert who(tablet) == kim
    assert who(use(link)) == who(phone)


def test_a_guest_can_come_back_until_their_last_device_logs_out(phone):
    jo, tablet = who(phone), use(link_from(phone))
    User.objects.update(date_joined=F("date_joined") - timedelta(days=400))
    assert "stay logged in on your other device" in tablet.get("/accounts/logout/").text
    tablet.form("/accounts/logout/", to="/accounts/logout/").send()
    assert (can_come_back(jo), delete_stale_guests(), who(phone)) == (True, 0, jo)
    assert "could not get back" in phone.get("/accounts/logout/").text
    phone.form("/accounts/logout/", to="/accounts/logout/").send()
    assert not can_come_back(jo)


def test_a_lost_answer_logs_the_device_in_with_a_session_of_its_own(phone):
    form = Browser().form(link_from(phone), "Continue as")
    form.send_and_lose_the_answer()
    form.send()
    assert who(form.browser) == who(phone)
    assert form.browser.session.session_key != phone.session.session_key


@pytest.mark.parametrize("how", ["log out the others", "sign up", "log in"])
def test_what_a_guest_does_on_one_device_can_log_the_other_out(phone, how):
    tablet, jo = use(link_from(phone)), who(phone)
    socket = identify({"cookie": f"sessionid={tablet.session.session_key}"})
    unused, plain = link_from(phone), Client()
    plain.cookies = phone.cookies
    if how == "sign up":
        sign_up(plain, "joanna")
    elif how == "log in":
        log_in(plain, make_account().username)
    else:
        plain.post("/accounts/devices/log-out/")
        assert can_come_back(User.objects.get(pk=jo.pk))
    assert who(plain).is_authenticated
    assert (revoked([socket]), who(tablet).is_authenticated) == ({socket}, False)
    assert "That link does not work" in opened(unused)


def staff(name="helper"):
    user = make_account(name, is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="change_user"))
    return user


def ask_admin(operator, *players):
    fields = {"action": "make_sign_in_link", "_selected_action": [each.pk for each in players]}
    return client_of(operator).post("/admin/accounts/user/", fields, follow=True).text


def test_an_operator_s_link_is_on_record_and_lets_an_account_choose_a_password():
    operator, ann = staff(), make_account()
    link = ADDRESS.search(ask_admin(operator, ann))[1]
    decision, entry = Decision.objects.get(), LogEntry.objects.get()
    assert (decision.moderator, decision.user, entry.user) == (operator, ann, operator)
    desk = client_of(make_account("mod", is_moderator=True)).get("/moderation/record/")
    assert "made a sign-in link for <bdi>ann</bdi>" in desk.text

    time_passes(hours=23)
    browser = Browser()
    page = browser.form(link, "new password").send(follow=True)
    browser.form_in(page, "Save").typing(NEW).send()
    assert User.objects.get(pk=ann.pk).check_password(NEW["password1"])


def test_one_s_own_link_gives_no_way_round_the_password():
    tablet = use(link_from(Browser(make_account())))
    assert tablet.get("/accounts/password/set/").url == "/accounts/password/reset/"
    assert "password" in tablet.form("/accounts/recovery-code/", "Make").fields


@pytest.mark.parametrize("right", ["is_staff", "is_moderator", "is_superuser"])
def test_an_operator_gains_no_rights_by_a_link(right):
    operator, ann = staff(), make_account()
    link = ADDRESS.search(ask_admin(operator, ann))[1]
    User.objects.filter(pk=ann.pk).update(**{right: True})
    assert "That link does not work" in opened(link)
    assert "Only a superuser" in ask_admin(operator, ann)
    assert SignInLink.objects.count() == 1


def test_a_link_ends_with_its_operator_s_rights():
    operator, ann = staff(), make_account()
    assert "Select one player" in ask_admin(operator, ann, make_account("bob"))
    link = ADDRESS.search(ask_admin(operator, ann))[1]
    operator.user_permissions.clear()
    assert "That link does not work" in opened(link)


def test_the_command_lets_in_a_guest_who_had_no_way_back(phone, settings):
    settings.SITE_URL, jo, out = "http://fish", who(phone), StringIO()
    phone.form("/accounts/logout/", to="/accounts/logout/").send()
    call_command("sign_in_link", jo.username, stdout=out)
    assert out.getvalue().startswith("http://fish/accounts/link/")
    assert (who(use(ADDRESS.search(out.getvalue())[1])), can_come_back(jo)) == (jo, True)
    assert Decision.objects.get().kind == Decision.Kind.SIGN_IN_LINK
    lifecycle.ban(jo)
    for name, reason in ((jo.username, "banned"), ("nobody", "Nobody is called")):
        with pytest.raises(CommandError, match=reason):
            call_command("sign_in_link", name)
