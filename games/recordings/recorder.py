"""The page on which a scorer records a game with real cards.

It is one of the pages that a device keeps, so it carries all that it needs for any team game.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from accounts.names import MAX_NICKNAME_LENGTH
from games.clubs import access
from games.clubs.names import Roster
from games.common.pages import viewer
from games.common.refusals import Refusal
from games.common.wording import all_translated
from games.engine import VARIANTS, Variant, rules_for, rules_to_json

_URLS = {
    "check": "api-game-check",
    "save": "api-game-import",
    "guest": "puzzle-guest",
    "login": "account_login",
}


@require_safe
def recorder(request: HttpRequest) -> HttpResponse:
    variants = [_described(each) for each in VARIANTS.values() if each.family == "teams"]
    given = {
        "variants": all_translated(variants),
        "longest_name": MAX_NICKNAME_LENGTH,
        "urls": {key: reverse(name) for key, name in _URLS.items()},
        **_club(request),
    }
    return render(request, "recordings/recorder.html", {"given": given})


def _described(variant: Variant) -> dict[str, Any]:
    by_seats = {seats: rules_for(variant.name, seats) for seats in variant.seat_counts}
    return {
        "name": variant.name,
        "usual_seats": variant.usual_seats,
        "sides": {
            str(seats): list(map(rules.side, range(seats))) for seats, rules in by_seats.items()
        },
        "options": [
            {
                "name": option.name,
                "label": option.label,
                "choices": [{"value": each.value, "label": each.label} for each in option.choices],
            }
            for option in variant.options
        ],
        "rules": rules_to_json(by_seats[variant.usual_seats]),
    }


def _club(request: HttpRequest) -> dict[str, Any]:
    """Never a refusal: a scorer whose session has ended must still find their game here."""
    try:
        visit = access.visit(request.GET.get("club", ""), viewer(request))
        club = visit.member().club
    except Refusal:
        return {"club": None, "members": [], "house_rules": {}}
    return {
        "club": {"id": club.pk, "name": club.name},
        "members": [{"member": each.pk, "name": name} for each, name in Roster(club).current()],
        "house_rules": {key: club.house_rules[key] for key in ("variant", "options")},
    }


urlpatterns = [path("replays/record/", recorder, name="recorder")]
