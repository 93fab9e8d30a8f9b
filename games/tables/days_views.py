"""The button that dismisses news of a game by days."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_POST

from accounts.resending.policies import idempotent
from games.common.people import go_back
from games.tables import days


@idempotent
@require_POST
def seen(request: HttpRequest, table_id: str) -> HttpResponse:
    if request.user.pk:
        days.mark_seen(table_id, request.user.pk)
    return go_back(request)


urlpatterns = [path("tables/<slug:table_id>/seen/", seen, name="table-seen")]
