"""What clubs add to tables and banners, and what a change to an account means for them."""

from collections.abc import Iterable

from django.db.models import F
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.clubs import attendance, banners, inheriting, members, scoring, tables
from games.common.exports import ndjson_files
from games.models import (
    CalendarLink,
    CheckIn,
    ClubGame,
    ClubResult,
    Member,
    Place,
    Placing,
    Standing,
)
from games.online.banners import sources
from games.tables import hooks

hooks.when_a_game_ends.append(scoring.count_game)
hooks.never_came.append(attendance.never_came)
hooks.keeps_private.append(tables.is_of_a_private_club)
hooks.page_context.append(tables.link_to_night)
sources.append(banners.banners_for)


@receiver(signals.guest_logged_in)
def hand_over_memberships(guest_id: int, user_id: int, **_: object) -> None:
    inheriting.inherit(guest_id, user_id)


@receiver(signals.account_closed)
def leave_every_club(user_id: int, **_: object) -> None:
    members.leave_every_club(user_id)


@receiver(signals.guest_logged_out)
def hand_clubs_on(user_id: int, **_: object) -> None:
    members.hand_clubs_on(user_id)


@receiver(signals.export_requested)
def files_of(user: User, **_: object) -> dict[str, Iterable[str]]:
    club, mine = {"club": F("member__club")}, {"member__user": user}
    files = {
        "clubs": Member.objects.filter(user=user).values("id", "club", "role", "joined_at"),
        "club-ladders": Standing.objects.filter(**mine).values(
            "id", "rating", "wins", "ties", "losses", season_number=F("season__number"), **club
        ),
        "club-games": ClubResult.objects.filter(**mine).values(
            *("id", "game", "side", "score", "outcome", "change"),
            **{name: F(f"game__{name}") for name in ("variant", "played_at", "status", "table")},
            **club,
        ),
        "club-games-entered": ClubGame.objects.filter(entered_by__user=user).values(
            "id", "played_at", game=F("id"), club=F("season__club")
        ),
        "club-check-ins": CheckIn.objects.filter(**mine).values(
            "id", "night", "seen_at", "left", "team", **club
        ),
        "club-calendars": CalendarLink.objects.filter(**mine).values("id", "language", **club),
        "club-placings": Placing.objects.filter(**mine).values(
            *("id", "night", "rank", "points", "wins", "ties", "losses", "byes", "forfeits"),
            *("tie_break", "margin", "withdrew"),
            **club,
        ),
        "club-seats": Place.objects.filter(**mine).values(
            *("id", "table_number", "seat", "team"),
            night=F("round__night"),
            round_number=F("round__number"),
            **club,
        ),
    }
    return ndjson_files(files)
