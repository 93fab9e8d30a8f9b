"""Champions, past seasons, and what a game with real cards may be."""

import pytest
from bs4 import BeautifulSoup

from games.clubs import by_hand, clubs, ladder, nights, standings
from games.clubs.pages import results
from games.models import ClubGame, Member
from games.tables.setup.table_settings import TableSettings
from tests.accounts.helpers import client_of
from tests.clubs.helpers import enter, make_club, make_night, play_round
from tests.harness.forms import Browser

pytestmark = pytest.mark.django_db


def champions(response):
    return [each.text for each in BeautifulSoup(response.text, "html.parser").select(".champion")]


def test_a_season_ends_with_its_champions_and_a_correction_can_change_them():
    boss, (a, b, c, d) = make_club(4)
    browser, home = Browser(boss.me.user), f"/clubs/{boss.club.pk}/"
    first, _ = enter(boss, (a, 9), (b, 4)), enter(boss, (c, 9), (d, 4))
    assert champions(browser.get(f"{home}ladder/")) == champions(browser.get(home)) == []
    ended = browser.form(f"{home}ladder/", "End the season").send(follow=True)
    assert (champions(ended), "joint champions" in ended.text) == (["p00", "p02"], True)
    enter(boss, (b, 9), (d, 4))
    by_hand.strike(boss, first.pk)
    assert champions(browser.get(home)) == champions(browser.get(f"{home}champions/")) == ["p02"]


def test_the_club_keeps_its_past_nights_with_their_champions():
    boss, people = make_club(2)
    night = make_night(boss, people, name="Spring Cup")
    play_round(boss, night)
    for each in (night, make_night(boss, name="Rained off")):
        nights.end(boss, each)
    winner = Member.objects.get(pk=standings.of(night)[0].members[0]).user.username
    for page in ("", "champions/", "ladder/"):
        response = client_of(boss.me.user).get(f"/clubs/{boss.club.pk}/{page}")
        assert champions(response) == [winner]
        assert ("Spring Cup" in response.text, "Rained off" in response.text) == (True, False)


def test_a_crowd_of_joint_champions_does_not_fill_the_club_s_page():
    boss, people = make_club(10)
    for winner, loser in zip(people[:5], people[5:], strict=True):
        enter(boss, (winner, 9), (loser, 4))
    ladder.start_season(boss, after=1)
    page = client_of(boss.me.user).get(f"/clubs/{boss.club.pk}/")
    assert (len(champions(page)), "and 1 more" in page.text) == (4, True)


def test_correcting_a_past_season_s_game_leads_back_to_that_game(monkeypatch):
    monkeypatch.setattr(results, "PAGE_SIZE", 2)
    boss, (a, b) = make_club(2)
    oldest, *_ = [enter(boss, (a, 9), (b, 4)) for _ in range(3)]
    ladder.start_season(boss, after=1)
    form = Browser(boss.me.user).form(f"/clubs/{boss.club.pk}/games/{oldest.pk}/", "Save")
    page = form.typing({f"member-{a.me.pk}": 3}).send(follow=True)
    assert f'id="game-{oldest.pk}"' in page.text
    assert oldest.results.get(member=a.me).outcome == "loss"


def test_go_fish_has_26_to_share_only_when_it_is_played_for_pairs():
    boss, (a, b) = make_club(2)
    browser, games = Browser(boss.me.user), f"/clubs/{boss.club.pk}/games/"
    scores = {f"member-{a.me.pk}": 20, f"member-{b.me.pk}": 6}
    form = browser.form(f"{games}new/?variant=go-fish", "Save").typing(scores)
    assert "between 1 and 13" in form.send().text
    assert form.typing({"pairs": "on"}).send().status_code == 302
    assert browser.form(f"{games}{ClubGame.objects.get().pk}/", "Save").fields["pairs"] == "on"

    def status(**more):
        sides = [{"members": [a.me.pk], "score": 20}, {"members": [b.me.pk], "score": 6}]
        sent, client = {"variant": "go-fish", "sides": sides, **more}, client_of(boss.me.user)
        return client.post(f"/api/v1{games}", sent, content_type="application/json").status_code

    assert (status(), status(pairs=True)) == (400, 201)
    in_pairs = TableSettings.checked(variant="go-fish", seats=2, options={"book": 2})
    clubs.save_house_rules(boss, in_pairs)
    assert (status(), status(pairs=False)) == (201, 400)
