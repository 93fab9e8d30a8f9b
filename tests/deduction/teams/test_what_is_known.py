import pytest

from games.deduction import deduce
from games.engine import open_groups, rules_for

from .positions import Game, careless_game

LOW_CLUBS = {0: "2C 3C", 1: "4C", 2: "5C", 3: "6C", 4: "7C"}


@pytest.mark.parametrize(
    ("variant", "seats", "viewer", "chance", "exact"),
    [
        ("russian-fish", 6, 0, 1 / 5, True),
        ("canadian-fish", 6, None, 1 / 6, True),
        ("literature", 8, 0, 1 / 7, False),
    ],
)
def test_at_the_deal_every_other_seat_is_as_likely(variant, seats, viewer, chance, exact):
    knowledge = deduce(*Game.dealt(variant, LOW_CLUBS, seats=seats).seen_by(viewer))
    assert knowledge.chance("4C", 3) == pytest.approx(chance)
    assert knowledge.exact == exact
    assert knowledge.holder("2C") == viewer


def test_an_ask_in_russian_fish_proves_nothing_about_the_asker():
    game = Game.dealt("russian-fish", LOW_CLUBS)
    game.ask(1, "5C")
    knowledge = deduce(*game.seen_by(3))
    assert knowledge.is_impossible("5C", 1)
    assert knowledge.chance("5C", 0) == pytest.approx(knowledge.chance("5C", 4))


def test_an_ask_in_literature_shows_another_card_of_the_set():
    game = Game.dealt("literature", LOW_CLUBS)
    ask = game.ask(1, "5C")
    knowledge = deduce(*game.seen_by(3))
    assert knowledge.is_impossible("5C", 0)
    assert knowledge.reasons("5C", 0) == knowledge.reasons("5C", 1) == (ask,)
    assert knowledge.chance("2C", 0) > knowledge.chance("2C", 4)
    assert knowledge.reasons("2C", 0) == ()


def test_a_card_handed_over_is_explained_by_its_last_move():
    game = Game.dealt("russian-fish", LOW_CLUBS)
    game.ask(1, "4C")
    game.ask(1, "5C")
    back = game.ask(0, "4C")
    knowledge = deduce(*game.seen_by(None))
    assert knowledge.holder("4C") == 1
    assert knowledge.reasons("4C", 1) == knowledge.reasons("4C", 0) == (back,)


def test_a_certainty_by_elimination_names_only_the_asks_that_it_needs():
    game = Game.dealt("literature", {0: "2C 3C 4C 5C AS", 1: "6C KS", 2: "7C", 3: "QS"}, first=1)
    first = game.ask(0, "7C")
    game.ask(3, "KS")
    knowledge = deduce(*game.seen_by(0))
    assert knowledge.is_certain("6C", 1)
    assert knowledge.reasons("6C", 1) == knowledge.reasons("6C", 5) == (first,)
    assert knowledge.reasons("2C", 0) == ()


def test_the_reasons_alone_are_enough_for_every_proof():
    checked = 0
    for move, game in enumerate(careless_game(rules_for("literature", 6), seed=5, claim_every=25)):
        if move % 40 != 39:
            continue
        view, events = game.seen_by(2)
        knowledge = deduce(view, events)
        for card in knowledge.subjects:
            for seat in (1, 4):
                if knowledge.is_impossible(card, seat):
                    cited = [events[index] for index in knowledge.reasons(card, seat)]
                    # The hits are kept, as they are what made the hand sizes what they are.
                    kept = [
                        e for e in events if any(e is c for c in cited) or getattr(e, "cards", ())
                    ]
                    assert deduce(view, kept).is_impossible(card, seat)
                    checked += len(cited) > 1
    assert checked


def test_a_claimed_set_and_a_finished_game_are_answered_for():
    game = list(careless_game(rules_for("literature", 6), seed=3))[-1]
    view, events = game.seen_by(None)
    knowledge, gone = deduce(view, events), view.books[0]
    assert len(knowledge.subjects) == 6 * len(open_groups(view))
    assert knowledge.chance(gone.cards[0], 0) == 0
    assert knowledge.reasons(gone.cards[0], 0) == ()
    assert knowledge.claim_chance(tuple((card, 0) for card in gone.cards)) == 0
    assert knowledge.best_claim(gone.group) == ((), 0)
    assert knowledge.certain_claim(gone.group) is None
