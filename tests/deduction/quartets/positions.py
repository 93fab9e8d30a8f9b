"""Every table of Go Fish, Authors and Happy Families, and constructed games at them."""

from itertools import product

from games import engine


def _every_rules():
    for variant in engine.VARIANTS.values():
        if variant.family != "quartets":
            continue
        choices = [[(o.name, choice.value) for choice in o.choices] for o in variant.options]
        for seats, options in product(variant.seat_counts, map(dict, product(*choices))):
            if options.get("extra_turn", True) or options["ask"] == "rank":
                yield engine.rules_for(variant.name, seats, options)


EVERY_RULES = list(_every_rules())


def constructed(hands, asks=(), pond="", variant="go-fish", **options):
    """Seat 0 starts. `pond` is its top; every card not named is added beneath it, or shared out
    among the short hands if there is no pond. Each ask is (target, wanted)."""
    rules = engine.rules_for(variant, len(hands), options)
    hands, pond = [hand.split() for hand in hands], pond.split()
    named = set(pond).union(*hands)
    rest = [card for card in rules.deck.cards if card not in named]
    rest.sort(key=lambda card: rules.deck.position[card] % 4)  # so that they make no book
    if not rules.hand_size:
        while rest:
            min(hands, key=len).append(rest.pop())
    state, events = engine.start(rules, engine.Deal(tuple(map(tuple, hands)), (*pond, *rest), 0))
    for target, wanted in asks:
        ask = engine.make_ask(engine.view_of(state, state.turn), target, wanted)
        state, more = engine.apply(state, ask)
        events += more
    return state, events
