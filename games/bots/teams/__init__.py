"""Bots for the team games."""

from collections.abc import Sequence
from random import Random

from games.deduction.teams import Odds, read_clues
from games.engine import Action, Ask, Claim, Event, Pass, View, legal_asks, legal_moves


def choose_action(level: str, view: View, events: Sequence[Event], random: Random) -> Action | None:
    moves, seat = legal_moves(view), view.seat
    if seat is None or not moves:
        return None
    if moves.pass_targets:
        return Pass(seat, max(moves.pass_targets, key=view.counts.__getitem__))
    odds = Odds(view, read_clues(view, events))
    chances, team = odds.chances, seat % 2
    ours = chances[:, :, team::2].sum(axis=2)
    claims = [
        odds.best_claim(number, team)
        for number, group in enumerate(odds.groups)
        if group.id in moves.claim_groups and (ours[number].min() > 0.3 or not moves.wanted)
    ]
    holders, chance = max(claims, key=lambda claim: claim[1], default=((), 0.0))
    patience = 1 - 1e-9 if level in ("random", "likeliest") else 1 - 1e-9 - view.idle_asks / 120
    if seat != view.turn:
        return Claim(seat, holders) if chance > 1 - 1e-9 else None
    if not moves.wanted or (holders and chance > patience):
        return Claim(seat, holders)
    if level == "random":
        return random.choice(legal_asks(view))
    position = view.rules.deck.position

    def worth(card: str, target: int) -> float:
        number, place = divmod(position[card], 6)
        hit = float(chances[number, place, target])
        if level == "likeliest":
            return round(hit, 9) + 1e-12 * random.random()
        noise = {"easy": 0.6, "medium": 0.2}.get(level, 0.02) * random.random()
        return hit**0.5 * (0.2 + float(ours[number].mean())) ** 2 + 0.1 * noise

    options = ((card, target) for card in moves.wanted for target in moves.ask_targets)
    card, target = max(options, key=lambda option: worth(*option))
    return Ask(seat, target, card=card)


def safe_action(view: View, events: Sequence[Event], random: Random) -> Action:
    action = choose_action("likeliest", view, events, random)
    assert action is not None
    return action
