import json

import pytest
from django.core.management import CommandError

from games.arena import Estimate, Match, Results, play_match
from games.engine import replay_from_json, rules_for
from tests.arena.programs import arena


def test_the_games_written_are_the_games_reported(tmp_path):
    path = tmp_path / "games.ndjson"
    seats = ("--seats", "easy, Random", "--option", "book=2", "--option", "extra_turn=False")
    report = arena("go-fish", *seats, "--games", 6, "--seed", 5, "--out", path)
    games = [json.loads(line) for line in path.read_text().splitlines()]
    ends = [replay_from_json(game).final_state() for game in games]
    assert [game["first"] for game in games] == [0, 1] * 3
    assert games[0]["options"] == {"ask": "rank", "book": 2, "extra_turn": False}
    score = sum((0 in end.winners) / len(end.winners) for end in ends) / 6
    assert f"Seat 0  easy    {score:.1%} (" in report


def test_the_number_of_processes_changes_nothing():
    match = Match(rules_for("literature", 6), ("easy", "medium") * 3, games=2, seed=9)
    alone, shared = ([game.replay for game in play_match(match, jobs)] for jobs in (1, 2))
    assert alone == shared


def test_each_team_plays_both_sides_of_a_deal_and_every_seat_starts():
    match = Match(rules_for("russian-fish", 6), ("easy",) * 6, games=12, seed=1)
    deals = [match.deal(number) for number in range(12)]
    for one, other in zip(deals[::2], deals[1::2], strict=True):
        assert other.hands == one.hands[-1:] + one.hands[:-1]
        assert other.hands[other.first] == one.hands[one.first]
    assert sorted(deal.first for deal in deals) == sorted([*range(6)] * 2)
    assert len({deal.hands for deal in deals}) == 12


def test_a_tie_is_shared_and_a_pair_of_games_is_one_result():
    results = Results(Match(rules_for("literature", 6), ("easy",) * 6, games=4, seed=1))
    results.points = [(5, 3), (4, 4), (2, 5), (5, 0)]
    assert results.score(0) == Estimate.of([0.75, 0.5])
    assert results.score(1).mean == 0.375


def test_intervals_are_wilsons():
    assert Estimate.of([1] * 8 + [0] * 2) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert Estimate.of([1] * 10) == pytest.approx((1, 0.7225, 1), abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("snap --seats easy,easy", "There is no game 'snap'"),
        ("russian-fish --seats easy,easy", "is for 6 players, not 2"),
        ("go-fish --seats easy,clever", "There is no bot 'clever'"),
        ("go-fish --seats easy,cmd:", "There is no bot 'cmd:'"),
        ("go-fish --seats easy,cmd:'bot", "No closing quotation"),
        ("go-fish --seats easy,cmd:./No-Such-Bot", "Cannot start cmd:./No-Such-Bot in seat 1"),
        ("go-fish --seats easy,fishlab:bot", "FishLab's bots play canadian-fish"),
        ("go-fish --seats easy,easy --timeout nan", "timeout must be above 0"),
        ("go-fish --seats easy,easy --games 0", "number of games must be from 1"),
        ("go-fish --seats easy,easy --games 1000001", "number of games must be from 1"),
        ("go-fish --seats easy,easy --jobs 0", "number of jobs must be from 1"),
        ("go-fish --seats easy,easy --option book", "written NAME=VALUE"),
        ("go-fish --seats easy,easy --option book=3", "book is 4 or 2"),
        ("go-fish --seats easy,easy --option bluff=true", "has no option 'bluff'"),
        ("go-fish --seats easy,easy --out .", "Cannot write the games"),
    ],
)
def test_bad_arguments_are_explained(arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        arena(*arguments.split())
