"""The public lists, built once for all who look at them."""

import threading
import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import get_language

from games.lobby import listings
from games.lobby.listings import Entry
from games.models import Status

ROW_SECONDS = 10  # Ratings and waiting times change with nothing stored at the table.
ORDER_SECONDS = 2


class _Row(NamedTuple):
    entry: Entry
    markup: str
    made_at: float

    def shows(self, entry: Entry) -> bool:
        """Unless it pauses the game, a move changes nothing that a stranger's row shows."""
        same = entry._replace(seq=0, moved_seq=0) == self.entry._replace(seq=0, moved_seq=0)
        return same and entry.seq in (self.entry.seq, entry.moved_seq) and _is_fresh(self)


class _Order(NamedTuple):
    entries: Sequence[Entry]
    changes: int | None
    made_at: float


_rows: dict[tuple[str, str | None], _Row] = {}
_orders: dict[tuple[Status, bool], _Order] = {}
_building = threading.Lock()  # Viewers ask together, and would each build the same rows.


def rows(
    status: Status, bot_games: bool, besides: Collection[str], changes: int | None
) -> list[str]:
    """Each table's markup. While `changes` is one number, the order too is read only once."""
    with _building:
        order = _orders.get((status, bot_games))
        if changes is None or not order or order.changes != changes or _age(order) > ORDER_SECONDS:
            order = _Order(listings.entries(status, bot_games), changes, time.monotonic())
            _orders[status, bot_games] = order
        entries = [entry for entry in order.entries if entry.id not in besides]
        return _markup(entries[: listings.LIST_LENGTH])


def _markup(entries: Sequence[Entry]) -> list[str]:
    language = get_language()
    found = {entry.id: _rows.get((entry.id, language)) for entry in entries}
    if outdated := {e.id: e for e in entries if not ((row := found[e.id]) and row.shows(e))}:
        for key, old in _rows.copy().items():
            if not _is_fresh(old):
                _rows.pop(key, None)
        found |= dict.fromkeys(outdated)
        for listing in listings.public_listings(outdated):
            markup, pk = (
                render_to_string("lobby/listing.html", {"listing": listing}),
                listing.table.pk,
            )
            found[pk] = _rows[pk, language] = _Row(outdated[pk], markup, time.monotonic())
    return [row.markup for row in found.values() if row]


def _is_fresh(row: _Row) -> bool:
    return _age(row) < ROW_SECONDS


def _age(kept: _Row | _Order) -> float:
    return time.monotonic() - kept.made_at
