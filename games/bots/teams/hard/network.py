"""Small neural networks, with named inputs. `training/` makes their weights."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from games.deduction.teams import Floats

Features: TypeAlias = Mapping[str, ArrayLike]

_LEAK = 0.05


class Network:
    """A file has a paragraph for each layer: a line for each input, by name, then the biases."""

    def __init__(self, path: Path) -> None:
        paragraphs = path.read_text(encoding="ascii").strip().split("\n\n")
        layers = [[line.split() for line in layer.splitlines()] for layer in paragraphs]
        self.inputs = [line[0] for line in layers[0][:-1]]
        self._layers = [np.array([line[1:] for line in layer], dtype=float) for layer in layers]

    def __call__(self, features: Features, shape: tuple[int, ...]) -> Floats:
        """The outputs, [*shape, output], for features that broadcast to `shape`."""
        values = np.empty((len(self.inputs), *shape))
        for row, name in enumerate(self.inputs):
            values[row] = features[name]
        values = values.reshape(len(self.inputs), -1)
        for layer in self._layers:
            # einsum, unlike @, never wakes a pool of threads.
            sums = np.einsum("io,in->on", layer[:-1], values) + layer[-1][:, None]
            values = np.maximum(sums, _LEAK * sums)
        return np.asarray(sums.T.reshape(*shape, -1))


class Networks(NamedTuple):
    habits: Network
    cards: Network
    ask: Network
    claim: Network


def weights_folder(must_hold: bool) -> Path:
    """Being free to ask in any set makes a different game, so each kind has its own."""
    return Path(__file__).parent / "weights" / ("must-hold" if must_hold else "ask-freely")


@cache
def networks(must_hold: bool) -> Networks:
    folder = weights_folder(must_hold)
    return Networks(*(Network(folder / f"{name}.txt") for name in Networks._fields))
