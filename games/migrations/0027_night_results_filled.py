"""Store what each game of a night was worth, and the standings of each night that has ended.

The sums here are those that pages made until now, so that no night's figures change.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import migrations

Row = dict[str, Any]

POINTS = {"win": 1, "tie": 0.5, "loss": 0}
BYE = 0


def store_results_and_standings(apps: Any, schema_editor: Any) -> None:
    nights = _all(apps, "Night").filter(rounds__started_at__isnull=False).distinct()
    for night in list(nights):
        dealt = _all(apps, "Place").filter(round__night=night, round__started_at__isnull=False)
        places = list(dealt.select_related("round").order_by("round__number", "seat"))
        games = list(_store_results(apps, night, places))
        played = [results for status, results in games if status == "confirmed"]
        playing = night.rounds.filter(tables__table__status__in=("waiting", "playing")).exists()
        rows = _players(played) if night.format == "mixer" else _teams(night, places, played)
        if night.ended_at and not playing:
            _keep(apps, night, rows)
        if night.format == "swiss":  # One that is under way gets at least one more round.
            count = night.rounds.exclude(started_at=None).count()
            usual = max(3, (len(rows) - 1).bit_length() + 1)
            night.rounds_chosen = count if night.ended_at else max(count + 1, usual)
            night.save(update_fields=["rounds_chosen"])


def _all(apps: Any, model: str) -> Any:
    return apps.get_model("games", model).objects


def _store_results(apps: Any, night: Any, places: list[Any]) -> Iterator[tuple[str, list[Any]]]:
    """Yields each game's status and results."""
    at = {(place.round_id, place.table_number, place.seat): place for place in places}
    games = _all(apps, "ClubGame").filter(table__round__night=night).select_related("table")
    for game in games.order_by("table__round__number"):
        results = list(game.results.order_by("id"))  # They were stored in the order of the seats.
        seats = {each.seat: each for each in _all(apps, "Result").filter(game=game.table_id)}
        for seat, result in enumerate(results):
            result.place = at.get((game.table.round_id, game.table.number, seat))
            result.part = _part(result, seats.get(seat))
            result.points = POINTS[result.outcome]
            result.margin = result.score - max(r.score for r in results if r.side != result.side)
        if night.format != "mixer":
            _score_teams(results)
        columns = ["place", "part", "points", "margin", "forfeited"]
        _all(apps, "ClubResult").bulk_update(results, columns)
        yield game.status, results


def _part(result: Any, seat: Any) -> str:
    if result.member_id is None:
        if result.place and result.place.member_id:
            return "absent"
        return "late" if seat and seat.took_over else "bot"
    if result.left_order:
        return "resigned"
    return "stand-in" if seat and seat.departure == "away" else ""


def _score_teams(results: list[Any]) -> None:
    people = [[r.points for r in results if r.side == side and r.member_id] for side in (0, 1)]
    for result in results:
        if all(people):
            result.points = max(people[result.side])
        else:
            result.points, result.margin = bool(people[result.side]), 0
            result.forfeited = not people[result.side]


def _row() -> Row:
    return {"members": [], "games": [], "margin": 0, "byes": 0, "forfeits": 0}


def _note(row: Row, result: Any, results: list[Any], rival: int | None) -> None:
    number = result.place.round.number if result.place else None
    kind = "forfeit" if any(each.forfeited for each in results) else "played"
    row["games"].append([number, kind, float(result.points), rival])
    row["margin"] += result.margin
    row["forfeits"] += result.forfeited


def _players(played: list[list[Any]]) -> dict[int, Row]:
    rows: dict[int, Row] = defaultdict(_row)
    for results in played:
        for result in results:
            if result.member_id:
                rows[result.member_id]["members"] = [result.member_id]
                _note(rows[result.member_id], result, results, None)
    return dict(rows)


def _teams(night: Any, places: list[Any], played: list[list[Any]]) -> dict[int, Row]:
    rows: dict[int, Row] = defaultdict(_row)
    idle = set()
    for place in places:
        if place.team and place.member_id:
            if place.member_id not in rows[place.team]["members"]:
                rows[place.team]["members"].append(place.member_id)
            if place.table_number == BYE:
                idle.add((place.round.number, place.team))
    for results in played:
        teams = [result.place and result.place.team for result in results[:2]]
        for side, team in enumerate(teams):
            if team in rows:
                _note(rows[team], results[side], results, teams[1 - side])
    for number, team in idle:
        rows[team]["byes"] += 1
        rows[team]["games"].append([number, "bye", float(night.format == "swiss"), None])
    return dict(rows)


def _keep(apps: Any, night: Any, rows: dict[int, Row]) -> None:
    placing = apps.get_model("games", "Placing")
    for row in rows.values():
        row["games"].sort(key=lambda game: game[0] or 0)
        row["points"] = sum(points for _, _, points, _ in row["games"])
    for row in rows.values():
        faced = [(got, rows[rival]["points"]) for _, _, got, rival in row["games"] if rival in rows]
        if night.format == "swiss":
            row["tie_break"] = sum(theirs for _, theirs in faced)
        else:
            row["tie_break"] = sum(got for got, theirs in faced if theirs == row["points"])
    order = {key: (row["points"], row["tie_break"], row["margin"]) for key, row in rows.items()}
    for entrant, row in rows.items():
        got = [points for _, kind, points, _ in row["games"] if kind != "bye"]
        record = {"wins": got.count(1), "ties": got.count(0.5), "losses": got.count(0)}
        rank = 1 + sum(other > order[entrant] for other in order.values())
        members = row.pop("members")
        placing.objects.bulk_create(
            placing(night=night, member_id=member, entrant=entrant, rank=rank, **record, **row)
            for member in members
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0026_night_results")]

    operations = [migrations.RunPython(store_results_and_standings, migrations.RunPython.noop)]
