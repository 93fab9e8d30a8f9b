"""Short team games with everything in them, and their score sheets."""

import json
from random import Random

from games import engine, sheets


def brisk_game(rules, random):
    """Players who peek, so that hands empty and games end soon, and who also slip."""
    deal = engine.shuffled_deal(rules, random)
    state, actions = engine.start(rules, deal).state, []
    while not state.finished:
        actions.append(_move(state, random))
        state = engine.apply(state, actions[-1]).state
    return engine.Replay(rules, deal, tuple(actions))


def _move(state, random):
    rules, seat = state.rules, state.turn
    if rules.claim_anytime and random.random() < (0.06 if state.hands[seat] else 0.5):
        seat = random.choice([other for other, hand in enumerate(state.hands) if hand])
    moves = engine.legal_moves(engine.view_of(state, seat))
    holder = {card: at for at, hand in enumerate(state.hands) for card in hand}
    if moves.pass_targets:
        return engine.Pass(seat, random.choice(moves.pass_targets))
    if moves.wanted and random.random() < 0.88:
        card = random.choice(moves.wanted)
        peeks = holder[card] in moves.ask_targets and random.random() < 0.8
        target = holder[card] if peeks else random.choice(moves.ask_targets)
        return engine.Ask(seat, target, card=card)
    sets = [rules.deck.groups[group].cards for group in moves.claim_groups]
    cards = max(sets, key=lambda cards: sum(holder[card] in moves.claim_seats for card in cards))
    sure = [card for card in cards if holder[card] in moves.claim_seats and random.random() < 0.95]
    return engine.Claim.of(
        seat, {c: holder[c] if c in sure else random.choice(moves.claim_seats) for c in cards}
    )


def without_passes(sheet):
    return sheet | {"actions": [entry for entry in sheet["actions"] if entry["type"] != "pass"]}


def whole_sheet(variant="literature", seats=4, seed=1, **fields):
    game = brisk_game(engine.rules_for(variant, seats), Random(seed))
    return without_passes(sheets.sheet_to_json(game)) | fields


def short_sheet(**fields):
    """Two asks, and then everyone shows their hand."""
    rules = engine.rules_for("literature", 4)
    deal = engine.shuffled_deal(rules, Random(1), first=0)
    state, asks = engine.start(rules, deal).state, []
    for _ in range(2):
        asks.append(engine.legal_asks(engine.view_of(state, state.turn))[0])
        state = engine.apply(state, asks[-1]).state
    return sheets.sheet_to_json(engine.Replay(rules, deal, tuple(asks))) | fields


class SheetFile:
    """For the test client to upload, any number of times."""

    name = "game.json"

    def read(self):
        return json.dumps(short_sheet()).encode()


def ask(seat, target, card, hit=False):
    return {"seat": seat, "type": "ask", "target": target, "card": card, "hit": hit}


def claim(seat, holders, actual=None):
    """Of the low clubs, with a digit for the seat of each."""

    def seats(digits):
        return {f"{rank}C": int(digit) for rank, digit in zip("234567", digits, strict=True)}

    said = {"seat": seat, "type": "claim", "holders": seats(holders)}
    return said | ({"actual": seats(actual)} if actual else {})


def sheet_of(*actions, variant="literature", **fields):
    players = [{"name": name} for name in ("Ann", "Ben", "Cleo", "Dev", "Eve", "Fay")]
    return {"variant": variant, "seats": 6, "players": players, "actions": list(actions)} | fields
