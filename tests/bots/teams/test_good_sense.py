from random import Random

import pytest

from games import bots
from games.bots.teams.hard.conduct import Conduct
from games.bots.teams.hard.habits import read_habits
from games.bots.teams.turn import Turn
from games.engine import Ask, Claim, Pass, rules_for
from tests.deduction.teams.positions import Game, careless_game

each_level = pytest.mark.parametrize("level", bots.LEVELS)
LOW_CLUBS = "2C 3C 4C 5C 6C 7C"


def choices(level, game, seat=None, tries=5):
    seen = game.seen_by(game.state.turn if seat is None else seat)
    return [bots.choose_action(level, *seen, Random(seed)) for seed in range(tries)]


@each_level
def test_a_whole_set_in_the_hand_is_claimed(level):
    game = Game.dealt("literature", {0: LOW_CLUBS})
    assert set(choices(level, game)) == {Claim(0, game.holders("low-clubs"))}


@each_level
def test_a_sure_set_is_claimed_out_of_turn_only_where_the_rules_allow(level):
    game = Game.dealt("canadian-fish", {2: LOW_CLUBS})
    assert set(choices(level, game, seat=2)) == {Claim(2, game.holders("low-clubs"))}
    assert set(choices(level, game, seat=4)) == {None}
    assert set(choices(level, Game.dealt("literature", {2: LOW_CLUBS}), seat=2)) == {None}


@each_level
def test_an_empty_hand_passes_to_a_partner(level):
    game = Game.dealt("literature", {0: LOW_CLUBS}, seats=8)
    game.throw_away("low-clubs")
    assert set(choices(level, game)) <= {Pass(0, 2), Pass(0, 4), Pass(0, 6)}


@each_level
def test_a_set_that_can_be_swept_is_won_before_the_turn_is_lost(level):
    game = Game.dealt("literature", {0: "2C 3C 4C 5C 6C", 1: "7C AS", 2: "KS"}, first=1)
    game.ask(0, "6C")
    game.ask(0, "KS")
    while not game.state.books:
        assert game.state.turn == 0
        game.play(choices(level, game, tries=1)[0])
    assert game.state.scores[0] == 1


@each_level
def test_a_set_that_a_partner_is_about_to_claim_is_left_to_them(level):
    hands = {0: "QD", 1: "3C 4C 5C 6C 9D", 2: "2C TD", 3: "JD", 4: "7C AD", 5: "KD"}
    game = Game.dealt("russian-fish", hands, first=2)
    for card in ("3C", "4C", "5C", "6C"):
        game.ask(1, card)
    # Seat 2 looks for the 7 in vain. Seat 4 has it, so knows where everything is but the 2.
    for target in (1, 3, 5):
        game.ask(target, "7C")
        game.ask(0 if target == 5 else 2, "AD")
    assert 0.5 < believed_chance(game, 0, "2C", 2) * believed_chance(game, 0, "7C", 4) < 0.95
    assert all(isinstance(action, Ask) for action in choices(level, game))


@each_level
def test_no_level_asks_for_its_own_card_or_one_just_seen_to_go_elsewhere(level):
    for move, game in enumerate(careless_game(rules_for("russian-fish", 6), seed=2)):
        [action], last = choices(level, game, tries=1), game.events[-1]
        if isinstance(action, Ask):
            assert action.card not in game.state.hands[action.seat]
            assert action.card not in getattr(last, "cards", ())
        if move == 40:
            break


def test_hard_does_not_stall_by_asking_back_for_the_same_card():
    for card in ("4C", "9D", "AH", "2S"):
        game = Game.dealt("russian-fish", {3: card})
        game.ask(1, card)
        assert Ask(1, 0, card=card) not in choices("hard", game, tries=1)


def believed_chance(game, viewer, card, seat):
    view, events = game.seen_by(viewer)
    odds = Turn(view, events).odds(read_habits(view, Conduct(view.rules, events)))
    return odds.chances.reshape(-1, view.rules.seats)[view.rules.deck.position[card], seat]


def test_hard_trusts_a_partner_who_asks_until_they_are_caught_bluffing():
    def after(first_ask):
        hands = {2: "2C 3C 9S", 4: "4C KH", 3: "5C", 5: "6C 7C"}
        game = Game.dealt("russian-fish", hands, first=2)
        game.ask(1, first_ask)
        game.ask(2, "2C")
        game.ask(2, "9S")
        game.ask(2, "4C")
        game.ask(1, "KH")
        return believed_chance(game, 0, "KH", 2)

    assert 0 < after("4C") < 0.05
    assert after("2C") > 4 * after("4C")


def test_hard_expects_an_asker_to_hold_the_set_without_being_sure():
    game = Game.dealt("russian-fish", {1: "2C", 3: "3C 4C", 4: "5C", 5: "6C 7C"}, first=1)
    game.ask(2, "3C")
    assert believed_chance(game, 0, "2C", 3) < believed_chance(game, 0, "2C", 1) < 0.6
