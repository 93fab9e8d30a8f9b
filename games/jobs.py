"""Starting the live side of a serving process."""

from games.live import background
from games.live.hub import hub
from games.lobby import consumer
from games.tables import heartbeat
from games.tables.runner import runner

_started = False


def start() -> None:
    """Call on the server's event loop. Later calls do nothing."""
    global _started
    if _started:
        return
    _started = True
    hub.start()
    runner.start()
    background.repeat(heartbeat.visit_tables, 0)
    background.repeat(consumer.visit_lobby, 1)
