"""How quick team deduction is, and how far out where it approximates.

`python -m benchmarks.team_deduction` looks at every position of a few games between `medium` bots,
as the player on turn and as a spectator. Approximate chances are compared with an exact count.
"""

import sys
import time
from collections.abc import Iterator

import numpy as np

from games.arena import Match
from games.deduction.teams import Odds, read_clues
from games.engine import Event, Rules, View, rules_for, view_of, visible_events

GAMES = 2


def positions(rules: Rules, as_spectator: bool) -> Iterator[tuple[View, tuple[Event, ...]]]:
    match = Match(rules, ("medium",) * rules.seats, 2 * GAMES, seed=1)
    for number in range(0, match.games, 2):
        events: tuple[Event, ...] = ()
        for state, new_events in match.play(number).replay.steps():
            events += new_events
            seat = None if as_spectator else state.turn
            yield view_of(state, seat), visible_events(events, seat)


def measure(rules: Rules, as_spectator: bool) -> str:
    milliseconds, errors = [], []
    for view, events in positions(rules, as_spectator):
        began = time.process_time()
        odds = Odds(view, read_clues(view, events))
        chances = odds.chances
        milliseconds.append(1000 * (time.process_time() - began))
        if not odds.exact:
            exact = Odds(view, read_clues(view, events), exact_limit=sys.maxsize).chances
            errors.append(np.abs(chances - exact)[(exact > 0) & (exact < 1)])
    median, slow = np.percentile(milliseconds, [50, 99])
    line = (
        f"median {median:.1f} ms, p99 {slow:.0f} ms; {len(errors)} of {len(milliseconds)} inexact"
    )
    if errors:
        error = np.concatenate(errors)
        line += f", mean error {error.mean():.4f}, worst {error.max():.4f}"
    return line


def main() -> None:
    for name, seats in [("russian-fish", 6), ("canadian-fish", 6), ("literature", 8)]:
        for viewer in ("player", "spectator"):
            line = measure(rules_for(name, seats), as_spectator=viewer == "spectator")
            print(f"{name}, {seats} seats, {viewer}: {line}", flush=True)


if __name__ == "__main__":
    main()
