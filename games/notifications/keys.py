"""The site's VAPID key, by which push services know it, and the keys that a browser gives it."""

from base64 import b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from games.models import PushKey

AUTH_BYTES, POINT_BYTES = 16, 65


def of_the_site() -> PushKey:
    """Made at the first call. Of two servers that start together, one's is kept."""
    if stored := PushKey.objects.first():
        return stored
    key = ec.generate_private_key(ec.SECP256R1())
    made = {
        "private": _text(key.private_numbers().private_value.to_bytes(32)),
        "public": _text(
            key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        ),
    }
    return PushKey.objects.get_or_create(pk=1, defaults=made)[0]


def checked(p256dh: str, auth: str) -> dict[str, str]:
    """A browser's keys, as they are stored. Raises `ValueError` if they could not encrypt."""
    point, secret = _bytes(p256dh), _bytes(auth)
    if (len(point), len(secret)) != (POINT_BYTES, AUTH_BYTES):
        raise ValueError("A key has the wrong length.")
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    return {"p256dh": _text(point), "auth": _text(secret)}


def _text(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _bytes(text: str) -> bytes:
    return b64decode(text + "=" * (-len(text) % 4), altchars="-_", validate=True)
