"""The hard bot's weights, for each kind of table. `training/` makes them.

Only the proportions within one style matter.
"""

import json
from functools import cache
from pathlib import Path

from .appraisal import Traits

FOLDER = Path(__file__).parent / "weights"


def read(path: Path) -> Traits:
    return Traits(**json.loads(path.read_text(encoding="ascii")))


@cache
def style(name: str) -> Traits:
    return read(FOLDER / f"{name}.json")
