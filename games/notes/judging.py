"""After a game: each mark against where the cards were when it was made."""

from typing import Any

from games.engine import State
from games.models import Notebook
from games.notes.notebooks import HAS, MAYBE, Mark, marks_in
from games.replays import archive, replays
from games.tables.state import loading


def judged_notebooks(game_id: str, user_id: int, device: str) -> list[dict[str, Any]]:
    """Those of the seats on the caller's device, which can no longer be handed round."""
    game = archive.finished_game(game_id)
    notebooks = list(Notebook.objects.filter(table=game.pk, user=user_id).order_by("seat"))
    if not notebooks:
        return []
    here = {seat.number for seat in loading.load(game.pk).seats_on(user_id, device)}
    states = [step.state for step in replays.records_of([game])[0].replay.steps()]
    return [
        {
            "seat": notebook.seat,
            "marks": [_judged(mark, states[mark.move]) for mark in marks_in(notebook) if mark.mark],
        }
        for notebook in notebooks
        if notebook.seat in here
    ]


def _judged(mark: Mark, state: State) -> dict[str, Any]:
    cards = {mark.subject}
    if state.rules.ask == "rank":
        cards = set(state.rules.deck.groups[mark.subject].cards)
    held_by = [seat for seat, hand in enumerate(state.hands) if not cards.isdisjoint(hand)]
    right = None if mark.mark == MAYBE else (mark.holder in held_by) == (mark.mark == HAS)
    return mark._asdict() | {"held_by": held_by, "right": right}
