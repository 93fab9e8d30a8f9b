"""Mail waits in django-post-office's queue, and a background job sends it.

The library's own sender takes a lock file, which holds on one machine only, and retries at a fixed
interval. Here each message is leased in its row, and no transaction is open while it is sent.
"""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import cast

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from post_office import mail
from post_office.models import PRIORITY, STATUS, Email, Log

from accounts.models import User
from accounts.reset_links import KeyGenerator

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=5)  # It doubles after each failure.
LONGEST_WAIT = timedelta(minutes=15)
LEASE = timedelta(minutes=5)  # After this, another process takes over from one that was killed.
TRIED_FOR = timedelta(days=1)
KEPT_FOR = timedelta(days=7)

KEY = "{key}"  # A link's key is made as the mail leaves, so no row or backup ever holds one.
#: By the kind of mail. Each takes its reader and its `about`, and gives None to call it off.
key_makers: dict[str, Callable[[User, Mapping[str, object]], str | None]] = {
    "reset": lambda user, about: KeyGenerator().make_token(user)
}

_WAITING = (STATUS.queued, STATUS.requeued)
_GO_NOWHERE = tuple(
    f"django.core.mail.backends.{name}.EmailBackend" for name in ("console", "dummy", "filebased")
)


@dataclass(frozen=True)
class Letter:
    """Mail to an account's address. The last link of its body has `KEY`, as may its headers."""

    user: User
    kind: str
    subject: str
    body: str
    headers: Mapping[str, str] = field(default_factory=dict)
    about: Mapping[str, object] = field(default_factory=dict)
    can_wait: bool = False  # behind mail that someone has just asked for


@dataclass(frozen=True)
class State:
    waiting: int
    given_up: int
    failure: Log | None  # The latest, of those that no success has made good.


def has_server() -> bool:
    return settings.EMAIL_BACKEND not in _GO_NOWHERE


def send(letter: Letter) -> None:
    """It replaces any of its kind that is still waiting for that user."""
    with transaction.atomic():
        mail_of(letter.user).filter(context__kind=letter.kind).delete()
        send_all([letter])


def send_all(letters: Sequence[Letter]) -> None:
    """Only mail for a server waits: printing it cannot hang."""
    emails = [
        _email(
            to=[letter.user.email],
            subject=letter.subject,
            message=letter.body,
            headers=dict(letter.headers),
            context={"user": letter.user.pk, "kind": letter.kind, **letter.about},
            priority=PRIORITY.low if letter.can_wait else PRIORITY.medium,
        )
        for letter in letters
    ]
    if _is_queued():
        # Not `save`, which validates the sender: a bad one is for the operator to hear of.
        Email.objects.bulk_create(emails)
        return
    for email in emails:
        try:
            if _finish(email):
                EmailMessage(
                    email.subject, email.message, to=email.to, headers=email.headers
                ).send()
        except (OSError, ValueError) as error:  # An error page would reveal the account.
            _log(error)


def check_server() -> None:
    """Queues a message to nobody, for which the job only connects and logs in.

    Pages judge the server by this alone. Judging by real mail would tell a stranger which
    addresses have accounts.
    """
    if _is_queued() and not _checks().exists():
        Email.objects.bulk_create([_email(priority=PRIORITY.high)])


def server_is_failing() -> bool:
    return _is_queued() and _checks().filter(status=STATUS.requeued).exists()


def mail_of(user: User) -> QuerySet[Email]:
    return _where(context__user=user.pk)


def state() -> State:
    messages = Email.objects.exclude(to="")
    return State(
        waiting=messages.filter(status__in=_WAITING).count(),
        given_up=messages.filter(status=STATUS.failed).count(),
        failure=Log.objects.order_by("-date").first(),
    )


def send_due() -> None:
    """Safe in several processes. One that is killed as it sends may cause a second copy."""
    if not _is_queued():
        return
    for email in mail.get_queued():
        row = Email.objects.filter(pk=email.pk)
        as_read = row.filter(scheduled_time=email.scheduled_time)
        if not as_read.update(scheduled_time=timezone.now() + LEASE):
            continue
        try:
            _deliver(email)
        except (OSError, ValueError) as error:  # smtplib's and ssl's are among these.
            _put_off(row, error)
        else:
            row.delete()


def clean_up() -> None:
    Email.objects.filter(created__lt=timezone.now() - KEPT_FOR).exclude(to="").delete()


def _is_queued() -> bool:
    return settings.EMAIL_BACKEND == "accounts.mail.SmtpBackend"


def _checks() -> QuerySet[Email]:
    return _where(to="")


def _where(**conditions: object) -> QuerySet[Email]:
    return cast(QuerySet[Email], Email.objects.filter(**conditions))


def _email(**fields: object) -> Email:
    return Email(from_email=settings.DEFAULT_FROM_EMAIL, status=STATUS.queued, **fields)


def _finish(email: Email) -> bool:
    """Puts the key in. False if the mail is no longer wanted, or no longer at that address."""
    user = User.objects.filter(pk=email.context["user"], is_active=True).first()
    if user is None or [user.email.lower()] != [address.lower() for address in email.to]:
        return False
    key = key_makers[email.context.get("kind", "reset")](user, email.context)
    if key is None:
        return False
    email.message = key.join(email.message.rsplit(KEY, 1))  # A name may look like it too.
    email.headers = {name: text.replace(KEY, key) for name, text in (email.headers or {}).items()}
    return True


def _deliver(email: Email) -> None:
    if email.to and not _finish(email):
        return
    connection = get_connection()
    try:
        connection.open()
        email.dispatch(commit=False, connection=connection)
    finally:
        with suppress(OSError):  # A goodbye that fails must not have the mail sent again.
            connection.close()


def _log(error: Exception) -> None:
    # The server's words may quote the address, so they are for the admin and not for the log.
    logger.error("Could not send e-mail (%s). Check EMAIL_URL.", type(error).__name__)


@transaction.atomic
def _put_off(row: QuerySet[Email], error: Exception) -> None:
    _log(error)
    email = row.select_for_update().first()
    if email is None:
        return
    now, failures = timezone.now(), email.number_of_retries or 0
    given_up = email.to and now - email.created > TRIED_FOR
    row.update(
        status=STATUS.failed if given_up else STATUS.requeued,
        number_of_retries=failures + 1,
        scheduled_time=now + min(FIRST_WAIT * 2 ** min(failures, 16), LONGEST_WAIT),
    )
    email.logs.all().delete()
    # A spam filter may quote the link.
    said = re.sub(r"/(key|confirm-email|unsubscribe)/\S+|\0", "", str(error))
    email.logs.create(status=STATUS.failed, exception_type=type(error).__name__, message=said)
