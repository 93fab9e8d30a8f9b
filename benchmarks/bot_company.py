"""What the team bots are like to sit with: `python -m benchmarks.bot_company [--games N]`.

One `medium` stands in for a person, among five of another level.
"""

import argparse
import os
from collections.abc import Sequence
from itertools import groupby
from statistics import median, quantiles

from games import engine
from games.arena import Match, play_match
from games.bots.teams.heuristic import FRESH_ASKS, STYLES, followed_sets
from games.engine import Action, Ask, Asked, Replay


def longest_duel(actions: Sequence[Action]) -> int:
    """The longest run of asks between the same two seats."""
    pairs = ({ask.seat, ask.target} for ask in actions if isinstance(ask, Ask))
    return max((len(list(run)) for _, run in groupby(pairs)), default=0)


def longest_wait(actions: Sequence[Action], seat: int) -> int:
    """The most moves in a row that others made, even after the seat has run out of cards."""
    runs = groupby(actions, key=lambda action: action.seat == seat)
    return max((len(list(run)) for is_own, run in runs if not is_own), default=0)


def cards_taken_back(replay: Replay, seat: int) -> list[bool]:
    """For each card that a `medium` seat could take on getting the turn, having seen it move in
    the last three asks and in a set that it follows: whether it did so in that turn."""
    state, events = engine.start(replay.rules, replay.deal)
    on_offer: set[str] = set()
    taken: list[bool] = []
    was_on_turn = False
    for action in replay.actions:
        if state.turn == seat and not was_on_turn:
            view, seen = engine.view_of(state, seat), engine.visible_events(events, seat)
            followed = followed_sets(view, seen, STYLES["medium"].sets_followed)
            fresh = [event for event in seen if isinstance(event, Asked)][-FRESH_ASKS:]
            moves = engine.legal_moves(view)
            theirs = {card for at in moves.ask_targets for card in state.hands[at]}
            moved = theirs.intersection(moves.wanted, (ask.wanted for ask in fresh if ask.cards))
            on_offer = {card for card in moved if replay.rules.deck.group_of[card] in followed}
        was_on_turn = state.turn == seat
        state, news = engine.apply(state, action)
        events += news
        got = on_offer.intersection(state.hands[seat])
        left = on_offer - got if state.turn != seat else set()
        taken += [True] * len(got) + [False] * len(left)
        on_offer -= got | left
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", nargs="?", default="russian-fish")
    parser.add_argument("--others", default="hard")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=3000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    given = parser.parse_args()
    levels = ("medium", *[given.others] * 5)
    match = Match(engine.rules_for(given.variant, 6), levels, given.games, given.seed)
    replays = [game.replay for game in play_match(match, given.jobs)]
    for name, values in {
        "Actions": [len(replay.actions) for replay in replays],
        "Longest run of asks between two seats": [longest_duel(r.actions) for r in replays],
        "Seat 0's longest wait": [longest_wait(r.actions, 0) for r in replays],
    }.items():
        print(f"{name}: median {median(values):g}, 90th percentile {quantiles(values, n=10)[-1]:g}")
    taken = [was for replay in replays for was in cards_taken_back(replay, 0)]
    print(f"Seat 0 took {sum(taken)} of the {len(taken)} cards that it had just seen move")


if __name__ == "__main__":
    main()
