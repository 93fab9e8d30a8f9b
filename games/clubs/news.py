"""Saying that a night has changed, so that its open pages and its projector are told."""

from games.live import notices

GROUP = "nights"


def changed(night_id: str) -> None:
    """Call it wherever something that a night's page shows is stored. It acts on commit.

    It makes no query and takes no lock. Without it, open pages catch up within half a minute.
    """
    notices.publish("night.changed", GROUP, night=night_id)
