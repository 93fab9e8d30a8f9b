"""Reporting a player or a name, and what a moderator may do about it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import invitations, sanctions
from accounts.models import Decision, User
from games.clubs.names import clean_name
from games.common.people import lock_users
from games.common.refusals import Refusal
from games.models import Club, Night, Report, Seat

Subject = User | Club | Night

MAX_A_DAY = 10
KEPT_FOR = timedelta(days=90)  # Once it is closed.
READ_AT_ONCE = 500


@dataclass(frozen=True)
class Case:
    """The open reports about one subject."""

    subject: Subject
    reports: list[Report]

    @property
    def kind(self) -> str:
        return _column(self.subject)


@transaction.atomic
def report(
    reporter: User, subject: Subject, reason: str, note: str = "", table_id: str = ""
) -> None:
    """A complaint that says nothing new counts once. A table is kept if the subject sat there."""
    if reporter == subject:
        raise Refusal("yourself", _("You cannot report yourself."), 403)
    lock_users(reporter.pk)
    about = {_column(subject): subject, "reason": reason}
    if earlier := reporter.reports_made.filter(closed_at=None, **about).first():
        if note in earlier.note:
            return
        if not earlier.note:
            earlier.note = note
            earlier.save(update_fields=["note"])
            return
    today = reporter.reports_made.filter(made_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= MAX_A_DAY:
        detail = _("The most reports you can send in a day is %(limit)s. You can still block.")
        raise Refusal("too_many_reports", detail % {"limit": MAX_A_DAY}, 429)
    sat = isinstance(subject, User) and Seat.objects.filter(table=table_id, user=subject).exists()
    reporter.reports_made.create(
        name=str(subject), note=note, table_id=table_id if sat else None, **about
    )


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(closed_at=None)


def cases(moderator: User) -> list[Case]:
    """The longest waiting first. Nobody learns who has reported them."""
    rows = open_reports().exclude(user=moderator).order_by("pk")
    found = defaultdict(list)
    for each in rows.select_related("reporter", "user", "club", "night")[:READ_AT_ONCE]:
        found[subject_of(each)].append(each)
    return [Case(*pair) for pair in found.items()]


def subject_of(report: Report) -> Subject:
    subject = report.user or report.club or report.night
    assert subject is not None
    return subject


@transaction.atomic
def rename(moderator: User, subject: Subject, typed: str) -> None:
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
        if isinstance(subject, Night):  # Or next week's would bring the old name back.
            Night.objects.filter(series=subject.series, name=subject.name).update(name=name)
        kind = f"{_column(subject)}_renamed"
        Decision.objects.create(moderator=moderator, kind=kind, name=str(subject), new_name=name)
    subject.reports.filter(closed_at=None, reason=Report.Reason.NAME).update(
        closed_at=timezone.now()
    )


@transaction.atomic
def ban(moderator: User, user: User, length: timedelta | None) -> None:
    _check(moderator, user)
    sanctions.ban(moderator, user, length)
    _close(user)


def lift_ban(moderator: User, user: User) -> None:
    _check(moderator, user)
    if not user.is_active:
        sanctions.lift_ban(moderator, user)


@transaction.atomic
def dismiss(moderator: User, subject: Subject) -> None:
    _check(moderator, subject)
    if _close(subject):
        user = subject if isinstance(subject, User) else None
        kind = Decision.Kind.DISMISSED
        Decision.objects.create(moderator=moderator, kind=kind, user=user, name=str(subject))


def clean_up() -> None:
    Report.objects.filter(closed_at__lt=timezone.now() - KEPT_FOR).delete()
    sanctions.forget_old_decisions()
    invitations.clean_up()


def _close(subject: Subject) -> int:
    return subject.reports.filter(closed_at=None).update(closed_at=timezone.now())


def _check(moderator: User, subject: Subject) -> None:
    if isinstance(subject, User) and not sanctions.may_sanction(moderator, subject):
        raise Refusal("not_allowed", _("Someone else must decide about this player."), 403)


def _column(subject: Subject) -> str:
    return "user" if isinstance(subject, User) else type(subject).__name__.lower()
