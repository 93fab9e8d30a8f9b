"""Every set of rules that a table can have, and quick games under them."""

from contextlib import suppress
from functools import lru_cache
from itertools import product
from random import Random

from games import engine
from tests.factories import any_move


def _all_rules():
    for variant in engine.VARIANTS.values():
        names = [option.name for option in variant.options]
        values = [[choice.value for choice in option.choices] for option in variant.options]
        for seats, *chosen in product(variant.seat_counts, *values):
            with suppress(engine.InvalidSetup):
                yield engine.rules_for(variant.name, seats, dict(zip(names, chosen, strict=True)))


ALL_RULES = list(_all_rules())


def describe(rules):
    return "-".join(map(str, [rules.variant.name, rules.seats, *rules.options.values()]))


def wild_move(state, random):
    """Like `any_move`, with wrong claims and claims out of turn thrown in."""
    if random.random() < 0.04:
        view = engine.view_of(state, random.choice([state.turn, *range(state.rules.seats)]))
        moves = engine.legal_moves(view)
        if moves.claim_groups:
            cards = state.rules.deck.groups[random.choice(moves.claim_groups)].cards
            return engine.Claim.of(view.seat, {c: random.choice(moves.claim_seats) for c in cards})
    return any_move(state, random)


@lru_cache(16)  # A test often asks for one game several times.
def random_game(rules, seed):
    random = Random(seed)
    deal = engine.shuffled_deal(rules, random)
    state, actions = engine.start(rules, deal).state, []
    while not state.finished:
        actions.append(wild_move(state, random))
        state = engine.apply(state, actions[-1]).state
    return engine.Replay(rules, deal, tuple(actions))


def rigged_deal(rules, hands, pond="", first=0):
    """Hands and the top of the pond as strings of cards; the rest is dealt in deck order."""
    hands = [hand.split() for hand in hands] + [[] for _ in range(rules.seats - len(hands))]
    named = {*pond.split(), *(card for hand in hands for card in hand)}
    rest = [card for card in rules.deck.cards if card not in named]
    size = rules.hand_size or -(-len(rules.deck.cards) // rules.seats)
    while rest and min(map(len, hands)) < size:
        min(hands, key=len).append(rest.pop(0))
    return engine.Deal(tuple(map(tuple, hands)), (*pond.split(), *rest), first)
