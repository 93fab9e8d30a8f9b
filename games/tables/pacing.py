"""How long bots wait before they move, which is the time that people get to follow the last move.

It depends only on what the whole table has seen. A wait that depended on a bot's cards, or on the
move that it is about to make, would give those away.
"""

from games.engine import Asked
from games.models import Pace
from games.tables.state.snapshots import Snapshot

SECONDS_BEFORE_A_BOT_MOVES: dict[str, float] = {
    Pace.SLOW: 4.5,
    Pace.NORMAL: 2.6,
    Pace.FAST: 1.2,
    Pace.INSTANT: 0,
}
# What the slow pace adds for little ones, whose page says each move and waits for a tap.
SECONDS_TO_LISTEN, SECONDS_TO_FISH = 1.5, 4
# The first ask of a turn needs a little longer, since it shows a new player too.
TEMPO_OF_A_TAKE_BACK, TEMPO_IN_A_RUN = 2, 3
LEAST_SECONDS = 0.8  # to read a card
EVENTS_IN_MIND = 24  # A card that moved longer ago than this may well have been forgotten.


def seconds_to_wait(table: Snapshot) -> float:
    if table.skipping:
        return 0
    seconds = SECONDS_BEFORE_A_BOT_MOVES[table.pace] / tempo(table)
    if table.settings.little_ones and table.pace == Pace.SLOW:
        seconds += SECONDS_TO_LISTEN + (SECONDS_TO_FISH if _a_person_missed(table) else 0)
    return seconds


def tempo(table: Snapshot) -> float:
    """How many times quicker than usual the last move goes by.

    Cards often go back and forth, and a bot that takes back what everyone has just seen move
    tells nobody anything new. Whoever chose the slow pace, or plays with children, keeps it.
    """
    most = SECONDS_BEFORE_A_BOT_MOVES[table.pace] / LEAST_SECONDS
    if table.pace == Pace.SLOW or table.settings.little_ones or most < 1:
        return 1
    if not (table.on_turn and table.on_turn.bot_level):
        return 1
    *earlier, last = table.events[-EVENTS_IN_MIND:]
    if not (isinstance(last, Asked) and last.cards and last.seat == table.on_turn.number):
        return 1
    asks = [event for event in earlier if isinstance(event, Asked)]
    if not any(ask.cards and ask.wanted == last.wanted for ask in asks):
        return 1
    in_a_run = asks[-1].seat == last.seat
    return round(min(most, TEMPO_IN_A_RUN if in_a_run else TEMPO_OF_A_TAKE_BACK), 2)


def _a_person_missed(table: Snapshot) -> bool:
    ask = next((event for event in reversed(table.events) if isinstance(event, Asked)), None)
    asker = table.seats[ask.seat] if ask and not ask.cards else None
    return asker is not None and not asker.bot_level
