"""Tables that their host may not make public."""

from django.utils.translation import gettext as _

from games.common.refusals import Refusal
from games.tables import hooks
from games.tables.setup.table_settings import TableSettings
from games.tables.state.snapshots import Snapshot


def is_fixed(table: Snapshot) -> bool:
    return table.private and any(applies(table) for applies in hooks.keeps_private)


def check(table: Snapshot, settings: TableSettings) -> None:
    if not settings.private and is_fixed(table):
        raise Refusal("private_club", _("A private club’s tables stay private."), 403)
