"""Links that log a browser in, once: a person's own for another device, and an operator's.

The key is made as a reset link's is, so none is stored, and a new password ends it. The row says
only whether it has been used, and until when it may be.
"""

import re
from datetime import timedelta
from enum import StrEnum

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.http import base36_to_int, int_to_base36

from accounts import sanctions
from accounts.models import Decision, SignInLink, User
from accounts.reset_links import KeyGenerator

OWN_LASTS = timedelta(minutes=10)
OPERATORS_LASTS = timedelta(days=1)
#: After it has run out, so that whoever opens it late is told what became of it.
KEPT_FOR = timedelta(days=7)

_KEY = re.compile(r"([0-9a-z]{1,12})-([0-9a-z-]{1,60})")


class State(StrEnum):
    OPEN = "open"
    USED = "used"
    LATE = "late"
    INVALID = "invalid"


class NotAllowed(Exception):
    """The message tells the operator why."""


def make_own(user: User, leads_to: str) -> SignInLink:
    return _make(user, OWN_LASTS, leads_to=leads_to, by_operator=False)


@transaction.atomic
def make_as_operator(operator: User | None, user: User) -> SignInLink:
    """With no `operator`, it is asked for at the command line, which has every right already."""
    if not user.is_active:
        raise NotAllowed("That player is banned or deleted.")
    if user.became_id:
        raise NotAllowed(f"That guest's games have moved to {user.became}.")
    if operator and not _may_make(operator, user):
        raise NotAllowed("Only a superuser makes a link for staff, and nobody for themselves.")
    sanctions.record(operator, Decision.Kind.SIGN_IN_LINK, user)
    return _make(user, OPERATORS_LASTS, by_operator=True, operator=operator)


@transaction.atomic
def _make(user: User, lasts: timedelta, *, by_operator: bool, **more: object) -> SignInLink:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # Two at once take turns.
    end_unused(user, by_operator=by_operator)
    expires_at = timezone.now() + lasts
    return user.sign_in_links.create(expires_at=expires_at, by_operator=by_operator, **more)


def end_unused(user: User, *, by_operator: bool = False) -> None:
    now = timezone.now()
    unused = user.sign_in_links.filter(by_operator=by_operator, used=False, expires_at__gt=now)
    unused.update(expires_at=now)


def path_of(link: SignInLink) -> str:
    key = f"{int_to_base36(link.pk)}-{_keys(link).make_token(link.user)}"
    return reverse("sign-in-link-key", args=[key])


def find(key: str) -> SignInLink | None:
    """None for a wrong key, and for one from before a ban or a change of password."""
    if not (parts := _KEY.fullmatch(key)):
        return None
    link = SignInLink.objects.select_related("user").filter(pk=base36_to_int(parts[1])).first()
    return link if link and _keys(link).check_token(link.user, parts[2]) else None


def state_of(link: SignInLink | None) -> State:
    if link is None or not link.user.is_active or link.user.became_id:
        return State.INVALID
    if link.used:
        return State.USED
    if link.expires_at <= timezone.now():
        return State.LATE
    # The player may have been promoted since, or the operator dismissed.
    is_beyond_its_maker = link.operator is not None and not _may_make(link.operator, link.user)
    return State.INVALID if is_beyond_its_maker else State.OPEN


def spend(link: SignInLink) -> bool:
    """One statement, so that of two devices only one gets in."""
    unused = SignInLink.objects.filter(pk=link.pk, used=False, expires_at__gt=timezone.now())
    return bool(unused.update(used=True))


def clean_up() -> None:
    SignInLink.objects.filter(expires_at__lt=timezone.now() - KEPT_FOR).delete()


def _may_make(operator: User, user: User) -> bool:
    """Whoever could set the player's password, so that a link gains them nothing."""
    may_edit = operator.is_staff and operator.has_perm("accounts.change_user")
    return may_edit and sanctions.may_sanction(operator, user)


def _keys(link: SignInLink) -> KeyGenerator:
    keys = KeyGenerator()
    # The time tells it from a link that had its id before a backup was restored.
    keys.key_salt = f"{__name__} {link.pk} {link.made_at.timestamp()} {link.user.session_epoch}"
    return keys
