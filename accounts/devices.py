"""Telling one account's devices apart. A device is a browser's session, or an API token."""

from hashlib import blake2s

from django.http import HttpRequest

from accounts.models import ApiToken

DEVICE_LENGTH = 12


def device_key(session_key: str | None, token_id: int | None = None) -> str:
    """It may be stored, since it cannot be turned back into the session's key."""
    proof = session_key if token_id is None else f"token {token_id}"
    return blake2s(proof.encode(), digest_size=DEVICE_LENGTH // 2).hexdigest() if proof else ""


def device_of(request: HttpRequest) -> str:
    token = getattr(request, "auth", None)
    if isinstance(token, ApiToken):
        return device_key(None, token.pk)
    return device_key(request.session.session_key)
