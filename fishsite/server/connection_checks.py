"""Daphne's two checks of every connection, each of which would stop a busy site for 15 to 30 ms."""

from typing import Any

from daphne import server

SECONDS_A_PASS = 2
STEPS_A_PASS = 20


class Server(server.Server):  # type: ignore[misc]
    connections: dict[Any, dict[str, Any]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._ending: set[Any] = set()
        self._unchecked: list[Any] = []
        self._steps_left = 0

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        queue = super().create_application(protocol, scope)
        if queue is not None:
            task = self.connections[protocol]["application_instance"]
            task.add_done_callback(lambda _: self._ending.add(protocol))
        return queue

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        self._ending.add(protocol)

    def application_checker(self) -> None:
        """Show Daphne only the connections that have closed, or whose application has ended."""
        everyone = self.connections
        self.connections = {each: everyone[each] for each in self._ending if each in everyone}
        shown = set(self.connections)
        try:
            super().application_checker()
        finally:
            self._ending, self.connections = set(self.connections), everyone
        for protocol in shown - self._ending:
            del everyone[protocol]

    def timeout_checker(self) -> None:
        """Check a few at a time."""
        server.reactor.callLater(SECONDS_A_PASS / STEPS_A_PASS, self.timeout_checker)
        if not self._steps_left:
            self._unchecked, self._steps_left = list(self.connections), STEPS_A_PASS
        self._steps_left -= 1
        left = len(self._unchecked) * self._steps_left // (self._steps_left + 1)
        while len(self._unchecked) > left:
            if (protocol := self._unchecked.pop()) in self.connections:
                protocol.check_timeouts()
