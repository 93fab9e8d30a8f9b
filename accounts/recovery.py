"""A code to keep on paper, which stands in for an e-mail address when a password is forgotten."""

import hashlib
import secrets
import time
import unicodedata
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from accounts.models import RecoveryCode, User

#: Crockford's base 32, which leaves out the letters that are misread.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")
_GROUPS, _GROUP_LENGTH = 5, 4

TRUSTED_FOR = timedelta(minutes=15)
_TRUSTED_AT = "trusted_at"  # A key of the session.


def make_code(user: User) -> str:
    """It replaces any other, and cannot be had again."""
    code = "-".join(
        "".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)
    )
    stored = {"digest": _digest(code), "made_at": timezone.now()}
    RecoveryCode.objects.update_or_create(user=user, defaults=stored)
    return code


def owner_of(typed: str) -> User | None:
    return User.objects.filter(recovery_code__digest=_digest(typed)).first()


def end_code(user: User) -> bool:
    """Whether there was one."""
    return bool(RecoveryCode.objects.filter(user=user).delete()[0])


def trust(request: HttpRequest) -> None:
    """This browser has just signed up, or an operator has vouched for it. For a little while it
    may make a code, or choose a password, without giving the password."""
    request.session[_TRUSTED_AT] = time.time()


def is_trusted(request: HttpRequest) -> bool:
    since: float = request.session.get(_TRUSTED_AT, 0)
    return time.time() - since < TRUSTED_FOR.total_seconds()


def _digest(typed: str) -> str:
    # 100 random bits cannot be guessed, so a slow, salted hash would add nothing.
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper())
    return hashlib.sha256("".join(letters).translate(_MISREAD).encode()).hexdigest()
