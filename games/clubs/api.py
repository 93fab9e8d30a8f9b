from dataclasses import fields
from typing import Any

from django.http import StreamingHttpResponse
from django.urls import path
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.base import ApiView
from games.api.schema import WRITE_ERRORS, route
from games.clubs import (
    access,
    attendance,
    by_hand,
    clubs,
    downloads,
    ladder,
    members,
    nights,
    results,
    rounds,
    standings,
)
from games.clubs import serializers as shapes
from games.clubs.access import Visit
from games.clubs.names import Roster
from games.clubs.rows import Row
from games.common.identities import identity
from games.engine import VARIANTS
from games.models import Format, Member, Night, Season, Seat
from games.tables.setup.table_settings import TableSettings

CSV = {(200, "text/csv"): OpenApiTypes.STR}
OF_A_SEASON: dict[str, Any] = {"errors": (400, 404), "parameters": [shapes.SeasonQuerySerializer]}
NO_BODY: dict[str, Any] = {"errors": WRITE_ERRORS, "request": None}


class ClubView(ApiView):
    def visit(self, club_id: str) -> Visit:
        return access.visit(club_id, self.viewer)

    def season(self, club_id: str) -> Season:
        club = self.visit(club_id).club
        return ladder.season_of(club, self.query(shapes.SeasonQuerySerializer).get("season"))


class ClubList(ClubView):
    @route(
        "clubs_found",
        "Found a private club, and own it",
        {201: shapes.ClubSerializer},
        errors=WRITE_ERRORS,
        request=shapes.NewClubSerializer,
    )
    def post(self, request: Request) -> Response:
        return Response(_club(clubs.found(self.player, **self.body(shapes.NewClubSerializer))), 201)


class ClubDetail(ClubView):
    @route("clubs_view", "A club", {200: shapes.ClubSerializer}, errors=(404,))
    def get(self, request: Request, pk: str) -> Response:
        return Response(_club(self.visit(pk)))


class Join(ClubView):
    @route(
        "clubs_join",
        "Join a club",
        {200: shapes.ClubSerializer},
        errors=WRITE_ERRORS,
        request=shapes.InviteSerializer,
    )
    def post(self, request: Request, pk: str) -> Response:
        """A wrong invitation gets the same 404 as a club that does not exist."""
        invite = self.body(shapes.InviteSerializer)["invite"]
        return Response(_club(members.join(access.find_club(pk), self.player, invite)))


class Ladder(ClubView):
    @route("clubs_ladder", "A club's ladder", {200: shapes.LadderSerializer}, **OF_A_SEASON)
    def get(self, request: Request, pk: str) -> Response:
        season = self.season(pk)
        rungs = [
            _member(rung.member, rung.name)
            | {"rank": rung.rank, "rating": rung.rating}
            | {name: getattr(rung.standing, name) for name in ("games", "wins", "ties", "losses")}
            for rung in ladder.rungs(season, Roster(season.club))
        ]
        about = {"season": season.number, "recounting": season.is_being_recounted}
        return Response(about | {"results": rungs})


class LadderCsv(ClubView):
    @route("clubs_ladder_csv", "A club's ladder, for a spreadsheet", CSV, **OF_A_SEASON)
    def get(self, request: Request, pk: str) -> StreamingHttpResponse:
        return downloads.ladder_csv(self.season(pk))


class ResultsCsv(ClubView):
    @route("clubs_results_csv", "A club's games, for a spreadsheet", CSV, **OF_A_SEASON)
    def get(self, request: Request, pk: str) -> StreamingHttpResponse:
        return downloads.results_csv(self.season(pk))


class GameList(ClubView):
    @route(
        "clubs_enter_game",
        "Enter a game played with real cards",
        {201: shapes.ClubGameSerializer},
        errors=WRITE_ERRORS,
        request=shapes.NewClubGameSerializer,
    )
    def post(self, request: Request, pk: str) -> Response:
        visit, sent = self.visit(pk), self.body(shapes.NewClubGameSerializer)
        sides = [by_hand.Side(**side) for side in sent["sides"]]
        game = by_hand.enter(visit, VARIANTS[sent["variant"]], sides, sent.get("pairs"))
        return Response(shapes.ClubGameSerializer(game).data, 201)


class Confirm(ClubView):
    @route("clubs_confirm_game", "Confirm a game", {200: shapes.ClubGameSerializer}, **NO_BODY)
    def post(self, request: Request, pk: str, game: int) -> Response:
        return Response(shapes.ClubGameSerializer(by_hand.confirm(self.visit(pk), game)).data)


class EventList(ClubView):
    @route(
        "clubs_plan_event",
        "Open a club night, or plan one",
        {201: shapes.ClubEventSerializer},
        errors=WRITE_ERRORS,
        request=shapes.NewEventSerializer,
    )
    def post(self, request: Request, pk: str) -> Response:
        visit = self.visit(pk)
        visit.organiser()
        with timezone.override(visit.club.zone):
            sent = self.body(shapes.NewEventSerializer)
        about = {
            each.name: sent.pop(each.name) for each in fields(nights.Plan) if each.name in sent
        }
        usual = TableSettings.checked(**visit.club.house_rules)
        game = VARIANTS[sent.get("variant", usual.variant)]
        if about["format"] != Format.MIXER and game.family != "teams" and 2 in game.seat_counts:
            sent.setdefault("seats", 2)
        night = nights.plan(visit, nights.Plan(usual.changed(**sent), **about))
        return Response(_event(visit, night), 201)


class EventDetail(ApiView):
    @route("events_view", "A club night", {200: shapes.ClubEventSerializer}, errors=(404,))
    def get(self, request: Request, pk: str) -> Response:
        return Response(_event(*access.visit_night(pk, self.viewer)))


class CheckIn(ApiView):
    @route("events_check_in", "Check in", {200: shapes.ClubEventSerializer}, **NO_BODY)
    def post(self, request: Request, pk: str) -> Response:
        """It counts as being present for a minute. Call again for your `table`."""
        visit, night = access.visit_night(pk, self.player)
        attendance.check_in(visit, night)
        return Response(_event(visit, night))


class CheckOut(ApiView):
    @route("events_leave", "Leave for the night", {200: shapes.ClubEventSerializer}, **NO_BODY)
    def post(self, request: Request, pk: str) -> Response:
        visit, night = access.visit_night(pk, self.player)
        attendance.check_out(visit, night)
        return Response(_event(visit, night))


class Rounds(ApiView):
    @route(
        "events_seat",
        "Seat everyone, and deal",
        {201: shapes.RoundSerializer, 200: shapes.RoundSerializer},
        errors=WRITE_ERRORS,
        request=shapes.NewRoundSerializer,
    )
    def post(self, request: Request, pk: str) -> Response:
        """For organisers. While a round is in play, this makes no other: it answers 200 with it."""
        visit, night = access.visit_night(pk, self.player)
        number = self.body(shapes.NewRoundSerializer).get("round")
        dealt, is_new = rounds.seat_everyone(visit, night, number)
        tables = list(dealt.tables.order_by("number").values_list("pk", flat=True))
        return Response({"round": dealt.number, "tables": tables}, 201 if is_new else 200)


class TimeIsUp(ApiView):
    @route(
        "events_time_up",
        "End the round",
        {200: shapes.ClubEventSerializer},
        errors=WRITE_ERRORS,
        request=shapes.TimeUpSerializer,
    )
    def post(self, request: Request, pk: str) -> Response:
        """For organisers. Bots finish every game that is left, paused or not, and each counts."""
        visit, night = access.visit_night(pk, self.player)
        rounds.play_out(visit, night, self.body(shapes.TimeUpSerializer).get("round"))
        return Response(_event(visit, night))


def _member(member: Member, name: str) -> dict[str, Any]:
    return {**identity(member.user, "", 0), "name": name, "member": member.pk}


def _club(visit: Visit) -> dict[str, Any]:
    club = visit.club
    return {name: getattr(club, name) for name in ("id", "name", "public", "time_zone")} | {
        "invite": club.invite if visit.me else None,
        "house_rules": club.house_rules,
        "members": [_member(m, name) | {"role": m.role} for m, name in Roster(club).current()],
        "events": [_summary(night) for night in nights.to_come(club)],
    }


def _summary(night: Night) -> dict[str, Any]:
    return {name: night.settings[name] for name in ("variant", "seats", "options")} | {
        "id": night.pk,
        "club": night.club_id,
        "name": night.name,
        "format": night.format,
        "starts_at": night.starts_at,
        "weekly": night.weekly_id is not None,
        "status": "over" if night.ended_at else "open" if night.is_open else "planned",
    }


def _event(visit: Visit, night: Night) -> dict[str, Any]:
    roster, account, now = Roster(visit.club), standings.account(night), rounds.latest(night)
    here = attendance.present(night).values_list("member", flat=True) if night.is_open else []
    paused = rounds.in_play(night).exclude(table__paused_at=None).order_by("number")
    return _summary(night) | {
        "round": account.progress.dealt,
        "rounds": account.progress.total,
        "finished": account.progress.over,
        "tables": list(now.tables.order_by("number").values_list("pk", flat=True)) if now else [],
        "paused": list(paused.values_list("pk", flat=True)),
        "table": _own_table(visit, night),
        "results": [_result(each) for each in results.of_round(now).values()] if now else [],
        "present": [member.pk for member, _ in roster.by_name(set(here) & roster.members.keys())],
        "standings": [_standing(row, roster) for row in account.rows],
        "podium": [_standing(row, roster) for row in account.podium],
        "left_out": [member for row in account.left_out for member in row.members],
    }


def _own_table(visit: Visit, night: Night) -> str | None:
    if visit.me is None or visit.me.check_ins.filter(night=night, left=True).exists():
        return None
    seats = Seat.at_open_tables(visit.me.user_id).filter(table__of_club__round__night=night)
    return seats.filter(resigned=False).values_list("table", flat=True).first()


def _standing(row: Row, roster: Roster) -> dict[str, Any]:
    figures = "rank", "members", "points", "wins", "ties", "losses", "byes", "forfeits", "tie_break"
    return {name: getattr(row, name) for name in (*figures, "margin", "withdrew")} | {
        "name": ", ".join(map(roster.name, row.members)),
        "decided_by": row.decided_by or None,
    }


def _result(table: results.TableResult) -> dict[str, Any]:
    sides = [
        {name: getattr(side, name) for name in ("score", "points", "forfeited")}
        | {"members": [seat.member_id for seat in side.seats if seat.member_id]}
        for side in table.sides
    ]
    return {"table": table.table_id, "struck": table.struck, "sides": sides}


urlpatterns = [
    path("clubs/", ClubList.as_view(), name="api-clubs"),
    path("clubs/<str:pk>/", ClubDetail.as_view(), name="api-club"),
    path("clubs/<str:pk>/join/", Join.as_view(), name="api-club-join"),
    path("clubs/<str:pk>/ladder/", Ladder.as_view(), name="api-club-ladder"),
    path("clubs/<str:pk>/ladder.csv", LadderCsv.as_view(), name="api-club-ladder-csv"),
    path("clubs/<str:pk>/results.csv", ResultsCsv.as_view(), name="api-club-results-csv"),
    path("clubs/<str:pk>/games/", GameList.as_view(), name="api-club-games"),
    path("clubs/<str:pk>/games/<int:game>/confirm/", Confirm.as_view(), name="api-club-confirm"),
    path("clubs/<str:pk>/events/", EventList.as_view(), name="api-club-events"),
    path("events/<str:pk>/", EventDetail.as_view(), name="api-event"),
    path("events/<str:pk>/check-in/", CheckIn.as_view(), name="api-event-check-in"),
    path("events/<str:pk>/leave/", CheckOut.as_view(), name="api-event-leave"),
    path("events/<str:pk>/rounds/", Rounds.as_view(), name="api-event-rounds"),
    path("events/<str:pk>/time-up/", TimeIsUp.as_view(), name="api-event-time-up"),
]
