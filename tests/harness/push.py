"""A push service on loopback, with the browsers behind it.

It decrypts by RFC 8291 and checks signatures by RFC 8292, without the libraries that the site uses.
"""

import json
import os
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANG = "hang"
LONGEST_HANG_SECONDS = 60


def _text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _bytes(text):
    return urlsafe_b64decode(text + "==")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Device:
    """One browser's subscription. The service plays each of `mishaps` before it takes a message:
    a status, a status with headers, or `HANG`."""

    def __init__(self, origin, site_key):
        self.origin, self.site_key = origin, site_key
        self.endpoint = f"{origin}/send/{secrets.token_urlsafe()}"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.keys = {"p256dh": _text(self._public), "auth": _text(self._auth)}
        self.mishaps, self.messages, self.headers = [], [], []

    def take(self):
        """What has come since the last call."""
        taken, self.messages = self.messages, []
        return taken

    def decrypt(self, body):
        salt, key_length = body[:16], body[20]
        theirs, record = body[21 : 21 + key_length], body[21 + key_length :]
        shared = self._key.exchange(ec.ECDH(), _point(theirs))
        info = b"WebPush: info\0" + self._public + theirs
        secret = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        plain = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert plain.endswith(b"\2")
        return json.loads(plain[:-1])

    def check_signature(self, authorization):
        scheme, _, rest = authorization.partition(" ")
        parts = dict(part.strip().split("=", 1) for part in rest.split(","))
        assert (scheme, parts["k"]) == ("vapid", self.site_key)
        signed, _, signature = parts["t"].rpartition(".")
        r, s = int.from_bytes(_bytes(signature)[:32]), int.from_bytes(_bytes(signature)[32:])
        key = _point(_bytes(self.site_key))
        key.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        header, claims = (json.loads(_bytes(part)) for part in signed.split("."))
        assert (header["alg"], claims["aud"]) == ("ES256", self.origin)
        assert time.time() < claims["exp"] <= time.time() + 24 * 3600
        assert claims["sub"].startswith(("mailto:", "https://"))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            device = service.devices[service.origin + self.path]
            assert (self.headers["Content-Encoding"], len(body) <= 4096) == ("aes128gcm", True)
            device.check_signature(self.headers["Authorization"])
            message = device.decrypt(body)
        except Exception as error:
            service.faults.append((self.path, repr(error)))
            return self._answer(400)
        device.headers.append(self.headers)
        mishap = device.mishaps.pop(0) if device.mishaps else None
        if mishap is None:
            device.messages.append(message)
            return self._answer(201)
        if mishap == HANG:
            return service.closing.wait(LONGEST_HANG_SECONDS)
        return self._answer(*(mishap if isinstance(mishap, tuple) else [mishap]))

    do_GET = do_POST  # noqa: N815  as a redirect that was followed would be

    def _answer(self, status, headers=()):
        self.send_response(status)
        for name, value in {"Content-Length": "0", **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.faults, self.closing = {}, [], threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
        assert not self.faults, self.faults

    def new_device(self, site_key):
        device = Device(self.origin, site_key)
        self.devices[device.endpoint] = device
        return device
