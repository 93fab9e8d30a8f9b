"""Each level's fixed rating in each game, as `python -m training.ratings` fitted it."""

import json
from functools import cache
from pathlib import Path

RATINGS_FILE = Path(__file__).with_suffix(".json")


@cache
def fitted_ratings() -> dict[str, dict[str, int]]:
    return dict(json.loads(RATINGS_FILE.read_text(encoding="utf-8")))


def bot_rating(variant_name: str, level: str) -> float:
    return float(fitted_ratings()[variant_name][level])
