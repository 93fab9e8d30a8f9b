"""Asking who holds a device that is new to a game, where one account plays on several.

Such a device plays the account's own seat. But it may be a second device that has lost its
cookies, whose player must not be shown that hand.
"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.devices import device_of
from accounts.resending.policies import idempotent
from accounts.views.access import UserRequest, players_only
from games.common.pages import number
from games.common.people import showing_refusals
from games.tables import commands
from games.tables.presence.attendance import leases_at
from games.tables.state import loading
from games.tables.state.snapshots import Snapshot

ANSWERED = "mine"  # In the query. Once its socket has opened, the table knows the device.


def question(request: HttpRequest, table: Snapshot) -> HttpResponse | None:
    """The page to show in place of the table's, if there is any doubt."""
    user_id, device = request.user.pk, device_of(request)
    apart = [seat for seat in table.seats_of(user_id) if seat.device and not seat.resigned]
    if not (table.playing and apart) or ANSWERED in request.GET:
        return None
    known = {seat.device for seat in table.seats_of(user_id)}
    known |= {lease.device for lease in leases_at(table.id) if lease.user_id == user_id}
    if device in known:
        return None
    context = {"table": table, "own": table.seats_on(user_id, device), "apart": apart}
    return render(request, "tables/new_device.html", context)


@idempotent
@players_only
@require_POST
@showing_refusals
def bring_seat(request: UserRequest, table_id: str) -> HttpResponse:
    seat, user_id, device = number(request.POST, "seat"), request.user.pk, device_of(request)
    here = loading.load(table_id).seats_on(user_id, device)
    if seat not in [each.number for each in here]:
        commands.perform(table_id, user_id, "bring-here", {"seat": seat}, device)
    return redirect(reverse("table", args=[table_id], query={ANSWERED: ""}))
