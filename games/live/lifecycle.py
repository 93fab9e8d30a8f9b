"""Starting the live side of a serving process."""

from games.live import background, heartbeat
from games.live.hub import hub
from games.live.runner import runner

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
    background.repeat(heartbeat.visit_lobby, 1)
