"""Reporting a player or a name, and what a moderator may do about it."""

from collections.abc import Collection
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import invitations, sanctions
from accounts.models import Decision, User
from games.clubs import weeks
from games.clubs.names import clean_name
from games.common.people import lock_users
from games.common.refusals import Refusal
from games.models import Night, Report, Seat
from games.moderation.cases import Desk, Subject, column_of, warn_of_unanswerable

MAX_A_DAY = 10
KEPT_FOR = timedelta(days=90)  # Once it is closed.


@transaction.atomic
def report(
    reporter: User, subject: Subject, reason: str, note: str = "", table_id: str = ""
) -> None:
    """A complaint that says nothing new counts once. A table is kept if the subject sat there.

    A stored report never changes, so whoever closes one has read all of it.
    """
    if reporter == subject:
        raise Refusal("yourself", _("You cannot report yourself."), 403)
    lock_users(reporter.pk)
    sat = isinstance(subject, User) and Seat.objects.filter(table=table_id, user=subject).exists()
    about = {column_of(subject): subject, "reason": reason}
    details = {"note": note, "table_id": table_id if sat else None}
    said = {name: value for name, value in details.items() if value}
    if reporter.reports_made.filter(closed_at=None, **about, **said).exists():
        return
    today = reporter.reports_made.filter(made_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= MAX_A_DAY:
        detail = _("The most reports you can send in a day is %(limit)s. You can still block.")
        raise Refusal("too_many_reports", detail % {"limit": MAX_A_DAY}, 429)
    reporter.reports_made.create(name=str(subject), **about, **details)
    warn_of_unanswerable()


# Each decision closes only `read`: the ids of the reports that the moderator had on screen.


@transaction.atomic
def rename(moderator: User, subject: Subject, typed: str, read: Collection[int] = ()) -> None:
    """It answers only the reports about the name."""
    _check(moderator, subject)
    if isinstance(subject, User):
        try:
            sanctions.rename(moderator, subject, typed)
        except ValidationError as error:
            raise Refusal("bad_name", error.messages[0]) from None
    else:
        name = clean_name(typed)
        type(subject).objects.filter(pk=subject.pk).update(name=name)
        if isinstance(subject, Night):
            weeks.rename(subject, name)
        kind = f"{column_of(subject)}_renamed"
        Decision.objects.create(moderator=moderator, kind=kind, name=str(subject), new_name=name)
    _close(subject, read, reason=Report.Reason.NAME)


@transaction.atomic
def ban(moderator: User, user: User, length: timedelta | None, read: Collection[int] = ()) -> None:
    _check(moderator, user)
    sanctions.ban(moderator, user, length)
    _close(user, read)


def lift_ban(moderator: User, user: User) -> None:
    _check(moderator, user)
    if not user.is_active:
        sanctions.lift_ban(moderator, user)


@transaction.atomic
def dismiss(moderator: User, subject: Subject, read: Collection[int]) -> None:
    _check_desk(moderator, subject)
    if _close(subject, read):
        user = subject if isinstance(subject, User) else None
        kind = Decision.Kind.DISMISSED
        Decision.objects.create(moderator=moderator, kind=kind, user=user, name=str(subject))


def clean_up() -> None:
    Report.objects.filter(closed_at__lt=timezone.now() - KEPT_FOR).delete()
    sanctions.forget_old_decisions()
    invitations.clean_up()
    warn_of_unanswerable()


def _close(subject: Subject, read: Collection[int], **only: str) -> int:
    answered = subject.reports.filter(closed_at=None, pk__in=read, **only)
    return answered.update(closed_at=timezone.now())


def _check(moderator: User, subject: Subject) -> None:
    if not isinstance(subject, User):
        _check_desk(moderator, subject)
    elif not sanctions.may_sanction(moderator, subject):
        raise _not_allowed()


def _check_desk(moderator: User, subject: Subject) -> None:
    if not Desk(moderator).may_answer(subject):
        raise _not_allowed()


def _not_allowed() -> Refusal:
    return Refusal("not_allowed", _("Someone else must decide about this."), 403)
