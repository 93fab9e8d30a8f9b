"""How a player is named in views and replays."""

from typing import TypedDict

from accounts.models import User

BOT_NAMES = ("Finn", "Coral", "Gill", "Pearl", "Ray", "Marina", "Sprat", "Dab")


class Identity(TypedDict):
    name: str
    username: str | None
    kind: str
    level: str | None


def identity(user: User | None, bot_level: str, seat: int) -> Identity:
    if user is None:
        return Identity(name=BOT_NAMES[seat], username=None, kind="bot", level=bot_level)
    return Identity(
        name=user.display_name,
        username=user.username if user.has_page else None,
        kind="guest" if user.is_guest else "program" if user.is_bot else "person",
        level=None,
    )
