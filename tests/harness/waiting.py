import socket
import time

PATIENCE = 60  # Seconds. Only a failing test waits this long.


def wait_until(condition, timeout=PATIENCE):
    """Poll `condition` until it gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still false after {timeout} s: {condition}"
        time.sleep(0.03)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
