"""The spreadsheets that a club's pages offer."""

from django.http import HttpRequest, StreamingHttpResponse
from django.urls import path

from games.clubs import downloads, workbooks
from games.clubs.access import Visit
from games.clubs.pages.results import chosen_season
from games.clubs.pages.serving import page
from games.models import Night


@page
def ladder_file(request: HttpRequest, visit: Visit) -> StreamingHttpResponse:
    return workbooks.of_ladder(chosen_season(request, visit))


@page
def games_file(request: HttpRequest, visit: Visit) -> StreamingHttpResponse:
    return workbooks.of_games(chosen_season(request, visit))


@page
def night_file(request: HttpRequest, visit: Visit, night: Night) -> StreamingHttpResponse:
    return workbooks.of_night(night)


@page
def night_csv(request: HttpRequest, visit: Visit, night: Night) -> StreamingHttpResponse:
    return downloads.standings_csv(night)


urlpatterns = [
    path("clubs/<slug:club_id>/ladder.xlsx", ladder_file, name="club-ladder-workbook"),
    path("clubs/<slug:club_id>/results.xlsx", games_file, name="club-games-workbook"),
    path("events/<slug:night_id>/standings.xlsx", night_file, name="night-workbook"),
    path("events/<slug:night_id>/standings.csv", night_csv, name="night-standings"),
]
