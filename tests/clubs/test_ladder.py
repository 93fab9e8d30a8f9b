"""The ladder, games entered by hand, and the spreadsheets. Figures are worked out by hand."""

import csv
import io

import pytest

from accounts.models import User
from games.clubs import by_hand, clubs, ladder, recounting
from games.clubs.by_hand import Side
from games.common.refusals import Refusal
from games.engine import VARIANTS
from games.models import ClubGame, Rating, Table
from games.tables import commands
from games.tables.outcome import ending
from games.tables.setup.table_settings import TableSettings
from games.tables.state import loading
from tests.accounts.helpers import client_of
from tests.clubs.helpers import enter, make_club, make_night, play_round, ratings, seat
from tests.factories import play_on
from tests.harness.forms import Browser

pytestmark = pytest.mark.django_db
GO_FISH = VARIANTS["go-fish"]


def test_a_game_counts_once_an_opponent_or_an_organiser_confirms():
    boss, (a, b, c, d, e) = make_club(5)
    first, second = (enter(a, ([a, b], 5), ([c, d], 3), variant="russian-fish") for _ in "12")
    for not_an_opponent in (a, b, e):
        with pytest.raises(Refusal, match="An opponent or an organiser"):
            by_hand.confirm(not_an_opponent, first.pk)
    assert ratings(boss.club) == {}
    for _ in "twice":
        by_hand.confirm(c, first.pk)
    assert ratings(boss.club) == {"p00": 1520, "p01": 1520, "p02": 1480, "p03": 1480}
    by_hand.confirm(boss, second.pk)
    assert ratings(boss.club)["p00"] == 1538  # K times the 0.443 that was not expected.


def test_what_is_confirmed_is_what_was_seen():
    _, (a, b) = make_club(2)
    game = enter(a, (a, 4), (b, 9))
    confirm = Browser(b.me.user).form(f"/clubs/{b.club.pk}/games/", "Confirm")
    by_hand.correct(a, game.pk, GO_FISH, [Side([a.me.pk], 9), Side([b.me.pk], 4)])
    assert "changed since you opened the page" in confirm.send(follow=True).text
    assert ratings(b.club) == {}
    assert by_hand.strike(b, game.pk).status == "struck"
    with pytest.raises(Refusal):
        by_hand.confirm(b, game.pk)


def test_a_correction_recounts_every_later_game():
    boss, (a, b, c) = make_club(3)
    wrong = enter(boss, (a, 9), (b, 4))
    enter(boss, (a, 9), (c, 4))
    assert ratings(boss.club) == {"p00": 1539, "p01": 1480, "p02": 1481}
    right = [Side([a.me.pk], 4), Side([b.me.pk], 9)]
    with pytest.raises(Refusal, match="Only an organiser"):
        by_hand.correct(a, wrong.pk, GO_FISH, right)
    by_hand.correct(boss, wrong.pk, GO_FISH, right)
    assert ratings(boss.club) == {"p00": 1501, "p01": 1520, "p02": 1479}
    by_hand.strike(boss, wrong.pk)
    assert ratings(boss.club) == {"p00": 1520, "p02": 1480}


def test_bad_games_are_refused_and_store_nothing():
    boss, (a, b, c) = make_club(3)
    _, (outsider,) = make_club(1, prefix="q")
    for visit, scores, variant in [
        (a, [(a, 9)], "go-fish"),
        (a, [(a, 9), (a, 4)], "go-fish"),
        (a, [(a, 9), (outsider, 4)], "go-fish"),
        (a, [(b, 9), (c, 4)], "go-fish"),
        (a, [(a, 20), (b, 7)], "go-fish"),
        (a, [(a, 20), (b, 6)], "go-fish"),
        (boss, [([boss], 5), ([a, b, c], 3)], "literature"),
        (a, [(a, 0), (b, 0)], "go-fish"),
        (a, [(a, 9), (b, -1)], "go-fish"),
        (a, [([a, c], 9), (b, 4)], "go-fish"),
        (boss, [([a], 5), ([], 3)], "literature"),
        (boss, [([a], 5), ([b], 4)], "literature"),
        (boss, [], "literature"),
    ]:
        with pytest.raises(Refusal):
            enter(visit, *scores, variant=variant)
    assert not ClubGame.objects.exists()


def test_the_form_keeps_what_was_typed_and_a_reload_enters_nothing():
    boss, (a, b) = make_club(2)
    form = Browser(boss.me.user).form(f"/clubs/{boss.club.pk}/games/new/?variant=go-fish", "Save")
    form = form.typing({f"member-{a.me.pk}": 11})
    page = form.send()
    assert (page.status_code, 'value="11"' in page.text) == (400, True)
    for score, games in [(2, 1), (2, 1), (1, 2), (1, 2)]:
        assert form.typing({f"member-{b.me.pk}": score}).send().status_code == 302
        assert ClubGame.objects.count() == games


def test_a_new_season_starts_level_and_the_last_is_kept():
    boss, (a, b) = make_club(2)
    old = enter(a, (a, 9), (b, 4))
    for _ in "twice":
        ladder.start_season(boss, after=1)
    enter(boss, (a, 4), (b, 9))
    by_hand.confirm(b, old.pk)
    assert boss.club.seasons.count() == 2
    assert ratings(boss.club, 1) == {"p00": 1520, "p01": 1480}
    assert ratings(boss.club) == {"p00": 1480, "p01": 1520}


def test_house_rule_games_count_and_the_site_s_ratings_are_untouched():
    boss, people = make_club(5)
    for options in ({"book": 2}, {}):
        play_round(boss, make_night(boss, people, seats=3, options=options))
    season = ladder.season_of(boss.club)
    as_they_came = dict(season.standings.values_list("member", "rating"))
    assert [standing.games for standing in season.standings.all()] == [2] * 5
    recounting.ask_for(season.pk)
    season.standings.all().delete()
    recounting.recount_due()
    assert dict(season.standings.values_list("member", "rating")) == as_they_came
    assert not Rating.objects.exists()


def test_a_club_table_counts_with_its_rematch_but_not_with_a_visitor_or_only_bots(ann):
    boss, (a,) = make_club(1)
    rules = TableSettings.checked(variant="go-fish", seats=2, options={"book": 2})
    clubs.save_house_rules(boss, rules)

    def play(user_id, command, fields=None):
        table = clubs.open_table(boss)
        assert (table.private, table.rules.options["book"]) == (True, 2)
        commands.perform(table.id, user_id, command, fields)
        return play_on(commands.perform(table.id, boss.me.user_id, "start"))

    play(ann.pk, "join")
    play(boss.me.user_id, "fill", {"level": "easy"})
    assert ratings(boss.club) == {}
    table = play(a.me.user_id, "join")
    rematch = commands.perform(table.id, a.me.user_id, "rematch").rematch_id
    commands.perform(table.id, boss.me.user_id, "rematch")
    if not loading.load(rematch).playing:
        commands.perform(rematch, Table.objects.get(pk=rematch).host_id, "start")
    play_on(loading.load(rematch))
    assert a.me.standings.get().games == 2


def test_resigning_loses_and_a_closed_table_counts_for_nothing():
    boss, (a, b) = make_club(2)
    night = make_night(boss, [a, b])
    ending.close_table(seat(boss, night)[0].id)
    assert ratings(boss.club) == {}
    (table,) = seat(boss, night)
    commands.perform(table.id, a.me.user_id, "leave")
    commands.perform(table.id, b.me.user_id, "take-win")
    assert ratings(boss.club) == {"p00": 1480, "p01": 1520}


def test_names_stay_text_in_every_spreadsheet():
    names = ["=1+1", "+2", "-3", "@A1", "007", "1e5", "May 5", "TRUE", 'Zoë, "Z"\r\nß', "Maya"]
    boss, people = make_club(len(names))
    night = make_night(boss, people)
    play_round(boss, night)
    for visit, name in zip(people, names, strict=True):
        User.objects.filter(pk=visit.me.user_id).update(is_guest=True, nickname=name)
    club = f"/api/v1/clubs/{boss.club.pk}"
    for path in (f"{club}/ladder.csv", f"{club}/results.csv", f"/events/{night.pk}/standings.csv"):
        response = client_of(boss.me.user).get(path)
        assert response["Content-Type"] == "text/csv; charset=utf-8"
        content = response.getvalue()
        assert content.startswith(b"\xef\xbb\xbf")
        rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
        assert {row["name"] for row in rows} == {f"'{name}" for name in names[:8]} | {*names[8:]}
        assert min(float(row.get("change") or row.get("margin") or -1) for row in rows) < 0
