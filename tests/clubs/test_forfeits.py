"""What one game of a night is worth, and that its table says the same."""

from random import Random

import pytest

from games import engine
from games.clubs import attendance, by_hand, results, rounds, standings
from games.models import ClubGame, Part
from games.tables import commands
from games.tables.outcome import ending, verdicts
from games.tables.state import loading
from tests.clubs.helpers import (
    delete_account,
    find_no_shows,
    make_club,
    make_night,
    named_rows,
    names_at,
    ratings,
    seat,
    seated,
    sit_down,
    time_passes,
)
from tests.factories import any_move, make_move, play_on

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def one_deal(monkeypatch):
    shuffled = engine.shuffled_deal
    monkeypatch.setattr(engine, "shuffled_deal", lambda rules, *_: shuffled(rules, Random(1), 0))


def one_table(size=2, variant="literature", seats=4, kind="swiss"):
    boss, people = make_club(size)
    night = make_night(boss, people, variant, seats, format=kind)
    return boss, night, seat(boss, night)[0]


def sets_to(table, side, count=None):
    """Wrong claims give this side so many sets, or the game."""
    while table.playing and count != 0:
        state, rules = table.state, table.rules
        moves = engine.legal_moves(engine.view_of(state, state.turn))
        holder = {card: seat for seat, hand in enumerate(state.hands) for card in hand}
        groups = [rules.deck.groups[group].cards for group in moves.claim_groups]
        theirs = [cards for cards in groups if any(holder[card] % 2 == side for card in cards)]
        if state.turn % 2 != side and theirs:
            action = engine.Claim.of(state.turn, dict.fromkeys(theirs[0], state.turn))
        else:
            action = any_move(state, Random(table.moves))
        before, table = state.scores[side], make_move(table, action)
        count = count and count - (table.state.scores[side] - before)
    return table


def told(table):
    table = loading.load(table.id)
    return verdicts.tell(table.rules, table.result, [seat.name for seat in table.seats], None)


def stored(night):
    return results.of_round(rounds.latest(night))[1]


def figures(night):
    return {name: (row.points, row.margin) for row, name in named_rows(night)}


def test_bots_cannot_win_for_a_side_that_resigned():
    _, night, table = one_table()
    bob, ann = table.people
    table = sets_to(commands.perform(table.id, bob.user_id, "leave"), side=0)
    assert table.state.scores[0] > table.state.scores[1]
    assert told(table)["winners"] == [1, 3]
    assert told(table)["text"] == (
        f"Blue team won by forfeit. {bob.name} resigned. "
        "What bots score after a forfeit does not count."
    )
    assert figures(night) == {ann.name: (1, 0), bob.name: (0, 0)}
    assert ratings(night.club) == {ann.name: 1520, bob.name: 1480}
    assert [(s.won, s.score) for s in stored(night).sides] == [(False, None), (True, None)]
    assert stored(night).note == "Forfeit"


def test_a_no_show_s_bots_are_not_the_winners():
    boss, night, table = one_table()
    absent, ann = table.people
    sit_down(table, absent.name)
    find_no_shows()
    table = sets_to(loading.load(table.id), side=0)
    assert table.state.scores[0] > table.state.scores[1]
    assert told(table)["text"].startswith(f"Blue team won by forfeit. {absent.name} never came.")
    assert figures(night) == {ann.name: (1, 0), absent.name: (0, 0)}
    assert [side.won for side in stored(night).sides] == [False, True]
    assert stored(night).sides[0].seats[0].label == "never came"
    assert [row.games[0].label for row in standings.of(night)] == [
        "Won by forfeit",
        "Lost by forfeit",
    ]
    assert ratings(night.club) == {}
    rounds.set_round_count(boss, night, 1)
    night.refresh_from_db()
    assert [row.rank for row in standings.account(night).podium] == [1]


def test_whoever_leaves_a_no_show_s_table_has_still_won():
    _, night, table = one_table()
    absent, ann = table.people
    sit_down(table, absent.name)
    find_no_shows()
    attendance.call_time(commands.perform(table.id, ann.user_id, "leave").id)
    assert told(play_on(loading.load(table.id)))["winners"] == [1, 3]
    assert figures(night) == {ann.name: (1, 0), absent.name: (0, 0)}


def test_a_game_that_nobody_came_to_is_nobody_s_win_and_nobody_s_loss():
    boss, night, table = one_table(variant="go-fish", seats=2)
    find_no_shows()
    rounds.play_out(boss, night)
    assert told(play_on(loading.load(table.id)))["summary"] == "Nobody won."
    assert stored(night).note == "Nobody came"
    assert [(r.points, r.losses, r.forfeits) for r in standings.of(night)] == [(0, 0, 1)] * 2


@pytest.mark.parametrize("deleted", [False, True])
@pytest.mark.parametrize(("leader", "margin"), [(0, 0), (1, 1)])
def test_a_forfeit_s_margin_is_the_winner_s_lead_at_that_moment(leader, margin, deleted):
    _, night, table = one_table()
    sit_down(table)
    bob, ann = table.people
    assert sets_to(table, leader, 1).state.scores[1 - leader] == 0
    if deleted:
        delete_account(night.club.members.get(user=bob.user_id).user)
    else:
        commands.perform(table.id, bob.user_id, "leave")
    sets_to(loading.load(table.id), side=0)
    assert [(row.points, row.margin) for row in standings.of(night)] == [(1, margin), (0, -margin)]
    assert named_rows(night)[0][1] == ann.name


def test_a_side_plays_on_while_one_of_it_stays():
    _, night, table = one_table(size=4, kind="mixer")
    table = sets_to(commands.perform(table.id, table.seats[0].user_id, "leave"), side=0)
    lead, names = table.state.scores[0] - table.state.scores[1], names_at(table)
    assert [figures(night)[name] for name in names] == [(0, 0), (0, -lead), (1, lead), (0, -lead)]
    assert stored(night).note == ""


def test_a_closed_table_is_a_tie_whose_one_point_is_shared_and_moves_no_ladder():
    _, night, table = one_table(size=3, variant="go-fish", seats=3, kind="mixer")
    assert told(ending.close_table(table.id))["summary"] == "It counts as a tie."
    assert [(row.points, row.ties) for row in standings.of(night)] == [(0.333333, 1)] * 3
    assert ratings(night.club) == {}


def test_time_is_up_sends_nobody_home_who_was_playing():
    boss, night, table = one_table(size=3, variant="go-fish", seats=3, kind="mixer")
    sit_down(table)
    gone = table.people[0]
    attendance.check_out(boss, night, night.club.members.get(user=gone.user_id).pk)
    time_passes(night, 120)
    night.rounds.get().tables.get().table.presences.all().delete()
    table = play_on(loading.load(table.id), moves=12)
    rounds.play_out(boss, night)
    play_on(loading.load(table.id))
    labels = [side.seats[0].label for side in stored(night).sides]
    assert (stored(night).note, labels[1:]) == ("Time was up", ["", ""])
    assert [side.seats[0].part for side in stored(night).sides][1:] == [Part.TIME_UP] * 2
    assert seated(seat(boss, night)) == sorted(names_at(table)[1:])


def test_a_game_that_is_struck_out_shows_no_score_and_no_winner():
    boss, night, table = one_table(variant="go-fish", seats=2)
    play_on(table)
    assert sum(side.score for side in stored(night).sides) == 13
    by_hand.strike(boss, ClubGame.objects.get().pk)
    assert stored(night).note == "Struck out"
    assert [(side.score, side.won) for side in stored(night).sides] == [(None, False)] * 2
    assert [(r.points, r.games[0].label) for r in standings.of(night)] == [(0, "Struck out")] * 2
