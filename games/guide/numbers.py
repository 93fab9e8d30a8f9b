"""The numbers that the guide quotes, taken from the code that enforces them."""

from games import elo
from games.engine import STALL_LIMIT, STALL_WARNING, VARIANTS
from games.matchmaking.grouping import TIME_TO_GATHER
from games.matchmaking.no_shows import TIME_TO_APPEAR
from games.matchmaking.strikes import MINUTES_TO_WAIT
from games.ratings.ratings import ACTIVE_FOR, RANKED_GAMES, RANKED_OPPONENTS
from games.tables.clocks import CLAIM_EXTENSION, IDLE_LIMIT
from games.tables.inputs import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.tables.play.playing import TIMEOUTS_BEFORE_A_STAND_IN
from games.tables.setup.eligibility import DAILY_CAP
from games.tables.setup.table_settings import DEFAULT_TURN_SECONDS

_HANDS = VARIANTS["go-fish"].hand_sizes

NUMBERS = {
    "hand_of_two": _HANDS[2],
    "hand_of_three": _HANDS[3],
    "hand_of_four": _HANDS[4],
    "hand_of_five": _HANDS[5],
    "stall_limit": STALL_LIMIT,
    "stall_warning": STALL_WARNING,
    "start": round(elo.START),
    "provisional_games": elo.PROVISIONAL_GAMES,
    "daily_cap": DAILY_CAP,
    "ranked_games": RANKED_GAMES,
    "ranked_opponents": RANKED_OPPONENTS,
    "active_days": ACTIVE_FOR.days,
    "turn_seconds": DEFAULT_TURN_SECONDS,
    "min_seconds": MIN_TURN_SECONDS,
    "max_seconds": MAX_TURN_SECONDS,
    "claim_seconds": CLAIM_EXTENSION.seconds,
    "timeouts": TIMEOUTS_BEFORE_A_STAND_IN,
    "gather_seconds": TIME_TO_GATHER.seconds,
    "appear_seconds": TIME_TO_APPEAR.seconds,
    "shortest_wait": MINUTES_TO_WAIT[1],
    "longest_wait": MINUTES_TO_WAIT[-1],
    "idle_days": IDLE_LIMIT.days,
}
