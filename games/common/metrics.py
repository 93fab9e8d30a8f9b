"""What this process counts for `/metrics`. docs/hosting.md lists it."""

from prometheus_client import Counter, Gauge, Histogram

MOVE_SECONDS = Histogram(
    "fish_move_seconds",
    "From a move's arrival, by socket or from a bot, until it is stored or refused.",
    buckets=(0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 5),
)
REQUEST_SECONDS = Histogram(
    "fish_request_seconds", "From a request's arrival until its answer is ready.", ["lane"]
)
QUEUE_DEPTH = Gauge("fish_queue_depth", "Work that is waiting.", ["queue"])
SOCKETS = Gauge("fish_sockets", "Open sockets.")
TABLES = Gauge("fish_tables", "Open tables, on the whole site.", ["status"])
REFUSALS = Counter("fish_refusals", "Errors sent by the API and sockets, and all shed.", ["code"])
BOT_FAILURES = Counter("fish_bot_failures", "Bots that raised, overran or chose an illegal move.")
BACKED_UP_AT = Gauge("fish_backup_timestamp_seconds", "When the newest daily backup was made.")
