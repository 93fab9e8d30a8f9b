"""Joining and leaving a club, and who runs it."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs import access, limits
from games.clubs.access import Visit
from games.common.locks import lock_ratings
from games.common.refusals import Refusal
from games.models import CURRENT_ROLES, Club, Member, Role

_GONE_FOR_GOOD = Q(user__is_active=False, user__banned_until=None)


@transaction.atomic
def join(club: Club, user: User, invite: str = "") -> Visit:
    """A public club needs no invitation. Joining twice changes nothing."""
    club = access.lock_club(club.pk)
    if me := access.membership(club, user):
        return Visit(club, me)
    if not (club.public or constant_time_compare(invite, club.invite)):
        raise access.not_found()
    if club.members.filter(user=user, role=Role.REMOVED).exists():
        raise Refusal("removed", _("An organiser has removed you from this club."), 403)
    check_room_in(club)
    check_room_for_another_club(user)
    fresh = {"role": Role.MEMBER, "joined_at": timezone.now()}
    Member.objects.update_or_create(club=club, user=user, defaults=fresh)
    _replace_banned_owner(club)
    return Visit(club, access.membership(club, user))


@transaction.atomic
def leave(visit: Visit) -> None:
    """An owner's place passes on. The last to leave takes the club with them."""
    visit = access.lock(visit)
    if not _depart(visit.member(), Role.LEFT):
        delete_club(visit.club)


@transaction.atomic
def set_role(visit: Visit, member_id: int, role: str) -> None:
    """Organisers remove members and let them back. All else is for the owner."""
    visit = access.lock(visit)
    me = visit.organiser()
    member = visit.club.members.select_related("user").filter(pk=member_id).first()
    if member and member.role == role:
        return
    if member is None or member.role == Role.LEFT or role not in (*CURRENT_ROLES, Role.REMOVED):
        raise Refusal("no_such_member", _("That person is not in the club."), 409)
    if member.organises or role in (Role.OWNER, Role.ORGANISER):
        visit.owner()
    if member.owns:
        raise Refusal("needs_owner", _("Make someone else the owner first."), 409)
    if role == Role.REMOVED:
        _depart(member, role)
    elif member.role == Role.REMOVED:  # They may come back by the link, if they want to.
        _set(member, Role.LEFT)
    else:
        if role == Role.OWNER:
            _set(me, Role.ORGANISER)
        _set(member, role)


def leave_every_club(user_id: int) -> None:
    """For an account that was banned or deleted. A ban may be lifted, so it deletes no club.

    One who is banned only for a time stays a member.
    """
    current = Member.objects.filter(user=user_id, role__in=CURRENT_ROLES, user__banned_until=None)
    for club_id in list(current.values_list("club", flat=True)):
        with transaction.atomic():
            club = access.lock_club(club_id)
            member = current.select_related("user").filter(club=club).first()
            if member and not _depart(member, Role.LEFT):
                if member.user.is_deleted:
                    delete_club(club)
                else:
                    Club.objects.filter(pk=club_id).update(public=False)


def drop_closed_accounts() -> None:
    """Makes good a closing that no receiver heard, as in a crash."""
    closed = Member.objects.filter(role__in=CURRENT_ROLES, user__is_active=False)
    for user_id in set(closed.values_list("user", flat=True)):
        leave_every_club(user_id)


def delete_club(club: Club) -> None:
    lock_ratings()  # Or a game that ends now could add rows that the deletion misses.
    club.delete()


def check_room_in(club: Club) -> None:
    if club.members.filter(role__in=CURRENT_ROLES).count() >= limits.MAX_MEMBERS:
        detail = _("This club is full: it has %(limit)s members.")
        raise Refusal("club_full", detail % {"limit": limits.MAX_MEMBERS}, 409)


def check_room_for_another_club(user: User) -> None:
    clubs = Member.objects.filter(user=user, role__in=CURRENT_ROLES)
    if clubs.count() >= limits.MAX_CLUBS_A_PERSON:
        detail = _("You are in %(limit)s clubs already. Leave one first.")
        raise Refusal("too_many_clubs", detail % {"limit": limits.MAX_CLUBS_A_PERSON}, 409)


def successor(owner: Member) -> Member | None:
    """The longest-standing organiser, or else member. A guest may never be back, so comes after.

    One who is banned for a time comes last of all.
    """

    def order(each: Member) -> tuple[bool, bool, bool]:
        return not each.user.is_active, not each.organises, each.user.is_guest

    others = Member.objects.filter(~_GONE_FOR_GOOD, club=owner.club_id, role__in=CURRENT_ROLES)
    by_standing = others.exclude(pk=owner.pk).select_related("user").order_by("joined_at", "pk")
    return min(by_standing, key=order, default=None)


def _depart(member: Member, role: str) -> bool:
    """False, with nothing changed, for an owner whom nobody can follow."""
    heir = successor(member) if member.owns else None
    if member.owns and heir is None:
        return False
    _set(member, role)
    if heir:
        _set(heir, Role.OWNER)
    member.check_ins.filter(night__ended_at=None).update(left=True)
    return True


def _replace_banned_owner(club: Club) -> None:
    if owner := club.members.filter(_GONE_FOR_GOOD, role=Role.OWNER).first():
        _depart(owner, Role.LEFT)


def _set(member: Member, role: str) -> None:
    member.role = role
    member.save(update_fields=["role"])
