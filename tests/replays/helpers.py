from games.models import Game
from games.tables import commands
from tests.factories import play_on, started_table


def short_game(players, variant="go-fish", moves=6, **settings):
    """A game that its people leave after a few moves, which is much quicker than a whole one."""
    table = play_on(started_table(players, variant, **settings), moves)
    for person in table.people:
        if table.playing:
            table = commands.perform(table.id, person.user_id, "leave")
    return Game.objects.get(pk=table.id)
