from random import Random

import pytest

from benchmarks.bot_company import cards_taken_back, longest_duel, longest_wait
from games import bots
from games.arena import Match, play_match
from games.bots.teams.turn import Turn
from games.engine import Ask, rules_for
from tests.bots.teams.test_good_sense import believed_chance, choices, each_level
from tests.deduction.teams.positions import Game


@pytest.mark.parametrize("variant", ["russian-fish", "literature"])
def test_medium_takes_back_a_card_that_was_taken_from_it_some_time_ago(variant):
    hands = {0: "2C 3C 9H TH JH QH", 1: "4C 9S", 2: "TS", 3: "JS", 4: "QS KS AS"}
    game = Game.dealt(variant, hands, first=1)
    game.ask(0, "2C")
    for target, card in [(2, "QS"), (3, "KS"), (0, "AS")]:
        game.ask(target, card)
    assert set(choices("medium", game)) == {Ask(0, 1, card="2C")}


@each_level
def test_a_partner_s_ask_is_news_even_in_a_set_that_the_bot_had_ignored(level, monkeypatch):
    """Seat 0 has no low club. Its partner asks for one, and several other asks go by."""
    hands = {0: "9H TH 9S TS 9D TD 2D 2H", 2: "3C 4C", 5: "2C AC KC QC"}
    game = Game.dealt("russian-fish", hands, first=2)
    game.ask(1, "2C")
    for target, card in [(0, "AC"), (3, "KC"), (0, "QC")]:
        game.ask(target, card)
    counted, count = [], Turn.odds
    monkeypatch.setattr(Turn, "odds", lambda *given: counted.append(count(*given)) or counted[-1])
    bots.choose_action(level, *game.seen_by(0), Random(1))
    two, three = counted[0].chances[0, :2]
    assert two[1] == 0
    assert two[2] < 0.05
    assert three[2] > 1.1 * three[4]


def test_hard_reads_a_partner_who_leaves_the_card_that_it_was_seeking():
    hands = {0: "2C 9S", 2: "3C", 4: "4C 5C 6C 7C", 1: "TS", 3: "JS", 5: "QS KS AS"}
    game = Game.dealt("literature", hands)
    for target, card in [(1, "4C"), (0, "AS"), (3, "4C"), (2, "AS"), (5, "5C")]:
        game.ask(target, card)
    assert believed_chance(game, 0, "4C", 2) > 1.5 * believed_chance(game, 0, "6C", 2)


def test_in_russian_fish_nobody_is_left_out_for_long():
    match = Match(rules_for("russian-fish", 6), ("medium", *["hard"] * 5), games=5, seed=1)
    replays = [game.replay for game in play_match(match)]
    assert sorted(longest_duel(replay.actions) for replay in replays)[2] <= 8
    assert sorted(longest_wait(replay.actions, 0) for replay in replays)[3] <= 45
    taken = [was for replay in replays for was in cards_taken_back(replay, 0)]
    assert sum(taken) >= 0.9 * len(taken) > 0
