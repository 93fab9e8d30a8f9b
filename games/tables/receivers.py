"""What a change to an account means for its tables. Accounts knows nothing of games."""

from django.db import transaction
from django.dispatch import receiver

from accounts import signals
from games.live import notices
from games.models import Result, Seat, Status
from games.online import banners
from games.tables import days, inheriting, reminders
from games.tables.presence import leaving
from games.tables.setup import companions, seating
from games.tables.state import loading
from games.tables.state.changes import record_change

banners.sources.append(days.news_for)
banners.sources.append(reminders.banners_for)


@receiver(signals.access_revoked)
def recheck_sockets(user_id: int, **_: object) -> None:
    notices.announce_access_change(user_id)


@receiver(signals.profile_changed)
def show_new_profile(user_id: int, **_: object) -> None:
    for table_id in _open_tables(user_id):
        with transaction.atomic():
            table = loading.lock(table_id)
            if table.status == Status.WAITING:  # A guest who signs up may make it a rated game.
                seating.reseated(table)
            else:
                record_change(table)


@receiver(signals.guest_logged_in)
def hand_over_seats_and_games(guest_id: int, user_id: int, **_: object) -> None:
    inheriting.inherit(guest_id, user_id)


@receiver(signals.asked_if_playing_together)
def share_a_game(user_id: int, other_id: int, **_: object) -> bool:
    in_play = Seat.at_open_tables(user_id).filter(table__status=Status.PLAYING)
    return in_play.filter(table__seats__user=other_id).exists()


@receiver(signals.account_closed)
def leave_every_table(user_id: int, **_: object) -> None:
    seating.give_up_reservations(user_id)
    for model in (Seat, Result):
        model.objects.filter(user=user_id).exclude(face="").update(face="")
    companions.results_of(user_id).update(face="")
    for table_id in _open_tables(user_id):
        with transaction.atomic():
            table = loading.lock(table_id)
            # Companions first, since before the start the account's own seat takes them along.
            for seat in sorted(table.seats_of(user_id), key=lambda seat: -seat.companion):
                me = table.seats[seat.number]
                if table.is_open and me and not me.resigned:
                    table = leaving.leave(table, me)


@receiver(signals.account_deleted)
def erase_companions(user_id: int, **_: object) -> None:
    companions.erase(user_id)


@receiver(signals.name_taken_away)
def rename_companions(user_id: int, **_: object) -> None:
    """A report of a companion's name is about the account, so its remedy must reach them."""
    companions.make_up_names(user_id)


def _open_tables(user_id: int) -> list[str]:
    seats = Seat.at_open_tables(user_id)
    return list(seats.filter(companion=0).values_list("table", flat=True))
