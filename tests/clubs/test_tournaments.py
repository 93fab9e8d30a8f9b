"""People who come and go, and how a tournament ends."""

from importlib import import_module

import pytest
from django.apps import apps

from games.clubs import attendance, by_hand, drawing, inheriting, nights, rounds, standings
from games.common.refusals import Refusal
from games.models import Block, ClubGame, ClubResult, Placing
from games.tables import commands
from games.tables.outcome import ending
from games.tables.state import loading
from tests.accounts.helpers import client_of
from tests.clubs.helpers import (
    find_no_shows,
    make_club,
    make_night,
    named_rows,
    names_at,
    seat,
    seated,
    sit_down,
    teams_at,
    win,
)
from tests.factories import play_on

pytestmark = pytest.mark.django_db


def play(boss, night, winner=min):
    """A round at tables for two. `winner` chooses between the names."""
    tables = seat(boss, night)
    for table in tables:
        win(table, table.people[names_at(table).index(winner(names_at(table)))])
    return tables


def tie(tables):
    return [ending.close_table(table.id) for table in tables]


def points(night):
    return {name: row.points for row, name in named_rows(night)}


@pytest.mark.parametrize("kind", ["mixer", "round-robin", "swiss"])
def test_whoever_checks_out_after_a_draft_is_not_dealt_in(kind):
    boss, (ann, *others) = make_club(5)
    night = make_night(boss, [ann, *others], format=kind)
    rounds.draft(boss, night)
    assert not rounds.draft_has_changed(night)
    attendance.check_out(ann, night)
    assert rounds.draft_has_changed(night)
    tables = play(boss, night)
    assert (len(tables), seated(tables)) == (2, ["p01", "p02", "p03", "p04"])
    assert "p00" not in points(night)


@pytest.mark.parametrize("kind", ["mixer", "round-robin", "swiss"])
def test_two_who_come_after_a_draft_play_each_other_and_its_tables_stand(kind):
    boss, (*people, one, other) = make_club(6)
    night = make_night(boss, people, format=kind)
    draft, _ = rounds.draft(boss, night)
    swapped = draft.places.filter(seat=0)
    rounds.swap(boss, night, {place.pk: place.member_id for place in swapped})
    drafted = [p.member.user.username for p in draft.places.order_by("table_number", "seat")]
    for late in (one, other):
        attendance.check_in(late, night)
    first, second, third = seat(boss, night)
    assert (names_at(first) + names_at(second), seated([third])) == (drafted, ["p04", "p05"])


def test_whoever_checks_out_while_the_round_is_drawn_is_not_dealt_in(monkeypatch):
    boss, (ann, *others) = make_club(3)
    night, draw = make_night(boss, [ann, *others]), drawing.draw
    monkeypatch.setattr(drawing, "draw", lambda *a: (draw(*a), attendance.check_out(ann, night))[0])
    assert list(map(names_at, seat(boss, night))) in ([["p01", "p02"]], [["p02", "p01"]])


def test_a_swiss_gives_no_bye_to_whoever_has_won_against_a_no_show():
    boss, people = make_club(5)
    night = make_night(boss, people, format="swiss", round_count=2)
    unplayed, played = seat(boss, night)
    (lucky, absent), (winner, loser) = unplayed.people, played.people
    sit_down(unplayed, absent.name)
    sit_down(played)
    find_no_shows()
    play_on(loading.load(unplayed.id))
    win(played, winner)
    visit_of = {visit.me.user_id: visit for visit in people}
    attendance.check_out(visit_of[loser.user_id], night)
    # All three have a point, and the margin must not be what spares the lucky one.
    ClubResult.objects.filter(place__member__user=winner.user_id).update(margin=5)
    (rested,) = set(points(night)) - set(seated([unplayed, played]))
    assert seated(seat(boss, night)) == sorted([lucky.name, rested])


def test_a_mixer_keeps_a_blocked_pair_apart():
    boss, people = make_club(4)
    Block.objects.create(blocker=people[0].me.user, blocked=people[1].me.user)
    night = make_night(boss, people)
    for _ in range(3):
        assert ["p00", "p01"] not in [seated([table]) for table in tie(seat(boss, night))]


def test_whoever_is_replaced_and_comes_back_stays_in_one_row_and_takes_turns():
    boss, (ann, *others, late) = make_club(5)
    night = make_night(boss, [ann, *others], "literature", 4, format="swiss", round_count=4)
    (own,) = (team for team in teams_at(tie(seat(boss, night))[0]) if "p00" in team)
    attendance.check_out(ann, night)
    attendance.check_in(late, night)
    assert own - {"p00"} | {"p04"} in teams_at(tie(seat(boss, night))[0])
    attendance.check_in(ann, night)
    assert own in teams_at(tie(seat(boss, night))[0])
    draft, _ = rounds.draft(boss, night)
    rivals = [draft.places.get(table_number=1, seat=number) for number in (0, 1)]
    with pytest.raises(Refusal, match="stays in it"):
        rounds.swap(boss, night, {place.pk: place.member_id for place in rivals})
    assert "p04" in seated(tie(seat(boss, night)))
    rows = {frozenset(name.split(", ")): (row.points, row.byes) for row, name in named_rows(night)}
    assert (len(rows), rows[own | {"p04"}]) == (2, (2, 0))


def test_a_guest_and_an_account_that_each_have_a_row_do_not_make_one_person_two():
    boss, (guest, account, *others) = make_club(4)
    night = make_night(boss, [guest, *others], format="swiss")
    play(boss, night)
    attendance.check_out(guest, night)
    attendance.check_in(account, night)
    play(boss, night)
    inheriting.inherit(guest.me.user_id, account.me.user_id)
    play(boss, night)
    assert sorted(points(night)) == ["p00", "p01", "p02", "p03"]


def test_a_swap_cannot_make_a_rematch_in_a_round_robin():
    boss, people = make_club(4)
    night = make_night(boss, people, format="round-robin")
    one, other = (person.user_id for person in play(boss, night)[0].people)
    draft, _ = rounds.draft(boss, night)
    own = draft.places.get(member__user=one)
    facing = draft.places.get(table_number=own.table_number, seat=1 - own.seat)
    pair = facing, draft.places.get(member__user=other)
    with pytest.raises(Refusal, match="met already"):
        rounds.swap(boss, night, {place.pk: place.member_id for place in pair})


def test_an_early_leaver_does_not_decide_a_round_robin():
    boss, (*ring, dan) = make_club(4)
    night = make_night(boss, [*ring, dan], format="round-robin")

    def winner(names):
        return "p02" if set(names) == {"p00", "p02"} else min(names)

    play(boss, night, winner)
    attendance.check_out(dan, night)
    assert "p03" not in points(night)
    while not standings.account(night).progress.over:
        play(boss, night, winner)
    account = standings.account(night)
    assert [(row.rank, row.points, row.wins) for row in account.rows] == [(1, 1, 1)] * 3
    assert account.rows[0].why == "Level on every tie-break."
    assert [row.members for row in account.left_out] == [[dan.me.pk]]
    assert dan.me.standings.get().losses == 1  # The ladder keeps the game.
    attendance.check_in(dan, night)
    assert (sum(points(night).values()), standings.account(night).progress.over) == (4, False)


def test_a_late_leaver_forfeits_the_rest_of_a_round_robin():
    boss, (dan, *others) = make_club(4)
    night = make_night(boss, [dan, *others], format="round-robin")
    play(boss, night), play(boss, night)
    attendance.check_out(dan, night)
    play(boss, night)
    assert sum(points(night).values()) == 6
    (row,) = (row for row in standings.of(night) if row.withdrew)
    assert (row.members, row.wins, row.losses, row.forfeits) == ([dan.me.pk], 2, 1, 1)
    assert ClubGame.objects.count() == 5


def test_a_round_robin_that_everyone_leaves_early_stands_as_it_was_played():
    boss, people = make_club(6)
    night = make_night(boss, people, format="round-robin")
    play(boss, night)
    before = points(night)
    for visit in people:
        attendance.check_out(visit, night)
    nights.end(boss, night)
    assert points(night) == before


@pytest.mark.parametrize(
    ("kind", "size", "total"), [("round-robin", 3, 3), ("round-robin", 4, 3), ("swiss", 5, 4)]
)
def test_a_tournament_says_its_length_and_ends_on_a_podium(kind, size, total):
    boss, people = make_club(size)
    night, browser = make_night(boss, people, format=kind), client_of(boss.me.user)

    def event():
        return browser.get(f"/api/v1/events/{night.pk}/").json()

    for _ in range(total - 1):
        assert (event()["rounds"], event()["finished"], event()["podium"]) == (total, False, [])
        play(boss, night)
    tables = seat(boss, night)
    progress = standings.account(night).progress
    assert (progress.is_last, progress.over) == (True, False)  # A bye does not "play next".
    for table in tables:
        win(table, min(table.people, key=lambda person: person.name))
    assert (event()["finished"], event()["podium"][0]["name"]) == (True, "p00")
    with pytest.raises(Refusal, match=r"last round|has met everyone"):
        seat(boss, night)


def test_an_organiser_lengthens_or_shortens_a_swiss():
    boss, people = make_club(4)
    night = make_night(boss, people, format="swiss", round_count=1)
    play(boss, night)
    with pytest.raises(Refusal, match="organisers"):
        rounds.set_round_count(people[0], night, 2)
    rounds.set_round_count(boss, night, 3)
    play(boss, night)
    rounds.draft(boss, night)
    with pytest.raises(Refusal, match="between 2 and 50"):
        rounds.set_round_count(boss, night, 1)
    rounds.set_round_count(boss, night, 2)
    night.refresh_from_db()
    assert (standings.account(night).progress.over, night.rounds.count()) == (True, 2)


def test_an_opponent_who_goes_home_costs_nobody_their_buchholz():
    boss, people = make_club(4)
    night = make_night(boss, people, format="swiss", round_count=2)
    gone = max(names_at(play(boss, night)[0]))
    attendance.check_out(people[int(gone[1:])], night)
    play(boss, night)
    first, second = (row for row, _ in named_rows(night)[:2])
    assert (first.points, first.tie_break) == (2, 1.5)
    assert (second.points, second.tie_break) == (1, 3)
    assert second.why == "Ahead on opponents’ points (Buchholz), 3 to 1."


def test_a_night_that_has_ended_keeps_its_standings_once_its_last_game_is_over():
    boss, people = make_club(4)
    night = make_night(boss, people, format="round-robin")
    play(boss, night)
    tables = seat(boss, night)
    nights.end(boss, night)
    assert not Placing.objects.exists()
    for table in tables:
        win(table, min(table.people, key=lambda person: person.name))
    kept = named_rows(night)
    assert sum(row.points for row, _ in kept) == 4
    attendance.check_out(people[0], night)
    for game in ClubGame.objects.all():
        by_hand.strike(boss, game.pk)
    assert named_rows(night) == kept
    assert standings.champions([night]) == {night.pk: [[people[0].me.pk]]}


def test_nights_from_before_results_were_stored_keep_their_figures():
    boss, people = make_club(3)
    ended, going_on = (make_night(boss, people, format=each) for each in ("round-robin", "swiss"))
    for night in (ended, going_on):
        (table,) = seat(boss, night)
        commands.perform(table.id, table.people[0].user_id, "leave")
        commands.perform(table.id, table.people[1].user_id, "take-win")
    attendance.check_out(boss, ended, ended.rounds.get().places.get(table_number=0).member_id)
    nights.end(boss, ended)
    Placing.objects.all().delete()
    boss.club.nights.update(rounds_chosen=None)
    ClubResult.objects.update(place=None, points=0, margin=0, forfeited=False, part="", score=0)
    ClubResult.objects.filter(outcome="loss").update(score=1)  # The leader resigned.

    migration = import_module("games.migrations.0027_night_results_filled")
    migration.store_results_and_standings(apps, None)

    def figures(night):
        return [
            (r.rank, r.points, r.wins, r.losses, r.byes, r.margin) for r, _ in named_rows(night)
        ]

    assert figures(ended) == [(1, 1, 1, 0, 0, -1), (2, 0, 0, 1, 0, 1), (3, 0, 0, 0, 1, 0)]
    assert figures(going_on) == [(1, 1, 0, 0, 1, 0), (2, 1, 1, 0, 0, -1), (3, 0, 0, 1, 0, 1)]
    assert standings.account(going_on).progress.total == 3
