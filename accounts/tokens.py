"""Making, checking and revoking API tokens."""

import hashlib
import secrets

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.bans import Ban, ban_of
from accounts.models import ApiToken, User
from accounts.signals import revoke_access

MAX_TOKENS = 20
# Lets a person, or a secret scanner, tell what the string is.
PREFIX = "fish_"


class BadToken(Exception):
    """An `Authorization` header that signs nobody in. The message says why."""

    def __init__(self, ban: Ban | None = None) -> None:
        super().__init__(ban)
        self.ban = ban

    def __str__(self) -> str:
        return str(self.ban or gettext("That token is wrong, or no longer works."))


@transaction.atomic
def create_token(user: User, name: str) -> str:
    """Make a token and return its secret, which cannot be had again."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # Two at once take turns.
    if user.tokens.count() >= MAX_TOKENS:
        too_many = ngettext(
            "You can have %(count)s token. Revoke it first.",
            "You can have %(count)s tokens. Revoke one first.",
            MAX_TOKENS,
        )
        raise ValidationError(too_many, code="limit", params={"count": MAX_TOKENS})
    secret = PREFIX + secrets.token_urlsafe(32)
    user.tokens.create(name=name, digest=_digest(secret), hint=secret[-4:])
    return secret


def revoke_token(token: ApiToken) -> None:
    token.delete()
    revoke_access(token.user_id)


def token_from_header(authorization: str) -> ApiToken | None:
    """The token in an `Authorization` header, with its user, or None if it is no Bearer header.

    Other schemes are left alone, because a proxy in front may ask for a password of its own.
    """
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    token = ApiToken.objects.select_related("user").filter(digest=_digest(secret.strip())).first()
    if token is None or not token.user.is_active:
        raise BadToken(ban_of(token.user) if token else None)
    today = timezone.localdate()
    if token.last_used_on != today:  # One write a day, not one a request.
        ApiToken.objects.filter(pk=token.pk).update(last_used_on=today)
    return token


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow, salted hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
