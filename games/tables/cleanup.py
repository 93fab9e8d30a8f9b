"""Clearing away what nobody will come back to. A background job does this hourly."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import sign_in_links
from accounts.guests import delete_stale_guests
from games.models import OPEN_STATUSES, Presence, Status, Table
from games.tables.clocks import IDLE_LIMIT
from games.tables.outcome import ending
from games.tables.state import loading
from games.tables.state.damage import skip_if_damaged


def clean_up() -> None:
    expire_idle_tables()
    now = timezone.now()
    Presence.objects.filter(until__lt=now - timedelta(hours=1)).delete()
    # These closed before their start, so they hold no game.
    Table.objects.filter(
        status=Status.ABANDONED, started_at=None, active_at__lt=now - IDLE_LIMIT
    ).delete()
    SessionStore.clear_expired()
    sign_in_links.clean_up()
    delete_stale_guests()


def expire_idle_tables() -> None:
    """A game expires a week after its last move, however often anyone has looked at it since."""
    cutoff = timezone.now() - IDLE_LIMIT
    unmoved = Q(status=Status.PLAYING, moved_at__lt=cutoff) & ~Q(idle_from__gte=cutoff)
    idle = Table.objects.filter(unmoved | Q(active_at__lt=cutoff), status__in=OPEN_STATUSES)
    for table_id in list(idle.values_list("pk", flat=True)):
        with skip_if_damaged(table_id), transaction.atomic():
            table = loading.lock(table_id)
            if idle.filter(pk=table_id).exists():
                ending.abandon(table)
