"""Seeded games of Go Fish, Authors and Happy Families, position by position."""

from random import Random

from games import engine
from games.bots import choose_action


def name_of(rules):
    return "-".join(map(str, [rules.variant.name, rules.seats, *rules.options.values()]))


def positions(rules, seed, levels=("easy", "medium")):
    """Each state of one game, with all its events so far. The levels repeat round the table."""
    random = Random(seed)
    state, events = engine.start(rules, engine.shuffled_deal(rules, random))
    yield state, events
    while not state.finished:
        level = levels[state.turn % len(levels)]
        action = choose_action(level, *seen_by(state.turn, state, events), random)
        state, more = engine.apply(state, action)
        events += more
        yield state, events


def seen_by(seat, state, events):
    return engine.view_of(state, seat), engine.visible_events(events, seat)


def cards_of(rules, subject):
    return set(rules.deck.groups[subject].cards) if rules.ask == "rank" else {subject}
