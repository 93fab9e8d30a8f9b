from collections import Counter
from itertools import combinations, permutations, product
from random import Random
from statistics import fmean

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.pairing import OPPONENT_AGAIN, PARTNER_AGAIN, even_teams, mix, round_robin, swiss

TABLES = [(2, False), (3, False), (4, False), (4, True), (6, True), (8, True)]


def sides_of(line_up, teams):
    sides = [line_up[::2], line_up[1::2]] if teams else [[person] for person in line_up]
    return [[person for person in side if person is not None] for side in sides]


def meetings(tables):
    """Each pair of partners, and each pair of opponents."""
    allied = [pair for sides in tables for side in sides for pair in combinations(side, 2)]
    opposed = [p for sides in tables for a, b in combinations(sides, 2) for p in product(a, b)]
    return [Counter(map(frozenset, pairs)) for pairs in (allied, opposed)]


def repeats(tables, before):
    return [
        sum(old[pair] for pair in new) for old, new in zip(before, meetings(tables), strict=True)
    ]


def charge(tables, before):
    partners, opponents = repeats(tables, before)
    return partners * PARTNER_AGAIN + opponents * OPPONENT_AGAIN


def night(people, seats, teams, rounds, seed=1):
    """Each round's tables, with the meetings that came before it."""
    past, random = [], Random(seed)
    for _ in range(rounds):
        line_ups = mix(people, seats, teams, past, random)
        assert {len(line_up) for line_up in line_ups} == {seats}
        tables = [sides_of(line_up, teams) for line_up in line_ups]
        yield tables, meetings(past)
        past += tables


def level(count):
    return dict.fromkeys(range(count), 1500)


def rated(count, seed=1):
    random = Random(seed)
    return {person: random.gauss(1500, 150) for person in range(count)}


@settings(max_examples=25)
@given(st.integers(2, 100), st.sampled_from(TABLES), st.integers(0, 99))
@example(2, (6, True), 0)
@example(100, (6, True), 0)
def test_everyone_is_seated_once_at_level_tables_and_no_swap_spares_a_repeat(count, table, seed):
    seats, teams = table
    rounds = list(night(level(count), seats, teams, rounds=3, seed=seed))
    for tables, _ in rounds:
        assert sorted(p for sides in tables for side in sides for p in side) == list(range(count))
        sizes = [sum(map(len, sides)) for sides in tables]
        assert len(tables) == -(-count // seats)
        assert max(sizes) - min(sizes) <= 1
        assert not teams or all(abs(len(one) - len(other)) <= 1 for one, other in tables)
    tables, before = rounds[-1]
    for pair in combinations(tables, 2):
        people = [[person for side in sides for person in side] for sides in pair]
        for one, other in product(*people) if charge(pair, before) and seats > 2 else ():
            swap = {one: other, other: one}
            swapped = [[[swap.get(p, p) for p in side] for side in sides] for sides in pair]
            assert charge(swapped, before) >= charge(pair, before)


@pytest.mark.parametrize(("count", "seats", "teams"), [(6, 6, True), (7, 4, True), (6, 3, False)])
def test_a_small_club_gets_the_fewest_repeats_that_any_seating_has(count, seats, teams):
    for tables, before in night(level(count), seats, teams, rounds=4):
        every = (
            [[[order[p] for p in side] for side in sides] for sides in tables]
            for order in permutations(range(count))
        )
        assert charge(tables, before) == min(charge(each, before) for each in every)


@pytest.mark.parametrize("count", [14, 20, 47])
def test_partners_rotate_and_teams_are_even(count):
    ratings = rated(count)
    mean = fmean(ratings.values())
    for tables, before in night(ratings, 6, True, rounds=3):
        assert repeats(tables, before)[0] == 0
        edges = [[sum(ratings[p] - mean for p in side) / 3 for side in sides] for sides in tables]
        assert fmean(abs(one - other) for one, other in edges) < 60


def test_at_tables_for_two_each_plays_the_bot_in_turn():
    rounds = [tables for tables, _ in night(level(7), 2, False, rounds=7)]
    assert sorted(a[0] for tables in rounds for a, b in tables if not b) == list(range(7))


@settings(max_examples=15)
@given(st.integers(2, 40))
@example(100)
def test_a_round_robin_has_everyone_meet_once_in_the_fewest_rounds(count):
    met, byes, rounds = [], [], 0
    while (pairing := round_robin(range(count), met, byes)).pairs:
        met, byes, rounds = met + pairing.pairs, byes + pairing.idle, rounds + 1
    assert sorted(met) == list(combinations(range(count), 2))
    assert rounds == count - 1 + count % 2
    assert sorted(byes) == list(range(count)) * (count % 2)


def test_a_round_robin_takes_in_a_latecomer_and_drops_a_leaver():
    met = round_robin([1, 2, 3, 4], []).pairs
    while pairs := round_robin([1, 2, 3, 5, 6], met).pairs:
        met += pairs
    assert len(met) == len(set(met))
    assert set(met) >= set(combinations([1, 2, 3, 5, 6], 2))


@settings(max_examples=25)
@given(st.integers(2, 100), st.integers(0, 99))
def test_swiss_has_no_rematch_while_one_can_be_avoided_and_shares_out_the_byes(count, seed):
    random, met, byes, wins = Random(seed), [], [], Counter()
    for _ in range(min(6, count // 2)):  # So far, a round without a rematch always exists.
        pairing = swiss(sorted(range(count), key=lambda e: -wins[e]), met, byes)
        assert sorted([*sum(pairing.pairs, ()), *pairing.idle]) == list(range(count))
        met, byes = met + pairing.pairs, byes + pairing.idle
        wins.update(random.choice(pair) for pair in pairing.pairs)
    assert len(met) == len(set(map(frozenset, met)))
    assert len(byes) == len(set(byes))


def test_swiss_pairs_neighbours_and_rests_the_last_who_has_not_rested():
    assert swiss([5, 4, 3, 2, 1], []) == ([(5, 4), (3, 2)], [1])
    assert swiss([5, 4, 3, 2, 1], [(4, 5)], [1]) == ([(5, 3), (4, 1)], [2])
    assert swiss([1, 2], [(1, 2)]).pairs == [(1, 2)]


@pytest.mark.parametrize(("count", "rounds"), [(6, 3), (5, 3)])
def test_no_run_of_results_leads_a_small_swiss_into_a_rematch(count, rounds):
    def runs(met, byes, wins, left):
        pairs, idle = swiss(sorted(range(count), key=lambda e: -wins[e]), met, byes)
        assert not set(map(frozenset, pairs)) & set(map(frozenset, met))
        assert not set(idle) & set(byes)
        if not left:
            return 1
        after = (wins + Counter([*winners, *idle]) for winners in product(*pairs))
        return sum(runs(met + pairs, byes + idle, each, left - 1) for each in after)

    assert runs([], [], Counter(), rounds) == 2 ** (count // 2 * rounds)


def test_only_a_round_that_another_follows_gives_up_the_closest_pairing():
    met = [(1, 4), (2, 5), (3, 6), (1, 6), (2, 3), (4, 5)]
    assert swiss(range(1, 7), met, last=True).pairs == [(1, 2), (3, 4), (5, 6)]
    assert swiss(range(1, 7), met).pairs == [(1, 2), (3, 5), (4, 6)]


@pytest.mark.parametrize(
    ("count", "seats", "teams"), [(3, 2, False), (4, 2, False), (6, 3, False), (8, 4, True)]
)
def test_two_who_are_kept_apart_never_share_a_table_however_many_repeats_that_takes(
    count, seats, teams
):
    past, random = [], Random(1)
    for _ in range(4):
        line_ups = mix(level(count), seats, teams, past, random, apart=[(0, 1)])
        assert len(line_ups) == 2
        assert not any({0, 1} <= set(line_up) for line_up in line_ups)
        past += [sides_of(line_up, teams) for line_up in line_ups]
    assert sorted(mix(level(2), 2, False, [], random, apart=[(0, 1)])[0]) == [0, 1]
    assert [0, 1] not in map(sorted, even_teams({0: 1, 1: 9, 2: 4, 3: 6}, 2, apart=[(0, 1)]))


@pytest.mark.parametrize("count", [12, 20, 100])
def test_fixed_teams_are_level(count):
    ratings = rated(count)
    teams, mean = even_teams(ratings, 3), fmean(ratings.values())
    assert sorted(person for team in teams for person in team) == list(range(count))
    assert {len(team) for team in teams} <= {2, 3}
    assert max(abs(sum(ratings[person] - mean for person in team)) / 3 for team in teams) < 40
