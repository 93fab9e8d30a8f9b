"""What the lobby adds to a table's page."""

from django.http import HttpRequest

from games.lobby import habits
from games.models import Origin
from games.tables import hooks
from games.tables.state.snapshots import Snapshot


def offer_the_next_level(request: HttpRequest, table: Snapshot) -> dict[str, object]:
    """As if this game were won, since its page is drawn before its end and shows it only then."""
    mine = table.seat_of(request.user.pk)
    if not (mine and table.state and table.origin == Origin.PERSON) or table.practice:
        return {}
    levels = {seat.level or "" for seat in table.occupants if seat != mine}
    if len(levels) > 1 or not (level := levels.pop()):
        return {}
    earlier = habits.latest_games(request.user.pk or 0, besides=table.id)
    games = [habits.Played(table.rules, level, won=True), *earlier]
    return {"step_up": habits.step_up(games, table.rules, level), "rules_again": table.rules}


hooks.page_context.append(offer_the_next_level)
