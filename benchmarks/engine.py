"""Actions a second through the engine alone: `python -m benchmarks.engine`."""

import time
from random import Random

from games import engine
from games.bots import fallback_action

ACTIONS = 50_000


def recorded_games(rules: engine.Rules) -> list[engine.Replay]:
    random, games, total = Random(0), [], 0
    while total < ACTIONS:
        deal = engine.shuffled_deal(rules, random)
        state, actions = engine.start(rules, deal).state, []
        while state.turn is not None:
            actions.append(fallback_action(engine.view_of(state, state.turn), random))
            state = engine.apply(state, actions[-1]).state
        games.append(engine.Replay(rules, deal, tuple(actions)))
        total += len(actions)
    return games


def main() -> None:
    for variant in engine.VARIANTS.values():
        games = recorded_games(engine.rules_for(variant.name, max(variant.seat_counts)))
        began = time.perf_counter()
        steps = sum(1 for game in games for _ in game.steps()) - len(games)
        print(f"{variant.name:15} {steps / (time.perf_counter() - began):9,.0f} actions a second")


if __name__ == "__main__":
    main()
