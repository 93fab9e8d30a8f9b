"""How the players at a table are named, so that no two can be taken for each other."""

from collections import Counter
from collections.abc import Iterable
from typing import Protocol, TypedDict

from accounts.appearance import appearance
from accounts.models import User

BOT_NAMES = ("Finn", "Coral", "Gill", "Pearl", "Ray", "Marina", "Sprat", "Dab")


class Identity(TypedDict):
    name: str
    username: str | None
    kind: str
    level: str | None


class Player(Protocol):
    """A `Seat` or a `Result`."""

    @property
    def user(self) -> User | None: ...
    @property
    def bot_level(self) -> str: ...


def line_up(players: Iterable[tuple[int, Player]]) -> dict[int, Identity]:
    """Everyone at one table, by seat. It costs no query if their users are loaded.

    Of people whose names look alike, one keeps the name and the others are numbered, as in
    "Robin (2)". Nobody can type brackets into a name. A bot gives way, and takes another name.
    """
    seated = dict(players)
    named = {seat: identity(each.user, each.bot_level, seat) for seat, each in seated.items()}
    people = {seat: each.user for seat, each in seated.items() if each.user}
    uses: Counter[str] = Counter()
    # Accounts first, and never by seat: changing places must not change who is "Robin (2)".
    for seat in sorted(people, key=lambda seat: (people[seat].is_guest, people[seat].pk)):
        look = appearance(named[seat]["name"])
        uses[look] += 1
        if uses[look] > 1:
            named[seat]["name"] += f" ({uses[look]})"
    bots = sorted(seated.keys() - people.keys())
    # There is a name for every seat, so each person's seat leaves one to spare.
    spare = (n for s, n in enumerate(BOT_NAMES) if s not in bots and appearance(n) not in uses)
    for seat in bots:
        if appearance(BOT_NAMES[seat]) in uses:
            named[seat]["name"] = next(spare)
    return named


def identity(user: User | None, bot_level: str, seat: int) -> Identity:
    """One player, whoever else is there. To name the players of a table, use `line_up`."""
    if user is None:
        return Identity(name=BOT_NAMES[seat], username=None, kind="bot", level=bot_level)
    return Identity(
        name=user.display_name,
        username=user.username if user.has_page else None,
        kind="guest" if user.is_guest else "program" if user.is_bot else "person",
        level=None,
    )
