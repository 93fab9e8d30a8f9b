"""Which of a player's remarks are most worth a look."""

from games.engine import Rules

from .choices import group_of
from .remarks import Remark

MOMENTS = 3
# A second moment of the same kind must outweigh a different one by this much.
_REPEAT_DISCOUNT = 0.6
_MOST_LIKE_PRAISE = 2


def without_faint_praise(found: list[Remark]) -> list[Remark]:
    """Not for a move that is also a lapse, nor for taking at last a card that was passed over."""
    lapses = {remark.move for remark in found if remark.tone == "lapse"}
    left = [remark for remark in found if remark.kind == "sure_card_left"]

    def is_earned(praise: Remark) -> bool:
        was_left = any(r.cell == praise.cell and r.move < praise.move for r in left)
        return praise.move not in lapses and not was_left

    return [remark for remark in found if remark.tone != "good" or is_earned(remark)]


def without_repeats(rules: Rules, found: list[Remark]) -> list[Remark]:
    """Praise of one kind is given once for each point, where it is best earned."""
    praise = sorted((r for r in found if r.tone == "good"), key=lambda r: (r.weight, -r.move))
    best = {_point(rules, remark): remark for remark in praise}
    return [r for r in found if r.tone != "good" or best[_point(rules, r)] is r]


def choose_moments(rules: Rules, found: list[Remark]) -> list[int]:
    """The costliest choices, with room kept for the best one. No point is made twice."""
    chosen: list[Remark] = []
    left = [remark for remark in found if remark.weight]

    def rank(remark: Remark) -> tuple[bool, float]:
        wanted = "good" if len(chosen) == MOMENTS - 1 and chosen[-1].tone == "lapse" else "lapse"
        repeats = sum(other.kind == remark.kind for other in chosen)
        is_wanted = remark.tone == wanted and remark.weight >= 1
        return is_wanted, remark.weight * _REPEAT_DISCOUNT**repeats

    while left and len(chosen) < MOMENTS:
        chosen.append(last := max(left, key=rank))
        left = [r for r in left if r.move != last.move and _point(rules, r) != _point(rules, last)]
        if last.tone == "good" and sum(r.kind == last.kind for r in chosen) == _MOST_LIKE_PRAISE:
            left = [remark for remark in left if remark.kind != last.kind]
    return sorted(remark.move for remark in chosen)


def _point(rules: Rules, remark: Remark) -> tuple[str, str | None]:
    if remark.kind == "good_memory":  # One example says it all.
        return remark.kind, None
    return remark.kind, group_of(rules, remark.cell.subject) if remark.cell else None
