"""Saying that a night has changed, so that its open pages and its projector are told."""

from collections.abc import Mapping, Sequence

from games.live import notices

GROUP = "nights"
EDITION = "night.edition"


def changed(night_id: str) -> None:
    """Call it wherever something that a night's page shows is stored. It acts on commit.

    It makes no query and takes no lock. Without it, open pages catch up within half a minute.
    """
    notices.publish("night.changed", GROUP, night=night_id)


def publish_edition(
    night_id: str, mark: int, views: Mapping[str, object], readers: Sequence[object]
) -> None:
    """For this server's sockets alone: every server makes the editions for its own."""
    edition = {"night": night_id, "mark": mark, "views": views, "readers": readers}
    notices.send({"type": EDITION, "group": GROUP, "unrelayed": True, **edition})
