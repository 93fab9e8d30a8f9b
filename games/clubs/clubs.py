"""Founding a club, its settings, and the tables that its members open."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.time_zones import zone_named
from games.clubs import access, limits, members, weeks
from games.clubs.access import Visit
from games.clubs.names import clean_name
from games.clubs.tables import list_tables
from games.common.refusals import Refusal
from games.models import Club, ClubTable, Member, Role, Season
from games.models.tables import new_table_id
from games.tables.setup import opening
from games.tables.setup.table_settings import TableSettings
from games.tables.state.snapshots import Snapshot

#: The settings of a table that a club chooses.
CHOSEN = ("variant", "seats", "options", "turn_seconds", "history", "pace")
USUAL_RULES = {"variant": "russian-fish", "seats": 6}


@transaction.atomic
def found(user: User, name: str, time_zone: str = "UTC") -> Visit:
    name, time_zone = clean_name(name), _known_zone(time_zone)
    members.check_room_for_another_club(user)
    limits.spend(user.pk)
    rules = to_store(TableSettings.checked(**USUAL_RULES))
    club = Club.objects.create(name=name, time_zone=time_zone, house_rules=rules)
    Season.objects.create(club=club, number=1)
    return Visit(club, Member.objects.create(club=club, user=user, role=Role.OWNER))


@transaction.atomic
def describe(visit: Visit, name: str, time_zone: str) -> None:
    visit = access.lock(visit)
    visit.organiser()
    club, old = visit.club, visit.club.zone
    club.name, club.time_zone = clean_name(name), _known_zone(time_zone)
    club.save(update_fields=["name", "time_zone"])
    if club.zone != old:
        weeks.follow_the_zone(club, old)


def save_house_rules(visit: Visit, settings: TableSettings) -> None:
    visit.organiser()
    _row(visit).update(house_rules=to_store(settings))


def renew_invite(visit: Visit) -> None:
    visit.organiser()
    _row(visit).update(invite=new_table_id())


def set_public(visit: Visit, public: bool) -> None:
    """The club's tables and games, past ones too, are listed or hidden with it."""
    with transaction.atomic():
        access.lock(visit).owner()
        _row(visit).update(public=public)
    list_tables(visit.club, public)


def disband(visit: Visit) -> None:
    """Its tables play on, and its games keep their replays, as unlisted as they were."""
    with transaction.atomic():
        locked = access.lock(visit)
        locked.owner()
        members.delete_club(locked.club)


@transaction.atomic
def open_table(visit: Visit) -> Snapshot:
    """A table with the house rules, for a game outside a club night."""
    visit = access.lock(visit)
    host = visit.member().user
    table = opening.create(host, table_settings(visit.club, visit.club.house_rules))
    ClubTable.objects.create(table_id=table.id, club=visit.club)
    return table


def table_settings(club: Club, stored: Mapping[str, Any]) -> TableSettings:
    """Never rated. Latecomers come by way of the club, so no outsider takes a bot's seat."""
    return TableSettings.checked(**stored, private=not club.public)


def to_store(settings: TableSettings) -> dict[str, Any]:
    if settings.by_days:
        raise Refusal("invalid", _("A club’s games are played live, and not over days."))
    return {name: value for name, value in settings.as_json().items() if name in CHOSEN}


def _known_zone(name: str) -> str:
    if zone_named(name) is None:
        raise Refusal("invalid", _("Choose a time zone such as Europe/London."))
    return name


def _row(visit: Visit) -> QuerySet[Club]:
    return Club.objects.filter(pk=visit.club.pk)
