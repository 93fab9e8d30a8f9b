"""What a chat app shows for a table's link. It names nobody, since links get passed on."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import entry
from games.common.wording import translated
from games.models import Status
from games.tables.setup import taking_over
from games.tables.state.snapshots import Snapshot


class Preview(NamedTuple):
    title: str
    text: str


def preview(table: Snapshot) -> Preview:
    """Chat apps keep what they first fetch, so it leaves out what soon changes, like free seats."""
    game = {"game": translated(table.rules.variant.title)}
    joinable = table.status == Status.WAITING and table.origin.has_host
    if joinable or not taking_over.may_take_over(table, None):
        seats = table.rules.seats
        size = ngettext("A table for %(count)s player.", "A table for %(count)s players.", seats)
        if table.rated and entry.open_to_all():
            terms = _("It is rated, so you need an account, which is free.")
        elif not table.rated and entry.takes_guests():
            terms = _("You don’t need an account: type a name and sit down.")
        else:
            terms = _("You need an account on this site to sit down.")
        if table.by_days:
            pace = _("It is played over days, so move when it suits you.")
            terms = f"{pace} {terms}"
        return Preview(_("Come and play %(game)s") % game, f"{size % {'count': seats}} {terms}")
    if table.is_open:
        return Preview(_("Watch a game of %(game)s") % game, _("It is being played right now."))
    return Preview(_("A game of %(game)s") % game, _("This table has closed."))
