"""The one setting that a host may change in play: the clock."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.common.refusals import Refusal
from games.tables.presence import pausing
from games.tables.state.changes import record_change
from games.tables.state.snapshots import Snapshot


def change_clock(table: Snapshot, changes: Mapping[str, object]) -> Snapshot:
    """Takes the table locked. The turn starts afresh, so a shorter clock times nobody out."""
    current = table.settings.as_json()
    if any(value != current[name] for name, value in changes.items() if name != "turn_seconds"):
        detail = _("This game has already started, so only its clock can be changed.")
        raise Refusal("already_started", detail, 409)
    settings = table.settings.changed(**changes)
    if settings.by_days != table.by_days:
        detail = _("Whether a game is played over days is settled at its start.")
        raise Refusal("already_started", detail, 409)
    if settings == table.settings:
        return table
    return record_change(table, (), **settings.columns(), **pausing.with_a_whole_turn(table))
