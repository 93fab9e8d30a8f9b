"""Laying out a line chart. Places are percentages, so it stretches and its text does not."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

_MOST_BANDS = 4
_MOST_DOTS = 40


class Sample(NamedTuple):
    x: float
    y: float
    label: str


class Mark(NamedTuple):
    x: str
    y: str
    label: str


class Chart(NamedTuple):
    line: str  # an SVG polyline's points
    dots: list[Mark]
    levels: list[Mark]


def line_chart(samples: Sequence[Sample], *, least_step: int, label: str = "{}") -> Chart:
    """`label` formats the levels, which are round multiples of `least_step`."""
    levels = _levels(min(s.y for s in samples), max(s.y for s in samples), least_step)
    left, right = samples[0].x, samples[-1].x

    def mark(x: float, y: float, text: str) -> Mark:
        across = (x - left) / (right - left) if right > left else 0.5
        down = (levels[-1] - y) / (levels[-1] - levels[0])
        return Mark(f"{100 * across:.2f}", f"{100 * down:.2f}", text)

    marks = [mark(*sample) for sample in samples]
    return Chart(
        line=" ".join(f"{each.x},{each.y}" for each in marks),
        dots=marks if len(marks) <= _MOST_DOTS else marks[-1:],
        levels=[mark(left, level, label.format(level).replace("-", "−")) for level in levels],
    )


def _levels(low: float, high: float, least_step: int) -> range:
    steps = (least_step * factor * 10**power for power in count() for factor in (1, 2, 5))
    step = next(s for s in steps if ceil(high / s) - floor(low / s) <= _MOST_BANDS)
    top = ceil(high / step) * step
    return range(min(floor(low / step) * step, top - step), top + 1, step)
