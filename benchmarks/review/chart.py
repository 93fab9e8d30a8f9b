"""Whether a side wins as often as `win_chance` says."""

from random import Random

from games.review.heard import Heard
from games.review.prospects import win_chances
from training.review import simulator

from .figures import Forecasts
from .tables import CROWDS, Table

GAMES, POSITIONS_A_GAME = 200, 10
# The positions of one game share its result, so each is given endings of its own.
ENDINGS = 4


def check(name: str, table: Table, scale: float, random: Random) -> None:
    rules, found = table.rules, Forecasts()
    for _ in range(round(GAMES * scale)):
        crowd = random.choice([*CROWDS.values()])
        replay, heard = simulator.play_game(rules, crowd, random), Heard(rules)
        for position, (action, step) in enumerate(
            zip(replay.actions, replay.steps(), strict=False)
        ):
            for event in step.events:
                heard.note(0, event)
            if random.random() < POSITIONS_A_GAME / len(replay.actions):
                chances = win_chances(step.state, heard)
                won = simulator.play_out(replay, position, [action], crowd, ENDINGS, random)[0, 1]
                said = chances[rules.side(action.seat)]
                found.add(said, won, 1 / len(chances))
                if len(chances) == 2:
                    found.add(1 - said, 1 - won, 0.5)
    print(f"win_chance, {name:<15}{found}", flush=True)
