"""Grouping and line-ups, which need no database, and the simulation that rests on them."""

from datetime import UTC, datetime, timedelta
from random import Random
from statistics import fmean, median

import pytest

from benchmarks import meeting
from benchmarks.matchmaking import simulate
from games.engine import VARIANTS
from games.matchmaking.grouping import Waiter, due
from games.matchmaking.line_ups import line_up


def at(seconds):
    return datetime(2000, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)


def seated(waiters, seconds, apart=()):
    return [(group.variant, group.user_ids) for group in due(waiters, at(seconds), apart)]


def test_the_twenty_seconds_run_from_the_second_person():
    waiters = [Waiter(at(t), n, "russian-fish") for n, t in enumerate((0, 100, 115))]
    assert seated(waiters[:1], 9999) == seated(waiters, 119.9) == []
    assert seated(waiters, 120.1) == [("russian-fish", [0, 1, 2])]


def test_a_full_table_goes_first_and_takes_its_people_from_their_other_queues():
    waiters = [Waiter(at(0), n, "authors") for n in (0, 9)]
    waiters += [Waiter(at(30 + n), n, "go-fish") for n in range(4)]
    assert seated(waiters, 33) == [("go-fish", [0, 1, 2])]


def test_two_who_must_not_meet_are_each_seated_with_others():
    waiters = [Waiter(at(n), n, "go-fish") for n in range(5)]
    apart = {frozenset((0, 1))}
    assert seated(waiters[:2], 99, apart) == []
    assert seated(waiters, 99, apart) == [("go-fish", [0, 2, 3]), ("go-fish", [1, 4])]


@pytest.mark.parametrize(
    ("line", "tables"),
    [
        ("ga", ["ga"]),
        ("gaa", ["gaa"]),
        ("gaga", ["gg", "aa"]),
        ("gaaaa", ["aaaa"]),
        ("ggggga", ["gggg", "ga"]),
        ("gr", []),
        ("gar", ["ar"]),
        ("ggr", ["gg"]),
    ],
)
def test_accounts_go_together_unless_that_leaves_someone_alone(line, tables):
    """A guest, an account, or one that wants only a rated game."""
    waiters = [Waiter(at(n), n, "authors", k == "g", k == "r") for n, k in enumerate(line)]
    assert ["".join(line[n] for n in ids) for _, ids in seated(waiters, 99)] == tables


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_line_up_seats_each_person_once_with_people_on_both_sides(variant):
    game, random = VARIANTS[variant], Random(1)
    for count in range(2, game.usual_seats + 1):
        seats = line_up(variant, {n: random.gauss(1500, 400) for n in range(count)}, random)
        assert len(seats) == game.usual_seats
        assert sorted(each for each in seats if isinstance(each, int)) == list(range(count))
        if game.family == "teams":
            sides = [sum(isinstance(each, int) for each in seats[side::2]) for side in (0, 1)]
            assert sorted(sides) == [count // 2, count - count // 2]


def test_the_strongest_partners_the_weakest_and_the_bots_suit_the_people():
    seats = line_up("russian-fish", {0: 1900, 1: 1550, 2: 1450, 3: 1100}, Random(1))
    assert {frozenset(seats[side::2]) for side in (0, 1)} == {
        frozenset((0, 3, "medium")),
        frozenset((1, 2, "medium")),
    }
    for variant in ("russian-fish", "go-fish"):
        for rating, level in ((900, "easy"), (1500, "medium"), (2300, "hard")):
            assert set(line_up(variant, {0: rating, 1: rating}, Random(1))) == {0, 1, level}


def test_in_simulation_a_mix_of_people_who_want_different_games_mostly_meet():
    found = meeting.simulate(online=3, evenings=40)
    assert median(found.waits) <= 60
    assert found.games.count(0) < len(found.games) / 5


def test_in_simulation_waits_are_short_teams_even_and_the_board_finds_the_true_order():
    found = simulate("russian-fish", people=10, seeds=2, checkpoints=(200,))
    assert median(found.waits) <= 60
    assert fmean(found.gaps) < fmean(found.random_gaps) * 0.8
    assert fmean(found.in_order[200]) > 0.8
