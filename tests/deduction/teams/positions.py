"""Team-game positions: written out by hand, or reached by quick seeded play."""

from itertools import cycle
from random import Random

from games import engine
from games.engine import Ask, Claim, Deal, Pass


class Game:
    def __init__(self, rules, deal):
        self.rules = rules
        self.state, self.events = engine.start(rules, deal)

    @classmethod
    def dealt(cls, variant, hands, first=0, seats=6, **options):
        """`hands` gives some seats some of their cards; the rest are dealt round in deck order."""
        rules = engine.rules_for(variant, seats, options)
        dealt = [hands.get(seat, "").split() for seat in range(seats)]
        size, turns = len(rules.deck.cards) // seats, cycle(dealt)
        for card in [card for card in rules.deck.cards if not any(card in hand for hand in dealt)]:
            next(hand for hand in turns if len(hand) < size).append(card)
        return cls(rules, Deal(tuple(map(tuple, dealt)), (), first))

    def play(self, action):
        self.state, events = engine.apply(self.state, action)
        self.events += events
        return len(self.events) - len(events)

    def ask(self, target, card):
        """The player on turn asks. Returns the event's index."""
        return self.play(Ask(self.state.turn, target, card=card))

    def holders(self, group):
        seats = {card: seat for seat, hand in enumerate(self.state.hands) for card in hand}
        return tuple((card, seats[card]) for card in self.rules.deck.groups[group].cards)

    def throw_away(self, group):
        """The player on turn claims the set for themselves, whoever has it."""
        seat = self.state.turn
        self.play(Claim(seat, tuple((card, seat) for card, _ in self.holders(group))))

    def seen_by(self, seat):
        return engine.view_of(self.state, seat), engine.visible_events(self.events, seat)


def careless_game(rules, seed, claim_every=12):
    """Yields one `Game` again and again, after each move of players who follow no habit."""
    random = Random(seed)
    game = Game(rules, engine.shuffled_deal(rules, random))
    while not game.state.finished:
        yield game
        view = engine.view_of(game.state, game.state.turn)
        moves = engine.legal_moves(view)
        if moves.pass_targets:
            game.play(Pass(view.seat, random.choice(moves.pass_targets)))
        elif moves.wanted and random.randrange(claim_every):
            game.ask(random.choice(moves.ask_targets), random.choice(moves.wanted))
        else:
            game.throw_away(random.choice(moves.claim_groups))
