"""Small constructed games, written as a few cards and a few moves."""

from itertools import cycle
from random import Random

from games.engine import Ask, Claim, Deal, Replay, apply, rules_for, shuffled_deal, start
from games.review import named, review_game
from tests.factories import any_move

NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
FACTS = {
    *("hopeless_ask", "forced_miss", "bluff", "signal", "sure_card_lost", "unclaimed_set"),
    *("guessed_claim", "hopeless_claim", "deduction"),
}


def constructed(variant, hands, moves, pond="", **options):
    """`hands` gives some of each seat's cards and `pond` its top; the rest are spread evenly.

    A move is "0>1 7C" (seat 0 asks seat 1) or "0 claims 2C:0 3C:2 …".
    """
    rules = rules_for(variant, len(hands), options)
    hands, pond = [hand.split() for hand in hands], pond.split()
    rest = [c for c in rules.deck.cards if not any(c in pile for pile in (*hands, pond))]
    size = rules.hand_size or len(rules.deck.cards) // rules.seats
    for hand in cycle(hands):
        if all(len(each) >= size for each in hands):
            break
        if len(hand) < size:
            hand.append(rest.pop())
    actions = tuple(_action(rules, move) for move in moves)
    deal = Deal(tuple(map(tuple, hands)), (*pond, *rest), actions[0].seat if actions else 0)
    return Replay(rules, deal, actions)


def _action(rules, move):
    who, *words = move.split()
    if words[0] == "claims":
        return Claim.of(int(who), {word[:2]: int(word[3]) for word in words[1:]})
    return Ask(*map(int, who.split(">")), **{rules.ask: words[0]})


def reviewed(*args, **kwargs):
    return named(review_game(constructed(*args, **kwargs)), NAMES)


def remarks_on(review, move):
    """The remarks that state facts, by kind. `opinion_of` has the one that judges."""
    remarks = review["moves"][move - 1]["remarks"]
    return {r["kind"]: r for r in remarks if r["kind"] in FACTS}


def opinion_of(review, move=0):
    """The kind and text of a move's leading remark, or None. By default, the last move's."""
    remarks = review["moves"][move - 1]["remarks"]
    judged = (r for r in remarks if r["kind"] not in FACTS | {"lucky_hit", "unlucky_miss"})
    return next(((r["kind"], r["text"]) for r in judged), None)


def played(variant, seats, seed=1, **options):
    """A whole game, with every sort of good and bad move in it."""
    rules, random = rules_for(variant, seats, options), Random(seed)
    deal = shuffled_deal(rules, random)
    state, actions = start(rules, deal).state, []
    while not state.finished:
        actions.append(any_move(state, random))
        state = apply(state, actions[-1]).state
    return Replay(rules, deal, tuple(actions))
