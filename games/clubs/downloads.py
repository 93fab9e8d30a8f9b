"""A ladder, its games and a night's standings as CSV, for programs. People get `workbooks`."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _

from accounts.streaming import download
from games.clubs import ladder, standings
from games.clubs.names import Roster
from games.models import ClubResult, Night, Season

_ROWS_A_PIECE = 200

# What begins with a letter stays text in a spreadsheet, unless it reads as a truth or a date.
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_READ_AS_A_VALUE = re.compile(rf"(true|false|({_MONTHS})[a-z]*[\W_]*\d.*)", re.IGNORECASE)


def ladder_csv(season: Season) -> StreamingHttpResponse:
    rows = (
        (r.rank, r.name, r.rating, s.games, s.wins, s.ties, s.losses)
        for r in ladder.rungs(season, Roster(season.club))
        for s in [r.standing]
    )
    columns = "rank", "name", "rating", "games", "wins", "ties", "losses"
    return _spreadsheet(f"ladder-season-{season.number}", columns, rows)


def results_csv(season: Season) -> StreamingHttpResponse:
    """A row for each seat of each game. Times are the club's."""
    roster, zone = Roster(season.club), season.club.zone
    results = ClubResult.objects.filter(game__season=season).order_by("game", "side", "id")
    own = "game_id", "side", "member_id", "score", "outcome", "change"
    of_its_game = (f"game__{name}" for name in ("played_at", "variant", "table_id", "status"))

    def rows() -> Iterator[Sequence[object]]:
        # Not as models, which would take several times as long for a big club.
        for row in results.values_list(*own, *of_its_game):
            game, side, member, score, outcome, change, played_at, variant, table, status = row
            yield (
                game,
                played_at.astimezone(zone).replace(tzinfo=None, microsecond=0),
                variant,
                "online" if table else "real",
                status,
                side + 1,
                roster.name(member) if member else _("Bot"),
                score,
                outcome,
                None if change is None else round(change, 1),
            )

    columns = ["game", "played_at", "variant", "cards", "status"]
    columns += ["side", "name", "score", "outcome", "change"]
    return _spreadsheet(f"results-season-{season.number}", columns, rows())


def standings_csv(night: Night) -> StreamingHttpResponse:
    roster = Roster(night.club)
    figures = "points", "wins", "ties", "losses", "byes", "tie_break", "margin", "forfeits"
    named = ((row, ", ".join(map(roster.name, row.members))) for row in standings.of(night))
    rows = ((r.rank, name, *(getattr(r, figure) for figure in figures)) for r, name in named)
    day = night.starts_at.astimezone(night.club.zone).date()
    return _spreadsheet(f"standings-{day}", ("rank", "name", *figures), rows)


def _spreadsheet(
    name: str, columns: Sequence[str], rows: Iterable[Sequence[object]]
) -> StreamingHttpResponse:
    def pieces() -> Iterator[bytes]:
        yield codecs.BOM_UTF8  # Without it, Excel garbles every accent.
        every_row = chain([columns], (map(_cell, row) for row in rows))
        while some := list(islice(every_row, _ROWS_A_PIECE)):
            csv.writer(text := io.StringIO()).writerows(some)
            yield text.getvalue().encode()

    return download(pieces(), "text/csv; charset=utf-8", f"{name}.csv")


def _cell(value: object) -> object:
    """An apostrophe keeps "=1+1", "007" and "May 5" as text."""
    if isinstance(value, str) and (not value[:1].isalpha() or _READ_AS_A_VALUE.fullmatch(value)):
        return f"'{value}"
    return value
