"""What becomes of a form that is sent again. tests/access/test_sent_twice.py tries every form."""

import json
from copy import deepcopy
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.db.models import F

from accounts import lifecycle
from accounts.models import FormReceipt, User
from accounts.resending import receipts
from accounts.slow_work import Semaphore
from games.clubs import by_hand, clubs, members
from games.models import Club, ClubGame, Night, Table, Ticket
from games.tables import commands
from tests.accounts.helpers import PASSWORD, make_account, who
from tests.clubs.helpers import enter, make_club, ratings
from tests.harness.forms import Browser

pytestmark = pytest.mark.django_db
ASKED = "You have sent this already"


def time_passes(**time):
    FormReceipt.objects.update(sent_at=F("sent_at") - timedelta(**time))


@pytest.fixture
def score_sheet():
    """Opens the form for a game with real cards anew, with the same scores each time."""
    boss, (a, b) = make_club(2)
    browser, page = Browser(boss.me.user), f"/clubs/{boss.club.pk}/games/new/?variant=go-fish"
    return lambda: browser.form(page, "Save").typing(
        {f"member-{a.me.pk}": 9, f"member-{b.me.pk}": 4}
    )


def test_back_and_save_asks_and_a_second_game_with_the_same_score_can_be_meant(score_sheet):
    score_sheet().send()
    form = score_sheet()
    question = form.send()
    assert (ASKED in question.text, ClubGame.objects.count()) == (True, 1)
    yes = form.browser.form_in(question, "Do it again")
    for _ in "twice":
        yes.send()
    assert ClubGame.objects.count() == 2


def test_a_quick_copy_is_led_to_the_result_and_a_late_one_asks(score_sheet):
    form = score_sheet()
    form.send()
    assert "so it was not done twice" in form.send(follow=True).text
    time_passes(minutes=5)
    assert ASKED in form.send().text
    assert ClubGame.objects.count() == 1


def test_back_and_save_opens_no_second_night():
    boss, _ = make_club(0)
    browser = Browser(boss.me.user)
    answers = [browser.form(f"/clubs/{boss.club.pk}/events/new/", "Make").send() for _ in "ab"]
    assert f'href="{answers[0].url}"' in answers[1].text
    assert Night.objects.count() == 1


def test_a_form_whose_server_died_is_neither_lost_nor_done_twice(score_sheet, monkeypatch):
    form = score_sheet()
    with monkeypatch.context() as patch:
        patch.setattr(by_hand, "enter", Mock(side_effect=SystemExit))
        with pytest.raises(SystemExit):
            form.send()
    time_passes(seconds=20)
    question = form.send()
    assert "cannot tell whether it was carried out" in question.text
    form.browser.form_in(question, "Do it again").send()
    assert ClubGame.objects.count() == 1


def test_a_refused_button_can_be_pressed_again():
    boss, (a,) = make_club(1)
    form = Browser(boss.me.user).form(f"/clubs/{boss.club.pk}/members/", "role=organiser")
    members.leave(a)
    assert "notice--error" in form.send(follow=True).text
    members.join(boss.club, a.me.user, boss.club.invite)
    form.send()
    assert boss.club.members.get(pk=a.me.pk).organises


def test_play_bots_on_the_page_behind_back_leads_to_that_game_until_it_is_used(ann):
    form = Browser(ann).form("/", to="/play/")
    first = form.send().url
    assert form.send().url == first
    commands.perform(Table.objects.get().pk, ann.pk, "leave")
    assert form.send().url != first
    assert form.browser.form("/", to="/play/").send().status_code == 302
    assert Table.objects.count() == 3


def test_the_queue_can_be_joined_again_from_the_page_behind_back():
    form = Browser().form("/", to="/queue/")
    form.send()
    Ticket.objects.all().delete()
    form.send()
    assert Ticket.objects.get().user == User.objects.get()


def test_a_button_can_be_pressed_again_after_its_opposite():
    boss, _ = make_club(0)
    browser, page = Browser(boss.me.user), f"/clubs/{boss.club.pk}/settings/"
    public = browser.form(page, "do=public")
    public.send()
    browser.form(page, "do=private").send()
    public.send()
    assert Club.objects.get().public


def test_a_visitor_whose_answer_is_lost_becomes_the_guest_who_owns_the_club():
    form = Browser().form("/clubs/", to="/clubs/").typing({"name": "Anglers"})
    form.send_and_lose_the_answer()
    assert "Anglers" in form.send(follow=True).text
    guest = User.objects.get()
    assert who(form.browser) == guest
    assert guest.guest_sessions.get().session_id == form.browser.session.session_key


@pytest.mark.parametrize("since", ["log-out", "ban", "an hour"])
def test_an_old_form_does_not_sign_in_its_guest_for_whoever_sends_it_later(since):
    form = Browser().form("/", to="/play/")
    cookies = deepcopy(form.browser.cookies)
    form.send()
    guest = who(form.browser)
    if since == "log-out":
        form.browser.form("/accounts/logout/", to="/accounts/logout/").send()
    elif since == "ban":
        lifecycle.ban(guest)
        lifecycle.lift_ban(guest)
    else:
        time_passes(hours=1)
    form.browser.cookies = cookies
    form.send()
    assert who(form.browser).pk not in (None, guest.pk)


def test_another_browser_cannot_send_a_copy():
    form = Browser().form("/", to="/play/")
    form.send()
    other = Browser()
    other.get("/")
    assert other.post(form.action, form.fields).status_code == 403
    assert not who(other).is_authenticated


def test_a_receipt_keeps_nothing_that_was_typed_or_shown():
    browser = Browser()
    typed = {"username": "kim", "password1": PASSWORD, "password2": PASSWORD}
    browser.form("/accounts/signup/", "Sign up", "/accounts/signup/").typing(typed).send()
    form = browser.form("/accounts/tokens/", "Make").typing({"name": "my bot"})
    secret = form.send().context["secret"]
    kept = json.dumps(list(FormReceipt.objects.values()), default=str)
    cookies = [browser.cookies[name].value for name in ("sessionid", "csrftoken")]
    for each in ("kim", "herrings", "my bot", secret, form.fields["csrfmiddlewaretoken"], *cookies):
        assert each not in kept
    lifecycle.delete_account(who(browser))
    assert not FormReceipt.objects.exists()


def test_no_transaction_is_open_while_a_password_is_hashed(monkeypatch):
    make_account("ann")
    depths, verify = [], User.check_password

    def noting(*args):
        depths.append(len(connection.atomic_blocks))
        return verify(*args)

    monkeypatch.setattr(User, "check_password", noting)
    form = Browser().form("/accounts/login/", to="/accounts/login/")
    form.typing({"login": "ann", "password": PASSWORD}).send()
    assert depths == [len(connection.atomic_blocks)]


def test_receipts_are_kept_for_a_day_and_only_so_many(monkeypatch):
    for number in range(5):
        receipts.claim(receipts.Digests(str(number), "", ""), None)
    monkeypatch.setattr(receipts, "MOST_KEPT", 3)
    receipts.clean_up()
    assert sorted(FormReceipt.objects.values_list("sending", flat=True)) == ["2", "3", "4"]
    time_passes(days=1)
    receipts.clean_up()
    assert not FormReceipt.objects.exists()


def test_a_program_that_sends_its_token_in_a_header_may_repeat_itself(ann):
    program = Browser(ann)
    program.get("/clubs/")
    headers = {"X-CSRFToken": program.cookies["csrftoken"].value}
    for _ in "ab":
        program.post("/clubs/", {"name": "Anglers"}, headers=headers)
        program.post("/api/v1/clubs/", {"name": "Anglers"}, "application/json", headers=headers)
    assert (Club.objects.count(), FormReceipt.objects.count()) == (4, 0)


def test_a_form_for_something_that_has_gone_says_so():
    boss, _ = make_club(0)
    form = Browser(boss.me.user).form(f"/clubs/{boss.club.pk}/settings/", "Save")
    clubs.disband(boss)
    page = form.send(follow=True)
    assert (page.status_code, "has gone since you opened the page" in page.text) == (200, True)


def test_after_a_clash_the_form_has_both_changes_and_says_what_the_other_was():
    boss, _ = make_club(0)
    form = Browser(boss.me.user).form(f"/clubs/{boss.club.pk}/settings/", "Save")
    clubs.describe(boss, "Pond Life", "Europe/Paris")
    page = form.typing({"name": "Anglers"}).send()
    assert "Meanwhile this was changed to “Europe/Paris”" in page.text
    form.browser.form_in(page, "Save").send()
    assert Club.objects.values_list("name", "time_zone").get() == ("Anglers", "Europe/Paris")


@pytest.mark.parametrize("seen", ["", "[", "[]", '{"name": 1}', "[" * 5000])
def test_a_garbled_mark_saves_nothing(seen):
    boss, _ = make_club(0)
    form = Browser(boss.me.user).form(f"/clubs/{boss.club.pk}/settings/", "Save")
    assert form.typing({"name": "Anglers", "seen": seen}).send().status_code == 400
    assert Club.objects.get().name == "Pond Life"


def test_correcting_a_game_that_is_struck_out_does_not_count_it():
    boss, (a, b) = make_club(2)
    game = by_hand.strike(boss, enter(boss, (a, 9), (b, 4)).pk)
    form = Browser(boss.me.user).form(f"/clubs/{boss.club.pk}/games/{game.pk}/", "Save")
    assert "still struck out" in form.typing({f"member-{a.me.pk}": 8}).send(follow=True).text
    assert (ratings(boss.club), game.results.get(member=a.me).score) == ({}, 8)


def test_joining_by_a_link_that_was_renewed_meanwhile_says_what_to_do():
    boss, _ = make_club(0)
    form = Browser().form(f"/clubs/join/{boss.club.invite}/")
    clubs.renew_invite(boss)
    assert "Ask the club for its new link" in form.send(follow=True).text


def test_a_visitor_can_choose_colours_while_no_receipt_can_be_stored(monkeypatch):
    form = Browser().form("/accounts/preferences/", "Save").typing({"theme": "dark"})
    monkeypatch.setattr(receipts, "claim", Mock(side_effect=OperationalError))
    assert "theme=dark" in form.send().cookies["preferences"].value


def test_only_so_many_copies_may_wait_for_the_first(score_sheet, monkeypatch):
    form = score_sheet()
    form.send()
    monkeypatch.setattr(receipts, "_room", Semaphore(0))
    assert form.send().status_code == 302  # The first has its answer, so this need not wait.
    FormReceipt.objects.update(answered_at=None)
    form.browser.raise_request_exception = False
    assert (form.send().status_code, ClubGame.objects.count()) == (503, 1)
