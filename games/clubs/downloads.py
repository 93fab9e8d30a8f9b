"""Spreadsheets of a ladder, its games and a night's standings, and a night's calendar file."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import timedelta

import icalendar
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from games.clubs import ladder
from games.clubs.board import Board
from games.clubs.names import Roster
from games.common.wording import translated
from games.engine import VARIANTS
from games.models import ClubResult, Night, Season

LENGTH_OF_A_NIGHT = timedelta(hours=2)

# What begins with a letter stays text in a spreadsheet, unless it reads as a truth or a date.
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_READ_AS_A_VALUE = re.compile(rf"(true|false|({_MONTHS})[a-z]*[\W_]*\d.*)", re.IGNORECASE)


def ladder_csv(season: Season) -> HttpResponse:
    rows = (
        (r.rank, r.name, r.rating, s.games, s.wins, s.ties, s.losses)
        for r in ladder.rungs(season, Roster(season.club))
        for s in [r.standing]
    )
    columns = "rank", "name", "rating", "games", "wins", "ties", "losses"
    return _spreadsheet(f"ladder-season-{season.number}", columns, rows)


def results_csv(season: Season) -> HttpResponse:
    """A row for each seat of each game. Times are the club's."""
    roster, zone = Roster(season.club), season.club.zone
    results = ClubResult.objects.filter(game__season=season).select_related("game")
    rows = (
        (
            result.game_id,
            result.game.played_at.astimezone(zone).replace(tzinfo=None, microsecond=0),
            result.game.variant,
            "online" if result.game.table_id else "real",
            result.game.status,
            result.side + 1,
            roster.name(result.member_id) if result.member_id else _("Bot"),
            result.score,
            result.outcome,
            None if result.change is None else round(result.change, 1),
        )
        for result in results.order_by("game", "side", "id")
    )
    columns = ["game", "played_at", "variant", "cards", "status"]
    columns += ["side", "name", "score", "outcome", "change"]
    return _spreadsheet(f"results-season-{season.number}", columns, rows)


def standings_csv(board: Board) -> HttpResponse:
    rows = (
        (r.rank, name, r.points, r.wins, r.ties, r.losses, r.byes, r.tie_break, r.margin)
        for r, name in board.standings
    )
    columns = "rank", "name", "points", "wins", "ties", "losses", "byes", "tie_break", "margin"
    day = board.night.starts_at.astimezone(board.night.club.zone).date()
    return _spreadsheet(f"standings-{day}", columns, rows)


def calendar_file(night: Night, address: str) -> HttpResponse:
    """A weekly night is one repeating entry, which keeps its hour in the club's time zone."""
    event = icalendar.Event()
    event.add("uid", f"{night.series}@fish")
    event.add("dtstamp", timezone.now())
    event.add("dtstart", night.starts_at.astimezone(night.club.zone).replace(microsecond=0))
    event.add("duration", LENGTH_OF_A_NIGHT)
    event.add("summary", f"{night.club.name}: {night}")
    event.add("description", translated(VARIANTS[night.settings["variant"]].title))
    event.add("url", address)
    if night.weekly_from:
        event.add("rrule", {"freq": "weekly"})
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Fish//Club nights//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    day = night.starts_at.date()
    calendar.add_missing_timezones(day - timedelta(days=366), day + timedelta(days=3660))
    response = _download("club-night.ics", "text/calendar")
    response.write(calendar.to_ical())
    return response


def _spreadsheet(
    name: str, columns: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    response = _download(f"{name}.csv", "text/csv")
    response.write("\N{BYTE ORDER MARK}")  # Without it, Excel garbles every accent.
    csv.writer(response).writerows([columns, *(map(_cell, row) for row in rows)])
    return response


def _cell(value: object) -> object:
    """An apostrophe keeps "=1+1", "007" and "May 5" as text."""
    if isinstance(value, str) and (not value[:1].isalpha() or _READ_AS_A_VALUE.fullmatch(value)):
        return f"'{value}"
    return value


def _download(filename: str, kind: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(content_type=f"{kind}; charset=utf-8", headers=headers)
