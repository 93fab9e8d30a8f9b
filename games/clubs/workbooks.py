"""A club's ladder, its games and a night's standings, as spreadsheets in the reader's language."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.clubs import ladder, standings
from games.clubs.names import Roster
from games.clubs.results import is_contested
from games.clubs.rows import Row
from games.clubs.spreadsheets import Cell, Sheet, workbook
from games.common.wording import translated
from games.engine import VARIANTS
from games.models import Club, ClubGame, ClubResult, Format, Night, Outcome, Part, Season

LARGE = 300  # games
_GAMES_A_READ = 200
_NAME, _WORDS = 24, 18


def of_ladder(season: Season) -> StreamingHttpResponse:
    columns = [(_("Rank"), 0), (_("Player"), _NAME), (_("Rating"), 0), (_("Games"), 0), *_record()]
    rows = (
        (r.rank, r.name, r.rating, s.games, s.wins, s.ties, s.losses)
        for r in ladder.rungs(season, Roster(season.club))
        for s in [r.standing]
    )
    return workbook(f"ladder-season-{season.number}", [Sheet(_("Ladder"), columns, rows)])


def of_games(season: Season) -> StreamingHttpResponse:
    sheet = _games(season.club, season.games.all(), Roster(season.club))
    return workbook(f"results-season-{season.number}", [sheet], season.games.count() > LARGE)


def of_night(night: Night) -> StreamingHttpResponse:
    account, roster = standings.account(night), Roster(night.club)
    rows = [*account.rows, *account.left_out]
    names = {row.entrant: ", ".join(map(roster.name, row.members)) for row in rows}
    games = ClubGame.objects.filter(table__round__night=night)
    sheets = _standings(night, rows, names), _rounds(rows, names), _games(night.club, games, roster)
    day = night.starts_at.astimezone(night.club.zone).date()
    return workbook(f"standings-{day}", sheets, games.count() > LARGE)


def _record() -> list[tuple[str, int]]:
    return [(_("Wins"), 0), (_("Ties"), 0), (_("Losses"), 0)]


def _standings(night: Night, rows: Sequence[Row], names: dict[int, str]) -> Sheet:
    def note(row: Row) -> str:
        if not row.rank:
            return _("Left out, having played fewer than half of the games.")
        return " ".join(filter(None, [_("Went home early.") if row.withdrew else "", row.why]))

    tie_breaks = {Format.SWISS: _("Buchholz"), Format.ROUND_ROBIN: _("Between those tied")}
    tie_break = [(title, 0) for each, title in tie_breaks.items() if each == night.format]
    columns = [(_("Rank"), 0), (_("Name"), _width(names)), (_("Points"), 0), *_record()]
    columns += [(_("Byes"), 0), (_("Forfeits"), 0), *tie_break, (_("Margin"), 0), (_("Note"), 60)]
    cells = (
        (
            *(row.rank or None, names[row.entrant], round(row.points, 2)),
            *(row.wins, row.ties, row.losses, row.byes, row.forfeits),
            *[row.tie_break] * len(tie_break),
            *(row.margin, note(row)),
        )
        for row in rows
    )
    return Sheet(_("Standings"), columns, cells)


def _rounds(rows: Sequence[Row], names: dict[int, str]) -> Sheet:
    """It has what no table does: byes, and the games that a leaver forfeited."""
    columns = [(_("Name"), _width(names)), (pgettext("column", "Round"), 0)]
    columns += [(_("Opponent"), _width(names)), (_("Result"), _WORDS), (_("Points"), 0)]
    cells = (
        (names[row.entrant], e.round, names.get(e.rival or 0), e.label, round(e.points, 2))
        for row in rows
        for e in row.games
    )
    return Sheet(_("Round by round"), columns, cells)


def _width(names: dict[int, str]) -> int:
    return min(max(map(len, names.values()), default=0) + 2, 60)


def _games(club: Club, games: QuerySet[ClubGame], roster: Roster) -> Sheet:
    """A row for each seat. Times are the club's."""
    columns = [(pgettext("column", "Number"), 0), (_("Played"), _WORDS), (_("Game"), _WORDS)]
    columns += [(pgettext("column", "Round"), 0), (_("Table"), 0), (_("Side"), 0)]
    columns += [(_("Player"), _NAME), (_("Score"), 0), (_("Result"), _WORDS)]
    columns += [(_("Rating change"), 0), (_("Note"), _WORDS)]
    return Sheet(_("Games"), columns, _seats(club, games, roster))


def _seats(club: Club, games: QuerySet[ClubGame], roster: Roster) -> Iterator[Sequence[Cell]]:
    titles = {name: translated(variant.title) for name, variant in VARIANTS.items()}
    parts, real_cards, bot = dict(Part.choices) | {Part.BOT: ""}, _("Real cards"), _("Bot")
    ids = list(games.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), _GAMES_A_READ):
        stored = ClubResult.objects.filter(game__in=ids[start : start + _GAMES_A_READ])
        in_order = stored.select_related("game", "place__round").order_by("game", "side", "id")
        for number, (game, found) in enumerate(groupby(in_order, lambda r: r.game), start + 1):
            results = list(found)
            contested, void = is_contested(results), all(result.forfeited for result in results)
            played_at = game.played_at.astimezone(club.zone).replace(tzinfo=None, microsecond=0)
            for result in results:
                place, who = result.place, result.played_by
                yield (
                    *(number, played_at, titles[game.variant]),
                    *((place.round.number, place.table_number) if place else (None, None)),
                    result.side + 1,
                    roster.name(who) if who in roster.members and who else bot,
                    result.score if contested and not result.forfeited else None,
                    _outcome(game, result, contested, void),
                    None if result.change is None else round(result.change, 1),
                    str(parts.get(result.part, "")) if game.table_id else real_cards,
                )


def _outcome(game: ClubGame, result: ClubResult, contested: bool, void: bool) -> str:
    if game.status != ClubGame.Status.CONFIRMED:
        struck = game.status == ClubGame.Status.STRUCK
        return _("Struck out") if struck else _("Not confirmed yet")
    if void:
        return _("Nobody came")
    if result.outcome == Outcome.LOSS:
        return _("Lost by forfeit") if result.forfeited else _("Lost")
    if result.outcome == Outcome.TIE:
        return _("Tied")
    return _("Won") if contested else _("Won by forfeit")
