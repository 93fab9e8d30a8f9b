"""When a button that opens a table, pressed again on the same page, opens another."""

from urllib.parse import urlsplit

from django.urls import resolve

from accounts.models import FormReceipt
from accounts.resending.policies import repeatable_once
from games.models import Action, MadeBy, Seat


def _table_is_used(first: FormReceipt) -> bool:
    """Until someone has moved there or the opener has left, the first is as good as a new one."""
    table_id = resolve(urlsplit(first.location).path).kwargs.get("table_id")
    seat = Seat.at_open_tables(first.user_id or 0).filter(table=table_id)
    moves = Action.objects.filter(table=table_id, made_by=MadeBy.PERSON)
    return not seat.exists() or moves.exists()


opens_a_table = repeatable_once(_table_is_used)
