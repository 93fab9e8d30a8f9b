"""Telling a person's open pages that a game by days now waits for them, or no longer does."""

from games.online import banners
from games.tables.state.snapshots import Snapshot


def follow(before: Snapshot, after: Snapshot) -> None:
    """Call in the transaction of every move and change."""
    if after.by_days:
        was, now = (each.awaited and each.awaited.user_id for each in (before, after))
        if was != now:
            banners.notify(filter(None, (was, now)))
