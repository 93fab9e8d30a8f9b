from collections import Counter
from itertools import combinations, product

import pytest

from games.deduction import deduce
from games.deduction.teams import Odds, read_clues
from games.engine import Asked, open_groups, rules_for

from .positions import careless_game

TABLES = [
    rules_for(variant, seats, {"must_hold": must_hold, "bluff": bluff})
    for variant, seats in [("literature", 6), ("literature", 8), ("canadian-fish", 6)]
    for must_hold, bluff in product([True, False], repeat=2)
]
each_table = pytest.mark.parametrize(
    "rules", TABLES, ids=lambda r: f"{r.variant.name}-{r.seats}-{r.must_hold}-{r.bluff}"
)


def unseen_cards(view, events):
    moved = {card for event in events if isinstance(event, Asked) for card in event.cards}
    cards = (card for group in open_groups(view) for card in view.rules.deck.groups[group].cards)
    return [card for card in cards if card not in moved and card not in view.hand]


def hand_outs(cards, room, seat=0):
    if not cards:
        yield {}
        return
    for hand in combinations(cards, room[seat]):
        for rest in hand_outs([card for card in cards if card not in hand], room, seat + 1):
            yield dict.fromkeys(hand, seat) | rest


def fitting_positions(view, events):
    """Every placing of the cards from which the asks can be undone within the rules."""
    rules, deck, in_play = view.rules, view.rules.deck, open_groups(view)
    asks = [e for e in events if isinstance(e, Asked) and deck.group_of[e.wanted] in in_play]
    seen = {ask.wanted: ask.seat for ask in asks if ask.cards} | dict.fromkeys(view.hand, view.seat)
    room = [count - list(seen.values()).count(seat) for seat, count in enumerate(view.counts)]

    def fits(holder):
        for ask in reversed(asks):
            if ask.cards:
                holder[ask.wanted] = ask.target
            elif holder[ask.wanted] == ask.target:
                return False
            if not rules.bluff and holder[ask.wanted] == ask.seat:
                return False
            cards = deck.groups[deck.group_of[ask.wanted]].cards
            if rules.must_hold and ask.seat not in map(holder.get, cards):
                return False
        return True

    positions = (seen | placing for placing in hand_outs(unseen_cards(view, events), room))
    return [position for position in positions if fits(dict(position))]


def late_positions(rules, count=8):
    found = []
    for seed in range(200):
        viewers = [*range(rules.seats), None]
        for move, game in enumerate(careless_game(rules, seed, claim_every=20)):
            if move % 9 == 0 and len(game.state.books) >= 4:
                view, events = game.seen_by(viewers[(move + seed) % len(viewers)])
                if 5 <= len(unseen_cards(view, events)) <= 7 and len(open_groups(view)) > 1:
                    found.append((view, events))
                    break
        if len(found) == count:
            return found
    raise AssertionError("Too few late positions.")


@each_table
def test_chances_certainties_and_claims_match_an_enumeration(rules):
    for view, events in late_positions(rules):
        positions, knowledge = fitting_positions(view, events), deduce(view, events)
        tally = Counter(placing for position in positions for placing in position.items())
        assert knowledge.exact
        assert set(knowledge.subjects) == set(positions[0])
        for card, seat in product(knowledge.subjects, range(rules.seats)):
            assert knowledge.chance(card, seat) == pytest.approx(tally[card, seat] / len(positions))
            assert knowledge.is_certain(card, seat) == (tally[card, seat] == len(positions))
            assert knowledge.is_impossible(card, seat) == (tally[card, seat] == 0)

        for group, team in product(open_groups(view), (0, 1)):
            cards = rules.deck.groups[group].cards
            layouts = Counter(tuple((c, position[c]) for c in cards) for position in positions)
            for holders, count in layouts.most_common(3):
                assert knowledge.claim_chance(holders) == pytest.approx(count / len(positions))
            ours = [n for holders, n in layouts.items() if all(s % 2 == team for _, s in holders)]
            best, chance = knowledge.best_claim(group, team)
            assert {seat for _, seat in best} <= set(rules.allies(team))
            assert layouts[best] == max(ours, default=0)
            assert chance == pytest.approx(layouts[best] / len(positions))
            sure = best if layouts[best] == len(positions) else None
            assert knowledge.certain_claim(group, team) == sure


@each_table
def test_the_truth_is_never_ruled_out_at_any_stage(rules):
    for move, game in enumerate(careless_game(rules, seed=1)):
        if move % 7:
            continue
        view, events = game.seen_by([None, *range(rules.seats)][move // 7 % (rules.seats + 1)])
        odds = Odds(view, read_clues(view, events), exact_limit=3000)
        chances = odds.chances.reshape(-1, rules.seats)
        for seat, hand in enumerate(game.state.hands):
            assert all(chances[rules.deck.position[card], seat] > 0 for card in hand)
        assert ((odds.chances > 0) == odds.possible).all()
        assert chances.sum(axis=0) == pytest.approx(view.counts, abs=1e-9 if odds.exact else 0.01)


def test_the_approximation_is_close_where_eight_seats_need_it():
    errors = []
    for move, game in enumerate(careless_game(rules_for("literature", 8), seed=2)):
        view, events = game.seen_by(3)
        clues = read_clues(view, events)
        if move in (4, 8, 12):
            rough, true = (Odds(view, clues, exact_limit=limit).chances for limit in (0, 10**6))
            errors.append(abs(rough - true).max())
    assert 0 < max(errors) < 0.01
