"""Moves that cost the client next to nothing, and give games of a usual length."""

from collections.abc import Sequence
from random import Random
from typing import Any

from games.engine import VARIANTS

DECK = VARIANTS["russian-fish"].deck
PEEK_RATE = 0.1


def choose_move(
    legal: dict[str, Any], hands: Sequence[Sequence[str]], random: Random
) -> dict[str, Any]:
    """`hands` has every hand that the client's sockets can see, and is empty for the others."""
    if "pass" in legal:
        return {"type": "pass", "target": legal["pass"]["targets"][0]}
    team, groups = legal["claim"]["seats"], legal["claim"]["groups"]
    ours = {card: seat for seat in team for card in hands[seat]}
    best = max(groups, key=lambda group: sum(card in ours for card in DECK.groups[group].cards))
    cards = DECK.groups[best].cards
    missing = [card for card in cards if card not in ours]
    if not missing or "ask" not in legal:
        return {"type": "claim", "holders": {card: ours.get(card, team[0]) for card in cards}}
    card, targets = random.choice(missing), legal["ask"]["targets"]
    if random.random() > PEEK_RATE:
        card = random.choice(legal["ask"]["wanted"])
    else:
        targets = [seat for seat in targets if card in hands[seat]] or targets
    return {"type": "ask", "target": random.choice(targets), "card": card}
