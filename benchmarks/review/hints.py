"""Whether any page faults a player who obeys every hint, and how long a hint takes."""

import time
from random import Random
from statistics import median

from games import engine
from games.puzzles.finding import find_mistakes
from games.review import Sight, hint, review_game

from .tables import Table


def obedient_game(rules: engine.Rules, random: Random) -> tuple[engine.Replay, list[float]]:
    """Every seat obeys. Also gives the CPU seconds of each hint."""
    deal = engine.shuffled_deal(rules, random)
    (state, events), actions, seconds = engine.start(rules, deal), [], []
    while (seat := state.turn) is not None:
        began = time.process_time()
        given = hint(Sight(engine.view_of(state, seat), engine.visible_events(events, seat)))
        seconds.append(time.process_time() - began)
        actions.append(engine.action_from_json(given["action"]))
        state, happened = engine.apply(state, actions[-1])
        events = (*events, *happened)
    return engine.Replay(rules, deal, tuple(actions)), seconds


def faults_in(replay: engine.Replay) -> list[str]:
    """All that the review, the players' figures and "your mistakes" hold against anyone."""
    review = review_game(replay)
    found = [
        f"move {move['move']}"
        for move in review["moves"]
        if move["better"] or move["cost"] or any(r["tone"] == "lapse" for r in move["remarks"])
    ]
    found += [
        f"seat {player['seat']}"
        for player in review["players"]
        if player["work_on"]
        or player["memory"] not in (None, 1)
        or (player["accuracy"] or 100) < 100
    ]
    mistakes = find_mistakes(replay, range(len(replay.actions)))
    return found + [f"mistake {mistake['position']}" for mistake in mistakes]


def check(name: str, table: Table, scale: float, random: Random) -> None:
    games = [obedient_game(table.rules, random) for _ in range(round(2 * table.reviews * scale))]
    seconds = [each for _, own in games for each in own]
    faults = [fault for replay, _ in games for fault in faults_in(replay)]
    print(
        f"hints, {name:<15}{len(games):>3} games {len(seconds):>6} obeyed, {len(faults)} faulted, "
        f"CPU {median(seconds):.3f} s (most {max(seconds):.3f})",
        flush=True,
    )
