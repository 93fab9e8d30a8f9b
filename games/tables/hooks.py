"""What features add to tables. Each appends to these in its `receivers.py`, as the app starts."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest

from games.models import Game
from games.tables.state.snapshots import Occupant, Pause, Snapshot

# Called in order with the stored game, in the transaction that ends it.
when_a_game_ends: list[Callable[[Game], None]] = []

# Called with the table, its pause and whoever ended it, in the transaction that resumes the game.
when_a_pause_ends: list[Callable[[Snapshot, Pause, Occupant], None]] = []

# Called with the old table and its rematch, as that is opened. Each returns the rematch.
when_a_rematch_opens: list[Callable[[Snapshot, Snapshot], Snapshot]] = []

# The seats at a club night's table whose players never came to it.
never_came: list[Callable[[Snapshot], set[int]]] = []

# Whether the host may not make this private table public.
keeps_private: list[Callable[[Snapshot], bool]] = []

# More for the templates of a table's page.
page_context: list[Callable[[HttpRequest, Snapshot], dict[str, Any]]] = []
