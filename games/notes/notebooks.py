"""Reading and writing a seat's marks. This locks no table, changes none and tells nobody."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction

from games.common.refusals import NOT_SEATED, NOT_STARTED, Reason, Refusal
from games.engine.messages import gettext as _
from games.models import History, Notebook
from games.tables.presence.sharing import NOT_YOURS
from games.tables.state.snapshots import Snapshot

HAS, HAS_NOT, MAYBE = KINDS = ("has", "has_not", "maybe")
#: Over twice the squares of the largest notebook. Only marks that were replaced are dropped.
MOST_KEPT = 1000

FROM_MEMORY = Reason("no_notes", _("This table is played from memory, so it has no notes."), 403)


class Mark(NamedTuple):
    """What was written in one square, once `move` moves had been made. None rubs it out."""

    subject: str  # a card or a rank, as the rules' `ask` says
    holder: int
    mark: str | None
    move: int


def seat_shown(table: Snapshot, user_id: int, device: str) -> int:
    """The one seat whose notes a caller is sent, as with its cards."""
    me = table.seat_played_by(user_id, device)
    if me is None:
        raise Refusal(*NOT_SEATED)
    if table.state is None:
        raise Refusal(*NOT_STARTED)
    if table.history != History.FULL:
        raise Refusal(*FROM_MEMORY)
    return me.number


def read(table: Snapshot, user_id: int, seat: int) -> list[Mark]:
    """The latest mark in each square."""
    notebook = Notebook.objects.filter(table=table.id, seat=seat, user=user_id).first()
    return _standing(marks_in(notebook)) if notebook else []


def write(table: Snapshot, user_id: int, device: str, seat: int, marks: Sequence[Mark]) -> None:
    """Marks may come late: after newer ones, after the device has passed on, or after the game."""
    if all(each.number != seat for each in table.seats_on(user_id, device)):
        raise Refusal(*NOT_YOURS)
    checked = [_checked(table, mark) for mark in marks]
    with transaction.atomic():
        rows = Notebook.objects.select_for_update()
        notebook = rows.get_or_create(table_id=table.id, seat=seat, user_id=user_id)[0]
        notebook.marks = _merged([*marks_in(notebook), *checked])
        notebook.save(update_fields=["marks"])


def marks_in(notebook: Notebook) -> list[Mark]:
    return [Mark(*values) for values in notebook.marks]


def _checked(table: Snapshot, mark: Mark) -> Mark:
    rules = table.rules
    if mark.holder >= rules.seats:
        raise Refusal("no_such_seat", _("Choose a seat from 0 to %(last)s.", last=rules.seats - 1))
    if rules.ask == "rank" and mark.subject not in rules.deck.groups:
        raise Refusal("not_in_deck", _("That rank is not in this game."))
    if rules.ask == "card" and mark.subject not in rules.deck.cards:
        raise Refusal("not_in_deck", _("That card is not in this game."))
    return mark._replace(move=min(mark.move, table.moves))


def _merged(marks: Iterable[Mark]) -> list[Mark]:
    """One mark a square at each move, so a slip that is put right at once leaves nothing."""
    latest = {(mark.subject, mark.holder, mark.move): mark for mark in marks}
    merged = sorted(latest.values(), key=lambda mark: mark.move)
    standing = set(_standing(merged))
    replaced = [mark for mark in merged if mark not in standing]
    dropped = set(replaced[: max(0, len(merged) - MOST_KEPT)])
    return [mark for mark in merged if mark not in dropped]


def _standing(marks: Iterable[Mark]) -> list[Mark]:
    return list({(mark.subject, mark.holder): mark for mark in marks}.values())
