"""Running a night. tests/pairing/ has the seating's own properties."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from threading import Barrier

import pytest
from django.db import connection

from games.clubs import attendance, drawing, members, nights, rounds, standings
from games.clubs.banners import banners_for
from games.common import analysis
from games.common.refusals import Refusal
from games.models import ClubGame, ClubResult, Place, Role, Round, Table
from games.tables.presence import connections
from games.tables.state import loading
from tests.accounts.helpers import client_of
from tests.clubs.helpers import (
    find_no_shows,
    make_club,
    make_night,
    named_rows,
    names_at,
    play_round,
    ratings,
    seat,
    seated,
    sit_down,
    teams_at,
    time_passes,
    win,
)
from tests.factories import play_on
from tests.harness.waiting import PATIENCE

pytestmark = pytest.mark.django_db


def test_a_night_by_the_api():
    boss, people = make_club(7)
    organiser, *players = (client_of(visit.me.user) for visit in (boss, *people))

    def post(browser, path, **body):
        return browser.post(f"/api/v1/{path}/", body, content_type="application/json")

    sent = {"variant": "literature", "seats": 4, "format": "mixer", "options": {"bluff": True}}
    event = f"events/{post(organiser, f'clubs/{boss.club.pk}/events', **sent).json()['id']}"
    assert post(organiser, f"{event}/rounds").json()["code"] == "too_few"
    for player in players:
        assert post(player, f"{event}/check-in").json()["table"] is None
    assert post(players[0], f"{event}/rounds").status_code == 403
    first, second = (post(organiser, f"{event}/rounds") for _ in "12")
    assert (first.status_code, second.status_code, first.json()) == (201, 200, second.json())

    ids = first.json()["tables"]
    tables = list(map(loading.load, ids))
    assert seated(tables) == [f"p{n:02}" for n in range(7)]
    assert all(table.playing and table.rules.bluff and not table.rated for table in tables)
    assert tables[0].state.hands != tables[1].state.hands
    assert organiser.get(f"/api/v1/tables/{ids[0]}/").json()["hand"] == []
    assert post(players[0], f"{event}/check-in").json()["table"] in ids
    called = {user: banner.table for user, banner in banners_for([v.me.user_id for v in people])}
    assert called == {person.user_id: table.id for table in tables for person in table.people}

    for table in tables:
        play_on(table)
    assert post(organiser, f"{event}/rounds", round=1).json() == first.json()
    assert len(organiser.get(f"/api/v1/clubs/{boss.club.pk}/ladder/").json()["results"]) == 7
    again = list(map(loading.load, post(organiser, f"{event}/rounds").json()["tables"]))
    partners = Counter(team for t in tables + again for team in teams_at(t) if len(team) > 1)
    assert max(partners.values()) == 1


@pytest.mark.django_db(transaction=True)
def test_two_organisers_at_once_make_one_round(monkeypatch):
    boss, (helper, *people) = make_club(5)
    members.set_role(boss, helper.me.pk, Role.ORGANISER)
    helper.me.refresh_from_db()
    night, both_drawn, draw = make_night(boss, people), Barrier(2, timeout=PATIENCE), drawing.draw
    monkeypatch.setattr(drawing, "draw", lambda *about: (draw(*about), both_drawn.wait())[0])

    def press(visit):
        try:
            return rounds.seat_everyone(visit, night)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        (one, made_one), (other, made_other) = pool.map(press, (boss, helper))
    assert (one, made_one) == (other, not made_other)
    assert (Round.objects.count(), Table.objects.count(), Place.objects.count()) == (1, 2, 4)


def test_a_failure_in_mid_seating_leaves_no_half_round(monkeypatch):
    boss, people = make_club(4)
    night = make_night(boss, people)
    with monkeypatch.context() as patch:
        patch.setattr(rounds.banners, "notify", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            seat(boss, night)
    assert not Round.objects.exists()
    assert not Table.objects.exists()
    assert len(seat(boss, night)) == 2


def test_whoever_leaves_lapses_or_is_removed_is_not_seated():
    boss, (a, b, goes, removed, program) = make_club(5)
    night = make_night(boss, [a, b, goes, removed])
    attendance.check_in(program, night)
    attendance.check_out(goes, night)
    members.set_role(boss, removed.me.pk, Role.REMOVED)
    time_passes(night, 59)
    assert attendance.present(night).count() == 3
    time_passes(night, 2)
    (table,) = seat(boss, night)
    assert seated([table]) == ["p00", "p01"]
    attendance.check_out(boss, night, a.me.pk)
    assert loading.load(table.id).seat_of(a.me.user_id).stand_in
    assert list(banners_for([a.me.user_id])) == []


def test_a_bot_stands_in_for_a_no_show_who_is_not_rated_or_seated_again():
    boss, people = make_club(4)
    night = make_night(boss, people, seats=4)
    time_passes(night, 120)
    (table,) = seat(boss, night)
    sit_down(table, "p00", "p01")
    find_no_shows()
    assert {p.name for p in loading.load(table.id).people if p.stand_in} == {"p00", "p01"}
    play_on(connections.visit(table.id, people[1].me.user_id))  # Late, but the seat is theirs.
    assert set(ratings(boss.club)) == {"p01", "p02", "p03"}
    assert seated(seat(boss, night)) == ["p01", "p02", "p03"]


@pytest.mark.parametrize("roll_is_called", [True, False])
def test_a_no_show_is_left_out_of_a_quick_next_round_until_they_check_in(roll_is_called):
    boss, people = make_club(3)
    night = make_night(boss, people, seats=3)
    (table,) = seat(boss, night)
    sit_down(table, "p00")
    if roll_is_called:
        find_no_shows()
        assert attendance.present(night).count() == 2
    rounds.play_out(boss, night)
    play_on(loading.load(table.id))
    draft, _ = rounds.draft(boss, night)
    assert not draft.places.filter(member=people[0].me).exists()
    attendance.check_in(people[0], night)
    assert seated(seat(boss, night)) == ["p00", "p01", "p02"]


def test_checking_out_after_a_look_at_a_bad_hand_dodges_nothing():
    boss, (a, b) = make_club(2)
    night = make_night(boss, [a, b])
    sit_down(table := seat(boss, night)[0])
    attendance.check_out(a, night)
    play_on(loading.load(table.id))
    assert len(ratings(boss.club)) == 2


def test_latecomers_take_a_bot_s_seat_then_a_no_show_s_then_wait():
    boss, (*people, one, two, three) = make_club(6)
    night = make_night(boss, people, "literature", 4)
    (table,) = seat(boss, night)
    sit_down(table, "p00")
    find_no_shows()
    assert seated([rounds.take_over(one, night)]) == ["p00", "p01", "p02", "p03"]
    for _ in "twice":
        assert seated([rounds.take_over(two, night)]) == ["p01", "p02", "p03", "p04"]
    with pytest.raises(Refusal, match="next round"):
        rounds.take_over(three, night)
    play_on(loading.load(table.id))
    assert set(ratings(boss.club)) <= {"p01", "p02"}
    assert {"p03", "p04", "p05"} <= set(seated(seat(boss, night)))


def test_the_organiser_adjusts_a_draft_that_follows_who_is_here():
    boss, (*people, late) = make_club(5)
    night = make_night(boss, people, seats=3)
    draft, _ = rounds.draft(boss, night)
    assert not Table.objects.exists()
    assert "Table 1" not in client_of(people[0].me.user).get(f"/events/{night.pk}/").text
    attendance.check_in(late, night)
    gone = draft.places.get(table_number=draft.places.get(member=late.me).table_number, seat=0)
    attendance.check_out(boss, night, gone.member_id)
    here = draft.places.exclude(member=None).exclude(pk=gone.pk)
    one, other = (here.filter(table_number=n)[0] for n in (1, 2))
    chosen = {one.pk: one.member_id, other.pk: other.member_id}
    rounds.swap(boss, night, chosen)
    with pytest.raises(Refusal, match="just changed"):  # A second tap does not swap them back.
        rounds.swap(boss, night, chosen)
    tables = seat(boss, night)
    assert {f"p0{n}" for n in range(5)} - set(seated(tables)) == {gone.member.user.username}
    assert tables[0].seats[one.seat].user_id == other.member.user_id
    assert tables[1].seats[other.seat].user_id == one.member.user_id


def test_when_time_is_up_bots_finish_and_an_ended_night_takes_no_more():
    boss, people = make_club(2)
    night = make_night(boss, people)
    table = play_on(seat(boss, night)[0], moves=15)
    rounds.play_out(boss, night)
    nights.end(boss, night)
    table = loading.load(table.id)
    assert (table.pace, [person.stand_in for person in table.people]) == ("instant", [True, True])
    play_on(table)
    assert len(ratings(boss.club)) == 2
    for step in (lambda: attendance.check_in(people[0], night), lambda: seat(boss, night)):
        with pytest.raises(Refusal, match="over"):
            step()


def test_in_a_round_robin_fixed_teams_meet_once_and_each_sits_out_once():
    boss, people = make_club(6)
    night = make_night(boss, people, "literature", 4, format="round-robin")
    met = [frozenset(teams_at(table)) for _ in range(3) for table in play_round(boss, night)]
    teams = {team for pair in met for team in pair}
    assert len(teams) == 3
    assert set(met) == set(map(frozenset, combinations(teams, 2)))
    assert [(len(row.games), row.byes) for row in standings.of(night)] == [(3, 1)] * 3
    assert sum(row.points for row in standings.of(night)) == 3
    with pytest.raises(Refusal, match="has met everyone"):
        seat(boss, night)


def test_a_latecomer_fills_the_gap_in_a_fixed_team_and_a_swap_changes_teams():
    boss, (*people, late) = make_club(4)
    night = make_night(boss, people, "literature", 4, format="swiss")
    draft, _ = rounds.draft(boss, night)
    bot = draft.places.get(member=None)
    moved = draft.places.exclude(team=bot.team)[0]
    rounds.swap(boss, night, {bot.pk: None, moved.pk: moved.member_id})
    (first,) = play_round(boss, night)
    assert night.check_ins.get(member=moved.member).team == bot.team
    attendance.check_in(late, night)
    alone, pair = sorted(teams_at(first), key=len)
    assert set(teams_at(seat(boss, night)[0])) == {pair, alone | {"p03"}}


def test_stepping_out_and_back_during_a_draft_keeps_one_s_seat_and_record():
    boss, (back, *others) = make_club(4)
    night = make_night(boss, [back, *others], format="swiss")
    play_round(boss, night)
    rounds.draft(boss, night)
    attendance.check_out(back, night)
    attendance.check_in(back, night)
    assert len(seated(play_round(boss, night))) == 4
    assert [len(row.games) for row in standings.of(night)] == [2, 2, 2, 2]


@pytest.mark.parametrize("swapped_in", [False, True])
def test_whoever_comes_back_after_the_draw_keeps_their_record(swapped_in):
    boss, (back, *others) = make_club(4)
    night = make_night(boss, [back, *others], format="swiss")
    play_round(boss, night)
    attendance.check_out(back, night)
    draft, _ = rounds.draft(boss, night)
    attendance.check_in(back, night)
    if swapped_in:
        pair = draft.places.get(member=back.me), draft.places.get(table_number=1, seat=0)
        rounds.swap(boss, night, {place.pk: place.member_id for place in pair})
    play_round(boss, night)
    seat(boss, night)
    assert len(standings.of(night)) == 4


def test_whoever_is_swapped_out_of_a_full_team_is_its_reserve():
    boss, (out, *others, late) = make_club(5)
    night = make_night(boss, [out, *others], "literature", 4, format="swiss")
    play_round(boss, night)
    draft, _ = rounds.draft(boss, night)
    attendance.check_in(late, night)
    pair = draft.places.filter(member__in=[out.me, late.me])
    rounds.swap(boss, night, {place.pk: place.member_id for place in pair})
    assert seated(seat(boss, night)) == ["p01", "p02", "p03", "p04"]
    (row,) = (row for row in standings.of(night) if out.me.pk in row.members)
    assert (late.me.pk in row.members, row.byes) == (True, 0)


def test_a_swiss_pairs_winners_gives_byes_a_point_and_breaks_ties_by_buchholz():
    boss, people = make_club(5)
    night = make_night(boss, people, format="swiss")
    history = []
    for _ in range(3):
        tables = seat(boss, night)
        for table in tables:
            win(table, min(table.people, key=lambda person: person.name))
        history.append([sorted(names_at(table)) for table in tables])
    games = [pair for pairs in history for pair in pairs]
    assert len(set(map(tuple, games))) == 6
    everyone = [visit.me.user.username for visit in people]
    byes = {name: 3 - sum(name in game for game in games) for name in everyone}
    assert sorted(byes.values()) == [0, 0, 1, 1, 1]
    points = {name: byes[name] + sum(game[0] == name for game in games) for name in everyone}
    buchholz = {
        n: sum(points[a] + points[b] - points[n] for a, b in games if n in (a, b)) for n in everyone
    }
    shown = [(row.points, row.tie_break, name) for row, name in named_rows(night)]
    assert sorted(shown) == sorted((points[name], buchholz[name], name) for name in everyone)
    assert [row[:2] for row in shown] == sorted((row[:2] for row in shown), reverse=True)


def test_a_round_robin_s_ties_go_by_the_game_between_them_and_then_by_margin():
    boss, people = make_club(4)
    night = make_night(boss, people, format="round-robin")
    winners = {"01": "1", "02": "0", "03": "0", "12": "1", "13": "3", "23": "2"}
    for _ in range(3):
        for table in seat(boss, night):
            winner = winners["".join(sorted(name[-1] for name in names_at(table)))]
            win(table, next(person for person in table.people if person.name[-1] == winner))
    ClubResult.objects.update(margin=0)
    ClubResult.objects.filter(member=people[0].me).update(margin=9)
    order = [(row.rank, name) for row, name in named_rows(night)]
    assert order == [(1, "p01"), (2, "p00"), (3, "p02"), (4, "p03")]
    reasons = [row.why for row in standings.of(night)[:2]]
    assert reasons == ["Ahead on the games between those tied, 1 to 0.", ""]
    ClubGame.objects.filter(results__member=people[1].me).update(status="struck")
    assert named_rows(night)[0][1] == "p00"


def test_only_so_many_draws_may_wait_for_a_worker(monkeypatch):
    boss, people = make_club(2)
    night = make_night(boss, people)
    monkeypatch.setattr(drawing, "_organisers", analysis.Semaphore(0))
    with pytest.raises(Refusal) as refused:
        rounds.seat_everyone(boss, night)
    assert (refused.value.code, night.rounds.count()) == ("busy", 0)
