"""An account takes over the memberships of the guest who logged in to it."""

from django.db import transaction

from games.clubs import access, recounting
from games.common.locks import lock_ratings
from games.models import CURRENT_ROLES, ClubGame, Member, Role


def inherit(guest_id: int, user_id: int) -> None:
    for club_id in list(Member.objects.filter(user=guest_id).values_list("club", flat=True)):
        with transaction.atomic():
            members = access.lock_club(club_id).members
            guest, heir = (members.filter(user=each).first() for each in (guest_id, user_id))
            seasons = _merge(guest, heir) if guest and heir else []
            if not heir:
                members.filter(user=guest_id).update(user=user_id)
        for season_id in seasons:
            recounting.catch_up(season_id)


def _merge(guest: Member, heir: Member) -> list[int]:
    """Where both played, each keeps their own result. Returns the seasons to be recounted."""
    lock_ratings()
    seasons = list(guest.standings.values_list("season", flat=True))
    guest.results.exclude(game__in=heir.results.values("game")).update(member=heir)
    _merge_nights(guest, heir)
    ClubGame.objects.filter(entered_by=guest).update(entered_by=heir)
    guest.calendar_links.update(member=heir)
    heir.role = _role(guest, heir)
    guest.role = Role.LEFT
    for member in (guest, heir):  # In this order, as a club has one owner.
        member.save(update_fields=["role"])
    for season_id in seasons:
        recounting.ask_for(season_id)
    return seasons


def _merge_nights(guest: Member, heir: Member) -> None:
    """Where each has a row of a tournament or of a night that has ended, the rows stay apart."""
    teams = [
        set(each.check_ins.exclude(team=None).values_list("night", flat=True))
        for each in (guest, heir)
    ]
    ended = set(heir.placings.values_list("night", flat=True))
    apart = (teams[0] & teams[1]) | ended
    places = guest.places.exclude(round__night__in=apart)
    places.exclude(round__in=heir.places.values("round")).update(member=heir)
    guest.placings.exclude(night__in=ended).update(member=heir)
    guest.check_ins.exclude(night__in=heir.check_ins.values("night")).update(member=heir)
    for theirs in guest.check_ins.all():
        own = heir.check_ins.get(night=theirs.night_id)
        own.team = own.team or theirs.team
        if not theirs.left:
            own.left, own.seen_at, own.present_until = False, theirs.seen_at, theirs.present_until
        own.save()
    guest.check_ins.update(left=True)


def _role(guest: Member, heir: Member) -> str:
    """The higher of the two. Coming back as a guest does not undo a removal, short of office."""
    if heir.role == Role.REMOVED and not guest.organises:
        return heir.role
    highest_first = *CURRENT_ROLES, Role.REMOVED, Role.LEFT
    return next(role for role in highest_first if role in (guest.role, heir.role))
