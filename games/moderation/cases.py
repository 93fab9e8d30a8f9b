"""Whose desk a report is on. Every open report is on someone's, or the log says that it is not."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.db.models import Q, QuerySet

from accounts import sanctions
from accounts.models import User
from games.models import Club, Member, Night, Report, Role

logger = logging.getLogger(__name__)

Subject = User | Club | Night

READ_AT_ONCE = 500


@dataclass(frozen=True)
class Case:
    """The open reports about one subject, as one moderator has them."""

    subject: Subject
    reports: list[Report]
    #: They are about this moderator or their club, so nothing may say who sent them.
    is_own: bool
    may_answer: bool

    @property
    def kind(self) -> str:
        return column_of(self.subject)


class Desk:
    """What one moderator sees, and may answer."""

    def __init__(self, moderator: User) -> None:
        self.moderator = moderator
        self._everyone = {each: _clubs_run_by(each) for each in {moderator, *_moderators()}}

    def cases(self) -> list[Case]:
        """The longest waiting first."""
        found = defaultdict(list)
        shown = (each for each in _oldest_first() if self._may_see(subject_of(each)))
        for each in islice(shown, READ_AT_ONCE):
            found[subject_of(each)].append(each)
        return [
            Case(each, reports, self._is_party(self.moderator, each), self.may_answer(each))
            for each, reports in found.items()
        ]

    def waiting(self) -> int:
        return sum(len(case.reports) for case in self.cases() if case.may_answer)

    def may_answer(self, subject: Subject) -> bool:
        """What nobody is impartial about falls to the operator, who is a superuser."""
        if self._is_impartial(self.moderator, subject):
            return True
        others = (self._is_impartial(each, subject) for each in self._everyone)
        return self.moderator.is_superuser and not any(others)

    def _may_see(self, subject: Subject) -> bool:
        return not self._is_party(self.moderator, subject) or self.may_answer(subject)

    def _is_impartial(self, moderator: User, subject: Subject) -> bool:
        if isinstance(subject, User):
            return sanctions.may_sanction(moderator, subject)
        return not self._is_party(moderator, subject)

    def _is_party(self, moderator: User, subject: Subject) -> bool:
        if isinstance(subject, User):
            return subject == moderator
        club_id = subject.club_id if isinstance(subject, Night) else subject.pk
        return club_id in self._everyone[moderator]


def warn_of_unanswerable() -> None:
    """Only a site with no superuser can have any."""
    moderators = list(_moderators())
    if any(each.is_superuser for each in moderators):
        return
    desks = list(map(Desk, moderators))
    subjects = map(subject_of, islice(_oldest_first(), READ_AT_ONCE))
    if count := sum(not any(desk.may_answer(each) for desk in desks) for each in subjects):
        logger.warning(
            "Reports that no moderator may answer: %d. Run `createsuperuser`, "
            "log in as that account, and open /moderation/.",
            count,
        )


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(closed_at=None)


def subject_of(report: Report) -> Subject:
    subject = report.user or report.club or report.night
    assert subject is not None
    return subject


def column_of(subject: Subject) -> str:
    return "user" if isinstance(subject, User) else type(subject).__name__.lower()


def _oldest_first() -> Iterator[Report]:
    rows = open_reports().select_related("reporter", "user", "club", "night")
    return rows.order_by("pk").iterator(READ_AT_ONCE)


def _moderators() -> QuerySet[User]:
    return User.objects.filter(Q(is_moderator=True) | Q(is_superuser=True), is_active=True)


def _clubs_run_by(user: User) -> set[str]:
    runs = Member.objects.filter(user=user, role__in=(Role.OWNER, Role.ORGANISER))
    return set(runs.values_list("club", flat=True))
