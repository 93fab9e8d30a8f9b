"""What the owner of a recorded game may do with it."""

from django.db.models import QuerySet

from accounts.models import User
from games.common.refusals import Reason, Refusal
from games.engine.messages import gettext as _
from games.models import Recording
from games.replays.archive import NO_SUCH_GAME

CLUB_IS_PRIVATE = Reason(
    "private_club", _("A private club’s games are for its members, and cannot be shared."), 403
)


def share(user: User | None, recording_id: str, shared: bool) -> None:
    own = _own(user, recording_id)
    if shared and own.filter(club_game__season__club__public=False).exists():
        raise Refusal(*CLUB_IS_PRIVATE)
    if not own.update(shared=shared):
        raise Refusal(*NO_SUCH_GAME)


def delete(user: User | None, recording_id: str) -> None:
    """A club keeps the score."""
    _own(user, recording_id).delete()


def _own(user: User | None, recording_id: str) -> QuerySet[Recording]:
    if user is None:
        raise Refusal(*NO_SUCH_GAME)
    return user.recordings.filter(pk=recording_id)
