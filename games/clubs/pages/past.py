"""What a club keeps of its past: its seasons and its nights, each with its champions."""

from collections.abc import Iterable

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import path

from games.clubs import ladder, standings
from games.clubs.access import Visit
from games.clubs.names import Roster
from games.clubs.pages.serving import page, show
from games.models import Club, Night, Season

PAGE_SIZE = 25


def seasons_over(club: Club) -> QuerySet[Season]:
    return club.seasons.exclude(ended_at=None).order_by("-number")


def nights_over(club: Club) -> QuerySet[Night]:
    return club.nights.filter(ended_at__isnull=False, rounds__number=1).order_by("-starts_at", "pk")


def season_champions(seasons: Iterable[Season], roster: Roster) -> list[tuple[Season, list[str]]]:
    return [(each, [rung.name for rung in ladder.champions(each, roster)]) for each in seasons]


def night_champions(nights: Iterable[Night], roster: Roster) -> list[tuple[Night, list[str]]]:
    """Each night, with the name of each player or team in first place."""
    nights = list(nights)
    firsts = standings.champions(nights)
    return [
        (night, [", ".join(map(roster.name, row)) for row in firsts.get(night.pk, [])])
        for night in nights
    ]


@page
def past(request: HttpRequest, visit: Visit) -> HttpResponse:
    roster = Roster(visit.club)
    shown = Paginator(nights_over(visit.club), PAGE_SIZE).get_page(request.GET.get("page"))
    seasons = seasons_over(visit.club)[:PAGE_SIZE] if shown.number == 1 else []
    return show(
        request,
        "past",
        visit,
        page=shown,
        past_seasons=season_champions(seasons, roster),
        past_nights=night_champions(shown, roster),
    )


urlpatterns = [path("clubs/<slug:club_id>/champions/", past, name="club-champions")]
