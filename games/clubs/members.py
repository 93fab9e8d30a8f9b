"""Joining and leaving a club, and who runs it."""

from collections.abc import Iterable
from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import returning
from accounts.models import User
from games.clubs import access, limits
from games.clubs.access import Visit
from games.clubs.tables import list_tables
from games.common.locks import lock_ratings
from games.common.refusals import Refusal
from games.models import CURRENT_ROLES, Club, Member, Role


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
    _keep_running(club)
    return Visit(club, access.membership(club, user))


@transaction.atomic
def leave(visit: Visit) -> None:
    """An owner's place passes on. The last to leave takes the club with them."""
    visit = access.lock(visit)
    if _depart(visit.member(), Role.LEFT):
        _keep_running(visit.club)
    else:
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
    if role == Role.OWNER and not returning.can_come_back(member.user):
        detail = _("That guest can no longer come back, so cannot run the club.")
        raise Refusal("cannot_come_back", detail, 409)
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

    An account that is banned only for a time stays a member.
    """
    current = Member.objects.filter(user=user_id, role__in=CURRENT_ROLES)
    for club_id in list(current.values_list("club", flat=True)):
        with transaction.atomic():
            club = access.lock_club(club_id)
            member = current.select_related("user").filter(club=club).first()
            stuck = member and _is_shut_out(member.user) and not _depart(member, Role.LEFT)
            if member and stuck and member.user.is_deleted:
                delete_club(club)
            else:
                _keep_running(club)


def hand_clubs_on(guest_id: int) -> None:
    """For a guest who cannot come back. They keep their place on the ladder."""
    offices = Member.objects.filter(user=guest_id, role__in=(Role.OWNER, Role.ORGANISER))
    _look_after(offices.values_list("club", flat=True))


def keep_clubs_running() -> None:
    """Finds what no receiver hears of: a guest's session that lapsed, or a closing in a crash."""
    closed = Member.objects.filter(role__in=CURRENT_ROLES, user__is_active=False)
    for user_id in set(closed.values_list("user", flat=True)):
        leave_every_club(user_id)
    owners = list(
        Member.objects.filter(role=Role.OWNER, user__is_guest=True).select_related("user")
    )
    here = returning.who_can_come_back(owner.user for owner in owners)
    _look_after(owner.club_id for owner in owners if owner.user_id not in here)


def _look_after(club_ids: Iterable[str]) -> None:
    for club_id in list(club_ids):
        with suppress(Refusal), transaction.atomic():  # It may have been deleted meanwhile.
            _keep_running(access.lock_club(club_id))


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

    Then comes one who is banned for a time, and last of all a guest who cannot come back.
    """
    others = Member.objects.filter(club=owner.club_id, role__in=CURRENT_ROLES).exclude(pk=owner.pk)
    by_standing = list(others.select_related("user").order_by("joined_at", "pk"))
    here = returning.who_can_come_back(each.user for each in by_standing)

    def order(each: Member) -> tuple[bool, ...]:
        user = each.user
        return user.pk not in here, not user.is_active, not each.organises, user.is_guest

    heirs = (each for each in by_standing if not _is_shut_out(each.user))
    return min(heirs, key=order, default=None)


def _depart(member: Member, role: str) -> bool:
    """False, with nothing changed, for an owner whom nobody can follow."""
    heir = successor(member) if member.owns else None
    if member.owns and heir is None:
        return False
    _set(member, role)
    if heir:
        _set(heir, Role.OWNER)
    member.calendar_links.all().delete()
    member.check_ins.filter(night__ended_at=None).update(left=True)
    return True


def _keep_running(club: Club) -> None:
    """See that someone can run the club, if any of its members can. Call it with the club locked.

    An owner who cannot come back is replaced. One who is banned for a time keeps the club, and
    gets an organiser if there is none to stand in.
    """
    owner = club.members.select_related("user").filter(role=Role.OWNER).first()
    if owner is None or returning.can_act(owner.user):
        return
    heir = successor(owner)
    if not returning.can_come_back(owner.user):
        if heir is None or not returning.can_come_back(heir.user):
            # It waits for someone who has its link. A passer-by must not walk off with it.
            _make_private(club)
        elif _is_shut_out(owner.user):
            _depart(owner, Role.LEFT)
        else:
            _set(owner, Role.ORGANISER)
            _set(heir, Role.OWNER)
    elif heir and not heir.organises and returning.can_act(heir.user):
        _set(heir, Role.ORGANISER)


def _make_private(club: Club) -> None:
    if club.public:
        club.public = False
        club.save(update_fields=["public"])
        transaction.on_commit(lambda: list_tables(club, public=False), robust=True)


def _is_shut_out(user: User) -> bool:
    """Banned or deleted, never to return. A guest who has only gone may play with real cards."""
    return not user.is_active and not returning.can_come_back(user)


def _set(member: Member, role: str) -> None:
    member.role = role
    member.save(update_fields=["role"])
