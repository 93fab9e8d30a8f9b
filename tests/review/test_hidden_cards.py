"""The verdict on a choice is the same wherever the cards that the mover could not see lay."""

from dataclasses import replace
from random import Random
from statistics import mode

import pytest

from games.engine import Ask, IllegalAction, Replay
from games.review import Judge, grid, hint
from games.review.perspective import Perspective
from games.review.seats import review_seat
from tests.review.games import constructed, played

GAMES = [
    ("go-fish", 3, {}),
    ("go-fish", 2, {"ask": "card", "book": 2}),
    ("authors", 4, {}),
    ("russian-fish", 6, {}),
    ("literature", 8, {}),
]


def with_cards_exchanged(replay, one, other):
    def exchanged(pile):
        return tuple({one: other, other: one}.get(card, card) for card in pile)

    deal = replay.deal
    hands = tuple(map(exchanged, deal.hands))
    return replace(replay, deal=replace(deal, hands=hands, pond=exchanged(deal.pond)))


def twin_of(replay, random):
    """Another deal that looks the same to the last mover, but in which their ask goes otherwise."""
    move, ask = len(replay.actions), replay.actions[-1]
    seen = Perspective(replay, ask.seat)
    deck = replay.rules.deck
    wanted = deck.groups[ask.rank].cards if ask.rank else [ask.card]
    sight = seen.at(move - 1)
    unseen = [card for card in deck.cards if card not in {*sight.shown, *sight.view.hand}]
    for _ in range(20):
        twin = with_cards_exchanged(replay, random.choice(wanted), random.choice(unseen))
        try:
            other = Perspective(twin, ask.seat)
        except IllegalAction:
            continue
        hits = {bool(each.events_by_move[move][0].cards) for each in (seen, other)}
        if other.at(move - 1) == seen.at(move - 1) and len(hits) == 2:
            return seen, other
    return None


def opinions(review):
    hindsight = {"sure_card_lost", "unclaimed_set", "lucky_hit", "unlucky_miss", "guessed_claim"}
    return [remark for remark in review.remarks if remark.kind not in hindsight]


@pytest.mark.parametrize(("variant", "seats", "options"), GAMES)
def test_a_hit_and_a_miss_get_the_same_verdict(variant, seats, options):
    game, random, compared = played(variant, seats, **options), Random(1), 0
    for move in range(2, min(len(game.actions), 30), 3):
        replay = Replay(game.rules, game.deal, game.actions[:move])
        if not isinstance(replay.actions[-1], Ask) or not (pair := twin_of(replay, random)):
            continue
        first, second = (each.at(move - 1) for each in pair)
        assert Judge(first).lapse(replay.actions[-1]) == Judge(second).lapse(replay.actions[-1])
        assert grid(first) == grid(second)
        assert hint(first) == hint(second)

        reviews = [review_seat(each) for each in pair]
        assert reviews[0].chances == reviews[1].chances
        assert reviews[0].likely == reviews[1].likely
        assert reviews[0].lapses == reviews[1].lapses
        assert reviews[0].accuracy == reviews[1].accuracy
        assert opinions(reviews[0]) == opinions(reviews[1])
        assert reviews[0].expected_hits == reviews[1].expected_hits
        assert abs(reviews[0].hits - reviews[1].hits) == 1
        compared += 1
    assert compared >= 3


def test_a_right_and_a_wrong_claim_get_the_same_verdict():
    hands = ["2C 3C 4C 5C", "", "6C", "", "7C", "9C"]
    right = constructed("russian-fish", hands, ["0 claims 2C:0 3C:0 4C:0 5C:0 6C:2 7C:4"])
    wrong = with_cards_exchanged(right, "7C", "9C")
    assert right.final_state().scores != wrong.final_state().scores
    reviews = [review_seat(Perspective(game, 0)) for game in (right, wrong)]
    assert reviews[0].lapses == reviews[1].lapses != {}
    assert opinions(reviews[0]) == opinions(reviews[1])


def test_a_reading_that_carries_on_from_the_last_is_the_same_as_a_fresh_one():
    game = played("literature", 4, bluff=True)
    seen = Perspective(game, mode(action.seat for action in game.actions))
    sights = [(move, sight) for move, _, sight in seen.before_own_moves()]
    assert len(sights) > 5
    for move, sight in sights[::3]:  # After the later ones, which must not have leaked back.
        fresh = seen.at(move - 1).reading
        assert sight.reading.cards == pytest.approx(fresh.cards)
        assert (sight.reading.heard.asks, sight.reading.heard.shown) == (
            fresh.heard.asks,
            fresh.heard.shown,
        )
