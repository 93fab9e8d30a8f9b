"""A proxy on loopback in front of one server, which can ask for a password or play a bad line."""

import socket
import time
from base64 import b64encode
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Event, Thread

from tests.harness.waiting import PATIENCE

_CHALLENGE = '401 Unauthorized\r\nWWW-Authenticate: Basic realm="fish"'


class Proxy(ThreadingTCPServer):
    """While `signal` is clear, requests hang. `delay(path)` is the seconds that one takes."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server, username, password):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.upstream = ("127.0.0.1", server.port)
        self.authorization = b"Basic " + b64encode(f"{username}:{password}".encode())
        self.signal = Event()
        self.signal.set()
        self.delay = lambda path: 0
        self.received = []  # (method, path), whatever became of them
        self.refused = []  # paths

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.signal.set()
        self.shutdown()
        self.server_close()


class _Relay(StreamRequestHandler):
    """One request a connection."""

    timeout = PATIENCE

    def handle(self):
        with suppress(OSError):
            if head := self._head():
                self._serve(head)

    def _head(self):
        lines = []
        while line := self.rfile.readline().strip():
            lines.append(line)
        return lines

    def _serve(self, head):
        proxy = self.server
        method, path, _ = head[0].decode().split()
        proxy.received.append((method, path))
        if not proxy.signal.wait(PATIENCE):
            return
        time.sleep(proxy.delay(path))
        if not any(line.endswith(proxy.authorization) for line in head):
            proxy.refused.append(path)
            self._answer(_CHALLENGE)
            return
        try:
            upstream = socket.create_connection(proxy.upstream, PATIENCE)
        except ConnectionRefusedError:
            self._answer("502 Bad Gateway")
            return
        if not path.startswith("/ws/"):
            head = [line for line in head if not line.lower().startswith(b"connection:")]
            head.append(b"Connection: close")
        with upstream:
            upstream.sendall(b"\r\n".join([*head, b"", b""]))
            Thread(target=self._send_the_rest, args=[upstream], daemon=True).start()
            try:
                while data := upstream.recv(65536):
                    self.wfile.write(data)
            finally:
                self.connection.shutdown(socket.SHUT_RDWR)

    def _send_the_rest(self, upstream):
        with suppress(OSError, ValueError):
            while data := self.rfile.read1(65536):
                upstream.sendall(data)
            upstream.shutdown(socket.SHUT_RDWR)

    def _answer(self, status):
        head = f"HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
        self.wfile.write(head.encode())
