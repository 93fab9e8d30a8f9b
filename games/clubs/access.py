"""Who may see a club, and who may act in it. To an outsider, a private club does not exist."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from games.common.refusals import Refusal
from games.models import CURRENT_ROLES, Club, Member, Night


@dataclass(frozen=True)
class Visit:
    """A club, as one person may see it."""

    club: Club
    me: Member | None

    def member(self) -> Member:
        if self.me is None:
            raise Refusal("not_member", _("Join the club first."), 403)
        return self.me

    def organiser(self) -> Member:
        if self.me is None or not self.me.organises:
            raise Refusal("not_organiser", _("Only the club's organisers can do that."), 403)
        return self.me

    def owner(self) -> Member:
        if self.me is None or not self.me.owns:
            raise Refusal("not_owner", _("Only the club's owner can do that."), 403)
        return self.me


def not_found() -> Refusal:
    detail = _("There is no such club or club night, or it is for members only.")
    return Refusal("not_found", detail, 404)


def visit(club_id: str, user: User | None) -> Visit:
    return _visit(find_club(club_id), user)


def visit_night(night_id: str, user: User | None) -> tuple[Visit, Night]:
    nights = Night.objects.select_related("club")
    night = nights.filter(pk=night_id).first() if _could_be_id(night_id) else None
    if night is None:
        raise not_found()
    return _visit(night.club, user), night


def find_club(club_id: str) -> Club:
    """Whoever asks: the caller must check that they may know of it."""
    club = Club.objects.filter(pk=club_id).first() if _could_be_id(club_id) else None
    if club is None:
        raise not_found()
    return club


def lock(seen: Visit) -> Visit:
    """The same visit, read afresh. Nobody else can change the club until the transaction ends.

    A game's end holds its table, so never lock an existing table while holding a club.
    """
    club = lock_club(seen.club.pk)
    return _visit(club, seen.me.user if seen.me else None)


def lock_club(club_id: str) -> Club:
    club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
    if club is None:
        raise not_found()
    return club


def lock_night(seen: Visit, night: Night) -> tuple[Visit, Night]:
    locked = lock(seen)
    if fresh := locked.club.nights.filter(pk=night.pk).first():
        return locked, fresh
    raise not_found()


def membership(club: Club, user: User | None) -> Member | None:
    if user is None:
        return None
    return club.members.select_related("user").filter(user=user, role__in=CURRENT_ROLES).first()


def _visit(club: Club, user: User | None) -> Visit:
    me = membership(club, user)
    if me is None and not club.public:
        raise not_found()
    return Visit(club, me)


def _could_be_id(text: str) -> bool:
    return text.isascii() and text.isalnum()  # PostgreSQL raises at a NUL.
