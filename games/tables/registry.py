"""What a command is made of. `commands` declares them all, when the app starts."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from django.utils.translation import gettext as _

from games.common.refusals import NOT_SEATED, Reason, Refusal
from games.tables import inputs
from games.tables.setup import table_settings
from games.tables.state.snapshots import Occupant, Snapshot

Gate: TypeAlias = Callable[[Snapshot, Occupant | None], Reason | None]
Handler: TypeAlias = Callable[..., Snapshot]
Dependencies: TypeAlias = Callable[[Snapshot, Mapping[str, Any]], Iterable[str]]

SEQ = inputs.Number(
    required=False,
    help="That of the view you saw. If the command has since changed its meaning, it is `stale`.",
)
_ENVELOPE = ("type", "ref", "seq")


@dataclass(frozen=True, slots=True)
class Sender:
    user_id: int
    occupant: Occupant | None
    device: str = ""

    @property
    def seat(self) -> Occupant:
        if self.occupant is None:
            raise Refusal(*NOT_SEATED)
        return self.occupant


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    summary: str
    gate: Gate
    fields: Mapping[str, inputs.Field]
    handler: Handler
    depends_on: Dependencies | None
    open_to_awaited: bool
    strict: bool

    def carry_out(
        self, table: Snapshot, user_id: int, sent: Mapping[str, object], device: str = ""
    ) -> Snapshot:
        """Takes the table locked, and `sent` unchecked."""
        me = table.seat_played_by(user_id, device)
        if me is None and self.open_to_awaited:
            me = table.seat_kept_for(user_id)
        if reason := self.gate(table, me):
            raise Refusal(*reason)
        if self.strict:
            table_settings.refuse_unknown({k: v for k, v in sent.items() if k not in _ENVELOPE})
        values = inputs.checked(self.fields, sent, table.rules.seats)
        seen = SEQ.check("seq", sent.get("seq"))
        parts = self.depends_on(table, values) if self.depends_on else ()
        if seen is not None and table.changed_since(seen, parts):
            detail = _("The table changed just then, so nothing was done. Look at it again.")
            raise Refusal("stale", detail, 409)
        return self.handler(table, Sender(user_id, me, device), **values)


REGISTRY: dict[str, Command] = {}


def command(
    name: str,
    summary: str,
    gate: Gate,
    fields: Mapping[str, inputs.Field] | None = None,
    *,
    depends_on: Dependencies | None = None,
    open_to_awaited: bool = False,
    strict: bool = False,
) -> Callable[[Handler], Handler]:
    """Declare a command. Its handler takes the locked table, the `Sender`, and the checked fields.

    `summary` is for the API's schema. `gate` says who may send it. `depends_on` names the parts
    of the table that give it its meaning: it is stale if one has changed since the sender's `seq`.
    With `open_to_awaited`, a reserved seat counts as the sender's. `strict` refuses any field
    that is not a setting.
    """

    def register(handler: Handler) -> Handler:
        REGISTRY[name] = Command(
            name, summary, gate, fields or {}, handler, depends_on, open_to_awaited, strict
        )
        return handler

    return register
