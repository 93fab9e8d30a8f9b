"""The engine's numbers, as they stand in a sentence."""

from collections.abc import Iterable

from games.engine import Variant

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905


def spelt(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def players(variant: Variant) -> str:
    """A run of seat counts as a range, and others as "6" or "6 or 8"."""
    counts = variant.seat_counts
    is_run = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
    return f"{counts[0]}–{counts[-1]}" if is_run else listed(counts, "or")


def cards_each(variant: Variant) -> str:
    """Such as "7, 6 or 5", or "all" where the hands may come out uneven."""
    if variant.hand_sizes:
        return listed(variant.hand_sizes.values(), "or")
    shares = [divmod(len(variant.deck.cards), seats) for seats in variant.seat_counts]
    if any(left_over for _, left_over in shares):
        return "All are dealt"
    return listed((share for share, _ in shares), "or")


def sets_to_win(variant: Variant) -> int:
    return len(variant.deck.groups) // 2 + 1
