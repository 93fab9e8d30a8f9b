"""Tables that their host may not make public."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from games.common.refusals import Refusal
from games.tables.setup.table_settings import TableSettings
from games.tables.state.snapshots import Snapshot

Test = Callable[[Snapshot], bool]
_tests: list[Test] = []


def keep_private_if(test: Test) -> Test:
    """For a feature to call as the app starts."""
    _tests.append(test)
    return test


def is_fixed(table: Snapshot) -> bool:
    return table.private and any(applies(table) for applies in _tests)


def check(table: Snapshot, settings: TableSettings) -> None:
    if not settings.private and is_fixed(table):
        raise Refusal("private_club", _("A private club’s tables stay private."), 403)
