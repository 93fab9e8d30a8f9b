"""Small pieces of sentences. A player stands in them as `{seat}`, since names can change."""

import re
from collections.abc import Sequence

from games.engine import Rules, the_card

_MOST_MOVES_NAMED = 5


def player(seat: int) -> str:
    return f"{{{seat}}}"


def with_names(text: str, names: Sequence[str]) -> str:
    """In one pass, so that a name which looks like a placeholder stays as it is."""
    return re.sub(r"\{(\d)\}", lambda match: names[int(match[1])], text)


def wanted(rules: Rules, subject: str) -> str:
    """What is asked for: "kings", "the 9 of hearts"."""
    return rules.deck.groups[subject].name if rules.ask == "rank" else the_card(subject)


def holding(rules: Rules, subject: str) -> str:
    """What someone has: "a king", "the 9 of hearts"."""
    return (
        with_article(rules.deck.groups[subject].member)
        if rules.ask == "rank"
        else the_card(subject)
    )


def the_group(rules: Rules, group: str) -> str:
    return f"the {rules.deck.groups[group].name}"


def with_article(word: str) -> str:
    return f"an {word}" if re.match(r"[aeiou8]|1[18]%", word) else f"a {word}"


def odds(chance: float, noun: str = "chance", exact: bool = True) -> str:
    """For what is not proved, which must never read as 0% or 100%: "a 40% chance"."""
    percent = int(rounded_chance(chance) * 100 + 0.5)  # As the page rounds the figure beside it.
    if percent < 1:
        return f"a {noun} of under 1%"
    if percent > 99:
        return f"a {noun} of over 99%"
    return f"{'' if exact else 'about '}{with_article(f'{percent}%')} {noun}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def moves(numbers: Sequence[int]) -> str:
    if len(numbers) > _MOST_MOVES_NAMED:
        return f"{len(numbers)} earlier moves"
    return f"move{'s' * (len(numbers) > 1)} {listed([str(number) for number in numbers])}"


def position(number: int) -> str:
    return f"move {number}" if number else "the deal"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def rounded_chance(chance: float) -> float:
    """Short enough to send. Only what is proved is exactly 0 or 1."""
    return chance if chance in (0, 1) else min(max(round(chance, 3), 0.001), 0.999)
